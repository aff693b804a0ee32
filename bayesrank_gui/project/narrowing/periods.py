"""Periods 1, 2 and so on: in a column of the table, or as files added one under another."""

from dataclasses import replace

import numpy as np

from bayesrank_gui.core.arrays import Ints
from bayesrank_gui.project.editing.copies import Joined, has_summary_rows
from bayesrank_gui.project.editing.edits import insert_columns, paste_block, rename_column
from bayesrank_gui.project.project import Project
from bayesrank_gui.project.reading.interpret import guessed_again
from bayesrank_gui.tables.cells.dates import has_written_dates
from bayesrank_gui.tables.cells.numbers import numbers_of
from bayesrank_gui.tables.roles import Role, Shape, what_is_missing, with_role
from bayesrank_gui.tables.sheet import Column, Sheet, texts

PERIOD = "Period"
_MOST_PERIODS = 1000  # Larger numbers are years or other dates.


def period_column(project: Project) -> int | None:
    """The date column, if it holds the numbers of periods, which are no dates."""
    index, layout = project.layout.column(Role.DATE), project.layout
    if index is None:
        return None
    return (
        index if project.sheet.columns[index].cached(_numbers_periods, layout.body_start) else None
    )


def _numbers_periods(column: Column, body_start: int) -> bool:
    if has_written_dates(column):
        return False
    numbers = numbers_of(column).counts()[body_start:]
    numbers = numbers[~np.isnan(numbers)]  # A stray word is a bad cell, not another kind of column.
    fit = (numbers >= 0) & (numbers < _MOST_PERIODS) & (numbers % 1 == 0)
    return bool(2 * len(numbers) > column.filled[body_start:].sum() and fit.all())


def can_be_periods(project: Project) -> bool:
    has_dates = Role.DATE in project.layout.roles and period_column(project) is None
    is_games = project.layout.shape is Shape.GAMES
    return not (has_dates or is_games) and not what_is_missing(project.layout.roles)


def as_periods(joined: Joined) -> Project:
    """Each new table is the next period, and summary rows that share a name are one item."""
    project, start = joined.project, joined.project.layout.body_start
    table, index = joined.table[start:], period_column(project)
    if index is None:
        return _comparing(_with_new_column(project, _written(table + 1)), int(table.max()) + 1)
    column = project.sheet.columns[index]
    last = int(np.nanmax(numbers_of(column).counts()[start:][table == 0], initial=0))
    first_new = int(np.count_nonzero(table == 0))
    project = paste_block(project, start + first_new, index, _written(table[first_new:] + last))
    return _comparing(_pooled(project), int(table.max()) + last)


def _comparing(project: Project, latest: int) -> Project:
    return replace(project, settings=project.settings.changed(change_at=str(latest), ask=None))


def _with_new_column(project: Project, periods: Sheet) -> Project:
    index, before = project.sheet.width, project.layout
    project = paste_block(insert_columns(project, index, 1), before.body_start, index, periods)
    project = rename_column(project, index, PERIOD)
    roles = with_role(project.layout.roles, [index], Role.DATE)
    project = _pooled(replace(project, layout=project.layout.changed(roles=roles)))
    # A new header row moves the rows that a question is about.
    return guessed_again(project) if project.questions and not before.header_rows else project


def _pooled(project: Project) -> Project:
    return Joined(project).added_up if has_summary_rows(project) else project


def _written(periods: Ints) -> Sheet:
    return Sheet.from_columns([texts(map(str, range(periods.max(initial=0) + 1)))[periods]])
