"""Operations on sparse matrices that several scorers share."""

from typing import Any, TypeAlias

import numpy as np
from scipy import sparse

from pickwise.catalog.arrow import Array
from pickwise.catalog.spans import spans

Matrix: TypeAlias = Any  # a SciPy csr_array


def row_lengths(matrix: Matrix) -> Array:
    return np.asarray(np.sqrt(matrix.multiply(matrix).sum(axis=1)))


def scaled_rows(matrix: Matrix, factors: Array) -> Matrix:
    return sparse.diags_array(factors.astype(np.float32)) @ matrix


def unit_rows(matrix: Matrix) -> Matrix:
    return scaled_rows(matrix, 1 / np.maximum(row_lengths(matrix), 1e-9)).tocsr()


def linking_rows(matrix: Matrix) -> Matrix:
    """Drop the shoppers with a single product, who link it to no other."""
    return matrix[np.flatnonzero(np.diff(matrix.indptr) > 1)]


def weighted_rows(matrix: Matrix, rows: Array, weights: Array) -> Array:
    """Return `weights @ matrix[rows]`, without the overhead that SciPy has for a few rows."""
    starts = matrix.indptr[rows]
    lengths = matrix.indptr[rows + 1] - starts
    cells = spans(starts, lengths)
    values = matrix.data[cells] * np.repeat(weights, lengths)
    return np.bincount(matrix.indices[cells], values, matrix.shape[1]).astype(float)


def largest(block: Array, count: int) -> tuple[Array, Array]:
    """Return, for each row, the columns of its largest values and those values, the largest first."""
    (height, width), count = block.shape, min(count, block.shape[1])
    # Most of a row is often 0, and among so many equal values `argpartition` takes twenty times as long as sorting.
    least = np.sort(block, axis=1)[:, -count, None]
    above, tied = np.flatnonzero(block > least), np.flatnonzero(block == least)
    missing = count - np.bincount(above // width, minlength=height)
    tied = tied[spans(tied.searchsorted(np.arange(height) * width), missing)]
    columns = np.sort(np.append(above, tied)).reshape(height, count) % width
    values = np.take_along_axis(block, columns, axis=1)
    order = (-values).argsort(axis=1, kind="stable")
    columns, values = np.take_along_axis(columns, order, 1), np.take_along_axis(values, order, 1)
    return columns.astype(np.int32), values.astype(np.float32)


def in_blocks(rows: int, columns: int) -> list[slice]:
    """Cut the rows into blocks, so that no product-by-product matrix is ever whole in memory."""
    step = max(1, 4_000_000 // max(columns, 1))
    return [slice(start, min(start + step, rows)) for start in range(0, rows, step)]
