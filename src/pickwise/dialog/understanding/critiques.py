"""How the products shown should differ: "cheaper", "like the second but lighter"."""

import re

from pickwise.dialog.understanding.products import find_products, place_in_list
from pickwise.dialog.understanding.reading import Reading
from pickwise.dialog.understanding.scanning import Scanner
from pickwise.dialog.understanding.words import Word, Words
from pickwise.knowledge_base.model import Direction, Wish

_WAYS: dict[str | None, Direction] = {"less": "less", "more": "more"}
_REFERENCE = re.compile(
    r"(?:\b(?:like|similar to)|像|类似|[和跟])\s*(?P<like>.{1,80}?)\s*(?:,|\bbut\b|\bonly\b|但|不过|那样|一样|差不多)"
    r"|\bthan (?P<than>.{1,80})$"
    r"|比(?P<bi>第.{1,3}?[个款台号]|这[个款台]|它)"
    r"|^(?P<lead>(?:the |#|第)?\w{1,7}?(?: one|[个款台])?),? ?(?:but\b|(?=is too\b)|但|(?=太))"
)
_MAX_WISHES = 10


def split_reference(text: str, scanner: Scanner, reading: Reading) -> tuple[str, str | None]:
    """Takes "the second" out of "like the second but lighter", lest it be read as an answer."""
    shown = reading.context.shown
    found = _REFERENCE.search(text) if shown else None
    if found is None or found.lastgroup is None:
        return text, None
    name, rest = found[found.lastgroup].strip(" .!?"), f"{text[: found.start()]} {text[found.end() :]}"
    is_quantity = name[:1].isdigit() and (found.lastgroup == "than" or place_in_list(name, len(shown)) is None)
    words = scanner.scan(rest)
    is_difference = found.lastgroup == "than" and any(word.numeral for word in words[-3:])  # "100 cheaper than it"
    if is_quantity or is_difference or not any(map(_is_comparative, words)):
        return text, None
    rows = find_products(reading, name)
    if len(rows) == 1:
        return rest, reading.kb.products.catalog.id(rows[0])
    if rows and found.lastgroup == "like" and not text.startswith(("i ", "id ")):
        reading.remark("unknown_product")
        return "", None
    return text, None


def read_critique(words: Words, reading: Reading, product: str | None) -> None:
    meant = [_wishes(words, word) for word in words if _is_comparative(word) and not word.is_used]
    wishes = list(dict.fromkeys(found[0] for found in meant if len(found) == 1))[: _MAX_WISHES - 1]
    unclear = [wish for found in meant[:_MAX_WISHES] if len(found) > 1 for wish in found]
    anchor = {} if product is None else {"product": product}
    if unclear:
        reading.remark("which_meant")
        for wish in unclear:
            reading.offer(reading.describer.wishes([wish]), _action([wish, *wishes]) | anchor)
    elif wishes:
        reading.actions.append(_action(wishes) | anchor)


def _action(wishes: list[Wish]) -> dict[str, object]:
    first, *others = (wish._asdict() for wish in wishes)
    return {"action": "critique", **first, **({"also": others} if others else {})}


def _is_comparative(word: Word) -> bool:
    return bool(word.meaning.wishes) or word.cue in _WAYS


def _wishes(words: Words, word: Word) -> list[Wish]:
    """More than one where the word could be about several attributes."""
    is_concession = any(
        other.text == "even" and words.at(other.at + 1).text == "if" for other in words.before(word.at, 6)
    )
    if is_concession or any(other.is_denial for other in words.before(word.at, 2)):
        return []
    own = word.meaning.wishes
    if word.cue not in _WAYS and len(own) == 1:
        return own
    after, before = words.after(word.at, 2), words.before(word.at, 3)
    beside = after + before if word.text.isascii() else before + after
    labels = (other for other in beside if not other.cue and not other.is_used)
    named = next(filter(None, (other.meaning.attributes for other in labels)), [])
    way = _WAYS.get(word.cue) or own[0].direction
    return [Wish(each.name, way) for each in named if each.is_ordered] or own
