"""Finds products' names that are typed in full, so that "16GB" or "Silver" inside one is not read as a wish."""

from collections.abc import Iterator, Sequence
from copy import copy
from itertools import islice

from pickwise.language.reading.denials import is_denied
from pickwise.language.reading.products import introduces_name
from pickwise.language.reading.reading import Reading
from pickwise.language.reading.tokens import is_unspaced, plain_words
from pickwise.language.reading.words import NO_MEANING, Word, link, runs_of

_LONGEST = 40  # words
_MAX_TRIES = 12  # of one message; each costs a few searches of the catalog
_FEW = 4  # rows whose names are built and compared with the message


def with_whole_names(words: list[Word], reading: Reading) -> list[Word] | None:
    """Return copies of the words, with each whole name as one word, or None if there is no such name."""
    if _may_rule_out(words):
        return None
    joined: list[Word] = []
    done = 0
    tries = (at for at in _anchors(words) if at >= done)
    for anchor in islice(tries, _MAX_TRIES):
        if found := _name_around(words, anchor, done, reading):
            span, name = found
            joined += [*words[done : span.start], as_one(words[span], name)]
            done = span.stop
    is_alone = len(joined) == 1 and done == len(words)
    if not joined or (is_alone and any(each is reading.pending for word in words for each, _ in word.meaning.options)):
        return None  # a name by itself may answer the open question
    return list(map(copy, [*joined, *words[done:]]))


def is_meant_whole(named: list[Word], by_name: Reading) -> bool:
    """Whether the reading with whole names stands. If not, their words may be answers: "I own a Canon EOS 90D"."""
    return by_name.is_about_product or any(word.is_name and is_denied(word) for word in named)


def is_asking(words: list[Word]) -> bool:
    has_question = any(word.has("why", "compare", "asks") or word.text == "?" for word in words)
    return has_question and not any(word.has("want") for word in words)


def _may_rule_out(words: list[Word]) -> bool:
    """ "I can't eat the Peanut Bar 50g" must rule out peanuts, so only a plain question may hide them in a name."""
    if not any(question.match.rules_out for word in words for question, _ in word.meaning.options):
        return False
    return not is_asking(words) or any(word.has("not", "not_that", "harms", "free_of", "remove") for word in words)


def _anchors(words: list[Word]) -> Iterator[int]:
    """Yield the places of the words to search from. Known words alone are a wish, unless they are pointed at."""
    link(words)
    asks = is_asking(words)
    places = {id(word): at for at, word in enumerate(words)}
    for run in runs_of(word for word in words if not word.has("filler", "want", "why") and word.text not in ".?!"):
        is_pointed_at = asks or any(map(introduces_name, (run[0].previous, *run)))
        if is_pointed_at or any(word.is_value for word in run):
            yield from (places[id(word)] for word in run if word.is_unknown or (is_pointed_at and word.meaning.options))


def _name_around(words: list[Word], anchor: int, first: int, reading: Reading) -> tuple[slice, list[str]] | None:
    """Return the longest stretch around the anchor that is a name, and that name. It starts at `first` or later."""
    start = max(first, anchor - _LONGEST)
    near = [plain_words(word.text) for word in words[start : anchor + _LONGEST]]
    rows = _likely_rows(_as_in_names(words[start : anchor + _LONGEST]), anchor - start, reading)
    names = [plain_words(reading.cards.of(row).name) for row in rows]
    for name in sorted(names, key=len, reverse=True):
        for at in range(anchor - start + 1):
            end = _end_of("".join(name), near, at)
            if near[at] and end > anchor - start and (len(name) > 1 or words[anchor].is_unknown):
                return slice(start + at, start + end), name
    return None


def _as_in_names(words: list[Word]) -> list[list[str]]:
    """Return each word's tokens. The scanner parts "CT6" as it does "usd900", so its first part gets all of it."""
    texts: list[str] = []
    head = None
    for word in words:
        is_spaced = not (word.is_mark or is_unspaced(word.text))
        if is_spaced and word.is_joined and head is not None:
            texts[head] += word.text
            texts.append("")
        else:
            head = len(texts) if is_spaced else None
            texts.append(word.text)
    return list(map(plain_words, texts))


def _likely_rows(near: list[list[str]], anchor: int, reading: Reading) -> Sequence[int]:
    """Take in words to the right of the anchor, and then to the left, until few names have them all."""
    tokens, names = tuple(near[anchor]), reading.names
    count = names.count_with(tokens)
    for side in (near[anchor + 1 :], near[:anchor][::-1]):
        for more in side:
            longer = tuple(dict.fromkeys((*tokens, *more)))
            if count <= _FEW or not (fewer := names.count_with(longer)):
                break
            tokens, count = longer, fewer
    rows = names.rows_with(tokens) if count else []
    return rows if count <= _FEW else names.no_longer_than(tokens, rows)[:_FEW]


def _end_of(name: str, near: list[list[str]], start: int) -> int:
    """Return where a name ends if it starts at this word, or else 0. Marks and spaces do not count."""
    matched = 0
    for end, parts in enumerate(near[start:], start + 1):
        if not name.startswith(letters := "".join(parts), matched):
            break
        if (matched := matched + len(letters)) == len(name):
            return end
    return 0


def as_one(words: list[Word], name: list[str]) -> Word:
    word = Word(" ".join(name), NO_MEANING, words[0].start, words[-1].end)
    word.is_name = True
    return word
