"""What each product of a varied page is best for. A badge is true of the page that it stands on."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations, compress

import numpy as np

from pickwise.engine.utility import STRONG, Utility
from pickwise.knowledge_base.model import Dimension, KnowledgeBase, Wish
from pickwise.language.wording.describing import Describer
from pickwise.language.wording.phrases import capitalized
from pickwise.language.wording.scales import is_mass, scale_kind

_PAIRED = 4  # of a product's strengths, so many are tried in pairs
_TIE = 1e-9


class _Page:
    """The products' scores and values, with each extreme among them found once."""

    def __init__(self, kb: KnowledgeBase, utility: Utility, rows: list[int]) -> None:
        self._columns, self._rows, self.first = kb.products.catalog.columns, rows, rows[0]
        self.scores = dict(zip(rows, utility.scores(rows)[1], strict=True))
        self.shares = {name: share for name, share in utility.public_shares.items() if share}
        scorings = (kb.utility[name].scorings for name in self.shares)
        self.covered = {each[0].attribute for each in scorings if len(each) == 1}  # each is a dimension by itself
        self._by_name = by_name = {name: [each[name] for each in self.scores.values()] for name in self.shares}
        self._lowest = {name: min(scores) for name, scores in by_name.items()}
        self._mean = {name: sum(scores) / len(rows) for name, scores in by_name.items()}
        self.strengths = {row: self._find_strengths(row) for row in rows}
        self._leaders: dict[tuple[str, ...], set[int]] = {}
        self._with_most: dict[Wish, set[int]] = {}

    def _find_strengths(self, row: int) -> list[str]:
        """Return the dimensions in which a product beats some other, first those in which it gains most."""
        own, lowest, mean, shares = self.scores[row], self._lowest, self._mean, self.shares
        gains = {name: shares[name] * (own[name] - mean[name]) for name in shares if own[name] > lowest[name] + _TIE}
        return sorted(gains, key=gains.__getitem__, reverse=True)

    def leaders(self, names: tuple[str, ...]) -> set[int]:
        """Return the best in these dimensions together. A tie counts, unless it is with the page's first."""
        if names not in self._leaders:
            totals = list(map(sum, zip(*map(self._by_name.__getitem__, names), strict=True)))
            best, first = max(totals) - _TIE, totals[0] + _TIE
            leading = (at for at, total in enumerate(totals) if total >= best and (total > first or at == 0))
            self._leaders[names] = set(map(self._rows.__getitem__, leading))
        return self._leaders[names]

    def with_most(self, wish: Wish) -> set[int]:
        if wish not in self._with_most:
            column = self._columns[wish.attribute].numeric
            values = column.values.take(column.codes.take(self._rows))
            most = (np.fmax if wish.direction == "more" else np.fmin).reduce(values)
            self._with_most[wish] = set(compress(self._rows, (values == most).tolist()))
        return self._with_most[wish]


class Badges:
    def __init__(self, describer: Describer, gains: Sequence[Wish]) -> None:
        """`gains` are the ways in which shoppers want the shown attributes to go."""
        self._kb, self._say, self._gains = describer.kb, describer.say, gains
        self._good_at = cache(self._word_good_at)

    def of(self, utility: Utility, rows: list[int], is_first_page: bool) -> dict[int, str]:
        """No two products get the same claim. Those with the fewest to choose from choose first."""
        if len(rows) < 2:
            return {}
        page = _Page(self._kb, utility, rows)
        badges = {rows[0]: self._say("badge_first")} if is_first_page else {}
        claims = {row: list(self._claims(row, page)) for row in rows if row not in badges}
        taken = set(badges.values())

        def give(row: int, choices: Iterable[str]) -> None:
            if badge := next((each for each in choices if each not in taken), None):
                badges[row] = badge
                taken.add(badge)

        for row in sorted(claims, key=lambda row: len(claims[row])):
            give(row, claims[row])
        for row in [row for row in rows if row not in badges]:
            give(row, self._remarks(row, page))
        return dict.fromkeys(rows, self._say("badge_other")) | badges

    def _claims(self, row: int, page: _Page) -> Iterator[str]:
        """Yield what a product is the best of its page at, and better than some other, the weightiest first."""
        strengths = page.strengths[row]
        for name in strengths:
            if row in page.leaders((name,)):
                yield capitalized(self._best_at(self._kb.utility[name], row, page))
        for wish in (each for each in self._gains if each.attribute not in page.covered):
            if row in page.with_most(wish) and page.first not in page.with_most(wish):
                yield capitalized(self._superlative(wish))
        for pair in combinations(strengths[:_PAIRED], 2):
            if row in page.leaders(pair):
                first, second = (self._kb.utility[name].label for name in page.shares if name in pair)
                yield capitalized(self._say("badge_mix", first=first, second=second))

    def _remarks(self, row: int, page: _Page) -> Iterator[str]:
        for name in page.strengths[row]:
            if page.scores[row][name] >= STRONG:
                yield self._good_at(name)

    def _word_good_at(self, dimension: str) -> str:
        return capitalized(self._say("badge_good", dimension=self._kb.utility[dimension].label))

    def _best_at(self, dimension: Dimension, row: int, page: _Page) -> str:
        """Name the attribute where one makes the dimension, and the product has the page's extreme of it."""
        if dimension.badge:
            return dimension.badge
        if dimension.question:
            return self._say("badge_nearest", question=dimension.label)
        if len(dimension.scorings) == 1:
            attribute = self._kb.products.attributes[dimension.scorings[0].attribute]
            way = dimension.scorings[0].better(attribute) if attribute.is_ordered else None
            if way and row in page.with_most(Wish(attribute.name, way)):
                return self._superlative(Wish(attribute.name, way))
        return self._say("badge_dimension", dimension=dimension.label)

    def _superlative(self, wish: Wish) -> str:
        attribute = self._kb.products.attributes[wish.attribute]
        kind = scale_kind(attribute)
        if wish.direction == "less":
            key = "badge_lightest" if is_mass(attribute.unit) else "badge_smallest" if kind == "size" else "badge_less"
        elif kind == "amount":  # without a unit it may be a rating or a year
            key = "badge_most" if attribute.unit else "badge_more"
        else:
            key = {"grade": "badge_best", "size": "badge_largest"}.get(kind, "badge_more")
        return self._say(key, attribute=attribute.label)
