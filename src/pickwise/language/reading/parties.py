"""Counts the people that a message lists, as in "me and my wife" and "2 adults and 2 kids"."""

from typing import NamedTuple

from pickwise.language.reading.lexicon import Meaning
from pickwise.language.reading.pack import Numeral
from pickwise.language.reading.words import END, Word, link

# The meanings of the number that takes the place of such a list:
PARTY = Meaning(cues={"people"})
PARTY_BUT_SHOPPER = Meaning(cues={"people"})  # the shopper may or may not come on top
_MAX_MEMBERS = 20


class _Member(NamedTuple):
    size: float  # 0 for "the kids"
    last: Word
    has_shopper: bool


def with_party_counted(words: list[Word], is_asked: bool) -> list[Word]:
    """Return the words with one number in the place of a list of people."""
    link(words)
    is_reply = is_asked and all(word.has("filler", "only", "myself", "pair") or word.is_mark for word in words)
    is_reply = is_reply and not any(word.has("want", "yes", "not") for word in words)
    for at, first in enumerate(words):
        members = _members(first)
        is_group = first.has("party_of") and not (members and members[0].last.next.meaning.unit)
        is_alone = first.has("myself") and first.previous.has("only") and first.next.is_mark
        if len(members) > 1 or (members and (is_reply or is_group or is_alone)):
            if not all(member.size for member in members):
                return words
            last = members[-1].last
            meaning = PARTY if len(members) == 1 or any(each.has_shopper for each in members) else PARTY_BUT_SHOPPER
            size = Numeral(sum(member.size for member in members), 1)
            return [
                *words[:at],
                Word(f"{size.value:g}", meaning, first.start, last.end, size),
                *words[words.index(last) + 1 :],
            ]
    return words


def _members(first: Word) -> list[_Member]:
    if first.has("party_of"):
        size = first.next.numeral
        return [_Member(size.value, first.next, True)] if size and size.value <= _MAX_MEMBERS else []
    members: list[_Member] = []
    word = first
    while len(members) < _MAX_MEMBERS and (member := _member(word, is_added=bool(members))):
        members.append(member)
        word = member.last.next
        is_listed = bool(word.numeral) or (word.has("myself") and word.has("break"))
        while word.has("and") or word.text in (",", "+"):
            word, is_listed = word.next, True
        if not is_listed:
            break
        for _ in range(2):  # "my", "the"
            word = word.next if word.has("filler") and not (word.numeral or word.has("myself")) else word
    # In "for my wife and I want it red", the shopper only starts the next clause.
    is_subject = len(members) > 1 and members[-1].last.has("myself") and members[-1].last.next.has("want")
    return members[:-1] if is_subject else members


def _member(word: Word, is_added: bool) -> _Member | None:
    if word.has("pair"):
        return _Member(2, word, not is_added)
    if word.numeral:
        noun = word.next if word.next.has("companion", "companions") else END
        is_last = word.next.is_mark or word.next.has("people", "more")
        if word.numeral.value > _MAX_MEMBERS or not (noun or (is_added and is_last and word.previous.has("and"))):
            return None
        return _Member(word.numeral.value, noun or word, noun.has("adults"))
    if word.has("myself", "companion", "companions") and not word.has("grade"):
        return _Member(not word.has("companions"), word, word.has("myself"))
    return None
