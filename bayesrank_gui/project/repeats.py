"""Rows that say the same, however each spells its numbers, dates and names."""

from collections.abc import Collection

import numpy as np

from bayesrank_gui.core.arrays import Bools, Floats, Ints, group_equal
from bayesrank_gui.project.project import Project
from bayesrank_gui.project.respelling import holds_dates, shares_in
from bayesrank_gui.tables.cells.cell import State, Unit
from bayesrank_gui.tables.cells.date_fields import SECONDS_A_DAY
from bayesrank_gui.tables.cells.dates import dates_of
from bayesrank_gui.tables.cells.numbers import numbers_of
from bayesrank_gui.tables.guess.spelling import COUNTED
from bayesrank_gui.tables.layout import Layout
from bayesrank_gui.tables.names import name_keys
from bayesrank_gui.tables.roles import SIDE, Role
from bayesrank_gui.tables.sheet import Column

_SAMPLE = 50
_EXACT = 1e15  # A longer number is an id, whose last digits a float would lose.


def row_kinds(project: Project, columns: Collection[int]) -> Ints:
    """For each row a number, shared by those that agree in these columns."""
    keys = []
    for index in columns:
        column = project.sheet.columns[index]
        value = _values(column, project.layout.roles[index], project.layout)
        text = column.cached(name_keys)[0][column.distinct[0]]
        keys += [np.nan_to_num(value), np.where(np.isnan(value), text, -1.0)]
    return group_equal(*keys)[1]


def met_before(old: Ints, new: Ints) -> Bools:
    """Which of the new kinds are among the old. Each old row answers for one new row only."""
    order = np.argsort(new, kind="stable")
    earlier = np.empty(len(new), np.intp)
    earlier[order] = np.arange(len(new)) - np.searchsorted(new[order], new[order])
    found: Bools = earlier < np.bincount(old, minlength=new.max(initial=0) + 1)[new]
    return found


def _values(column: Column, role: Role, layout: Layout) -> Floats:
    """NaN for a cell that is compared as text."""
    if role in SIDE and holds_dates(column, role):
        return (dates_of(column, layout.day_first) * SECONDS_A_DAY).round()
    if role is Role.PERCENT:
        return shares_in(column, layout).round(12)
    if role is Role.ITEM or (role in SIDE and not _has_numbers(column)):
        return np.full(len(column.cells), np.nan)
    numbers = numbers_of(column)
    value = numbers.counts(layout.decimal) if role in COUNTED else numbers.ratings()
    if role in SIDE:  # Large whole numbers, such as installs, may be grouped in either way.
        value = np.where(np.isnan(numbers.field("thousands")), value, numbers.field("thousands"))
        value = np.where(numbers.have(Unit.NONE) | numbers.have(Unit.PERCENT), value, np.nan)
    return np.where(np.abs(value) < _EXACT, value, np.nan)


def _has_numbers(column: Column) -> bool:
    distinct = column.distinct[1]
    sample = Column(distinct[:: len(distinct) // _SAMPLE + 1])
    return bool(numbers_of(sample).are(State.NUMBER).mean() >= 0.5)
