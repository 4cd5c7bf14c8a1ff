"""Zip files, in which shops send their large exports."""

import io
import re
import zlib
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from pickwise.catalog.limits import check_bytes
from pickwise.errors import CatalogError
from pickwise.text import printable

ZIP_START = (b"PK\x03\x04", b"PK\x05\x06")
# An encrypted file raises RuntimeError, and a damaged directory ValueError.
ZIP_ERRORS = (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)
SAVE_AGAIN = "Save it as .xlsx or CSV, without a password."

_WORKBOOK_PARTS = ("[Content_Types].xml", "xl/workbook.xml", "content.xml")
_TABLE = re.compile(r"\.(csv|tsv|json|jsonl|ndjson|xml|xlsx|xls|ods|parquet)$", re.IGNORECASE)
_HIDDEN = re.compile(r"(^|/)(\.[^/.]|__MACOSX/)|/$")
_FIRST_LINE = re.compile(rb"[^\r\n]*")


def open_zip(data: bytes, source: str) -> ZipFile:
    archive = ZipFile(io.BytesIO(data))
    check_bytes(sum(member.file_size for member in archive.infolist()), source)
    if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in archive.infolist()):
        raise BadZipFile("it is not packed with Deflate")  # Python unpacks the other methods without a bound
    return archive


def unzipped(data: bytes, source: str) -> tuple[bytes, str]:
    """Return the table in a zip file and its name. A workbook is a zip file too, and is returned as it is."""
    try:
        archive = open_zip(data, source)
        if not set(_WORKBOOK_PARTS).isdisjoint(archive.namelist()):
            return data, source
        names = sorted(name for name in archive.namelist() if not _HIDDEN.search(name))
        names = list(filter(_TABLE.search, names)) or names
        # Reading the stated size keeps a file that lies about it within the limit.
        parts = [archive.open(name).read(archive.getinfo(name).file_size) for name in names]
    except ZIP_ERRORS as error:
        raise CatalogError(f"{source} cannot be read as a workbook or a zip file ({error}). {SAVE_AGAIN}") from None
    if len(parts) == 1:
        return parts[0], f"{source}/{printable(names[0])}"
    # A large export comes in several CSV files, each with the same header.
    headers = {found[0] for found in map(_FIRST_LINE.match, parts) if found}
    if len(headers) == 1 and all(name.lower().endswith((".csv", ".tsv")) for name in names):
        header = headers.pop()
        return b"\n".join([header, *(part[len(header) :].strip(b"\r\n") for part in parts)]), source
    held = f"several tables: {printable(', '.join(names[:12]))}" if names else "no file"
    raise CatalogError(f"{source} holds {held}. Unpack it, and name the file of products.")
