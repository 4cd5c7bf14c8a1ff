"""How large a table may be. Sizes are checked before the memory is spent."""

from pickwise.errors import CatalogError

MAX_BYTES = 500 * 10**6
MAX_CELLS = 100 * 10**6


def check_bytes(size: int, source: str) -> None:
    if size > MAX_BYTES:
        raise CatalogError(
            f"{source} is past the limit of {MAX_BYTES // 10**6} MB, unpacked. Leave out the columns you do not need."
        )


def check_cells(rows: int, columns: int, source: str) -> None:
    if rows * columns > MAX_CELLS:
        raise CatalogError(
            f"{source} spans {rows:,} rows and {columns:,} columns, past the limit of {MAX_CELLS:,} cells. "
            "Remove stray cells and the columns you do not need."
        )
