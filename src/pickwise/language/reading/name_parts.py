"""Finds a product that is not on the list by a part of its name, as in "how much is the Civic?".

An unknown word may as well be something that the catalog lacks, or belong to a wish. So this is tried only after the
usual reading has found no product, it must take no wish from that reading, and what it finds is mostly only offered.
"""

from pickwise.language.reading.everyday import rarity
from pickwise.language.reading.products import (
    asks_for_similar,
    continues,
    introduces_name,
    may_be_in_name,
    offer_action,
    place_of,
)
from pickwise.language.reading.reading import Reading
from pickwise.language.reading.tokens import is_unspaced, plain_words
from pickwise.language.reading.whole_names import as_one, is_asking
from pickwise.language.reading.words import Word, link, size_of

_LONGEST = 8  # words
_MAX_TRIES = 3  # of one message
_FEW = 4  # rows that a code may name without being introduced


def may_have_part(words: list[Word], reading: Reading) -> bool:
    """This quick look spares most messages a search of the catalog. What may be a thing to avoid is never a name."""
    link(words)
    if not any(word.is_unknown for word in words):
        return False
    questions = [reading.pending, *(question for word in words for question, _ in word.meaning.options)]
    if any(each and each.match.rules_out for each in questions):
        return False
    if any(word.has("pointer") or place_of(word, len(reading.context.shown)) for word in words):
        return False  # "does it have the touch bar?"
    return any(_is_code(word) or introduces_name(word) for word in words)


def with_name_parts(words: list[Word], language: str, usual: Reading) -> list[Word] | None:
    """Return the words with each part of a name as one word, or None if the `usual` reading should stand."""
    link(words)
    anchors = [at for at, word in enumerate(words) if word.is_unknown and _may_start_search(word, language)]
    joined: list[Word] = []
    parts: list[list[Word]] = []
    done = 0
    for anchor in anchors[:_MAX_TRIES]:
        span = _part_around(words, anchor, usual) if anchor >= done else None
        if span and span.start >= done and _is_meant_as_name(part := words[span], usual):
            joined += [*words[done : span.start], as_one(part, _tokens(part))]
            parts.append(part)
            done = span.stop
    return [*joined, *words[done:]] if parts and not _would_lose_a_wish(words, parts, usual) else None


def ask_before_acting(named: list[Word], reading: Reading) -> None:
    """A model's code is enough to tell of a product, or to show similar ones. All else is only offered.

    "The delivery" need not mean a game of that name, and "I want the FE-210 charger" chooses no camera.
    """
    sure = set()
    if all(_has_digit(word) for word in named if word.is_name):
        sure = {"about", "why", "critique"} | ({"like"} if any(map(asks_for_similar, named)) else set())
    for action in [each for each in reading.actions if "product" in each and each["action"] not in sure]:
        reading.actions.remove(action)
        if not any(offered.get("product") == action["product"] for _, offered in reading.offers):
            offer_action(action, reading)


def _would_lose_a_wish(words: list[Word], parts: list[list[Word]], usual: Reading) -> bool:
    """The Honda of "I want the Honda Civic" is a wish, and that of "more like the Honda Civic" is none."""
    if is_asking(words) or any(map(asks_for_similar, words)):
        return False
    in_parts = [word for part in parts for word in part]
    if any(word.is_value and not (word.numeral and word in in_parts) for word in words):
        return True
    is_plainly_a_model = all(introduces_name(part[0].previous) and any(map(_has_digit, part)) for part in parts)
    return bool(usual.touched) and not is_plainly_a_model


def _may_start_search(word: Word, language: str) -> bool:
    if _is_code(word):
        return True
    is_introduced = any(map(introduces_name, word.before(_LONGEST)))
    return is_introduced and (is_unspaced(word.text) or rarity(word.text, language) == 1)  # "the price" is no name


def _part_around(words: list[Word], anchor: int, reading: Reading) -> slice | None:
    """Take in words to the right of the anchor, and then to the left, for as long as some name has them all."""

    def is_in_a_name(start: int, stop: int) -> bool:
        if start < 0 or stop > len(words) or stop - start > _LONGEST:
            return False
        part = words[start:stop]
        return all(map(may_be_in_name, part)) and reading.names.count_with(_tokens(part)) > 0

    start, stop = anchor, anchor + 1
    if not is_in_a_name(start, stop):
        return None
    while is_in_a_name(start, stop + 1):
        stop += 1
    while is_in_a_name(start - 1, stop):
        start -= 1
    return slice(start, stop)


def _is_meant_as_name(part: list[Word], reading: Reading) -> bool:
    first, following, tokens = part[0], part[-1].next, _tokens(part)
    if continues(following) or (following.numeral and not following.next.meaning.unit):
        return False  # no name has all of the model's number
    if any(set(tokens) <= set(name.split()) for name in reading.listed.values()):
        return False  # the list goes first, and has been searched
    if any(map(_is_code, part)):
        return introduces_name(first.previous) or reading.names.count_with(tokens) <= _FEW
    if following.has("item") or (following and following.is_unknown and not is_unspaced(following.text)):
        return False  # "the foldable one", "the battery life"
    return introduces_name(first.previous) and size_of(part) >= 1


def _is_code(word: Word) -> bool:
    return word.is_unknown and not is_unspaced(word.text) and (_has_digit(word) or continues(word.next))


def _has_digit(word: Word) -> bool:
    return any(map(str.isdigit, word.text))


def _tokens(part: list[Word]) -> list[str]:
    return [token for word in part for token in plain_words(word.text)]
