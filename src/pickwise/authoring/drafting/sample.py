"""The rows of a table on which guesses rest."""

from functools import cached_property

import numpy as np

from pickwise.authoring.drafting.concepts import UNKNOWN
from pickwise.authoring.drafting.features import Feature
from pickwise.authoring.drafting.headers import label_of
from pickwise.authoring.drafting.repeats import repeated_rows
from pickwise.catalog.arrow import Array
from pickwise.catalog.cells import ColumnSpec, read_column
from pickwise.catalog.table import Table
from pickwise.errors import CatalogError

_SIZE = 5000


class Sample:
    """A table always gives the same sample, so the rows of all its features line up."""

    def __init__(self, table: Table) -> None:
        self.table = table
        rows: Array = np.arange(len(table))
        if table.shop:
            offered = np.array(table.column(table.shop.available).texts()) == "yes"
            rows = rows[offered] if offered.any() else rows
        if len(rows) > _SIZE:
            rows = np.random.default_rng(0).choice(rows, _SIZE, replace=False)
        self.rows = np.setdiff1d(rows, repeated_rows(table, np.sort(rows)))

    @cached_property
    def _part(self) -> Table:
        return self.table.without(~np.isin(np.arange(len(self.table)), self.rows))

    def read(self, spec: ColumnSpec) -> Feature:
        """Return the sampled rows as `spec` reads them."""
        try:
            column = read_column(self._part, spec)[0]
        except CatalogError:  # the other rows may show what marks the decimals
            column = read_column(self.table, spec)[0].take(self.rows)
        return Feature(spec, column, label_of(spec.column), UNKNOWN)

    def attempt(self, spec: ColumnSpec) -> Feature | None:
        """Return None where a reading that is only a guess is ambiguous."""
        try:
            return self.read(spec)
        except CatalogError:
            return None
