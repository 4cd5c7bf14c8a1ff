"""Which question an amount answers. The surest evidence goes first: label, unit, the question being asked, size."""

from itertools import takewhile
from typing import NamedTuple

from pickwise.language.reading.amounts import Amount
from pickwise.language.reading.parties import PARTY, PARTY_BUT_SHOPPER
from pickwise.language.reading.reading import Reading
from pickwise.language.reading.scales import Scale
from pickwise.language.reading.words import END, Clause, Word, use
from pickwise.quantities import conversion, is_currency


class Placed(NamedTuple):
    scales: list[Scale]
    is_named: bool = False  # by a label or a unit
    is_explained: bool = True  # otherwise the words around the amount may make it something else


NOWHERE = Placed([])


class Placing:
    def __init__(self, scales: list[Scale], amount: Amount, clause: Clause, reading: Reading) -> None:
        self._scales, self._amount, self._clause, self._reading = scales, amount, clause, reading
        self._pending = next((each for each in scales if each.question is reading.pending), None)
        self._noun = amount.last.next

    def place(self) -> Placed:
        amount = self._amount
        if personal := self._as_people() or self._as_age():
            return personal
        fitting = self._by_unit() if amount.unit else self._scales
        label = self._label(fitting or self._scales)
        if amount.in_words and not (amount.sign or amount.high or label is self._noun or (amount.unit and fitting)):
            return self._as_spelt_reply(label)
        measured = {wish.attribute for wish in amount.wishes}
        named = [each for each in fitting if each.attribute and each.attribute.name in measured]
        if named := named or [each for each in fitting or self._scales if self._is_label(label, each)]:
            use([label])
            is_other_thing = not amount.unit and self._noun.is_unknown and not self._noun.next.meaning.questions
            is_tied = label in (amount.first.previous, self._noun) or bool(amount.sign)
            # In "her ring size is 7", the word before the label makes it another size.
            is_qualified = label.start < amount.first.start and (label.previous.is_unknown or label.previous.is_value)
            is_strange = not (amount.unit or any(each.is_money or each.is_seen(amount) for each in named))
            return Placed(
                self._likeliest(named), True, (is_tied or not is_other_thing) and not (is_qualified and is_strange)
            )
        if amount.unit:
            return self._with_unit(fitting)
        if amount.sign in ("+", "-"):
            return self._latest_answered(self._scales)
        return NOWHERE if self._belongs_elsewhere() else self._without_a_clue()

    def _as_people(self) -> Placed | None:
        scales = [each for each in self._scales if each.counts_people]
        is_party = self._amount.first.meaning is PARTY or self._amount.first.meaning is PARTY_BUT_SHOPPER
        if is_party or (
            self._noun.has("people")
            and not any(self._noun.names(each.question) for each in self._scales if not each.counts_people)
        ):
            use([] if is_party or not scales else [self._noun])
            return Placed(self._likeliest(scales), True)
        if self._noun.has("companion", "companions") and not self._noun.has("grade"):
            if any(self._noun.names(each.question) for each in self._scales):
                return None
            # "2 kids" may come with adults.
            return Placed([each for each in scales if each is self._pending], True, self._noun.has("adults"))
        return None

    def _as_age(self) -> Placed | None:
        """ "I am 16"."""
        amount = self._amount
        subject = next(
            (word for word in amount.first.before(3) if word.has("i_am") or word.is_topic or word.is_unknown), END
        )
        is_years = not amount.unit or conversion(amount.unit, "years") == 1
        if not subject.has("i_am") or not is_years or amount.low.scale or self._noun.is_unknown or self._noun.is_topic:
            return None
        ages = [each for each in self._scales if "age" in each.concepts and each.is_usual(amount)]
        return Placed(ages, True) if ages and not self._clause.has("want") else None

    def _by_unit(self) -> list[Scale]:
        amount, unit = self._amount, self._amount.unit
        converting = [each for each in self._scales if each.converts(unit)]
        plausible = [each for each in converting if conversion(unit, each.unit) == 1 or each.is_usual(amount)]
        by_name = [each for each in self._scales if each.may_be_in(unit)]
        if self._pending in by_name:
            return by_name + plausible
        return (
            plausible or by_name or converting or [each for each in self._scales if each.is_money and is_currency(unit)]
        )

    def _label(self, scales: list[Scale]) -> Word:
        amount = self._amount
        before = list(takewhile(lambda word: not (word.numeral and word.is_used), amount.first.before(7)))
        after = list(takewhile(lambda word: not (word.numeral or word.has("and", "or")), amount.last.after(3)))
        is_next_label = self._noun.next.text == ":" or (
            self._noun.next.numeral and before and before[0].meaning.questions and not before[0].is_used
        )
        after = [] if is_next_label else after  # "ram 8 storage 512"
        near = (*after[:1], *before[:1], *after[1:2], *before[1:], *after[2:])
        return next(
            (word for word in near if not word.is_used and any(self._is_label(word, each) for each in scales)), END
        )

    def _is_label(self, word: Word, scale: Scale) -> bool:
        """The noun of "how many bedrooms?" names that question too."""
        is_asked_noun = word is self._noun and word.is_unknown and len(word.text) > 3
        return word.names(scale.question) or (
            is_asked_noun and any(each.startswith(word.text) for each in scale.ask_words)
        )

    def _as_spelt_reply(self, label: Word) -> Placed:
        """A small number in words, above all "one", is seldom an answer unless it stands alone or by its label."""
        amount = self._amount
        is_one = amount.low.number == 1
        if label and not is_one and not self._noun.is_unknown:
            return Placed([each for each in self._scales if label.names(each.question)], True)
        others = [word for word in self._clause.words if word not in amount.words]
        is_pronoun = is_one and any(word.is_topic or word.has("article", "pointer", "any") for word in others)
        is_bare = not (self._clause.unexplained or is_pronoun or self._noun.has("item") or self._noun.is_topic)
        return (
            Placed([self._pending])
            if self._pending and is_bare and not (is_one and amount.first.previous.has("everyday"))
            else NOWHERE
        )

    def _with_unit(self, fitting: list[Scale]) -> Placed:
        if fitting:
            scales = self._likeliest(fitting)
            is_usual = all(each.is_money or each is self._pending or each.is_usual(self._amount) for each in scales)
            return Placed(scales, True, is_usual)
        pending = self._pending  # it then says what unit it needs or, having none, offers the bare number
        return (
            Placed([pending])
            if pending and not self._clause.unexplained and (pending.unit or not pending.is_money)
            else NOWHERE
        )

    def _belongs_elsewhere(self) -> bool:
        """Whether the number counts or names something, as in "3 monitors", "14k gold" and "Windows 10"."""
        amount, noun, before = self._amount, self._noun, self._amount.first.previous
        if amount.sign not in ("", "!=") or amount.high:
            return noun.is_unknown and self._pending is None and not amount.low.scale and amount.low.number < 100
        if amount.first.meaning.options and not any(
            each.question is amount.first.meaning.options[0][0] for each in self._scales
        ):
            return True
        is_asked = self._pending is not None and self._pending.is_seen(amount) and len(self._clause.words) < 4
        is_counted = noun.is_unknown or (noun.is_topic and not noun.numeral and amount.low.number < 100)
        is_named = before.is_unknown or (bool(before.meaning.options) and amount.low.number < 100)
        return (is_counted or is_named) and not (is_asked and not noun.is_topic and not before.is_topic)

    def _without_a_clue(self) -> Placed:
        amount, pending = self._amount, self._pending
        usual = [each for each in self._scales if self._may_go_by_size(each)]
        if self._clause.has("correction") and (latest := self._latest_answered(usual)).scales:
            return latest
        is_round = amount.low.number % 100 == 0
        is_year = amount.first.previous.has("dated") and 1950 < amount.low.number < 2050 and not is_round
        is_explained = not is_year and (bool(amount.sign or amount.high) or not self._clause.unexplained)
        is_explained = is_explained and not any(word.has("companion") for word in amount.first.before(2))
        is_bare = len(self._clause.words) == len(amount.words)
        if pending and (not usual or pending.is_usual(amount) or (is_bare and not pending.is_far(amount))):
            others = [each for each in self._scales if each.is_money and each is not pending and pending.is_far(amount)]
            return Placed([*others, pending], False, is_explained or (self._clause.has("want") and not is_year))
        if pending and is_bare and not any(each.is_money and each.is_seen(amount) for each in usual):
            return Placed([*usual, pending])
        if not is_explained and not is_year:
            return NOWHERE
        scales = self._likeliest(usual)
        is_seen = all(each.is_seen(amount) or each.is_money for each in scales)
        return Placed(scales, False, is_seen and (is_explained or all(each.is_year for each in scales)))

    def _may_go_by_size(self, scale: Scale) -> bool:
        has_a_size = scale.seen is not None or scale.is_money
        return (
            has_a_size
            and not (scale.question.must and not scale.is_money)
            and not scale.is_filter
            and scale.is_usual(self._amount)
        )

    def _likeliest(self, scales: list[Scale]) -> list[Scale]:
        amount = self._amount
        if len(scales) < 2 or are_two_ends(scales, amount):
            return scales
        scales = [each for each in scales if each.is_usual(amount)] or scales
        scales = [each for each in scales if not each.is_filter] or scales
        if amount.sign:
            scales = [each for each in scales if each.value(each.span(amount)) is not None] or scales
        if self._pending and self._pending in scales:
            return [self._pending]
        is_round = amount.low.number % 100 == 0  # 2000 may be a price, and 2016 hardly is
        seen = [each for each in scales if each.is_seen(amount) and not (each.is_year and is_round and not amount.sign)]
        return [each for each in seen if each.is_year and not is_round] or (seen if amount.unit else []) or scales

    def _latest_answered(self, scales: list[Scale]) -> Placed:
        context = self._reading.context
        answered = {each.question.name: each for each in scales if self._reading.held(each.question) is not None}
        latest = next((name for name in (*context.latest_changes, *context.answers) if name in answered), None)
        return Placed([answered[latest]]) if latest else NOWHERE


def are_two_ends(scales: list[Scale], amount: Amount) -> bool:
    """A lowest and a highest price may be two questions; a range answers both."""
    if amount.high is None or len(scales) != 2:
        return False
    return {each.sense for each in scales} == {"at_least", "at_most"} and scales[0].attribute is scales[1].attribute
