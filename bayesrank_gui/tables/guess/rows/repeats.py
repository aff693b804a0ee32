"""Finds the header where it comes again, as it does when pages or files are joined."""

import numpy as np

from bayesrank_gui.core.arrays import Ints
from bayesrank_gui.tables.layout import Layout
from bayesrank_gui.tables.roles import Role
from bayesrank_gui.tables.sheet import Sheet
from bayesrank_gui.tables.vocabulary import fold

_BYTE_ORDER_MARK = "\ufeff"  # A file that is joined to another keeps its own.


def repeated_headers(sheet: Sheet, layout: Layout) -> Ints:
    found = [np.empty(0, np.intp)]
    for row in range(layout.body_start - layout.header_rows, layout.body_start):
        header = sheet.row(row)
        # Under "1 2 3" and nothing else, the same again is somebody's answers.
        is_telling = Role.ITEM in layout.roles or any(map(str.isalpha, "".join(header)))
        if is_telling and sum(map(bool, header)) > 1:
            found.append(_rows_like(sheet, layout, header))
    return np.concatenate(found)


def _rows_like(sheet: Sheet, layout: Layout, header: list[str]) -> Ints:
    rows, rated = np.arange(layout.body_start, sheet.height), layout.rated_columns
    # Ratings have few distinct texts, and rule out nearly every row.
    for index in sorted(range(sheet.width), key=lambda column: column not in rated):
        if not len(rows):
            break
        codes, distinct = sheet.columns[index].distinct
        label = _plain(header[index])
        alike = [code for code in np.unique(codes[rows]) if _plain(distinct[code]) == label]
        rows = rows[np.isin(codes[rows], alike)]
    return rows


def _plain(cell: str) -> str:
    return fold(cell.removeprefix(_BYTE_ORDER_MARK))
