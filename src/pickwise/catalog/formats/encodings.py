"""Bytes to text: guessing an encoding, and decoding."""

import codecs
import re
from itertools import islice

import numpy as np
import pyarrow as pa

from pickwise.catalog.arrow import Buffer
from pickwise.errors import CatalogError

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_WESTERN = ("cp1252", "mac-roman")
_OTHER_SCRIPTS = ("gb18030", "big5hkscs", "cp932", "cp949", "cp1251")
_NOT_ASCII = re.compile(rb"(?:\x83[\x40-\x7e]|[\x80-\xff])+")  # katakana in cp932 end in an ASCII byte
_MAY_BE_OTHER = re.compile(rb"\A\xef\xbb\xbf|\0|charset|coding", re.IGNORECASE)  # a second mark, UTF-16, a declaration


def plain_utf8(data: Buffer) -> Buffer | None:
    """Return the text without a byte order mark if it is UTF-8 beyond doubt, so that it need not be decoded."""
    text = data[len(codecs.BOM_UTF8) :] if bytes(data[:3]) == codecs.BOM_UTF8 else data
    if _MAY_BE_OTHER.search(text[:4096]):
        return None
    bounds = pa.py_buffer(np.array([0, len(text)], np.int64))
    try:
        pa.Array.from_buffers(pa.large_string(), 1, [None, bounds, text]).validate(full=True)
    except pa.ArrowInvalid:
        return None
    return text


def encoding_of(data: bytes) -> str:
    if (data.isascii() and b"\0" not in data[:100]) or plain_utf8(pa.py_buffer(data)) is not None:
        return "utf-8"  # the detector's models take 25 MB
    import chardet

    found = chardet.detect(data, max_bytes=len(data), include_encodings=_candidates(data), no_match_encoding="utf-8")
    return found["encoding"] or "utf-8"


def _candidates(data: bytes) -> list[str]:
    """Return the plausible encodings, since a catalog gives the detector few words to go on.

    Western accents stand alone or inside a word, whereas the bytes of other scripts come in runs.
    """
    runs = list(islice(_NOT_ASCII.finditer(data, 0, 2**22), 1000))
    alone = sum(len(run[0]) == 1 for run in runs)
    if alone >= 0.7 * len(runs):
        return [*_UNICODE, *_WESTERN, *(["cp1250"] if len(runs) >= 20 else [])]  # on fewer, £ passes for Ł
    in_words = sum(
        data[run.start() - 1 : run.start()].isalpha() or data[run.end() : run.end() + 1].isalpha() for run in runs
    )
    return [*_UNICODE, *_OTHER_SCRIPTS, *([*_WESTERN, "cp1250"] if alone + in_words > 0.2 * len(runs) else [])]


def decode(data: bytes, encoding: str | None, source: str) -> str:
    try:
        return data.decode(encoding or encoding_of(data)).removeprefix("\ufeff")
    except (UnicodeError, LookupError) as error:
        raise CatalogError(
            f"{source} cannot be read as text ({error}). Save it in UTF-8, or set read.encoding."
        ) from None
