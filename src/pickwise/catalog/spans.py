"""Runs of consecutive positions, gathered without a Python loop."""

import numpy as np

from pickwise.catalog.arrow import Array


def spans(starts: Array, lengths: Array) -> Array:
    """Return `range(start, start + length)` for each pair, joined end to end."""
    positions: Array = np.repeat(starts - (lengths.cumsum() - lengths), lengths) + np.arange(lengths.sum())
    return positions
