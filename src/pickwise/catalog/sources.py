"""The one way in for every table."""

import gzip
import logging
import os
import re
import zlib
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from pickwise.catalog.archives import ZIP_START, unzipped
from pickwise.catalog.delimited import decode, encoding_of, read_delimited, unfenced
from pickwise.catalog.frames import read_frame
from pickwise.catalog.grid import products_only
from pickwise.catalog.headings import with_all_names, with_units
from pickwise.catalog.limits import MAX_BYTES, check_bytes
from pickwise.catalog.records import read_json
from pickwise.catalog.shops import read_tidied
from pickwise.catalog.shops.feeds import declared_encoding, is_feed, read_feed
from pickwise.catalog.table import ReadOptions, Table
from pickwise.errors import CatalogError
from pickwise.text import hint, quoted

_WORKBOOK = (*ZIP_START, b"\xd0\xcf\x11\xe0")
_JSON_NAME = re.compile(r"\.(json|jsonl|ndjson)(\.gz)?$", re.IGNORECASE)
_JSON_START = re.compile(rb'\s*(\[\s*)?\{\s*"')
_WORD_BEYOND_ASCII = re.compile(rb"\w{0,12}[\x80-\xff][\w\x80-\xff]{0,30}")


def read_table(source: object, options: ReadOptions) -> Table:
    """`source` is a path or a DataFrame."""
    return read_tidied(lambda options: _as_it_stands(source, options), options)


def _as_it_stands(source: object, options: ReadOptions) -> Table:
    if not isinstance(source, str | os.PathLike):
        return replace(with_all_names(read_frame(source)), decimal=options.decimal)
    path = Path(source)
    data, name = _content(path), path.name
    if data.startswith(ZIP_START):
        data, name = unzipped(data, name)
    table = with_units(products_only(_read_file(data, options, name)))
    return replace(with_all_names(table), decimal=options.decimal)


def _read_file(data: bytes, options: ReadOptions, name: str) -> Table:
    """By content before name: many an .xls is really text."""
    if data.startswith(_WORKBOOK):
        from pickwise.catalog.workbooks import read_workbook

        return read_workbook(data, options, name)
    if data.startswith(b"PAR1") and (data.endswith(b"PAR1") or name.lower().endswith(".parquet")):
        from pickwise.catalog.parquet import read_parquet

        return read_parquet(data, name)
    stated = options.encoding or declared_encoding(data)
    encoding = stated or encoding_of(data)
    if encoding != "utf-8" or not data.isascii():
        data = decode(data, encoding, name).encode(errors="replace")
    data = unfenced(data)
    if _JSON_NAME.search(name) or _JSON_START.match(data):
        table = read_json(data.decode(), options, name)
    elif is_feed(data):
        table = read_feed(data.decode(), name)
    else:
        table = read_delimited(data, options, name)
    if stated or encoding.lower().startswith("utf"):
        return table
    word = _WORD_BEYOND_ASCII.search(data)
    _warn_of_guess(name, encoding, word[0].decode(errors="ignore") if word else "")
    return replace(table, guessed_encoding=encoding)


@lru_cache(64)  # a reload does not say it again
def _warn_of_guess(name: str, encoding: str, word: str) -> None:
    logging.getLogger("pickwise").warning(
        "%s is not in UTF-8, and was read as %s, which gives %s. Save it in UTF-8, or set read.encoding.",
        *(name, encoding, quoted(word)),
    )


def _content(path: Path) -> bytes:
    try:
        check_bytes(path.stat().st_size, path.name)
        with path.open("rb") as file:
            stream = gzip.GzipFile(fileobj=file) if file.peek(2)[:2] == b"\x1f\x8b" else file
            data = stream.read(MAX_BYTES + 1)
        check_bytes(len(data), path.name)
        return data
    except FileNotFoundError:
        beside = sorted(other.name for other in path.parent.glob("*.*"))
        raise CatalogError(f"There is no file {path}. {hint(path.name, beside) if beside else ''}".strip()) from None
    except (OSError, EOFError, ValueError, zlib.error) as error:
        raise CatalogError(f"{path} cannot be read: {getattr(error, 'strerror', None) or error}.") from None
