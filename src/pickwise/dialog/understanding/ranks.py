"""An option as a bound: "i5 or better", 至少i5."""

from pickwise.dialog.understanding.denials import is_denied
from pickwise.dialog.understanding.reading import Reading
from pickwise.dialog.understanding.words import Word, Words, use
from pickwise.knowledge_base.model import Question
from pickwise.knowledge_base.rules.values import Except

_LEADING: dict[str | None, str] = {"at_least": ">=", "above": ">", "at_most": "<=", "below": "<"}
_TRAILING: dict[str | None, str] = {"and_above": ">=", "above": ">=", "at_least": ">="}
_TRAILING |= {"and_below": "<=", "below": "<=", "at_most": "<="}
_CUES = {*_LEADING, *_TRAILING, "than"}
_COMPARING = {"better": ">", "worse": "<"}
_DENIED = {"<": ">=", ">": "<=", "<=": ">", ">=": "<"}


def read_rank(words: Words, word: Word, question: Question, value: str, reading: Reading) -> bool:
    """Whether the option is a bound."""
    if words.cues.isdisjoint(_CUES) and "worse" not in words.texts:
        return False
    sign, said = _bound(words, word)
    if not sign or question.kind != "text" or question.match.rules_out:
        return False
    order = question.attribute.order if question.attribute else None
    if not order or value not in order:
        is_clear = said[-1].at > word.at and said[-1].text.startswith(("or ", "and ", "以上", "以下", "及以", "或以"))
        if is_clear:  # with no order to go by
            reading.ask_which_option([(question, each) for each in dict.fromkeys((value, *question.domain))])
        return is_clear
    denial = next((other for other in words.before(min(said[0].at, word.at), 2) if other.is_denial), None)
    if said[-1].at > word.at and (denial or is_denied(words, said[-1].at)):  # 不要i5以下 may or may not allow an i5
        use([*said, *(other for other in words.clause(word) if other.is_denial)])
        reading.ask_which_option([(question, each) for each in order if each in question.by_value])
        return True
    sign = _DENIED[sign] if denial else sign
    use([*said, denial] if denial else said)
    ranked = list(order if sign[0] == ">" else order[::-1])
    values = tuple(each for each in ranked[ranked.index(value) + (len(sign) == 1) :] if each in question.by_value)
    _answer(question, values, "at_least" if sign[0] == ">" else "at_most", reading)
    return True


def _bound(words: Words, word: Word) -> tuple[str, list[Word]]:
    before = words.at(word.at - 1 - (words.at(word.at - 1).text in ("a", "an", "是", "要")))
    if before.cue in _LEADING and not before.is_used:
        return _LEADING[before.cue], [before]
    if before.cue == "than" and (comparative := words.at(before.at - 1)).text in _COMPARING:
        return _COMPARING[comparative.text], [comparative, before]
    after = words.at(word.at + 1 + words.at(word.at + 1).is_joiner)
    following = words.at(after.at + 1)
    is_last = following.clause != after.clause or following.cue in ("break", "and") or not after.text.isascii()
    if after.text == "worse" and words.at(word.at + 1).cue == "or":
        return "<=", [after]
    if after.cue in _TRAILING and not after.is_used and (is_last or after.text.startswith(("or ", "and "))):
        return _TRAILING[after.cue], [after]
    return "", []


def _answer(question: Question, values: tuple[str, ...], way: str, reading: Reading) -> None:
    others = tuple(each for each in question.domain if each not in values)
    if not values:
        reading.remark("none_beyond", question)
    elif question.match.sense in ("at_least", "at_most") and question.match.sense != way:
        reading.remark(f"need_{question.match.sense}", question)
    elif question.multiple:
        reading.answer(question, values)
    elif question.match.sense == way or len(values) == 1:
        reading.answer(question, values[0])
    elif question.takes_exceptions and not question.required:
        reading.answer(question, Except(others) if others else None)
    else:
        reading.ask_which_option([(question, each) for each in values], "only_one")
