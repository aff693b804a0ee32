"""Which rows pass the filter."""

import operator
from collections.abc import Callable, Sequence
from math import isnan

import numpy as np

from bayesrank_gui.core.arrays import Bools, Floats
from bayesrank_gui.project.editing.copies import holds_dates
from bayesrank_gui.project.project import Project
from bayesrank_gui.project.scope import Condition
from bayesrank_gui.tables.cells.amounts import amounts_of, read_amount
from bayesrank_gui.tables.cells.dates import (
    dates_of,
    has_seasons,
    has_written_dates,
    looks_like_date,
    needs_day_order,
    own_day_order,
    read_period,
)
from bayesrank_gui.tables.cells.quantities import (
    holds_durations,
    quantities_of,
    read_quantity,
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


def days_in(project: Project, column: int) -> Floats:
    cells, day_first = project.sheet.columns[column], project.layout.day_first
    if day_first is None and needs_day_order(cells):
        title = quoted(column_titles(project.sheet, project.layout)[column])
        raise DayOrderUnknown(f"The dates in {title} could have the day or the month first.")
    return dates_of(cells, day_first)


def typed_period(project: Project, index: int, text: str) -> tuple[float, float] | None:
    """A date that is typed about a column is read as that column's own are."""
    if not looks_like_date(text):  # A long column is slow to read as dates.
        return None
    column, day_first = project.sheet.columns[index], project.layout.day_first
    day_first = own_day_order(column) if day_first is None else day_first
    return read_period(text, day_first, has_seasons(column))


def unjudged_rows(project: Project, filters: Sequence[Condition]) -> dict[int, Bools]:
    """By column, the rows that a range drops only for having no number or date there."""
    found = {}
    for index in dict.fromkeys(each.column for each in filters if each.is_range):
        found[index] = np.isnan(comparable_values(project, index))
    could_pass = np.ones(project.sheet.height, np.bool_)
    for each in filters if found else ():
        could_pass &= passing_rows(project, [each]) | (each.is_range and found[each.column])
    return {index: rows & could_pass for index, rows in found.items()}


def comparable_values(project: Project, index: int) -> Floats:
    """NaN where a row has none."""
    if holds_dates(project.sheet.columns[index], project.layout.roles[index]):
        return days_in(project, index)
    return _numbers_in(project, index)


def holds_quantities(project: Project, index: int) -> bool:
    """Whether its numbers have a unit, as 4:31 has, or the amounts that are ranked may have."""
    is_ranked = project.layout.holds_amounts and index in project.layout.rated_columns
    return is_ranked or project.sheet.columns[index].cached(holds_durations)


def _numbers_in(project: Project, index: int) -> Floats:
    column, decimal = project.sheet.columns[index], project.layout.decimal
    if not holds_quantities(project, index):
        return amounts_of(column, decimal).values
    found = quantities_of(column, decimal)
    return np.where(found.is_in_other_units, np.nan, found.values)


def _passing(project: Project, condition: Condition) -> Bools:
    index, test = condition.column, condition.test
    if not condition.is_range:
        among = _among(project, index, condition.values)
        return among if test == "=" else ~among
    title = quoted(column_titles(project.sheet, project.layout)[index])
    if np.isnan(comparable_values(project, index)[project.layout.body_start :]).all():
        cause = f"{title} holds no numbers or dates to compare with."
        raise TableError(f"{cause} {unreadable_example(project, index)}".strip())
    if (passing := _compared(project, index, test, condition.values[0])) is None:
        wanted = (
            "a date such as 2026-03-31"
            if holds_dates(project.sheet.columns[index], project.layout.roles[index])
            else "a time such as 0:04:31"
            if project.sheet.columns[index].cached(holds_durations)
            else "a number"
        )
        raise TableError(
            f"The filter on {title} needs {wanted}, not {quoted(condition.values[0])}."
        )
    return passing


def unreadable_example(project: Project, index: int) -> str:
    """Empty where a range can read every filled cell of the column."""
    column, start = project.sheet.columns[index], project.layout.body_start
    rows = np.flatnonzero((np.isnan(comparable_values(project, index)) & column.filled)[start:])
    return (
        f"Cells such as {quoted(column.cell(start + rows[0]))} cannot be read." if len(rows) else ""
    )


def _among(project: Project, index: int, values: Sequence[str]) -> Bools:
    """As written. A value that no cell spells so may be the same number, or the same day."""
    column = project.sheet.columns[index]
    (key_of, keys), wanted = column.cached(name_keys), set(map(name_key, values))
    is_wanted = np.fromiter(map(wanted.__contains__, keys), np.bool_, len(keys))
    found: Bools = is_wanted[key_of][column.distinct[0]]
    unmet = wanted.difference(keys[is_wanted])
    is_group = project.layout.roles[index] is Role.GROUP  # Each spelling is a group of its own.
    if not is_group and has_written_dates(column) and np.nansum(dates_of(column, True) % 1):
        unmet |= {value for value in wanted if ":" not in value}  # A day takes in its times.
    for value in unmet:
        if (equal := _compared(project, index, "=", value)) is not None:
            found |= equal
    return found


def _compared(project: Project, index: int, test: str, value: str) -> Bools | None:
    """None where the value is neither a number nor a date."""
    layout = project.layout
    number, period = read_amount(value, layout.decimal), typed_period(project, index, value)
    if holds_quantities(project, index):
        unit = quantities_of(project.sheet.columns[index], layout.decimal).measure
        number = read_quantity(value, unit)
    if period and (
        isnan(number) or holds_dates(project.sheet.columns[index], project.layout.roles[index])
    ):
        # -1 before the period, 0 in it and 1 after it, so that "up to March" takes in all of March.
        days = days_in(project, index)
        side = np.where(np.isnan(days), np.nan, 1.0 * (days >= period[1]) - (days < period[0]))
        return _COMPARISONS[test](side, 0)
    if isnan(number) or has_written_dates(project.sheet.columns[index]):
        return None
    return _COMPARISONS[test](_numbers_in(project, index), number)
