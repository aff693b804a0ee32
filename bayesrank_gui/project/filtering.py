"""Which rows pass the filter."""

import operator
from collections.abc import Callable, Sequence
from math import isnan

import numpy as np

from bayesrank_gui.core.arrays import Bools, Floats
from bayesrank_gui.project.project import Project
from bayesrank_gui.project.scope import Condition
from bayesrank_gui.tables.cells.amounts import amounts_of, read_amount
from bayesrank_gui.tables.cells.dates import (
    dates_of,
    has_written_dates,
    needs_day_order,
    own_day_order,
    read_period,
)
from bayesrank_gui.tables.errors import TableError
from bayesrank_gui.tables.headers import column_titles
from bayesrank_gui.tables.names import name_key, name_keys, naming_rows
from bayesrank_gui.tables.problems import quoted
from bayesrank_gui.tables.roles import Role

_COMPARISONS: dict[str, Callable[[Floats, float], Bools]] = {
    "=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class DayOrderUnknown(TableError):
    """Dates such as 03/04/2026 are needed, and nothing says whether the day comes first."""


def passing_rows(project: Project, conditions: Sequence[Condition]) -> Bools:
    """For each row of the sheet. A condition that has no meaning is a `TableError`."""
    passes = np.ones(project.sheet.height, np.bool_)
    for condition in conditions:
        passing = _passing(project, condition)
        if project.layout.roles[condition.column] is Role.ITEM:
            passing = passing[naming_rows(project.sheet, project.layout, condition.column)]
        passes &= passing
    return passes


def passing_or_all(project: Project, conditions: Sequence[Condition]) -> Bools:
    """A filter that cannot be used must not keep the user from changing it, or the table."""
    try:
        return passing_rows(project, conditions)
    except TableError:
        return passing_rows(project, [])


def holds_dates(project: Project, column: int) -> bool:
    is_said = project.layout.roles[column] is Role.DATE
    return is_said or has_written_dates(project.sheet.columns[column])


def days_in(project: Project, column: int) -> Floats:
    cells, day_first = project.sheet.columns[column], project.layout.day_first
    if day_first is None and needs_day_order(cells):
        title = quoted(column_titles(project.sheet, project.layout)[column])
        raise DayOrderUnknown(f"The dates in {title} could have the day or the month first.")
    return dates_of(cells, day_first)


def _passing(project: Project, condition: Condition) -> Bools:
    index, test = condition.column, condition.test
    if test in ("=", "!="):
        among = _among(project, index, condition.values)
        return among if test == "=" else ~among
    title = quoted(column_titles(project.sheet, project.layout)[index])
    if not holds_dates(project, index) and not _has_numbers(project, index):
        raise TableError(f"{title} holds no numbers or dates to compare with.")
    if (passing := _compared(project, index, test, condition.values[0])) is None:
        wanted = "a date such as 2026-03-31" if holds_dates(project, index) else "a number"
        raise TableError(
            f"The filter on {title} needs {wanted}, not {quoted(condition.values[0])}."
        )
    return passing


def _has_numbers(project: Project, index: int) -> bool:
    amounts = amounts_of(project.sheet.columns[index], project.layout.decimal)
    return not np.isnan(amounts.values[project.layout.body_start :]).all()


def _among(project: Project, index: int, values: Sequence[str]) -> Bools:
    """As written. A value that no cell spells so may be the same number, or the same day."""
    column = project.sheet.columns[index]
    (key_of, keys), wanted = column.cached(name_keys), set(map(name_key, values))
    is_wanted = np.fromiter(map(wanted.__contains__, keys), np.bool_, len(keys))
    found: Bools = is_wanted[key_of][column.distinct[0]]
    for value in wanted.difference(keys[is_wanted]):
        if (equal := _compared(project, index, "=", value)) is not None:
            found |= equal
    return found


def _compared(project: Project, index: int, test: str, value: str) -> Bools | None:
    """None where the value is neither a number nor a date."""
    layout = project.layout
    number, period = read_amount(value, layout.decimal), read_period(value, layout.day_first)
    if not period and read_period(value, True):  # As the column writes its own dates.
        period = read_period(value, own_day_order(project.sheet.columns[index]))
    if period and (isnan(number) or holds_dates(project, index)):
        # -1 before the period, 0 in it and 1 after it, so that "up to March" takes in all of March.
        days = days_in(project, index)
        side = np.where(np.isnan(days), np.nan, 1.0 * (days >= period[1]) - (days < period[0]))
        return _COMPARISONS[test](side, 0)
    if isnan(number) or has_written_dates(project.sheet.columns[index]):
        return None
    amounts = amounts_of(project.sheet.columns[index], layout.decimal)
    return _COMPARISONS[test](amounts.values, number)
