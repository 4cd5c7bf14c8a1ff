"""Finding one text among very many, without a Python object for each."""

from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pickwise.catalog.arrow import Arrow, each_text, from_texts, pieces

_PLACES = 2**32
_SCANS = 20  # together they cost about as much as building a lookup


def mapped(texts: Arrow, change: Callable[[str], str]) -> Arrow:
    return pa.concat_arrays([from_texts(list(map(change, piece.to_pylist()))) for piece in pieces(texts)])


class TextLookup:
    """Two texts are the same if `key` makes them so. Each takes eight bytes: half of its hash, and its place."""

    def __init__(self, texts: Arrow, key: Callable[[str], str] = str) -> None:
        self._texts, self._key = texts, key
        self._entries = np.fromiter(map(hash, map(key, each_text(texts))), np.int64, len(texts)).view(np.uint64)
        self._entries *= np.uint64(_PLACES)
        self._entries += np.arange(len(texts), dtype=np.uint32)
        self._entries.sort()

    def places(self, text: str) -> Iterator[int]:
        """Yield the places of the texts that are the same as one, in ascending order."""
        wanted = self._key(text)
        half = hash(wanted) % _PLACES
        for entry in self._entries.data[int(self._entries.searchsorted(np.uint64(half * _PLACES))) :]:
            its_half, place = divmod(entry, _PLACES)
            if its_half != half:
                return
            if self._key(self._texts[place].as_py()) == wanted:
                yield place


class IdSearch:
    """The first few searches read all ids, so that a command which needs one product builds no lookup."""

    def __init__(self, ids: Arrow) -> None:
        self._ids, self._scans_left = ids, _SCANS
        self.place = lru_cache(4096)(self._place)  # a conversation comes back to the same products

    def warm(self) -> None:
        self._scans_left = 0
        _ = self._lookup

    def _place(self, product_id: str) -> int:
        """Return -1 for an unknown id."""
        if self._scans_left > 0:
            self._scans_left -= 1
            return int(pc.index(self._ids, from_texts([product_id])[0]).as_py())
        return next(self._lookup.places(product_id), -1)

    @cached_property
    def _lookup(self) -> TextLookup:
        return TextLookup(self._ids)
