"""Questions whose options are numbers written as text: 2, 3, "4-5", "6+"."""

import math
import re

from pickwise.dialog.understanding.amounts import Amount
from pickwise.dialog.understanding.lexicon import phrase_tokens
from pickwise.dialog.understanding.parties import counts_people
from pickwise.dialog.understanding.reading import Reading
from pickwise.dialog.understanding.vocabulary import COMMON, PEOPLE
from pickwise.dialog.understanding.words import Words
from pickwise.knowledge_base.model import Question

_BAND = re.compile(r"(\d{1,9})(?: ?[-–] ?(\d{1,9})|(\+| or more))?")
_MAX_OPTIONS = 30
_OPEN_REACH = 4  # "5+" takes 20, but 900 is about something else


class Bands:
    def __init__(self, question: Question) -> None:
        self.question, self.counts_people = question, counts_people(question)
        options = question.options if question.kind == "text" and len(question.options) <= _MAX_OPTIONS else ()
        self._limits = {
            option.value: (int(found[1]), math.inf if found[3] else int(found[2] or found[1]))
            for option in options
            if (found := _BAND.fullmatch(option.label))
        }
        asked = phrase_tokens(question.ask or "") if self._limits else []
        self._nouns = {token.removesuffix("s") for token in asked if token.isalpha() and token not in COMMON}

    def __bool__(self) -> bool:
        return len(self._limits) > 1 and 2 * len(self._limits) >= len(self.question.options)

    def is_meant(self, amount: Amount, words: Words, reading: Reading) -> bool:
        before, noun = words.at(amount.start - 1 - (words.at(amount.start - 1).text == ":")), words.at(amount.end + 1)
        if amount.unit or amount.low.scale or amount.sign in ("+", "-"):
            return False
        if noun.text in PEOPLE:
            return self.counts_people
        if self.question in noun.meaning.questions + before.meaning.questions:
            return True
        if noun.text.removesuffix("s") in self._nouns or before.text.removesuffix("s") in self._nouns:
            return True
        others = words.before(amount.start, 4) + words.after(amount.end, 2)
        is_bare = not any(word.is_content and not word.numeral for word in others)
        is_pronoun = words[amount.start].text == "one" and len(words.spoken) > 1 and not amount.sign
        highest = _OPEN_REACH * max(low for low, _ in self._limits.values())
        return self.question is reading.pending and is_bare and not is_pronoun and amount.low.number <= highest

    def holding(self, low: float, high: float) -> list[str]:
        return [value for value, (first, last) in self._limits.items() if first <= high and low <= last]

    def answer(self, amounts: list[Amount], reading: Reading) -> None:
        question = self.question
        wanted = [value for each in amounts if each.sign != "not" for value in self.holding(*_ends(each))]
        unwanted = [value for each in amounts if each.sign == "not" for value in self.holding(*_ends(each))]
        if all(each.sign == "not" for each in amounts):
            wanted = list(question.domain)
        values = tuple(value for value in dict.fromkeys(wanted) if value not in unwanted)
        if not values:
            reading.remark("need_option", question, value=f"{amounts[0].low.number:g}")
        elif question.multiple or len(values) == 1:
            reading.answer(question, values if question.multiple else values[0])
        else:
            reading.ask_which_option([(question, value) for value in values])


def _ends(amount: Amount) -> tuple[float, float]:
    low, high, step = amount.low.number, (amount.high or amount.low).number, amount.sign in ("<", ">")
    if amount.sign.startswith("<"):
        return -math.inf, high - step
    return (low + step, math.inf) if amount.sign.startswith(">") else (low, high)
