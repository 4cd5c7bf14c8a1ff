"""Which question each amount answers, and with what value."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from pickwise.dialog.suggestions import Bearing
from pickwise.dialog.understanding.amounts import Amount, Figure, find_amounts
from pickwise.dialog.understanding.reading import Reading
from pickwise.dialog.understanding.scanning import Word, Words
from pickwise.dialog.understanding.vocabulary import COMMON
from pickwise.engine.encoding import admits
from pickwise.knowledge_base.model import KnowledgeBase, Question
from pickwise.knowledge_base.rules.values import Range
from pickwise.quantities import MULTIPLIERS, conversion, is_currency, is_known, scaled, tidy

_ABOUT = 0.1  # "about" in a range question reaches this far to either side


class Span(NamedTuple):
    """An amount in one question's unit."""

    low: float | None
    high: float | None
    sign: str


class NumberAnswers:
    def __init__(self, kb: KnowledgeBase, bearings: Mapping[str, Bearing], money: list[Question]) -> None:
        self._bearings = bearings
        self._questions = [kb.questions[name] for name in bearings]
        self._money = [each for each in money if each.name in bearings]
        self._units = {
            each: each.unit or getattr(bearings[each.name].attribute, "unit", None) for each in self._questions
        }
        self._usual = {each: self._usual_values(kb, each) for each in self._questions}

    def read(self, words: Words, reading: Reading) -> None:
        spans: dict[Question, list[Span]] = {}
        amounts = find_amounts(words)
        for amount in amounts:
            questions = self._questions_for(amount, words, reading, len(amounts))
            for word in words[amount.start : amount.end + 1] if questions else ():
                word.is_used = True
            if len(questions) == 1 or self._are_two_ends(questions, amount):
                for question in questions:
                    spans.setdefault(question, []).append(self._span(amount, question))
            elif readings := [
                (q, v)
                for q in questions
                if (v := self._value(q, self._span(amount, q))) is not None and self._takes(q, v)
            ]:
                reading.ask_back(readings)
        is_correction = any(word.cue == "correction" for word in words)
        for question, found in spans.items():
            self._answer(question, found[-1:] if is_correction and not found[-1].sign else found, reading)

    def _usual_values(self, kb: KnowledgeBase, question: Question) -> tuple[float, float] | None:
        """Generous bounds on what a shopper would say."""
        attribute = self._bearings[question.name].attribute
        marks = [
            *question.domain,
            *(n for each in question.suggest for n in (each if isinstance(each, Range) else (each,))),
        ]
        if attribute:
            marks += (
                kb.products.catalog.columns[attribute.name].values[:-1][[0, -1]].tolist()
                if len(kb.products.catalog.columns[attribute.name].values) > 1
                else []
            )
        elif question.min is not None and question.max is not None:
            return question.min, question.max
        if not (known := [mark for mark in marks if mark is not None]):
            return None
        low, high = min(known), max(known)
        reach = min(max(high, -low), 5 * (high - low) or abs(high))  # years are far from 0, and close together
        return max(low - reach, low / 3) if low > 0 else low * 2, high + reach * (4 if question in self._money else 1)

    def _number(self, figure: Figure, question: Question) -> float | None:
        unit, word, number = self._units[question], figure.unit, figure.number
        if figure.scale and not word and is_known(figure.scale) and unit and not is_currency(unit):
            word = figure.scale
        elif figure.scale:
            number *= MULTIPLIERS[figure.scale]
        if unit is None:
            return tidy(round(number, 9))
        if not word and number >= 10_000 and unit[0] in "万亿":  # 20万 where the question counts in 万
            return scaled(number, conversion("元", unit) or 1)  # type: ignore[arg-type]
        factor = conversion(word, unit)
        return None if factor is None else scaled(round(number, 9), factor)

    def _span(self, amount: Amount, question: Question) -> Span:
        low, sign = self._number(amount.low, question), amount.sign
        high = self._number(amount.high, question) if amount.high else low
        if low is None or high is None:
            return Span(None, None, "unit")
        if question.integer and sign in ("<", ">") and low == int(low):
            low = high = low + (1 if sign == ">" else -1)
        if sign[:1] in ("<", ">"):
            return Span(None, high, sign) if sign[0] == "<" else Span(low, None, sign)
        return Span(min(low, high), max(low, high), sign)

    def _is_usual(self, amount: Amount, question: Question) -> bool:
        usual, span = self._usual[question], self._span(amount, question)
        numbers = [number for number in span[:2] if number is not None]
        return bool(numbers) and (usual is None or any(usual[0] <= number <= usual[1] for number in numbers))

    def _questions_for(self, amount: Amount, words: Words, reading: Reading, amounts: int) -> list[Question]:
        """The surest evidence first: unit, label, the question being asked, and last the size of the number."""
        unit, pending = amount.unit, reading.pending
        fitting = self._questions
        if unit:
            fitting = [q for q in fitting if self._units[q] and conversion(unit, self._units[q])]
            fitting = fitting or (self._money if is_currency(unit) else [])
        label = self._label(amount, words, fitting or self._questions)
        named = [q for q in fitting or self._questions if q in label.meaning.questions] if label else []
        if amount.wishes:
            measured = {wish.attribute for wish in amount.wishes}
            named = [q for q in fitting if getattr(self._bearings[q.name].attribute, "name", None) in measured] or named
        others = [
            word
            for word in words.clause(words[amount.start].clause)
            if word not in words[amount.start : amount.end + 1]
        ]
        is_alone = all(
            word.cue or word.is_used or word.text in COMMON or word.is_punctuation or word.meaning.options
            for word in others
        )
        if amount.in_words and not (
            amount.sign or amount.high or (unit and fitting) or (label and label is words.at(amount.end + 1))
        ):
            return [pending] if pending in fitting and pending and all(word.cue for word in others) else []
        if named and label:
            label.is_used = True
        if named or (unit and fitting):
            return self._likeliest(named or fitting, amount, pending)
        if words[amount.start].meaning.options and (pending is None or pending not in fitting):
            return []
        if unit:
            return [pending] if pending and pending in self._questions and is_alone and (amounts == 1) else []
        following = words.at(amount.end + 1)
        counts_something = (
            following.text.isalpha()
            and following.clause == words[amount.end].clause
            and not (following.cue or following.text in COMMON or following.meaning.options)
        )
        if counts_something and not (pending in fitting and (amount.sign or len(others) < 3)):
            return []  # "for 2 people"
        usual = [
            q for q in fitting if not q.must and self._is_usual(amount, q) and (self._usual[q] or q in self._money)
        ]
        if any(word.cue == "correction" for word in words):
            latest = self._latest_answered(reading, usual)
            if latest:
                return [latest]
        if pending and pending in fitting:
            if self._is_usual(amount, pending) or not usual:
                return [pending]
            is_bare = (
                not amount.sign and not others and len({word.clause for word in words if not word.is_punctuation}) == 1
            )
            if is_bare:  # too small a budget is still a budget, but nobody wants a screen of 1200 inches
                limits = self._usual[pending]
                return [pending] if limits and (self._span(amount, pending).low or 0) < limits[1] else [*usual, pending]
        return self._likeliest(usual, amount, None) if is_alone or amount.sign or amount.high else []

    def _label(self, amount: Amount, words: Words, questions: list[Question]) -> Word | None:
        after, before = words.after(amount.end, 3), words.before(amount.start, 7)
        before = before[: next((at for at, word in enumerate(before) if word.numeral and word.is_used), None)]
        if words.at(amount.end + 2).numeral and before:  # "ram 8 storage 512"
            after = []
        after = after[: next((at for at, word in enumerate(after) if word.numeral or word.cue in ("and", "or")), None)]
        nearby = (word for word in (*after[:1], *before[:1], *after[1:2], *before[1:], *after[2:]) if not word.is_used)
        return next((word for word in nearby if any(each in questions for each in word.meaning.questions)), None)

    def _likeliest(self, questions: list[Question], amount: Amount, pending: Question | None) -> list[Question]:
        if len(questions) < 2 or self._are_two_ends(questions, amount):
            return questions
        questions = [q for q in questions if self._is_usual(amount, q)] or questions
        if amount.sign:
            questions = [q for q in questions if self._value(q, self._span(amount, q)) is not None] or questions
        return [pending] if pending and pending in questions else questions

    def _latest_answered(self, reading: Reading, questions: list[Question]) -> Question | None:
        exchange = reading.exchange
        changes = (name for step in reversed(exchange.state.trail) for name in (*step.opened, *step.answers))
        by_name = {each.name: each for each in questions if exchange.given.get(each.name) is not None}
        return next((by_name[name] for name in (*changes, *exchange.given) if name in by_name), None)

    def _are_two_ends(self, questions: list[Question], amount: Amount) -> bool:
        """A lowest and a highest price may be two questions; a range answers both."""
        bearings = [self._bearings[each.name] for each in questions]
        senses = sorted(bearing.sense or "" for bearing in bearings)
        return (
            bool(amount.high) and senses == ["at_least", "at_most"] and bearings[0].attribute is bearings[1].attribute
        )

    def _value(self, question: Question, span: Span) -> Any:
        """None where the question cannot take such a bound."""
        low, high, sign = span
        sense = self._bearings[question.name].sense or ("at_most" if question in self._money else None)
        if sign in ("not", "unit"):
            return None
        if question.type == "range":
            if sign == "~" and low is not None and high is not None:
                usual = self._usual[question]
                reach = _ABOUT * min(abs(low), usual[1] - usual[0] if usual else abs(low))
                digits = 0 if question.integer else 9
                return Range(tidy(round(low - reach, digits)), tidy(round(high + reach, digits)))
            return Range(None if not sign and low == high and question in self._money else low, high)
        if sense in ("at_most", "at_least"):
            return high if sense == "at_most" else low
        if low is not None and high is not None:
            return low if low == high else tidy((low + high) / 2) if sense == "near" else None
        is_loose = sense is None and not question.must and (sign in ("<=", ">=") or not question.named_in_rules)
        return (high if low is None else low) if is_loose else None

    def _takes(self, question: Question, value: Any) -> bool:
        if question.type == "choice":
            return value in question.by_value
        return all(
            admits(question, number)
            for number in (value if isinstance(value, Range) else (value,))
            if number is not None
        )

    def _answer(self, question: Question, spans: list[Span], reading: Reading) -> None:
        spans = list(dict.fromkeys(spans))
        if len(spans) > 1 and any(span.sign == "not" for span in spans):
            spans = [span for span in spans if span.sign != "not"] or spans  # "not 900, 1200"
        if question.multiple:
            held = [
                n
                for n in question.domain
                if any((s.low or n) <= n <= (s.high or n) and s.sign not in ("not", "unit") for s in spans)
            ]
            return reading.answer(question, tuple(held)) if held else self._refuse(question, spans[0], reading)
        span = spans[0]
        if len(spans) > 1:
            lows, highs = (
                [bound for bound in side if bound is not None] for side in zip(*(s[:2] for s in spans), strict=True)
            )
            if len(lows) != 1 or len(highs) != 1 or len(spans) != 2 or lows[0] > highs[0]:
                readings = [
                    (question, v)
                    for s in spans
                    if (v := self._value(question, s)) is not None and self._takes(question, v)
                ]
                key = "bounds_clash" if all(s.sign for s in spans) else "which_meant"
                return reading.ask_back(readings, key) if readings else reading.remark("bounds_clash", question)
            span = Span(lows[0], highs[0], "=")
        value = self._value(question, span)
        if value is None or not self._takes(question, value):
            return self._refuse(question, span, reading)
        return reading.answer(question, value)

    def _refuse(self, question: Question, span: Span, reading: Reading) -> None:
        describer, sense = reading.exchange.describer, self._bearings[question.name].sense
        value = self._value(question, span)
        if span.sign == "unit":
            reading.remark("need_unit", question, unit=self._units[question])
        elif value is None and sense == "near" and span.sign != "not":
            reading.ask_back([(question, span.high if span.low is None else span.low)])
        elif value is None:
            reading.remark(f"need_{sense}" if sense in ("at_most", "at_least") else "need_number", question)
        elif question.type == "choice":
            reading.remark("need_option", question, value=describer.value(value, question.unit))
        elif question.integer and any(n != int(n) for n in span[:2] if n is not None):
            reading.remark("need_whole", question)
        else:
            reading.remark(
                "need_within", question, bounds=describer.bare_answer(question, Range(question.min, question.max))
            )
