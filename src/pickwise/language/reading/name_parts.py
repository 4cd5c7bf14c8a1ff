"""Finds a product that is not on the list by a part of its name, as in "how much is the Civic?".

An unknown word may as well be something that the catalog lacks. So this is tried only for a message that has named no
product otherwise, and only on words that are introduced as a product would be, or that hold a model's code.
"""

from itertools import islice

from pickwise.language.reading.products import continues, introduces_name, may_be_in_name, offer_action, place_of
from pickwise.language.reading.reading import Reading
from pickwise.language.reading.tokens import is_unspaced, plain_words
from pickwise.language.reading.whole_names import as_one, may_rule_out
from pickwise.language.reading.words import Word, link, size_of

_LONGEST = 8  # words
_MAX_TRIES = 3  # of one message
_FEW = 4  # rows that a code may name without being introduced


def may_have_part(words: list[Word], reading: Reading) -> bool:
    """This quick look spares most messages a search of the catalog."""
    link(words)
    if not any(word.is_unknown for word in words) or may_rule_out(words):
        return False
    shown = len(reading.context.shown)
    if any(word.has("pointer") or place_of(word, shown) for word in words):
        return False  # "does it have the touch bar?"
    return any(_is_code(word) or introduces_name(word) for word in words)


def with_name_part(words: list[Word], reading: Reading) -> list[Word] | None:
    """Return the words with the first part of a name as one word, or None if they have no such part."""
    link(words)
    anchors = (at for at, word in enumerate(words) if word.is_unknown and _may_be_introduced(word))
    for anchor in islice(anchors, _MAX_TRIES):
        if (span := _part_around(words, anchor, reading)) and _is_meant_as_name(part := words[span], reading):
            return [*words[: span.start], as_one(part, _tokens(part)), *words[span.stop :]]
    return None


def ask_before_acting(named: list[Word], reading: Reading) -> None:
    """Without a code to go by, the product is only offered: "the delivery" need not mean a game of that name."""
    if any(word.is_name and _has_digit(word) for word in named):
        return
    for action in [each for each in reading.actions if "product" in each]:
        reading.actions.remove(action)
        if not any(offered.get("product") == action["product"] for _, offered in reading.offers):
            offer_action(action, reading)


def _may_be_introduced(word: Word) -> bool:
    return _is_code(word) or any(map(introduces_name, word.before(_LONGEST)))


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
    first, following = part[0], part[-1].next
    if continues(following):
        return False  # no name has all of the code
    if any(set(_tokens(part)) <= set(name.split()) for name in reading.listed.values()):
        return False  # the list goes first, and has been searched
    if any(map(_is_code, part)):
        return introduces_name(first.previous) or reading.names.count_with(_tokens(part)) <= _FEW
    if following.has("item") or (following and following.is_unknown and not is_unspaced(following.text)):
        return False  # "the foldable one", "the battery life"
    return introduces_name(first.previous) and size_of(part) >= 1


def _is_code(word: Word) -> bool:
    return word.is_unknown and not is_unspaced(word.text) and (_has_digit(word) or continues(word.next))


def _has_digit(word: Word) -> bool:
    return any(map(str.isdigit, word.text))


def _tokens(part: list[Word]) -> list[str]:
    return [token for word in part for token in plain_words(word.text)]
