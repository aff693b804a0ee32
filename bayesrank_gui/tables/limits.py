"""How large a table may be."""

from bayesrank_gui.tables.errors import TableError

MOST_ROWS = 2_000_000
MOST_COLUMNS = 2_000
MOST_CELLS = 20_000_000
MOST_BYTES = 500_000_000
MOST_RATINGS = 1e15  # Floats stop counting exactly a little above this.
HEADER_ALLOWANCE = 50  # Title and header rows do not count against the limit on rows.


def check_shape(rows: int, columns: int) -> None:
    rows -= HEADER_ALLOWANCE
    for size, most, what in (
        (columns, MOST_COLUMNS, "columns"),
        (rows, MOST_ROWS, "rows"),
        (rows * columns, MOST_CELLS, "cells"),
    ):
        if size > most:
            raise TableError(
                f"The table is past the limit of {most:,} {what}. Remove what is not needed."
            )


def check_bytes(size: int) -> None:
    if size > MOST_BYTES:
        raise TableError(
            f"The table is past the limit of {MOST_BYTES // 10**6} MB once unpacked. "
            "Remove what is not needed."
        )
