"""The products that words refer to: "the second", "#3", "the XPS", an id."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

import numpy as np

from pickwise.language.reading.reading import Reading, Unreachable
from pickwise.language.reading.tokens import is_unspaced, padded_key, phrase_tokens, written_out
from pickwise.language.reading.words import Clause, Word, runs_of, size_of, use

_BATCH = 8192
_MAX_TOKENS = 12
_MAX_NAMES = 12  # of one clause; each costs a search of the catalog
_LONGEST_LIST = 50
_ID = "id"  # the key of the knowledge base's format, by which a shopper may announce one


def place_of(word: Word, length: int, is_expected: bool = False) -> int | None:
    """Return the place in a list that a word names, from 1. A bare number names one only where one is expected."""
    following = word.next
    if word.has("last"):
        return (
            length if following.has("item") or following.is_mark or (not following.is_unknown and is_expected) else None
        )
    if word.meaning.place:
        is_noun_phrase = following.has("item") or word.previous.has("filler") or not word.previous
        return word.meaning.place if (is_noun_phrase and not following.is_topic) or is_expected else None
    number = word.numeral
    if number is None or number.value % 1 or not 0 < number.value <= _LONGEST_LIST or word.previous.text == _ID:
        return None
    if word.previous.text == "-" and word.previous.previous.is_unknown and continues(word.previous):
        return None  # "the IB-3"
    if word.previous.has("ordinal") or (following.has("ordinal") and following.is_joined):
        return None if following.next.is_unknown and following.has("ordinal") else int(number.value)
    is_item = word.has("item") and (
        word.previous.meaning.place or word.previous.has("last", "ordinal", "filler", "everyday")
    )
    if is_item or following.meaning.unit or following.is_topic or following.is_unknown or following.has("people"):
        return None
    return int(number.value) if is_expected or (word.previous.has("item") and not word.previous.numeral) else None


def points_at_product(clause: Clause, reading: Reading) -> bool:
    """Whether a clause has a whole name, or names a listed product by its place or by a word that is no option."""
    if any(word.is_name for word in clause.words):
        return True
    shown = reading.context.shown
    if not shown:
        return False
    is_expected = clause.has("choose", "compare", "why", "similar") and not clause.has("want")
    last = clause.words[-1]
    if len(clause.words) == 2:  # "take 2" and "what about 2?" are about the list, though these words also start wishes
        is_on_list = last.numeral is not None and last.numeral.value <= len(shown)
        is_verb = last.previous.has("choose") and " " not in last.previous.text
        is_expected = is_expected or is_verb or (last.previous.has("why") and is_on_list)
    if any(place_of(word, len(shown), is_expected) for word in clause.words):
        return True
    names = reading.listed.values()
    runs = runs_of(word for word in clause.words if word.is_unknown)
    return any(size_of(run) >= 1 and any(_has_part(name, run) for name in names) for run in runs)


def introduces_name(word: Word) -> bool:
    """Whether what follows may well be a product, as after "the", "why not" or "more like"."""
    return word.has("definite", "why") or asks_for_similar(word)


def asks_for_similar(word: Word) -> bool:
    """ "Like" alone has other senses, as its counterparts in other languages have."""
    return word.has("similar") and not word.has("filler", "everyday", "about")


def is_on_list(word: Word, reading: Reading) -> bool:
    """Whether a word is part of the name of a product on the list."""
    if not (word.is_unknown or word.meaning.options or word.numeral):
        return False
    parts = [word.text]
    if is_unspaced(word.text) and len(word.text) == 1:  # one character says nothing without its neighbour
        pairs = ((word.previous, word), (word, word.next))
        parts = [one.text + other.text for one, other in pairs if one and other]
    return any(key in name for key in map(padded_key, parts) for name in reading.listed.values())


def offer_product(product: str, reading: Reading, action: Literal["choose", "like"] = "choose") -> None:
    offer_action({"action": action, "product": product}, reading)


def offer_action(action: dict[str, Any], reading: Reading) -> None:
    """Offer an action under the name of its product."""
    shown, product = reading.context.shown, action["product"]
    if (row := reading.kb.products.available_row(product)) is None:
        return
    if not reading.context.may_show(row):  # the offer would be refused, so the reason comes now
        reading.do("why", product=product)
        return
    name = reading.cards.of(row).name
    say, number = reading.describer.say, shown.index(product) + 1 if product in shown else None
    if action["action"] == "like":
        label = say("more_like", product=say("numbered", product=name, number=number) if number else name)
    else:
        label = f"{number}. {name}" if number else name
    reading.offer(label, action)


def products_in(clause: Clause, reading: Reading, is_expected: bool = True) -> list[Sequence[int]]:
    """Return the rows that each reference in a clause may mean, and use its words. A place past the list means none."""
    shown = reading.context.shown
    found: list[tuple[int, Sequence[int]]] = []
    for word in clause.words if shown else ():
        if not word.is_used and (place := place_of(word, len(shown), is_expected)):
            found.append((word.start, [reading.row_of(shown[place - 1])] if place <= len(shown) else []))
            use([word, word.next] if word.next.has("item") else [word])
    for word in clause.unused():
        if word.is_name and (rows := _named([word], reading, searches=True)):
            found.append((word.start, rows))
    # In "is the first one red?" the option is what is asked, even if names hold colours.
    words = [word for word in clause.unused() if is_expected or not (found and word.meaning.options)]
    for run in runs_of(filter(may_be_in_name, words))[:_MAX_NAMES]:
        if rows := _named(run, reading, is_expected):
            found.append((run[0].start, rows))
    return [rows for _, rows in sorted(found, key=lambda each: each[0])]


def on_list(named: list[Sequence[int]], reading: Reading) -> list[str]:
    """Return the ids of the named rows that are on the list. A common word names too many to visit one by one."""
    listed = list(reading.listed)
    rows = (row for each in map(np.asarray, named) for row in each[np.isin(each, listed)].tolist())
    return list(map(reading.kb.products.catalog.id, dict.fromkeys(rows)))


def one_of(rows: Sequence[int], reading: Reading) -> Sequence[int]:
    """Of several rows that bear a name, take a short name that fits the answers if there is one, and say so."""
    if len(rows) < 2:
        return rows
    if not is_one_product(rows, reading):
        reading.remark("several_products", count=len(rows))
    return first_fitting(reading.names.shortest_first(rows), reading) or first_fitting(rows, reading) or rows[:1]


def is_one_product(rows: Sequence[int], reading: Reading) -> bool:
    """Whether the rows are all variants of the same."""
    product_of = reading.kb.products.catalog.product_of
    return all(product_of(row) == product_of(rows[0]) for row in rows)


def first_fitting(rows: Sequence[int], reading: Reading) -> list[int]:
    """A common word names much of the catalog, so the rows are tried in batches."""
    for start in range(0, len(rows), _BATCH):
        if (fit := reading.context.fit(np.asarray(rows[start : start + _BATCH]))).any():
            return [rows[start + int(fit.argmax())]]
    return []


def may_be_in_name(word: Word) -> bool:
    is_letter = len(word.text) == 1 and word.text.isalpha() and word.previous.has("choose", "why", "compare", "and")
    is_inside = word.is_joined and word.next.is_joined and word.text in "-./"
    is_plain = not word.meaning.cues or word.meaning.cues <= {"everyday", "grade"} or bool(word.meaning.options)
    return (
        is_letter
        or is_inside
        or (is_plain and not word.is_mark and not (word.meaning.attributes and not word.meaning.options))
    )


def _named(run: list[Word], reading: Reading, searches: bool) -> Sequence[int]:
    """Return the rows that the longest start of a run names. A product on the list goes before others of its name."""
    products, context = reading.kb.products, reading.context
    written = "".join((" " * (at > 0 and not word.is_joined)) + word.text for at, word in enumerate(run))
    if run[0].previous.text == _ID or (searches and (not written.isdecimal() or int(written[:9]) > _LONGEST_LIST)):
        for product in dict.fromkeys((written, written.upper())):
            if product in context.shown or products.available_row(product) is not None:
                use(run)
                return [reading.row_of(product)]
    for end in range(min(len(run), _MAX_TOKENS), 0, -1):
        tokens = [token for word in run[:end] for token in _without_marks(word.text)]
        is_weak = end < len(run) and (len("".join(tokens)) < 2 or run[0].has("everyday") or continues(run[end]))
        if not tokens or is_weak or (not searches and all(word.numeral or word.meaning.cues for word in run[:end])):
            continue
        rows: Sequence[int] = [row for row in _among(reading.listed, tokens) if products.available[row]]
        likely = rows
        if not rows and searches and end == len(run):
            rows = reading.names.rows_with(tuple(tokens))
            likely = reading.names.no_longer_than(tokens, rows)
        if rows and context.has_list_changed:
            raise Unreachable(products.catalog.id(rows[0]))
        if not rows and (gone := _among(reading.gone, tokens)):
            raise Unreachable(products.catalog.id(gone[0]))
        if rows:
            use(run[:end])
            return [row for row in likely if _without_marks(reading.cards.of(row).name) == tokens] or rows
    return []


def _without_marks(text: str) -> list[str]:
    return [token for token in phrase_tokens(text) if token[0].isalnum()]


def continues(word: Word) -> bool:
    """Whether a word is the rest of a model's code or number. The "FE" of "FE-210" does not name an FE-300."""
    if word.text == "-" and word.is_joined:
        word = word.next
    return bool(word.numeral and not word.numeral.in_words and word.is_joined and not is_unspaced(word.previous.text))


def _has_part(name: str, run: list[Word]) -> bool:
    if is_unspaced(run[0].text):
        return padded_key(written_out(word.text for word in run)) in name
    return any(len(word.text) > 2 and f" {word.text} " in name for word in run)


def _among(names: Mapping[int, str], tokens: list[str]) -> list[int]:
    rows = list(names)
    for key in (f" {token} " for token in tokens):
        rows = [row for row in rows if key in names[row]]
    return rows
