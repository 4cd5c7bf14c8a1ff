"""The one way in for every table: tells the format, reads it, cleans it, and normalises a shop's export."""

import gzip
import logging
import os
import re
import zlib
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import pyarrow as pa

from pickwise.catalog.arrow import Buffer, own_copy
from pickwise.catalog.cleaning import UNNAMED, products_only, with_all_names, with_units
from pickwise.catalog.feeds import Download, is_address
from pickwise.catalog.formats.archives import ZIP_START, unzipped
from pickwise.catalog.formats.delimited import read_delimited
from pickwise.catalog.formats.encodings import decode, encoding_of, plain_utf8
from pickwise.catalog.formats.frames import read_frame, read_parquet
from pickwise.catalog.formats.json_files import read_json
from pickwise.catalog.limits import MAX_BYTES, check_bytes
from pickwise.catalog.shops import normalised
from pickwise.catalog.shops.google.xml_feed import FEED_START, declared_encoding, read_feed
from pickwise.catalog.table import ReadOptions, Table
from pickwise.errors import CatalogError
from pickwise.text import hint, quoted

_WORKBOOK = (*ZIP_START, b"\xd0\xcf\x11\xe0")
_JSON_NAME = re.compile(r"\.(json|jsonl|ndjson)(\.gz)?$", re.IGNORECASE)
_JSON_START = re.compile(rb'\s*(\[\s*)?\{\s*"')
_FENCED = re.compile(rb"\s*```[^\r\n]*\r?\n(.*\n)```\s*", re.DOTALL)  # a table copied from a Markdown code block
_WORD_BEYOND_ASCII = re.compile(rb"\w{0,12}[\x80-\xff][\w\x80-\xff]{0,30}")


def read_table(source: object, options: ReadOptions) -> Table:
    """Read the table in `source`, which is a path, an http or https address, a download or a DataFrame."""
    if isinstance(source, Table):  # `init` tries its draft on the table that it has read
        return source
    if is_address(source):
        source = download_of(str(source))
    if isinstance(source, Download):
        options = replace(options, address=source.name)  # a shop's links may start from there
    table = normalised(_read_source(source, options), options)
    if table.shop is None and options.expected and _may_lack_its_header(table):
        # Exports hold option names in their cells, so a row with "Size" and "Color" can pass for the header.
        with suppress(CatalogError):
            if (again := normalised(_read_source(source, replace(options, expected=())), options)).shop:
                return again
    return table


def download_of(address: str) -> Download:
    from pickwise.catalog.feeds.address import read_address
    from pickwise.catalog.feeds.fetching import fetch  # only an address pays for importing HTTP

    return fetch(read_address(address))


def read_as_written(path: Path, options: ReadOptions) -> Table:
    """Read a file that holds no products, so that no row is taken for totals or units and left out."""
    return replace(_read_file(path, replace(options, products_in="rows", shop=False)), decimal=options.decimal)


def _may_lack_its_header(table: Table) -> bool:
    starts_late = not len(table) or table.row_numbers[0] > 2
    return bool(starts_late) and any(name.startswith(UNNAMED) or name[0].isdigit() for name in table.names)


def _read_source(source: object, options: ReadOptions) -> Table:
    if isinstance(source, Download):
        table = with_units(products_only(_read_file(source, options)))
    elif isinstance(source, str | os.PathLike):
        table = with_units(products_only(_read_file(Path(source), options)))
    else:
        table = read_frame(source)
    return replace(with_all_names(table), decimal=options.decimal)


def _read_file(file: Path | Download, options: ReadOptions) -> Table:
    """Choose the reader by the file's content before its name, as many an .xls is really text."""
    download = file if isinstance(file, Download) else None
    data, name = own_copy(file.data) if isinstance(file, Download) else _content(file), file.name
    if _starts_with(data, *ZIP_START):
        unpacked, name = unzipped(bytes(data), name)
        data = own_copy(unpacked)
    if _starts_with(data, *_WORKBOOK):
        from pickwise.catalog.formats.workbooks import read_workbook  # only a workbook pays for importing its readers

        return read_workbook(bytes(data), options, name)
    if _starts_with(data, b"PAR1") and (bytes(data[-4:]) == b"PAR1" or name.lower().endswith(".parquet")):
        return read_parquet(data, name)
    charset = download.charset if download else None
    data, guess = _in_utf8(data, options.encoding or declared_encoding(data), charset, name)
    if fenced := _FENCED.fullmatch(data):
        data = data[fenced.start(1) : fenced.end(1)]
    if (download and download.is_json) or _JSON_NAME.search(name) or _JSON_START.match(data):
        table = read_json(str(data, "utf-8"), options, name)
    elif FEED_START.match(data):
        table = read_feed(str(data, "utf-8"), name)
    else:
        table = read_delimited(data, options, name)
    if not guess:
        return table
    word = _WORD_BEYOND_ASCII.search(data)
    _warn_of_guess(name, guess, word[0].decode(errors="ignore") if word else "")
    return replace(table, guessed_encoding=guess)


def _starts_with(data: Buffer, *starts: bytes) -> bool:
    return any(bytes(data[: len(start)]) == start for start in starts)


def _in_utf8(data: Buffer, stated: str | None, charset: str | None, name: str) -> tuple[Buffer, str | None]:
    """Return the text in UTF-8, and its former encoding if that is a guess. `charset` is what a server calls it."""
    if stated in (None, "utf-8") and (text := plain_utf8(data)) is not None:
        return text, None
    written = bytes(data)
    encoding = stated or encoding_of(written)
    is_guess = not stated and not encoding.lower().startswith("utf")
    if is_guess and _is_in(written, charset):
        encoding, is_guess = str(charset), False  # believed only now, as many servers call UTF-8 by another name
    return own_copy(decode(written, encoding, name).encode(errors="replace")), encoding if is_guess else None


def _is_in(data: bytes, charset: str | None) -> bool:
    with suppress(ValueError, LookupError):
        return bool(charset and data.decode(charset))
    return False


@lru_cache(64)  # so that a reload does not repeat the warning
def _warn_of_guess(name: str, encoding: str, word: str) -> None:
    logging.getLogger("pickwise").warning(
        "%s is not in UTF-8, and was read as %s, which gives %s. Save it in UTF-8, or set read.encoding.",
        *(name, encoding, quoted(word)),
    )


def _content(path: Path) -> Buffer:
    try:
        check_bytes(size := path.stat().st_size, path.name)
        with path.open("rb") as file:
            if file.peek(2)[:2] == b"\x1f\x8b":
                data = own_copy(gzip.GzipFile(fileobj=file).read(MAX_BYTES + 1))
            else:
                data = pa.allocate_buffer(size)  # read in place: a copy would double the memory
                data = data[: file.readinto(data)]
                if file.peek(1):  # a pipe has no size, and a file may grow
                    data = own_copy(bytes(data) + file.read(MAX_BYTES + 1 - len(data)))
        check_bytes(len(data), path.name)
        return data
    except FileNotFoundError:
        beside = sorted(other.name for other in path.parent.glob("*.*"))
        raise CatalogError(f"There is no file {path}. {hint(path.name, beside) if beside else ''}".strip()) from None
    except (OSError, EOFError, ValueError, zlib.error) as error:
        raise CatalogError(f"{path} cannot be read: {getattr(error, 'strerror', None) or error}.") from None
