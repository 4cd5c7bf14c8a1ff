"""Which question an amount answers. The surest evidence goes first: unit, label, the question being asked, size."""

from itertools import takewhile
from typing import NamedTuple

from pickwise.dialog.understanding.amounts import Amount
from pickwise.dialog.understanding.gauges import LIFETIME, NumberQuestion
from pickwise.dialog.understanding.reading import Reading
from pickwise.dialog.understanding.vocabulary import COMPANION, COMPANIONS, PEOPLE
from pickwise.dialog.understanding.words import Word, Words
from pickwise.quantities import conversion

_COUNTABLE = 12  # a number up to this, before a noun, counts that noun
_CLAUSE_REACH = 20
_I_AM = ("im", "i am", "am", "turn", "turned", "turning", "我")
_BEFORE_AGE = {"only", "just", "actually", "really", "now", "still", "almost", "not", "yet", *"今年才快已经是"}


class Candidates(NamedTuple):
    gauges: list[NumberQuestion]
    is_sure: bool = True


NOWHERE = Candidates([])


class Placing:
    def __init__(self, gauges: list[NumberQuestion], amount: Amount, words: Words, reading: Reading) -> None:
        self._gauges, self._amount, self._words, self._reading = gauges, amount, words, reading
        self._pending = next((each for each in gauges if each.question is reading.pending), None)
        self._others = words.before(amount.start, _CLAUSE_REACH) + words.after(amount.end, _CLAUSE_REACH)

    def place(self) -> Candidates:
        amount = self._amount
        if self._words.is_about_earlier_product(self._words[amount.start]) and not amount.sign:
            return NOWHERE
        if self._is_a_date():
            return NOWHERE
        if (personal := self._as_people() or self._as_age()) is not None:
            return personal
        fitting = self._by_unit() if amount.unit else self._gauges
        label = self._label(fitting or self._gauges)
        if amount.in_words and not self._is_surely_a_number(label, fitting):
            return self._as_bare_reply()
        if named := self._named(label, fitting):
            if label:
                label.is_used = True
            return Candidates(self._likeliest(named, self._pending))
        if amount.unit:
            return self._with_unit(fitting)
        if amount.sign in ("+", "-"):
            return self._latest_answered(self._gauges)
        is_option = self._words[amount.start].meaning.options and self._pending is None
        if is_option or self._counts_something():
            return NOWHERE
        place = self._without_a_clue()
        if self._looks_like_a_year() and not all(each.is_year for each in place.gauges):
            return Candidates(place.gauges, False)
        return place

    def _is_a_date(self) -> bool:
        """The two weeks of "18 in two weeks"."""
        start, unit = self._amount.start, self._amount.unit
        follows_number = self._words.at(start - 1).text == "in" and self._words.at(start - 2).numeral is not None
        return follows_number and bool(unit and conversion(unit, "years"))

    def _as_people(self) -> Candidates | None:
        noun = self._words.at(self._amount.end + 1)
        if noun.text not in PEOPLE and noun.text not in COMPANIONS and noun.text not in COMPANION:
            return None
        gauges = [each for each in self._gauges if each.counts_people]
        if noun.meaning.questions and not any(each.question in noun.meaning.questions for each in gauges):
            return None
        if noun.text in PEOPLE and not self._amount.unit and self._amount.low.number % 1 == 0:
            noun.is_used = bool(gauges)
            return Candidates(self._likeliest(gauges, self._pending))
        is_part = noun.text not in PEOPLE  # "2 kids" may come with adults
        return Candidates(gauges, noun.text == "adults") if is_part and self._pending in gauges else None

    def _as_age(self) -> Candidates | None:
        """ "I am 16"."""
        words, amount = self._words, self._amount
        if words.texts.isdisjoint(_I_AM):
            return None
        earlier = words[max(amount.start - 4, 0) : amount.start][::-1]
        said = (
            word for word in earlier if word.text not in _BEFORE_AGE and word.cue not in ("about", "below", "above")
        )
        if next(said, words[amount.start]).text not in _I_AM or amount.low.scale or amount.low.number > LIFETIME:
            return None
        if amount.high or any(word.text in ("给", "帮", "替") for word in earlier):  # 给我3个
            return None
        noun = words.at(amount.end + 1)
        if (amount.unit and conversion(amount.unit, "years") != 1) or (
            noun.is_content and noun.text and not noun.meaning.options
        ):
            return None
        if ages := [each for each in self._gauges if each.is_age]:
            return Candidates(self._likeliest(ages, self._pending))
        if amount.sign or amount.unit:
            return None
        return Candidates([self._pending], False) if self._pending else NOWHERE

    def _by_unit(self) -> list[NumberQuestion]:
        unit = self._amount.unit
        converting = [each for each in self._gauges if each.converts(unit)]
        plausible = [each for each in converting if conversion(unit, each.unit) == 1 or each.is_usual(self._amount)]
        by_name = [each for each in self._gauges if each.may_be_in(unit)]
        is_age = "old" in unit or "岁" in unit or self._words.at(self._amount.end + 1).text == "old"
        if is_age:  # and so no length of time
            return by_name or [each for each in plausible if conversion(unit, each.unit) == 1]
        return plausible or by_name or converting or [each for each in self._gauges if self._is_foreign_money(each)]

    def _is_foreign_money(self, gauge: NumberQuestion) -> bool:
        return gauge.is_money and self._amount.is_money

    def _label(self, gauges: list[NumberQuestion]) -> Word | None:
        words, amount = self._words, self._amount
        before = list(takewhile(lambda word: not (word.numeral and word.is_used), words.before(amount.start, 7)))
        after = list(takewhile(lambda word: not (word.numeral or word.is_joiner), words.after(amount.end, 3)))
        if words.at(amount.end + 2).numeral and before:  # "ram 8 storage 512"
            after = []
        for word in (*after[:1], *before[:1], *after[1:2], *before[1:], *after[2:]):
            named = word.meaning.questions
            if named and not word.is_used and any(each.question in named for each in gauges):
                return word
        return None

    def _named(self, label: Word | None, fitting: list[NumberQuestion]) -> list[NumberQuestion]:
        measured = {wish.attribute for wish in self._amount.wishes}
        if compared := [each for each in fitting if each.attribute and each.attribute.name in measured]:
            return compared
        return [each for each in fitting or self._gauges if each.question in label.meaning.questions] if label else []

    def _is_surely_a_number(self, label: Word | None, fitting: list[NumberQuestion]) -> bool:
        """ "One" and 一 are seldom meant as numbers."""
        amount = self._amount
        is_labelled = label is self._words.at(amount.end + 1)
        return bool(amount.sign or amount.high or is_labelled or (amount.unit and fitting))

    def _as_bare_reply(self) -> Candidates:
        is_one = self._amount.low.number == 1
        is_bare = not any(not word.cue if is_one else word.is_content for word in self._others)
        return Candidates([self._pending]) if self._pending and is_bare else NOWHERE

    def _with_unit(self, fitting: list[NumberQuestion]) -> Candidates:
        amount, pending = self._amount, self._pending
        if fitting:
            gauges = self._likeliest(fitting, pending)
            return Candidates(gauges, all(each.is_money or each is pending or each.is_usual(amount) for each in gauges))
        if pending is None or not (amount.sign or self._stands_alone()):
            return NOWHERE
        if pending.unit or not pending.is_money:  # which then says what unit it needs, or takes any
            return Candidates([pending], pending.unit is not None or pending.is_usual(amount))
        return NOWHERE

    def _counts_something(self) -> bool:
        """ "For 2 people", "3 kids"."""
        amount = self._amount
        noun = self._words.at(amount.end + 1)
        if not (noun.text.isalpha() and noun.is_content):
            return False
        if noun.meaning.options:
            return amount.low.number <= _COUNTABLE and not amount.sign
        is_whole_reply = len(self._others) < 3 and not any(word.numeral for word in self._others)
        return not (self._pending and (amount.sign or amount.high or is_whole_reply))

    def _without_a_clue(self) -> Candidates:
        amount, pending = self._amount, self._pending
        usual = [each for each in self._gauges if self._may_go_by_size(each)]
        if "correction" in self._words.cues and (latest := self._latest_answered(usual)).gauges:
            return latest
        if pending and not (usual and pending.usual) and self._is_absurd_for(pending):
            others = [each for each in self._gauges if each is not pending and (each in usual or each.is_money)]
            return Candidates([*others, pending], False)
        if pending and (not usual or pending.is_usual(amount)):
            return Candidates([pending], not self._is_about_something_else())
        if pending and not amount.sign and len(self._words.spoken) == amount.end - amount.start + 1:
            return Candidates([*usual, pending] if pending.is_far_too_large(amount) else [pending])
        if self._words.at(amount.start - 1).text in ("after", "before", "since"):
            usual = [each for each in usual if each.is_year]
        if not (amount.sign or amount.high or self._stands_alone()):
            return NOWHERE
        gauges = self._likeliest(usual, None)
        return Candidates(gauges, all(each.is_money or each.is_seen(amount) for each in gauges))

    def _may_go_by_size(self, gauge: NumberQuestion) -> bool:
        has_a_size = gauge.usual is not None or gauge.is_money
        return has_a_size and not gauge.question.must and gauge.is_usual(self._amount)

    def _is_absurd_for(self, gauge: NumberQuestion) -> bool:
        """Allowed, but hardly meant: 100,000 years."""
        amount = self._amount
        return not gauge.is_money and gauge.is_far_too_large(amount) and gauge.takes(gauge.value(gauge.span(amount)))

    def _looks_like_a_year(self) -> bool:
        """ "For 2024"."""
        amount = self._amount
        is_dated = self._words.at(amount.start - 1).text in ("for", "in", "by", "of", "until", "from", "since")
        return is_dated and not amount.high and 1950 < amount.low.number < 2050 and amount.low.number % 100 != 0

    def _is_about_something_else(self) -> bool:
        """ "My son is 7" need not answer the question being asked."""
        earlier = self._words.before(self._amount.start, 2)
        is_statement = len(earlier) == 2 and earlier[0].text == "is" and earlier[1].is_content
        return is_statement and not (self._amount.sign or self._amount.high)

    def _stands_alone(self) -> bool:
        return not any(w.is_content and not (w.is_used or w.meaning.options or w.numeral) for w in self._others)

    def _likeliest(self, gauges: list[NumberQuestion], pending: NumberQuestion | None) -> list[NumberQuestion]:
        amount = self._amount
        if len(gauges) < 2 or are_two_ends(gauges, amount):
            return gauges
        gauges = [each for each in gauges if each.is_usual(amount)] or gauges
        if amount.sign:
            gauges = [each for each in gauges if each.value(each.span(amount)) is not None] or gauges
        if pending and pending in gauges:
            return [pending]
        is_round = amount.low.number % 100 == 0  # 2000 may be a price, and 2016 hardly is
        return [each for each in gauges if each.is_year and not is_round and each.is_seen(amount)] or gauges

    def _latest_answered(self, gauges: list[NumberQuestion]) -> Candidates:
        context = self._reading.context
        answered = {each.question.name: each for each in gauges if context.answers.get(each.question.name) is not None}
        latest = next((name for name in (*context.latest_changes, *context.answers) if name in answered), None)
        return Candidates([answered[latest]]) if latest else NOWHERE


def are_two_ends(gauges: list[NumberQuestion], amount: Amount) -> bool:
    """A lowest and a highest price may be two questions; a range answers both."""
    if amount.high is None or len(gauges) != 2:
        return False
    return {each.sense for each in gauges} == {"at_least", "at_most"} and gauges[0].attribute is gauges[1].attribute
