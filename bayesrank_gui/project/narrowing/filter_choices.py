"""What a column offers to filter by, and the conditions that ticks or a typed range come to."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from bayesrank_gui.core.arrays import NO_ITEMS
from bayesrank_gui.project.editing.copies import holds_dates
from bayesrank_gui.project.narrowing.filtering import (
    comparable_values,
    holds_quantities,
    passing_or_all,
    passing_rows,
)
from bayesrank_gui.project.project import Project
from bayesrank_gui.project.scope import Condition, Test
from bayesrank_gui.tables.cells.amounts import amounts_of
from bayesrank_gui.tables.cells.dates import (
    has_seasons,
    iso_day,
    iso_moment,
    own_day_order,
    read_period,
)
from bayesrank_gui.tables.names import categories_of, naming_rows
from bayesrank_gui.tables.roles import Role
from bayesrank_gui.tables.sheet import Column, texts

_FEW_VALUES = 12
_FROM: tuple[Test, ...] = (">=", ">")
_TO: tuple[Test, ...] = ("<=", "<")

Kind = Literal["text", "numbers", "dates"]


@dataclass(frozen=True)
class ValueList:
    """Of the rows that pass the filters on other columns."""

    names: list[str]
    rows: list[int]
    passing: list[int]
    """Places in `names`. Empty while the column has no filter."""


def kind_of(project: Project, column: int) -> Kind:
    if holds_dates(project.sheet.columns[column], project.layout.roles[column]):
        return "dates"
    is_numeric = amounts_of(project.sheet.columns[column], project.layout.decimal).is_numeric
    return "numbers" if is_numeric or holds_quantities(project, column) else "text"


def starts_as_range(project: Project, column: int) -> bool:
    if conditions := project.scope.filters_on(column):
        return conditions[0].is_range
    has_many = len(project.sheet.columns[column].distinct[1]) > _FEW_VALUES
    return has_many and kind_of(project, column) != "text"


def values_of(project: Project, column: int) -> ValueList:
    sheet, layout, own = project.sheet, project.layout, project.scope.filters_on(column)
    others = [each for each in project.scope.filters if each.column != column]
    is_used = (sheet.marks == 0) & np.any([each.filled for each in sheet.columns], axis=0)
    is_used[: layout.body_start] = False
    narrowed = is_used & passing_or_all(project, others)
    rows = np.flatnonzero(narrowed if narrowed.any() else is_used)
    if layout.roles[column] is Role.ITEM:
        rows = naming_rows(sheet, layout, column)[rows]
    found = categories_of(sheet.columns[column], rows)
    passing = found.of_row[rows[passing_or_all(project, own)[rows]]] if own else NO_ITEMS
    return ValueList(found.names.tolist(), found.counts.tolist(), np.unique(passing).tolist())


def with_values(
    project: Project, column: int, values: ValueList, ticked: Collection[int]
) -> Project:
    """The shorter list is kept, so that the filter reads "not Email" where that is meant."""
    wanted = [values.names[place] for place in sorted(ticked)]
    unwanted = [values.names[place] for place in sorted({*range(len(values.names))} - {*ticked})]
    if len(wanted) <= max(len(unwanted), 1):
        return _filtered(project, column, [("=", wanted)] if wanted else [])
    return _filtered(project, column, [("!=", unwanted)] if unwanted else [])


def range_in_use(project: Project, column: int) -> list[str]:
    """The two ends, each empty where it is open."""
    conditions = project.scope.filters_on(column)
    return [
        next((each.values[0] for each in conditions if each.test in tests), "")
        for tests in (_FROM, _TO)
    ]


def whole_range(project: Project, column: int) -> list[str]:
    cells, start = project.sheet.columns[column], project.layout.body_start
    is_dated = kind_of(project, column) == "dates" and not has_seasons(cells)
    if np.isnan(values := comparable_values(project, column)[start:]).all():
        return ["", ""]
    rows = np.nanargmin(values), np.nanargmax(values)
    return [
        iso_day(values[row]) if is_dated else cells.cell(start + int(row)).strip() for row in rows
    ]


def with_range(project: Project, column: int, ends: Sequence[str]) -> Project:
    """Both ends are in it. One that is no number or no date is a `TableError`."""
    if kind_of(project, column) == "dates":
        ends = _settled_by_each_other(ends)
    before = {(each.test, each.values[0]) for each in project.scope.filters_on(column)}
    tests: list[tuple[Test, list[str]]] = [
        (strict if (strict, end) in before else usual, [end])
        for (usual, strict), end in zip((_FROM, _TO), map(str.strip, ends), strict=True)
        if end
    ]
    after = _filtered(project, column, tests)
    passing_rows(after, after.scope.filters_on(column))
    return after


def _settled_by_each_other(ends: Sequence[str]) -> list[str]:
    """In "1/2/2021 to 28/2/2021" the day comes first."""
    day_first = own_day_order(Column(texts(ends)))
    periods = (not read_period(end, None) and read_period(end, day_first) for end in ends)
    return [
        iso_moment(period[0]) if period else end for end, period in zip(ends, periods, strict=True)
    ]


def _filtered(project: Project, column: int, tests: list[tuple[Test, list[str]]]) -> Project:
    conditions = [Condition(column=column, test=test, values=tuple(v)) for test, v in tests]
    scope = project.scope.filtered(column, conditions)
    return project if scope == project.scope else replace(project, scope=scope)
