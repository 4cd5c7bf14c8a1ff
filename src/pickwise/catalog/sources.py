"""The one way in for every table."""

import gzip
import os
import zlib
from dataclasses import replace
from pathlib import Path

from pickwise.catalog.delimited import read_delimited
from pickwise.catalog.frames import read_frame
from pickwise.catalog.grid import products_only
from pickwise.catalog.table import ReadOptions, Table
from pickwise.errors import CatalogError
from pickwise.text import mend


def read_table(source: object, options: ReadOptions) -> Table:
    """`source` is a path or a DataFrame."""
    if not isinstance(source, str | os.PathLike):
        return replace(read_frame(source), decimal=options.decimal)
    path = Path(source)
    table = read_delimited(_content(path), options, path.name)
    return replace(products_only(table), decimal=options.decimal)


def _content(path: Path) -> bytes:
    try:
        data = path.read_bytes()
        return gzip.decompress(data) if data[:2] == b"\x1f\x8b" else data
    except FileNotFoundError:
        beside = sorted(other.name for other in path.parent.glob("*.*"))
        raise CatalogError(f"There is no file {path}. {mend(path.name, beside) if beside else ''}".strip()) from None
    except (OSError, EOFError, ValueError, zlib.error) as error:
        raise CatalogError(f"{path} cannot be read: {getattr(error, 'strerror', None) or error}.") from None
