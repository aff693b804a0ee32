"""An item's count and total from the table's own columns, in any language.

The same steps write a formula and work out what it would give, so the two cannot drift apart.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar

import numpy as np

from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.core.measures.base import Band, Measure
from bayesrank_gui.tables.cells.cell import Unit
from bayesrank_gui.tables.layout import Ends
from bayesrank_gui.tables.limits import MOST_RATINGS
from bayesrank_gui.tables.outcomes import counts_mishaps
from bayesrank_gui.tables.roles import Role, Shape
from bayesrank_gui.tables.shapes.body import NO_SCALE_YET, Body
from bayesrank_gui.tables.shapes.level_rows import levels_of

_ANY_AMOUNT = (-1e15, 1e15)


class Term(Protocol):
    def __add__(self, other: Self, /) -> Self: ...
    def __sub__(self, other: Self, /) -> Self: ...
    def __mul__(self, other: Self, /) -> Self: ...
    def __truediv__(self, other: Self, /) -> Self: ...
    def __abs__(self) -> Self: ...


T = TypeVar("T", bound=Term)


class Language(Protocol[T]):
    holds_percent_as: ClassVar[int]
    """What 100% is stored as."""

    def number(self, value: float) -> T: ...
    def sum(self, terms: Sequence[T]) -> T: ...
    def real(self, term: T) -> T:
        """So that it is not divided as a whole number."""

    def value(self, column: int) -> T: ...
    def compared(self, column: int) -> T:
        """The value, where it is only compared with zero."""

    def or_zero(self, column: int) -> T:
        """Zero for a cell that is no number."""

    def filled(self, column: int) -> T:
        """1 or 0, as is `within`."""

    def within(self, column: int, ends: Ends) -> T: ...
    def across(self, columns: Sequence[int], term: "Callable[[Language[T], int], T]") -> T:
        """The sum over these columns."""

    def by_name(self, names: int, term: "Callable[[Language[T]], T]", *, tidies: bool) -> T:
        """The sum over the rows that share a name."""


@dataclass(frozen=True)
class Way:
    is_careful: bool = False
    """Whether it passes over cells that are no ratings, which makes it longer."""
    tidies_names: bool = False


@dataclass(frozen=True)
class Sums(Generic[T]):
    count: T
    total: T
    """The count times the average."""
    rated: T
    """Above zero where there is a score."""


def ways_for(body: Body) -> list[Way]:
    """The shortest first."""
    layout = body.layout
    has_words = layout.answers and layout.shape is not Shape.LEVELS
    has_criteria = len(layout.rated_columns) > 1 and layout.shape in (Shape.AVERAGE, Shape.REVIEWS)
    if layout.shape not in _OF_A_ROW or layout.packing or has_words or has_criteria:
        return []
    if gathers_by_several_columns(body):
        return []
    tidying = (False, True) if name_column(body) is not None else (False,)
    return [Way(is_careful, tidies) for is_careful in (False, True) for tidies in tidying]


def name_column(body: Body) -> int | None:
    """Where an item has several rows."""
    layout = body.layout
    has_several = layout.shape is Shape.REVIEWS or layout.pools_rows
    return layout.column(Role.ITEM) if has_several and layout.shape is not Shape.PANEL else None


def gathers_by_several_columns(body: Body) -> bool:
    return name_column(body) is not None and len(body.layout.columns(Role.ITEM)) > 1


def number_columns(body: Body) -> list[int]:
    layout = body.layout
    beside = (c for r in (Role.COUNT, Role.EXPOSURE, Role.EXPECTED) for c in layout.columns(r))
    return sorted({*layout.rated_columns, *beside})


def sums_in(language: Language[T], body: Body, way: Way, results: Results) -> Sums[T]:
    def of_a_row(cells: Language[T]) -> Sums[T]:
        counts_bad = counts_mishaps(body.layout, body.titles)
        row = _Row(cells, body, results.measure, way.is_careful, counts_bad)
        sums = _against_expected(row, _OF_A_ROW[body.layout.shape](row))
        return Sums(sums.count, cells.real(sums.total), sums.rated)

    if (names := name_column(body)) is None:
        return of_a_row(language)
    count = language.by_name(names, lambda cells: of_a_row(cells).count, tidies=way.tidies_names)
    total = language.by_name(names, lambda cells: of_a_row(cells).total, tidies=way.tidies_names)
    return Sums(count, total, count)


@dataclass(frozen=True)
class _Row(Generic[T]):
    cells: Language[T]
    body: Body
    measure: Measure
    is_careful: bool
    is_mirrored: bool

    @property
    def ends(self) -> Ends:
        """Of the cells that are ratings."""
        return (self.body.layout.scale or NO_SCALE_YET) if self.measure.is_bounded else _ANY_AMOUNT

    def counted(self, column: int) -> T:
        value = self.cells.or_zero(column) if self.is_careful else self.cells.value(column)
        layout = self.body.layout
        return value.__abs__() if layout.roles[column] in layout.unsigned else value

    def count_of(self, column: int, total: T) -> Sums[T]:
        count = self.counted(column)
        return Sums(count, total, count if self.is_careful else self.cells.compared(column))

    def recoded(self, cells: Language[T], column: int, ends: Ends) -> T:
        """Each band adds its step over the one below."""
        bands = [Band(ends[0], self.measure.low), *self.measure.bands]
        steps = np.diff([band.value for band in bands], prepend=0).tolist()
        parts = [
            (step, cells.within(column, (band.start, ends[1])))
            for band, step in zip(bands, steps, strict=True)
            if step
        ]
        return cells.sum([part if step == 1 else cells.number(step) * part for step, part in parts])

    def averaged(self, ends: Ends, whole: float = 1) -> Sums[T]:
        """For one column of ratings, with or without a count."""
        cells, layout = self.cells, self.body.layout
        rating, times = layout.rated_columns[0], layout.column(Role.COUNT)
        value = cells.or_zero(rating) if self.is_careful else cells.value(rating)
        value = self.recoded(cells, rating, ends) if self.measure.bands else value
        value = value if whole == 1 else value / cells.number(whole)
        if not self.is_careful:
            if times is None:
                return Sums(cells.filled(rating), value, cells.filled(rating))
            return self.count_of(times, self.counted(times) * value)
        count = cells.within(rating, ends)
        count = count if times is None else count * self.counted(times)
        if name_column(self.body) is None and times is not None:  # The test need come only once.
            return Sums(cells.value(times), cells.value(times) * value, count)
        return Sums(count, count * value, count)


def _of_ratings(row: _Row[T]) -> Sums[T]:
    return row.averaged(row.ends)


def _of_percent(row: _Row[T]) -> Sums[T]:
    has_signs = row.body.numbers(row.body.column(Role.PERCENT)).mostly_have(Unit.PERCENT)
    whole = row.cells.holds_percent_as if has_signs else row.body.layout.whole or 100
    return row.averaged((0, whole), whole)


def _of_yes_no(row: _Row[T]) -> Sums[T]:
    yes, no, count = map(row.body.layout.column, (Role.POSITIVE, Role.NEGATIVE, Role.COUNT))
    if yes is not None and no is not None:
        both = row.counted(yes) + row.counted(no)
        return Sums(both, row.counted(no if row.is_mirrored else yes), both)
    assert count is not None
    part = row.body.layout.rated_columns[0]
    sums = row.count_of(count, row.counted(part))
    if not row.is_careful:
        return sums
    return replace(sums, rated=row.cells.within(part, (0, MOST_RATINGS)) * sums.rated)


def _of_rate(row: _Row[T]) -> Sums[T]:
    layout = row.body.layout
    events = layout.rated_columns[0]
    exposure = next(c for role in (Role.EXPOSURE, Role.EXPECTED) for c in layout.columns(role))
    sums = row.count_of(exposure, row.counted(events))
    if not row.is_careful:
        return sums
    return replace(sums, rated=row.cells.within(events, (0, MOST_RATINGS)) * sums.rated)


def _against_expected(row: _Row[T], sums: Sums[T]) -> Sums[T]:
    cells, layout = row.cells, row.body.layout
    if (column := layout.column(Role.EXPECTED)) is None:
        return sums
    if layout.expected_per:
        has_signs = row.body.numbers(column).mostly_have(Unit.PERCENT)
        whole = cells.holds_percent_as if has_signs else layout.expected_per
        stated = row.counted(column)
        share = stated if whole == 1 else cells.real(stated) / cells.number(whole)
        expected = sums.count * (cells.number(1) - share if layout.expects_the_rest else share)
        found = Sums(expected, sums.total, expected)
    else:
        found = row.count_of(column, sums.total)
    return replace(found, rated=found.rated * sums.rated) if row.is_careful else found


def _of_levels(row: _Row[T]) -> Sums[T]:
    cells, (scale, level_of) = row.cells, levels_of(row.body)
    given = {column: row.counted(column) for column in sorted(level_of)}
    every = cells.sum(list(given.values()))
    values = scale.from_axis(np.array([level_of[column] for column in given]))
    values = row.measure.recoded(values) if row.measure.bands else values
    total = cells.sum([cells.number(v) * n for v, n in zip(values, given.values(), strict=True)])
    if (column := row.body.layout.column(Role.COUNT)) is None:
        return Sums(every, total, every)
    return row.count_of(column, row.counted(column) * total / every)


def _of_panel(row: _Row[T]) -> Sums[T]:
    judges, ends = row.body.layout.rated_columns, row.ends
    if row.measure.bands:
        count = row.cells.across(judges, lambda cells, judge: cells.within(judge, ends))
        total = row.cells.across(judges, lambda cells, judge: row.recoded(cells, judge, ends))
    elif row.is_careful:
        count = row.cells.across(judges, lambda cells, judge: cells.within(judge, ends))
        total = row.cells.across(judges, lambda cells, j: cells.within(j, ends) * cells.or_zero(j))
    else:
        count = row.cells.across(judges, lambda cells, judge: cells.filled(judge))
        total = row.cells.across(judges, lambda cells, judge: cells.value(judge))
    return Sums(count, total, count)


_OF_A_ROW: dict[Shape | None, Callable[[_Row[Any]], Sums[Any]]] = {
    Shape.AVERAGE: _of_ratings,
    Shape.REVIEWS: _of_ratings,
    Shape.PERCENT: _of_percent,
    Shape.YES_NO: _of_yes_no,
    Shape.LEVELS: _of_levels,
    Shape.PANEL: _of_panel,
    Shape.RATE: _of_rate,
}
