"""Finding one text among very many, without a Python object for each."""

from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pickwise.catalog.arrow import Arrow, Texts, each_text, from_texts, pieces

_PLACES = 2**32
_BUCKET_SIZE = 4  # texts, on average
_SCANS = 20  # together they cost about as much as building a lookup


def mapped(texts: Arrow, change: Callable[[str], str]) -> Arrow:
    return pa.concat_arrays([from_texts(list(map(change, piece.to_pylist()))) for piece in pieces(texts)])


class TextLookup:
    """A hash table of places, at five bytes for each text. Two texts are the same if `key` makes them so."""

    def __init__(self, texts: Arrow, key: Callable[[str], str] = str) -> None:
        self._texts, self._key, self._buckets = Texts(texts), key, len(texts) // _BUCKET_SIZE + 1
        entries = np.fromiter(map(hash, map(key, each_text(texts))), np.int64, len(texts))
        entries %= self._buckets
        self._starts = np.append(0, np.bincount(entries, minlength=self._buckets).cumsum()).astype(np.uint32)
        entries *= _PLACES  # with the place behind the bucket, a plain sort orders both
        entries += np.arange(len(texts), dtype=np.uint32)
        entries.sort()
        self._places = entries.astype(np.uint32)

    def places(self, text: str) -> Iterator[int]:
        """Yield the places of the texts that are the same as one, in ascending order."""
        bucket = hash(wanted := self._key(text)) % self._buckets
        for place in self._places.data[self._starts.item(bucket) : self._starts.item(bucket + 1)]:
            if self._key(self._texts[place] or "") == wanted:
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
