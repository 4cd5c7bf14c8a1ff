"""The spaces around a cell's text, which are no part of it."""

import numpy as np
import pyarrow.compute as pc

from pickwise.catalog.arrow import Array, Arrow, bytes_and_bounds, pieces, rewritten_where

_PADDING = " \t\r\n\xa0\u3000\u200b\ufeff"
_MAY_START = np.isin(np.arange(256), [character.encode()[0] for character in _PADDING])  # by byte
_MAY_END = np.isin(np.arange(256), [character.encode()[-1] for character in _PADDING])
_FEW = 1000  # texts that are trimmed sooner than looked at


def trimmed(texts: Arrow) -> Arrow:
    """Return the texts without their padding, or `texts` itself if they have none."""
    if len(texts) <= _FEW:
        may_be_padded = np.ones(len(texts), bool)
    else:
        may_be_padded = np.concatenate(list(map(_may_be_padded, pieces(texts))))
    return rewritten_where(texts, may_be_padded, lambda some: pc.utf8_trim(some, _PADDING))


def _may_be_padded(texts: Arrow) -> Array:
    """Judge by the first and the last byte. An empty text is judged by its neighbours', which does no harm."""
    data, bounds = bytes_and_bounds(texts)
    if not len(data) or data.view(np.int8).min() > ord(" "):  # all is visible ASCII, as in numbers and most ids
        return np.zeros(len(texts), bool)
    first, last = data.take(bounds[:-1], mode="clip"), data.take(bounds[1:] - 1, mode="clip")
    found: Array = _MAY_START.take(first) | _MAY_END.take(last)
    return found
