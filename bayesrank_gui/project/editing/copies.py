"""Rows that come again: in every cell, in what they say however it is spelled, or in name."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace

import numpy as np

from bayesrank_gui.core.arrays import NO_ITEMS, Bools, Floats, Ints, group_equal
from bayesrank_gui.project.editing.edits import with_names_written
from bayesrank_gui.project.project import Project
from bayesrank_gui.project.reading.interpret import guessed_again
from bayesrank_gui.tables.cells.cell import State, Unit
from bayesrank_gui.tables.cells.date_fields import SECONDS_A_DAY
from bayesrank_gui.tables.cells.dates import dates_of, has_written_dates
from bayesrank_gui.tables.cells.numbers import numbers_of
from bayesrank_gui.tables.copies import repeated_rows
from bayesrank_gui.tables.guess.details.spelling import COUNTED
from bayesrank_gui.tables.guess.readings.namings import REPEATS_TO_POOL
from bayesrank_gui.tables.layout import Layout
from bayesrank_gui.tables.names import name_keys, whole_names
from bayesrank_gui.tables.roles import BESIDE, NAMING, Role, what_is_missing
from bayesrank_gui.tables.shapes.body import Body
from bayesrank_gui.tables.sheet import Column, Mark

_SAMPLE = 50
_EXACT = 1e15  # A longer number is an id, whose last digits a float would lose.
# Even where no table repeats a name, fewer may be chance: a film and its remake, a page apart.
_SHARED_AMONG_UNIQUE = 0.1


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
    if role in BESIDE and holds_dates(column, role):
        return (dates_of(column, layout.day_first) * SECONDS_A_DAY).round()
    if role is Role.PERCENT:
        return shares_in(column, layout).round(12)
    if role in NAMING or role is Role.OUTCOME or (role in BESIDE and not _has_numbers(column)):
        return np.full(len(column.cells), np.nan)
    numbers = numbers_of(column)
    value = numbers.counts(layout.decimal) if role in COUNTED else numbers.ratings()
    if role in BESIDE:  # Large whole numbers, such as installs, may be grouped in either way.
        value = np.where(np.isnan(numbers.field("thousands")), value, numbers.field("thousands"))
        value = np.where(numbers.have(Unit.NONE) | numbers.have(Unit.PERCENT), value, np.nan)
    return np.where(np.abs(value) < _EXACT, value, np.nan)


def _has_numbers(column: Column) -> bool:
    distinct = column.distinct[1]
    sample = Column(distinct[:: len(distinct) // _SAMPLE + 1])
    return bool(numbers_of(sample).are(State.NUMBER).mean() >= 0.5)


def holds_dates(column: Column, role: Role) -> bool:
    return role is Role.DATE or has_written_dates(column)


def shares_in(column: Column, layout: Layout) -> Floats:
    numbers = numbers_of(column)
    wholes = np.where(numbers.have(Unit.PERCENT), 100, layout.whole or 100)
    return numbers.ratings(layout.decimal) / wholes


def duplicate_rows(project: Project) -> Ints:
    sheet = with_names_written(project).sheet
    return repeated_rows(sheet, Body(sheet, project.layout).rows)


def drop_duplicates(project: Project, dropped: bool = True) -> Project:
    """They are left out, not deleted, so that they can be listed and brought back."""
    if dropped:
        rows, mark = duplicate_rows(project), Mark.DUPLICATE
    else:
        rows, mark = np.flatnonzero(project.sheet.marks == Mark.DUPLICATE), Mark.NONE
    return replace(project, sheet=project.sheet.marked(rows, mark)) if len(rows) else project


def toggle_duplicates(project: Project) -> Project:
    """Leaves them out, or brings them back if all are left out already."""
    if (changed := drop_duplicates(project)) is project:
        changed = drop_duplicates(project, dropped=False)
    return project if changed is project else guessed_again(changed)


@dataclass(frozen=True, eq=False)
class Joined:
    project: Project
    table: Ints = field(default_factory=lambda: NO_ITEMS)
    """Which of the tables each row is from, counted from 0."""
    shared_names: int = 0
    """Names with a summary row in more than one of the tables, which would be ranked apart."""
    are_same_items: bool = False
    """Whether those are more likely one item each than namesakes."""

    @property
    def added_up(self) -> Project:
        return replace(self.project, layout=self.project.layout.changed(pooled=True))


def with_names_compared(project: Project, table: Ints) -> Joined:
    sheet, layout = project.sheet, project.layout
    if Role.ITEM not in layout.roles or layout.pooled or not has_summary_rows(project):
        return Joined(project, table)
    column, rows = whole_names(sheet, layout), Body(sheet, layout).rows
    rows = rows[column.filled[rows]]
    name = column.cached(name_keys)[0][column.distinct[0][rows]]
    tables = table.max() + 1
    named, in_table = np.divmod(np.unique(name * tables + table[rows]), tables)
    is_shared = np.bincount(named) > 1
    if not is_shared.any():
        return Joined(project, table)
    shared, shortest = int(is_shared.sum()), min(filter(None, np.bincount(in_table)))
    least = _SHARED_AMONG_UNIQUE if len(named) == len(rows) else REPEATS_TO_POOL
    return Joined(project, table, shared, bool(shared >= least * shortest))


def has_summary_rows(project: Project) -> bool:
    shape = project.layout.shape
    return bool(shape and shape.has_row_per_item and not what_is_missing(project.layout.roles))
