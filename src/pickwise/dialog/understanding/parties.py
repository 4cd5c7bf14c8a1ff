"""Counts the people that a message lists: "me and my wife", "2 adults and 2 kids", 一家三口."""

import re

from pickwise.dialog.understanding.lexicon import Lexicon, phrase_tokens
from pickwise.dialog.understanding.numerals import numeral_at
from pickwise.dialog.understanding.tokens import key_of, tokenize
from pickwise.dialog.understanding.vocabulary import COMPANION, COMPANIONS, PEOPLE
from pickwise.knowledge_base.model import Question

_NUMBER = r"(?:\d{1,2}|one|two|three|four|five|six|seven|eight|nine|ten|[一二两三四五六七八九十])"
_ONE, _SEVERAL = ("|".join(sorted(nouns, key=len, reverse=True)) for nouns in (COMPANION, COMPANIONS))
_SELF = r"(?:myself|me|i|我)"
_OWNER = r"(?:(?:my|our|the|an?) |我的?)?"
_MEMBER = rf"(?:{_OWNER}(?:{_NUMBER} ?[个位名]?(?:{_SEVERAL}|{_ONE}|people|others?|more)|{_SEVERAL}|{_ONE})|{_SELF})"
_AND = r"(?:,? (?:and|plus|with) | ?[,+&、] ?|[和跟与加带]|还有| ?(?=[\d一二两三四五六七八九]))"
_START, _END = r"(?<![a-z\d.一二两三四五六七八九十])", r"(?![a-z\d])"
_MEMBERS = re.compile(rf"{_START}{_MEMBER}{_END}")
_PARTY = re.compile(
    rf"{_START}(?:(?P<listed>{_MEMBER}(?:{_AND}{_MEMBER}){{1,8}})(?<!\bi)"
    rf"|(?P<last>{_MEMBER}(?:{_AND}{_MEMBER}){{0,8}} and i)"
    rf"|(?:me|myself|我) ?(?:plus|\+|and|加) ?(?P<others>{_NUMBER})个?人?(?=$|[,.!])"
    rf"|(?P<big>{_NUMBER})大(?P<small>{_NUMBER})小"
    rf"|(?:(?:family|group|party) of |一家)(?P<group>{_NUMBER})口?|(?P<us>{_NUMBER})(?: of us|[个口]人)"
    rf"|(?:(?:just|only) (?:me|myself)|(?:就|只有)我(?:自己|一个人?)?)(?=$|[,.!]))(?![a-z\d])"
)
_REPLIES = dict.fromkeys(("me", "myself", "alone", "solo", "by myself", "on my own", "我", "我自己"), 1)
_REPLIES |= dict.fromkeys(("a couple", "couple", "both of us", "我们俩"), 2)
_HOW_MANY = re.compile(r"how many (?:people|persons|guests|travell?ers|passengers|of you)|几个?人|多少人|几位")
_GOES_ON = re.compile(r" (?:and|plus|with) (?:my|our|the|some|his|her|their)\b")
_LONGEST = 300


def counts_people(question: Question) -> bool:
    label, unit = phrase_tokens(question.label), question.unit or ""
    is_named = label[-1:] != [] and (label[-1] in PEOPLE or question.label == "人数") and "per" not in label
    return is_named or unit in PEOPLE or bool(_HOW_MANY.search((question.ask or "").casefold()))


def with_party_counted(text: str, lexicon: Lexicon, is_asked: bool) -> str:
    """The text with "3 people" in place of the list of them."""
    if is_asked and (count := _REPLIES.get(text.strip(" .!"))):
        return f"{count} people"
    found = _PARTY.search(text) if len(text) < _LONGEST else None
    if found is None or key_of(tokenize(found[0])) in lexicon.meanings:
        return text
    counts = [] if _GOES_ON.match(text, found.end()) else _counts(found)
    if not counts:
        return text
    return f"{text[: found.start()]} {' or '.join(f'{count} people' for count in counts)} {text[found.end() :]}"


def _counts(found: re.Match[str]) -> list[int]:
    """Two where the shopper may or may not be of the party, and none for "me and the kids"."""
    listed = found["listed"] or found["last"]
    if not listed:
        numbers = [_number(said) for said in found.groupdict().values() if said]
        return [sum(numbers) + (not numbers or bool(found["others"]))]
    members = _MEMBERS.findall(re.sub(r"(?<=[^\x00-\x7f])(?=[\d一二两三四五六七八九])", " ", listed))
    sizes = [_number(member) or int(not member.endswith(tuple(COMPANIONS))) for member in members]
    is_total = members[:1] != [] and members[0].endswith("people")  # "4 people, 2 adults and 2 kids"
    if is_total or not all(sizes):
        return []
    is_whole = any(re.fullmatch(rf"{_SELF}|.*(?:adults?|大人|成人)", member) for member in members)
    return [sum(sizes)] if is_whole else [sum(sizes), sum(sizes) + 1]


def _number(text: str) -> int:
    tokens = tokenize(text)
    return next((int(found.value) for at in range(len(tokens)) if (found := numeral_at(tokens, at))), 0)
