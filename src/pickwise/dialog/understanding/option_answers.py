"""Options that a message names or rules out."""

from typing import Any, NamedTuple

from pickwise.dialog.understanding.lexicon import phrase_tokens
from pickwise.dialog.understanding.reading import Reading
from pickwise.dialog.understanding.scanning import Word, Words
from pickwise.dialog.understanding.tokens import is_han
from pickwise.dialog.understanding.vocabulary import COMMON, FILLER
from pickwise.knowledge_base.model import Question
from pickwise.knowledge_base.rules.values import Except

_LISTED_COMPLEMENT = 50  # up to this many options, "not X" is the list of the others
_PARTIAL_SEARCH = 2000
_AFTER_DENIAL = COMMON | {"needed", "necessary", "required", "acceptable"}
_ENDS_DENIAL = {"indifferent", "unsure", "fallback", "correction", "priority"}


class Mention(NamedTuple):
    value: Any
    at: int
    is_denied: bool


def read_options(words: Words, reading: Reading) -> None:
    mentions: dict[Question, list[Mention]] = {}
    for at, word in enumerate(words):
        if word.is_used or not word.meaning.options:
            continue
        meant = _meant(words, at, reading)
        if len(meant) > 1:
            reading.ask_back([(question, (value,) if question.multiple else value) for question, value in meant])
        elif meant:
            question, value = meant[0]
            word.is_used, word.cue = True, None
            earlier = mentions.setdefault(question, [])
            denied = is_denied(
                words, at, bool(earlier and earlier[-1].is_denied and _continues(words, earlier[-1].at, at))
            )
            earlier.append(Mention(value, at, denied))
    for question, found in mentions.items():
        if question.name not in reading.touched:
            _answer(question, found, words, reading)


def is_denied(words: Words, at: int, continues_denial: bool = False) -> bool:
    later = [word for word in words.after(at, 4) if word.text not in (":", "=", "-")]
    for distance, word in enumerate(later):
        if word.cue in ("not", "no") and all(
            rest.text in _AFTER_DENIAL or rest.cue in ("break", "okay") for rest in later[distance + 1 :]
        ):
            # "Acer is not for me"; but in "gaming not Acer" the denial looks ahead.
            ahead = words.after(at, 10)[distance + 1 :]
            if not any(rest.meaning.options or rest.meaning.questions or rest.numeral for rest in ahead):
                word.is_used = True
                return True
        if word.text not in FILLER and word.cue != "or" and not word.meaning.options:
            break
    for word in words.before(at, 5 if is_han(words[at].text) else 9):
        if (
            word.cue in _ENDS_DENIAL
            or (word.text in ("with", "in", "的")
            and word is not words.at(at - 1)
            and _follows_mention(words, word))
        ):
            break
        if word.is_used and (word.meaning.options or word.numeral or word.meaning.questions):
            is_joined = words.at(at - 1).cue == "or" or words.at(at - 1).text == "nor"
            return continues_denial or (is_joined and is_denied(words, words.index(word)))
        if (word.cue in ("not", "no") and not word.is_used) or (word.cue == "less" and word is words.at(at - 1)):
            return True
    return continues_denial


def _follows_mention(words: Words, word: Word) -> bool:
    return words.at(words.index(word) - 1).is_used


def _continues(words: Words, earlier: int, at: int) -> bool:
    """Whether two options stand in one list. A lone comma may as well mean "not this, but that"."""
    between = words[earlier + 1 : at]
    if not all(word.cue in ("and", "or") or word.text in (",", "nor", "a", "an", "the") for word in between):
        return False
    if any(word.cue in ("and", "or") for word in between) or not between:
        return True
    rest = next((word for word in words[at + 1 :] if word.text != "," and not word.meaning.options), None)
    return rest is not None and rest.cue in ("and", "or") and bool(words.at(words.index(rest) + 1).meaning.options)


def _meant(words: Words, at: int, reading: Reading) -> list[tuple[Question, Any]]:
    word = words[at]
    near = [question for other in (*words.before(at, 2), *words.after(at, 2)) for question in other.meaning.questions]
    options = word.meaning.options
    labelled = [option for option in options if option[0] in near]
    asked = [option for option in options if option[0] is reading.pending]
    if word.text in COMMON or len(word.text) == 1 or word.cue or word.numeral:
        # Such a word is an option only beside its question's name, or as the whole reply to it.
        is_reply = all(
            other.meaning.options or other.cue or other.text in FILLER or other.is_punctuation for other in words
        )
        if word.text in ("i", "a") or word.cue:
            is_reply = all(
                other.meaning.options or other.is_punctuation or other.cue in ("and", "or", "and_above", "at_least")
                for other in words
            )
            labelled = [] if words.after(at, 1) and not words.at(at + 1).cue else labelled  # "color I like"
        return labelled or (asked if is_reply else [])
    if word.meaning.questions and any(
        other.cue in ("indifferent", "unsure", "change") for other in words.clause(word.clause)
    ):
        return []
    if word.is_guess and any(question.must for question, _ in options):
        reading.ask_back([(question, (value,) if question.multiple else value) for question, value in options])
        return []
    return labelled or asked or options


def _answer(question: Question, mentions: list[Mention], words: Words, reading: Reading) -> None:
    if question.match == "none":  # the answer lists what to avoid, however it is put
        mentions = [mention._replace(is_denied=False) for mention in mentions]
    wanted = [mention for mention in mentions if not mention.is_denied]
    unwanted = tuple(dict.fromkeys(mention.value for mention in mentions if mention.is_denied))
    if len(wanted) > 1:
        cues = {word.cue or word.text for word in words[wanted[0].at : wanted[-1].at + 2]}
        if "fallback" in cues or ("if" in cues and not cues.isdisjoint(("not", "no"))):
            wanted = wanted if question.multiple else wanted[:1]
        elif "correction" in cues or any(word.text == "instead" for word in words[wanted[0].at :]):
            wanted = wanted[-1:]
    values = tuple(dict.fromkeys(mention.value for mention in wanted if mention.value not in unwanted))
    current = reading.exchange.given.get(question.name)
    if not values:
        _rule_out(question, unwanted, current, reading)
    elif question.multiple:
        # A fact, such as an allergy, is never lost by naming another.
        adds = type(current) is tuple and (
            any(word.cue == "also" for word in words) or (question.must and question.match == "none")
        )
        reading.answer(question, tuple(dict.fromkeys((*current, *values))) if adds and current else values)
    elif len(values) == 1:
        reading.answer(question, values[0])
    elif question.match in ("at_least", "at_most") and question.attribute and question.attribute.order:
        ranked = [value for value in question.attribute.order if value in values] or list(values)
        reading.answer(question, ranked[0 if question.match == "at_least" else -1])
    else:
        reading.ask_back([(question, value) for value in values], "only_one")


def _rule_out(question: Question, unwanted: tuple[Any, ...], current: Any, reading: Reading) -> None:
    if type(current) is tuple and (left := tuple(value for value in current if value not in unwanted)):
        reading.answer(question, left)
        return
    if isinstance(current, Except):
        unwanted = tuple(dict.fromkeys((*current.unwanted, *unwanted)))
    is_list = question.attribute is not None and question.attribute.kind == "list"
    is_listable = question.multiple and question.match in ("equals", "any", "prefer") and not is_list
    if question.takes_exceptions and (
        is_list or len(question.options) - len(unwanted) > (_LISTED_COMPLEMENT if is_listable else 1)
    ):
        reading.answer(question, Except(unwanted))
        return
    others = tuple(value for value in question.domain if value not in unwanted)
    if not others:
        reading.remark("which_instead", question)
    elif is_listable or (len(others) == 1 and not question.must):
        reading.answer(question, others if question.multiple else others[0])
    else:
        reading.ask_back(
            [(question, (value,) if question.multiple else value) for value in others[:8]], "which_instead"
        )


def read_part_of_option(words: Words, reading: Reading) -> None:
    """For a short reply that gives some of the words of an option to the question being asked."""
    question = reading.pending
    said = [word for word in words if not (word.text in COMMON or word.is_punctuation)]
    if (
        question is None
        or not 0 < len(said) <= 4
        or any(word.cue for word in said)
        or len(question.options) > _PARTIAL_SEARCH
    ):
        return
    tokens = [token for word in said for token in word.text.split()]
    if len("".join(tokens)) < 2 or any(word.cue in ("not", "no") for word in words):
        return

    def holds(label: str) -> bool:
        own = phrase_tokens(label)
        return all(
            any(each == token or (len(token) > 2 and each.startswith(token)) for each in own) for token in tokens
        )

    found = [
        (question, (each.value,) if question.multiple else each.value) for each in question.options if holds(each.label)
    ]
    if len(found) == 1 and not question.must:
        reading.answer(*found[0])
    elif found:
        reading.ask_back(found)
