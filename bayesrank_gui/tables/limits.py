"""How large a table may be."""

from bayesrank_gui.tables.errors import TableError

MOST_ROWS = 2_000_000
MOST_COLUMNS = 2_000
MOST_CELLS = 20_000_000
MOST_BYTES = 500_000_000
MOST_RATINGS = 1e15  # Floats stop counting exactly a little above this.
HEADER_ALLOWANCE = 50  # Title and header rows do not count against the limit on rows.
_HEADER_CELLS = HEADER_ALLOWANCE * MOST_COLUMNS


def check_shape(rows: int, columns: int) -> None:
    rows -= HEADER_ALLOWANCE
    _check(columns, MOST_COLUMNS, "columns")
    _check(rows, MOST_ROWS, "rows")
    _check(rows * columns, MOST_CELLS, "cells")


def check_cells(cells: int) -> None:
    _check(cells - _HEADER_CELLS, MOST_CELLS, "cells")


def _check(size: int, most: int, what: str) -> None:
    if size > most:
        raise TableError(
            f"The table is past the limit of {most:,} {what}. Remove what is not needed."
        )


def check_workbook(cells: int) -> None:
    """`cells` counts all the sheets, each from A1 to its last filled row and column."""
    if cells > MOST_CELLS + _HEADER_CELLS:
        raise TableError(
            f"The workbook's sheets together are past the limit of {MOST_CELLS:,} cells, counting "
            "the empty ones before a stray cell far away. Copy the table into a new workbook."
        )


def check_bytes(size: int) -> None:
    if size > MOST_BYTES:
        raise TableError(
            f"The table is past the limit of {MOST_BYTES // 10**6} MB once unpacked. "
            "Remove what is not needed."
        )
