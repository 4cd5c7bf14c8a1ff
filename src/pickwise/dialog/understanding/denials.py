"""Whether a message rules out the option or the label at some place."""

from itertools import dropwhile, takewhile

from pickwise.dialog.understanding.tokens import is_han
from pickwise.dialog.understanding.vocabulary import COMMON, FILLER, REMOVALS
from pickwise.dialog.understanding.words import END, Word, Words

_AFTER_DENIAL = COMMON | {"needed", "necessary", "required", "acceptable", "essential"}
_ENDS_DENIAL = {"indifferent", "unsure", "fallback", "correction", "priority"}
_LIST_WORDS = {",", "nor", "a", "an", "the"}
_TAKING = ("take", "leave", "rule", "cross", "throw", "count")
_STRUCK = ("removed", "dropped", "excluded", "deleted")
_STRIKING = REMOVALS | {*_STRUCK, "out", "off", "away", "换成", "?"}
_REACH = 10


def is_denied(words: Words, at: int, continues_denial: bool = False) -> bool:
    if verb := _removal(words, at):
        verb.is_used = True
        return True
    if not continues_denial and not words.may_deny:
        return False
    return _is_denied_after(words, at) or _is_denied_before(words, at, continues_denial)


def is_denied_twice(words: Words, at: int) -> bool:
    """ "It's not that I don't want it" and "don't drop it" neither ask for a thing nor rule it out."""
    if "not" not in words.cues:
        return False
    earlier = takewhile(lambda word: not (word.is_topic or word.is_joiner), words.before(at, 7))
    denials = [word for word in earlier if word.cue == "not" or word.text in REMOVALS]
    return len(denials) > 1 and denials[-1].text not in ("不", "不行", "算了", "no way", *REMOVALS)


def _removal(words: Words, at: int) -> Word | None:
    """The word that strikes it off: "drop Dell", "take Dell out", "Dell is out", "Dell? no"."""
    if words.texts.isdisjoint(_STRIKING):
        return None
    before, after = (_past_others(side) for side in (words.before(at, 8), words.after(at, 6)))
    first, last = before[0] if before else END, after[0] if after else END
    is_replacement = first.text in ("replace", "swap") and words.at(at - 1).is_joiner
    if first.text in REMOVALS and not is_replacement:
        return first
    if first.text in ("out", "off", "away") and words.at(first.at - 1).text in _TAKING:
        return first
    if last.text in ("out", "off") and (first.text in _TAKING or words.at(last.at - 1).text in ("is", "are")):
        return last
    if any(word.text in _STRUCK for word in after[:3]):
        return None if any(word.is_denial or word.is_topic for word in after[:3]) else last
    if last.text in REMOVALS and not words.at(last.at + 1).is_topic:
        return last if not last.text.isascii() else None
    if last.text == "换成" and last.at == at + 1 and words.at(last.at + 1).meaning.options:
        return last
    reply = [word for word in words.clauses.get(words[at].clause + 1, ()) if not word.is_punctuation]
    is_refused = last.text == "?" and len(reply) == 1 and reply[0].cue in ("no", "not")
    return reply[0] if is_refused else None


def _past_others(side: list[Word]) -> list[Word]:
    links = ("the", "of", "about", "is", "are", "both", "也", "都")
    return list(dropwhile(lambda word: word.meaning.options or word.is_joiner or word.text in links, side))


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
