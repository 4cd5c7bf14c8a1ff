"""Products as their owner counts them: all variants are one."""

from collections import Counter
from collections.abc import Iterable
from functools import cache

import numpy as np

from pickwise.language.wording.cards import Cards
from pickwise.language.wording.describing import Describer

_SEPARATORS = " ,-–—/|:"


class Products:
    def __init__(self, describer: Describer) -> None:
        self._catalog, self._cards = describer.kb.products.catalog, Cards(describer)
        self._first_rows: dict[int, int] = {}
        if self._catalog.groups is not None:
            groups, rows = np.unique(self._catalog.groups, return_index=True)
            self._first_rows = dict(zip(groups.tolist(), rows.tolist(), strict=True))
        self.of = cache(self._of)

    def is_in_catalog(self, product: str) -> bool:
        return self._catalog.row_of(product) is not None

    def name(self, product: str) -> str:
        """Where the variants' names differ, the words that they share name the product."""
        catalog = self._catalog
        if (row := catalog.row_of(product)) is None:
            return f"{product} (no longer in the catalog)"
        rows = [row] if catalog.groups is None else np.flatnonzero(catalog.groups == catalog.product_of(row)).tolist()
        first, *others = dict.fromkeys(self._cards.of(each).name for each in rows)
        shared = [word for word in first.split() if all(word in name.split() for name in others)]
        return (others and " ".join(shared).strip(_SEPARATORS)) or first

    def names(self, products: Iterable[str]) -> dict[str, str]:
        """Name products that stand side by side. Those that share a name get their ids."""
        names = {product: self.name(product) for product in products}
        counts = Counter(names.values())
        return {product: f"{name} ({product})" if counts[name] > 1 else name for product, name in names.items()}

    def _of(self, variant: str) -> str:
        """Return the id that stands for a variant's product, which is that of its first variant."""
        if not self._first_rows or (row := self._catalog.row_of(variant)) is None:
            return variant
        return self._catalog.id(self._first_rows[self._catalog.product_of(row)])
