"""Which attributes are a product's options, such as size and colour, and which merely follow from them."""

from collections.abc import Iterable
from operator import itemgetter

import numpy as np

from pickwise.engine.index import Index
from pickwise.engine.money import money_attributes
from pickwise.knowledge_base.model import KnowledgeBase

_SAMPLE = 200  # products from which the catalog's usual options are learned
_SAMPLED_VARIANTS = 100  # of each
_LONGEST = 40  # characters; a longer text is a description


class VariantOptions:
    def __init__(self, kb: KnowledgeBase, index: Index) -> None:
        products = kb.products
        self._catalog, self._columns = products.catalog, products.catalog.columns
        self._attributes = products.attributes
        self._asked = {each.attribute.name for each in kb.questions.values() if each.attribute}
        public = [name for name, each in products.attributes.items() if not each.private]
        money = money_attributes(kb)
        self.price = next(iter(money), None)
        self._all_codes = {name: self._columns[name].codes.data for name in public}
        usable = [name for name in public if name not in {*money, *products.addresses} and not self._is_id(name)]
        self._likeliest_first = sorted(usable, key=self._option_rank)
        self._usual = self._usual_options(_sample(index, len(self._catalog)))

    def of(self, rows: list[int]) -> tuple[list[str], bool]:
        """Return the options of the product whose variants these are, and whether they leave some variants alike."""
        if (size := len(rows)) == 1:
            return [], False
        of_rows, all_codes = itemgetter(*rows), self._all_codes  # this runs for every new card
        codes = {name: own for name in self._usual if (own := of_rows(all_codes[name])).count(own[0]) < size}
        options, kinds = list(codes), _count_kinds(codes.values())
        for name in self._likeliest_first:  # where the usual ones are not enough, any that helps is an option
            if kinds == size:
                break
            if (finer := self._kinds([*options, name], rows)) > kinds:
                options, kinds = [*options, name], finer
        return options, kinds < size

    def _usual_options(self, sample: list[list[int]]) -> list[str]:
        """Keep the sure ones. Of the rest, drop each that mostly follows from those left, the least likely first."""
        differing = {name: [rows for rows in sample if self._kinds([name], rows) > 1] for name in self._likeliest_first}
        sure = {name for name in differing if self._is_sure(name, sample)}
        kept = [name for name in differing if name in sure or (differing[name] and not self._is_unique(name))]
        for name in [name for name in reversed(kept) if name not in sure]:
            others = [each for each in kept if each != name]
            needed = sum(self._kinds(others, rows) < self._kinds(kept, rows) for rows in differing[name])
            if 2 * needed < len(differing[name]):
                kept = others
        return [name for name in self._attributes if name in kept]

    def _is_sure(self, name: str, sample: list[list[int]]) -> bool:
        """Whether a shop calls it an option, or it holds words to choose from: asked for, graded, or used again."""
        column = self._columns[name]
        if name in self._catalog.facets:
            return True
        if column.kind == "number":
            return False
        if name in self._asked or column.order:
            return True
        held = [{column.cells[code] for code in self._codes(name, rows)} - {None} for rows in sample]
        values = set().union(*held)
        is_used_again = 4 * len(values) <= 3 * sum(map(len, held))
        return is_used_again and all(len(str(value)) <= _LONGEST for value in values)

    def _option_rank(self, name: str) -> tuple[bool, int, bool, bool]:
        """Options have few values, whereas codes, weights and titles have many."""
        column = self._columns[name]
        return name not in self._catalog.facets, self._values(name), name not in self._asked, not column.order

    def _is_id(self, name: str) -> bool:
        ends = (0, len(self._catalog) - 1)
        is_same = all(str(self._columns[name].cell(row)) == self._catalog.id(row) for row in ends)
        return self._catalog.ids is not None and is_same

    def _is_unique(self, name: str) -> bool:
        return self._values(name) >= len(self._catalog)

    def _values(self, name: str) -> int:
        column = self._columns[name]
        return len(column.values) - (column.kind == "number")  # numbers end in NaN

    def _codes(self, name: str, rows: list[int]) -> list[int]:
        codes = self._all_codes[name]
        return [codes[row] for row in rows]

    def _kinds(self, names: Iterable[str], rows: list[int]) -> int:
        return _count_kinds(self._codes(name, rows) for name in names)


def _count_kinds(columns: Iterable[list[int]]) -> int:
    """Count the variants that the columns tell apart."""
    return len(set(zip(*columns, strict=True))) or 1


def _sample(index: Index, size: int) -> list[list[int]]:
    """Return the variants of some products from all over the catalog."""
    found = (index.variants_of(row) for row in np.linspace(0, size - 1, min(size, _SAMPLE), dtype=int).tolist())
    return list({rows.item(0): rows[:_SAMPLED_VARIANTS].tolist() for rows in found}.values())
