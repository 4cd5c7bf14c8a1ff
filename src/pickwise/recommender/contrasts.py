"""What sets each product of a page apart, and its main drawback. Every claim is true of the page that it stands on.

Each attribute that matters offers the claims that its values allow. A claim weighs as much as its attribute matters
times how far the product is from the others, and each product gets its weightiest claim for and against it.
"""

import math
from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from operator import itemgetter
from typing import Any, NamedTuple

from pickwise.engine.better import better_ways
from pickwise.engine.utility import Utility
from pickwise.knowledge_base.model import Attribute, Direction
from pickwise.knowledge_base.rules.values import folded
from pickwise.language.wording.cards import Cards
from pickwise.language.wording.claims import Claims
from pickwise.language.wording.describing import Describer, shortened
from pickwise.recommender.accounts import attributes_of
from pickwise.text import fold

_SHOWN = 0.15  # being shown makes an attribute matter as much as this share of the utility
_LEAST_GAP = 0.05  # so that a difference still counts where the scores do not tell it
_EXTREME = 3  # how much more it says to be ahead of all, or behind all, than of one
_NOTICEABLE = 0.02  # the share by which two measures must differ to be worth a word
_MOST_DIFFERENCES, _LONGEST_VALUE = 2, 40  # between two of the same name


class Contrast(NamedTuple):
    highlights: list[str]
    drawback: str | None


class _Aspect(NamedTuple):
    """An attribute that matters."""

    attribute: Attribute
    weight: float
    better: Direction | None
    dimension: str | None  # the weightiest that scores it


class _Weightiest:
    """Each product's weightiest claim for it, and against it. Only those are put in words."""

    def __init__(self, size: int) -> None:
        self._weights = {True: [-1.0] * size, False: [-1.0] * size}
        self._claims: dict[tuple[int, bool], tuple[Callable[..., str], tuple[Any, ...]]] = {}

    def offer(self, at: int, is_good: bool, weight: float, word: Callable[..., str], *facts: Any) -> None:
        """`at` is the product's place on the page."""
        if weight > self._weights[is_good][at]:
            self._weights[is_good][at], self._claims[at, is_good] = weight, (word, facts)

    def in_words(self, at: int, is_good: bool) -> str | None:
        if (at, is_good) not in self._claims:
            return None
        word, facts = self._claims[at, is_good]
        return word(*facts)


class _Page(NamedTuple):
    rows: list[int]
    values: list[dict[str, Any]]
    scores: list[dict[str, float]]
    rivals: list[int | None]  # for each product, the place of the first other one of its category
    first_number: int | None
    claims: _Weightiest


class Contrasts:
    def __init__(self, describer: Describer, cards: Cards) -> None:
        self._kb, self._cards, self._claims = describer.kb, cards, Claims(describer)
        self._products = products = describer.kb.products
        self._public = [
            name for name, each in products.attributes.items() if not each.private and name not in products.addresses
        ]
        self._scored: dict[str, dict[str, Direction | None]] = {}  # by dimension, and then by attribute
        for name, dimension in self._kb.utility.items():
            ways = {each.attribute: each.better(products.attributes[each.attribute]) for each in dimension.scorings}
            self._scored[name] = dict.fromkeys(attributes_of(dimension)) | ways
        self._usual_ways, self._aspects = better_ways(self._kb), lru_cache(64)(self._find_aspects)

    def of(
        self, utility: Utility, rows: list[int], scores: list[dict[str, float]], first_number: int | None
    ) -> list[Contrast]:
        """Without the number of the first product, no claim names another product."""
        cards, categories = list(map(self._cards.of, rows)), self._products.categories
        kinds = categories.of_row.take(rows).tolist() if categories else [0] * len(rows)
        values = [card.attributes for card in cards]
        page = _Page(rows, values, scores, _first_alike(kinds), first_number, _Weightiest(len(rows)))
        aspects = self._aspects(*utility.public_shares.items())
        for aspect in aspects:
            self._on_aspect(page, aspect)
        contrasts = []
        for at, namesake in enumerate(_first_alike([fold(card.name) for card in cards])):
            good, bad = page.claims.in_words(at, True), page.claims.in_words(at, False)
            unlike = None if namesake is None else self._unlike(page, at, namesake, aspects)
            highlights = [*map(self._claims.highlight, filter(None, (unlike, good)))]
            contrasts.append(Contrast(highlights, None if bad is None else self._claims.drawback(bad)))
        return contrasts

    def _find_aspects(self, *public_shares: tuple[str, float]) -> list[_Aspect]:
        """Return the public attributes that are scored or shown, the weightiest first."""
        weights, shares = dict.fromkeys(self._products.shown, _SHOWN), dict(public_shares)
        ways: dict[str, set[Direction | None]] = {}
        dimensions: dict[str, str] = {}
        for dimension in sorted(filter(shares.get, shares), key=shares.__getitem__):
            for name, way in self._scored[dimension].items():
                weights[name] = weights.get(name, 0) + shares[dimension] / len(self._scored[dimension])
                dimensions[name] = dimension
                if way or not self._kb.utility[dimension].rule or self._kb.utility[dimension].question:
                    ways.setdefault(name, set()).add(way)
        aspects = []
        for name in sorted(weights, key=weights.__getitem__, reverse=True):
            if name in self._public:
                told = ways.get(name) or {self._usual_ways.get(name)}
                better = next(iter(told)) if len(told) == 1 else None  # dimensions may disagree
                aspects.append(_Aspect(self._products.attributes[name], weights[name], better, dimensions.get(name)))
        return aspects

    def _on_aspect(self, page: _Page, aspect: _Aspect) -> None:
        attribute, categories = aspect.attribute, self._products.categories
        values = list(map(itemgetter(attribute.name), page.values))
        known = {at: shortened(value) for at, value in enumerate(values) if value is not None}
        # A product whose category has no such attribute stands aside. One that lacks the value might outdo any other.
        unknown = [
            at
            for at, value in enumerate(values)
            if value is None and not (categories and categories.lacks(page.rows[at], attribute.name))
        ]
        for at in unknown:
            if aspect.dimension and page.rivals[at] in known:
                page.claims.offer(at, False, aspect.weight / 2, self._claims.unknown, attribute)
        if len(known) < 2:
            return
        if aspect.better and attribute.is_ordered:
            self._on_scale(page, aspect, aspect.better, known, is_complete=not unknown)
        elif not unknown and attribute.kind in ("text", "boolean"):
            self._on_kind(page, aspect, known)

    def _on_scale(
        self, page: _Page, aspect: _Aspect, better: Direction, known: dict[int, Any], is_complete: bool
    ) -> None:
        (attribute, importance, _, dimension), sizes, offer = aspect, known, page.claims.offer
        if attribute.order:
            column = self._products.catalog.columns[attribute.name].numeric
            sizes = {at: size for at in known if (size := column.cell(page.rows[at])) is not None}
        ordered, is_complete = sorted(sizes.values()), is_complete and len(sizes) == len(known)
        for at, size in sizes.items():
            if (rival := page.rivals[at]) is None or rival not in sizes or _is_alike(attribute, size, sizes[rival]):
                continue
            way: Direction = "more" if size > sizes[rival] else "less"
            if dimension:
                gap = page.scores[at].get(dimension, 0) - page.scores[rival].get(dimension, 0)
                gap = max(0, gap if way == better else -gap)
            else:
                gap = abs(size - sizes[rival]) / (abs(size) + abs(sizes[rival]))
            weight = importance * (_LEAST_GAP + gap)
            is_extreme = is_complete and (size > ordered[-2] or size < ordered[1])
            if is_extreme and not _is_alike(attribute, size, ordered[-2 if way == "more" else 1]):
                offer(at, way == better, weight * _EXTREME, self._claims.extreme, attribute, known[at], way, better)
            elif page.first_number is not None:
                number = page.first_number + rival
                offer(at, way == better, weight, self._claims.beyond, attribute, known[at], way, known[rival], number)

    def _on_kind(self, page: _Page, aspect: _Aspect, known: dict[int, Any]) -> None:
        """Name a value that only one has. Where nearly each has its own, as with a model's name, that says nothing."""
        counts, dimension = Counter(map(folded, known.values())), aspect.dimension
        if len(counts) > max(2, len(known) - 2):
            return
        for at, value in known.items():
            if counts[folded(value)] > 1 or (rival := page.rivals[at]) is None:
                continue
            gap = 0.0
            if dimension and len(self._scored[dimension]) == 1:
                gap = page.scores[at].get(dimension, 0) - page.scores[rival].get(dimension, 0)
            elif aspect.better:  # of yes and no, yes is more
                gap = _LEAST_GAP if value == (aspect.better == "more") else -_LEAST_GAP
            if gap or value is not False:
                weight = aspect.weight * (_LEAST_GAP + abs(gap)) * _EXTREME
                page.claims.offer(at, gap >= 0, weight, self._claims.only, aspect.attribute, value)

    def _unlike(self, page: _Page, at: int, namesake: int, aspects: list[_Aspect]) -> str | None:
        """Say what tells a product from another of the same name, the attributes that matter first."""
        if page.first_number is None:
            return None
        own, other = page.values[at], page.values[namesake]
        names = [
            name
            for name in dict.fromkeys([*(each.attribute.name for each in aspects), *self._public])
            if own[name] is not None
            and other[name] is not None
            and folded(shortened(own[name])) != folded(shortened(other[name]))
            and len(str(own[name])) <= _LONGEST_VALUE
        ]
        attributes = self._products.attributes
        names = [name for name in names if not _is_alike(attributes[name], own[name], other[name])] or names
        differences = {name: own[name] for name in names[:_MOST_DIFFERENCES]}
        return self._claims.unlike_namesake(differences, page.first_number + namesake) if differences else None


def _is_alike(attribute: Attribute, one: Any, other: Any) -> bool:
    """Whether a shopper would call two values the same. Grades, and whole numbers such as years, differ by any step."""
    if attribute.kind != "number" or (not attribute.unit and one % 1 == other % 1 == 0):
        return bool(one == other)
    return math.isclose(one, other, rel_tol=_NOTICEABLE)


def _first_alike(keys: list[Any]) -> list[int | None]:
    """Return for each key the first other place that has the same."""
    firsts: dict[Any, int] = {}
    others: list[int | None] = [None] * len(keys)
    for at, key in enumerate(keys):
        if (first := firsts.setdefault(key, at)) != at:
            others[at], others[first] = first, others[first] or at
    return others
