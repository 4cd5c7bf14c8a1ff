"""Runs of consecutive positions, gathered without a Python loop."""

import numpy as np

from pickwise.catalog.arrow import Array


def spans(starts: Array, lengths: Array) -> Array:
    """`range(start, start + length)` for each pair, end to end."""
    places: Array = np.repeat(starts - (lengths.cumsum() - lengths), lengths) + np.arange(lengths.sum())
    return places
