"""Rows that repeat an earlier one in every cell, as scraped and merged tables often do."""

import numpy as np

from pickwise.catalog.arrow import Array
from pickwise.catalog.table import Table


def repeated_rows(table: Table, rows: Array) -> Array:
    """Narrow the rows down column by column, so that a table with ids costs only its first column."""
    alike: Array = np.zeros(len(rows), np.int64)  # the same number for rows that agree so far
    for cells in table.columns:
        _, alike, sizes = np.unique(alike * len(table) + cells.codes[rows], return_inverse=True, return_counts=True)
        has_twin = sizes[alike] > 1
        rows, alike = rows[has_twin], alike[has_twin]
        if not len(rows):
            break
    return np.delete(rows, np.unique(alike, return_index=True)[1])


def repeat_notes(table: Table) -> list[str]:
    rows = repeated_rows(table, np.arange(len(table)))
    if not len(rows) or table.turned:
        return []
    return [
        f"Rows that repeat an earlier one in every cell: {len(rows):,}, from row {table.row_numbers[rows[0]]} on. "
        "Each counts as a product of its own, so delete them from the table unless they are further units."
    ]
