"""Rewrites those cells of a new table that would be misread under an old one's layout."""

from dataclasses import replace
from math import log

import numpy as np

from bayesrank_gui.core.arrays import Texts
from bayesrank_gui.project.editing.copies import holds_dates, shares_in
from bayesrank_gui.project.project import Project
from bayesrank_gui.project.reading.matching import Place
from bayesrank_gui.tables.cells.cell import Unit
from bayesrank_gui.tables.cells.date_fields import SECONDS_A_DAY
from bayesrank_gui.tables.cells.dates import dates_of
from bayesrank_gui.tables.cells.numbers import numbers_of
from bayesrank_gui.tables.layout import Layout
from bayesrank_gui.tables.roles import BESIDE, NAMING, Role
from bayesrank_gui.tables.sheet import Column, Sheet, texts

_CLOSE_RATIO = 3
_OTHER_MARK = str.maketrans(".,", ",.")


def respelled(old: Project, new: Project, place: Place) -> Project:
    """The new table's columns have the roles of the old one's."""
    columns, start = list(new.sheet.columns), new.layout.body_start
    swaps_marks = _uses_other_mark(new, old.layout)
    for index, to in place.items():
        role, column = old.layout.roles[to], Column(columns[index].cells[start:])
        above = Column(old.sheet.columns[to].cells[old.layout.body_start :])
        if role not in BESIDE and role not in NAMING and swaps_marks:
            column = Column(texts(cell.translate(_OTHER_MARK) for cell in column.cells))
        cells = column.cells
        if role is Role.PERCENT:
            cells = _shares(above, column, old.layout)
        elif role in BESIDE and holds_dates(above, role):
            cells = _dates(above, column, old.layout.day_first)
        columns[index] = Column(np.concatenate([columns[index].cells[:start], cells]))
    return replace(new, sheet=Sheet(tuple(columns), new.sheet.marks))


def _uses_other_mark(new: Project, layout: Layout) -> bool:
    """Than the decimal mark that the user has chosen. "1,234" says nothing either way."""
    if not layout.decimal:
        return False
    marks = set[float]()
    for index, role in enumerate(new.layout.roles):
        if role not in BESIDE and role not in NAMING:
            numbers = numbers_of(new.sheet.columns[index])[new.layout.body_start :]
            marks.update(np.unique(numbers.field("mark")[np.isnan(numbers.field("thousands"))]))
    return marks - {0} == {ord(layout.decimal.translate(_OTHER_MARK))}


def _shares(above: Column, column: Column, layout: Layout) -> Texts:
    """A workbook holds 0.96 where a text file has 96%."""
    numbers, known = numbers_of(column), shares_in(above, layout)
    values = numbers.ratings(layout.decimal)
    bare = ~numbers.have(Unit.PERCENT) & ~np.isnan(values)
    own, known = values[bare & (values > 0)], known[known > 0]
    if layout.whole not in (None, 1, 100) or not len(own) or not len(known):
        return column.cells
    whole = _whole_of(float(np.median(own)), float(np.median(known)), layout.whole)
    if whole == layout.whole:
        return column.cells
    cells, mark = column.cells.copy(), layout.decimal or "."
    cells[bare] = texts(f"{v * 100 / whole:.12g}%".replace(".", mark) for v in values[bare])
    return cells


def _whole_of(number: float, usual_share: float, old_whole: int | None) -> int:
    """What a typical new number is out of. As the old ones are, unless the other fits closely."""
    if number > 1:
        return 100
    gaps = {whole: abs(log(number / whole / usual_share)) for whole in (1, 100)}
    nearest = min(gaps, key=gaps.__getitem__)
    return nearest if old_whole is None or gaps[nearest] < log(_CLOSE_RATIO) else old_whole


def _dates(above: Column, column: Column, day_first: bool | None) -> Texts:
    """As ISO dates, if the two parts would change each other's meaning in one column."""
    own = dates_of(column, None)
    together = dates_of(Column(np.concatenate([above.cells, column.cells])), day_first)
    upper, lower = np.split(together, [len(above.cells)])
    known = ~np.isnan(own)
    is_old_kept = np.array_equal(upper, dates_of(above, day_first), equal_nan=True)
    if is_old_kept and np.array_equal(lower[known], own[known]):
        return column.cells
    moments = (own[known] * SECONDS_A_DAY).round().astype("datetime64[s]").astype(str).tolist()
    cells = column.cells.copy()
    cells[known] = texts(each.removesuffix("T00:00:00").replace("T", " ") for each in moments)
    return cells
