"""Whether a message rules out the option or the label at some place."""

from pickwise.dialog.understanding.tokens import is_han
from pickwise.dialog.understanding.vocabulary import COMMON, FILLER
from pickwise.dialog.understanding.words import Word, Words

_AFTER_DENIAL = COMMON | {"needed", "necessary", "required", "acceptable", "essential"}
_ENDS_DENIAL = {"indifferent", "unsure", "fallback", "correction", "priority"}
_LIST_WORDS = {",", "nor", "a", "an", "the"}
_REACH = 10


def is_denied(words: Words, at: int, continues_denial: bool = False) -> bool:
    return _is_denied_after(words, at) or _is_denied_before(words, at, continues_denial)


def _is_denied_after(words: Words, at: int) -> bool:
    """ "Acer is not for me", "游戏不玩"; but in "gaming not Acer" the denial looks ahead."""
    for word in words.after(at, 4):
        if word.is_denial and _ends_the_thought(words.after(word.at, _REACH)):
            word.is_used = word.cue != "not" or not words.at(at + 1).is_joiner  # "A or B is not" denies both
            return True
        if (
            word.text.startswith(("too ", "太")) and word.meaning.wishes and words[at].meaning.options
        ):  # "Acme is too expensive"
            word.is_used = True
            return True
        is_link = word.text in (":", "=", "-") or word.cue == "or" or words.at(word.at + 1).text == "hated"
        if not (is_link or word.text in FILLER or word.meaning.options):
            break
    return False


def _ends_the_thought(rest: list[Word]) -> bool:
    if any(word.is_topic for word in rest):
        return False
    said = [word for word in rest[:3] if word.text not in _AFTER_DENIAL and word.cue not in ("break", "okay")]
    return not said or (len(said) == 1 and is_han(said[0].text) and not said[0].cue)


def _is_denied_before(words: Words, at: int, continues_denial: bool) -> bool:
    neighbour = words.at(at - 1)
    for word in words.before(at, 5 if is_han(words[at].text) else 9):
        starts_phrase = word.text in ("with", "in", "的") and word is not neighbour and words.at(word.at - 1).is_used
        if word.cue in _ENDS_DENIAL or starts_phrase:
            break
        if word.is_used and word.is_topic:  # any denial further back was that one's
            is_alternative = neighbour.cue == "or" or neighbour.text == "nor"
            return continues_denial or (is_alternative and _follows_denial(words, word))
        if word.is_denial or (word.cue == "less" and word is neighbour):
            return True
    return continues_denial


def _follows_denial(words: Words, word: Word) -> bool:
    return any(other.is_denial for other in words.before(word.at, 4))


def are_listed_together(words: Words, earlier: int, at: int) -> bool:
    """A lone comma may as well mean "not this, but that"."""
    between = words[earlier + 1 : at]
    if not all(word.is_joiner or word.text in _LIST_WORDS for word in between):
        return False
    if not between or any(word.is_joiner for word in between):
        return True
    rest = (word for word in words[at + 1 : at + 2 * _REACH] if word.text != "," and not word.meaning.options)
    joiner = next(rest, None)
    return joiner is not None and joiner.is_joiner and bool(words.at(joiner.at + 1).meaning.options)
