"""Adds to a sheet's bare values what its extent knows."""

import numpy as np

from bayesrank_gui.core.arrays import Texts
from bayesrank_gui.core.progress import checkpoint, chunks
from bayesrank_gui.tables.limits import check_bytes
from bayesrank_gui.tables.sheet import Column, Mark, Sheet, blank_texts
from bayesrank_gui.tables.sources.shown import under_merged
from bayesrank_gui.tables.sources.workbook.extent import Extent

_Columns = dict[int, Texts]
"""By their place in the workbook. Empty columns at the left are not among them."""


def as_seen(values: Sheet, first_column: int, extent: Extent, most_rows: int) -> Sheet:
    """Takes over the arrays of `values`."""
    columns = {index: column.cells for index, column in enumerate(values.columns, first_column)}
    if extent.errors:
        columns = _with_errors(columns, extent, max(values.height, min(extent.rows, most_rows)))
    if not columns:
        return values
    _show_percentages(columns, extent)
    _spread_merged(columns, extent)
    return _with_hidden_marked(Sheet.from_columns(columns.values()).trimmed(), extent)


def _with_errors(columns: _Columns, extent: Extent, height: int) -> _Columns:
    """Such cells may lie outside the block that has values."""
    used = [*columns, *(index for places in extent.errors.values() for index in places)]
    grown = {index: blank_texts(height) for index in range(min(used), max(used) + 1)}
    for index, cells in columns.items():
        grown[index][: len(cells)] = cells
    for text, places in extent.errors.items():
        for index, listed in places.items():
            checkpoint()
            rows, cells = np.asarray(listed), grown[index]
            rows = rows[(rows >= 0) & (rows < height)]
            cells[rows[(cells[rows] == "") | (cells[rows] == "0")]] = text
    return grown


def _show_percentages(columns: _Columns, extent: Extent) -> None:
    for index in extent.percent.keys() & columns.keys():
        rows, cells = np.asarray(extent.percent[index]), columns[index]
        rows = rows[(rows >= 0) & (rows < len(cells))]
        for part in chunks(len(rows), 4000):
            cells[rows[part]] = list(map(_as_percent, cells[rows[part]]))


def _as_percent(number: str) -> str:
    try:
        return f"{float(number) * 100:.15g}%"
    except ValueError:  # An empty cell or an error, which the format leaves alone.
        return number


def _spread_merged(columns: _Columns, extent: Extent) -> None:
    """A row with nothing of its own, such as the lower half of a tall header, stays empty."""
    tall = _clear_covered(columns, extent)
    if not tall:
        return
    has_own = np.any([Column(cells).filled for cells in columns.values()], axis=0)
    check_bytes(sum(len(text) * (rows.stop - rows.start) for _, rows, text in tall))
    for cells, rows, text in tall:
        cells[rows][has_own[rows]] = text


def _clear_covered(columns: _Columns, extent: Extent) -> list[tuple[Texts, slice, str]]:
    """Gives each text that is merged down, after its column and the rows beneath it."""
    height, right = len(next(iter(columns.values()))), max(columns) + 1
    tall, room = [], height * right
    for rows, across in extent.merged:
        top, bottom = rows.start, min(rows.stop, height)
        if across.start not in columns or not 0 <= top < bottom:
            continue
        checkpoint()
        cells, covered = columns[across.start], range(across.start + 1, min(across.stop, right))
        if (room := room - (bottom - top) * (1 + len(covered))) < 0:
            raise ValueError("Merged cells overlap")
        cells[top + 1 : bottom] = ""
        for index in covered:
            columns[index][top:bottom] = ""
        if bottom > top + 1 and (text := under_merged(cells[top])):
            tall.append((cells, slice(top + 1, bottom), text))
    return tall


def _with_hidden_marked(sheet: Sheet, extent: Extent) -> Sheet:
    """An empty row is not worth a mention."""
    if not extent.hidden or not sheet.width:
        return sheet
    hidden = np.zeros(sheet.height, np.bool_)
    for rows in extent.hidden:
        hidden[rows.start : rows.stop] = True
    places = np.flatnonzero(hidden)
    filled = np.any([column.filled for column in sheet.take(places).columns], axis=0)
    return sheet.marked(places[filled], Mark.HIDDEN)
