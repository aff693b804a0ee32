"""Finds the header, and turns or shifts a sheet whose cells do not stand under theirs."""

from collections.abc import Iterator

import numpy as np

from bayesrank_gui.tables.cells.answers import answer_key, known_scale
from bayesrank_gui.tables.cells.cell import State, read_cell
from bayesrank_gui.tables.guess.columns.table import ProfiledTable
from bayesrank_gui.tables.guess.columns.weights import IMPOSSIBLE
from bayesrank_gui.tables.guess.readings.options import options_of
from bayesrank_gui.tables.guess.rows.header_rows import find_header
from bayesrank_gui.tables.headers import level_in_header
from bayesrank_gui.tables.layout import Layout
from bayesrank_gui.tables.roles import Role
from bayesrank_gui.tables.sheet import Column, Sheet
from bayesrank_gui.tables.vocabulary import RATING_CONCEPTS, meaning

_MEASURES = {"ratings", "average", "quantity", "percent", "positive", "negative", "total"}
_MEASURES |= RATING_CONCEPTS
_MOST_MEASURE_ROWS = 13
_CLEARLY_RATINGS = 3.0  # In log odds: about nineteen to one.


def unassigned_layout(sheet: Sheet) -> Layout:
    """With the header found, and no roles."""
    body_start, header_rows = find_header(sheet)
    roles = (Role.IGNORED,) * sheet.width
    return Layout(roles=roles, body_start=body_start, header_rows=header_rows)


def _promise(sheet: Sheet) -> float:
    """How much a sheet looks like ratings, in log odds."""
    whole = options_of(ProfiledTable(sheet, unassigned_layout(sheet), {})).whole
    return max((each.candidate.score for each in whole), default=IMPOSSIBLE)


def arranged(sheet: Sheet, *, may_turn: bool = True) -> tuple[Sheet, bool]:
    """As it is, unless another arrangement is clearly a better table. And whether it was turned."""
    for other, is_turned in _arrangements(sheet):
        if is_turned and not may_turn:
            continue
        if not is_turned and _numbers_its_rows(other):
            return other, False
        if (score := _promise(other)) >= _CLEARLY_RATINGS and score > _promise(sheet):
            return other, is_turned
    return sheet, False


def _arrangements(sheet: Sheet) -> Iterator[tuple[Sheet, bool]]:
    if sheet.height < 2 or sheet.width < 2:
        return
    if _may_run_across(sheet) and not sheet.marks.any():  # A hidden row would come back.
        yield sheet.turned(), True
    *titles, last = sheet.row(0)
    if all(titles) and not last and sheet.columns[-1].filled[1:].all():
        # R writes no header for its row names, which leaves every other header a cell too early.
        columns = (
            np.append(title, c.cells[1:])
            for title, c in zip(["", *titles], sheet.columns, strict=True)
        )
        yield Sheet(tuple(map(Column, columns)), sheet.marks), False


def _numbers_its_rows(sheet: Sheet) -> bool:
    first = sheet.columns[0].cells[1:_MOST_MEASURE_ROWS].tolist()
    return len(first) > 3 and first == [str(number + 1) for number in range(len(first))]


def _may_run_across(sheet: Sheet) -> bool:
    """Whether the first column names measures, as a header would."""
    corner, *across = sheet.row(0)
    if sheet.height > _MOST_MEASURE_ROWS or any(meaning(t).concepts & _MEASURES for t in across):
        return False
    down = sheet.columns[0].cells[1:].tolist()
    said = meaning(corner).concepts
    numbered = said & RATING_CONCEPTS and "id" not in said and all(map(level_in_header, down))
    named = all(meaning(c).concepts & _MEASURES or known_scale({answer_key(c): 1}) for c in down)
    return len(down) >= 2 and bool(numbered or named) and _is_mostly_numbers(sheet)


def _is_mostly_numbers(sheet: Sheet) -> bool:
    """ "Yes" heads a row of counts, but beside other words it is one person's answer."""
    states = [read_cell(cell).state for column in sheet.columns[1:] for cell in column.cells[1:]]
    return states.count(State.NUMBER) >= states.count(State.TEXT)
