"""Works a formula out on every row, as a spreadsheet or a database would, against the ranking."""

import re
from collections.abc import Callable, Sequence
from functools import cache, reduce
from operator import add
from string import ascii_lowercase, ascii_uppercase
from typing import Any, ClassVar

import numpy as np

from bayesrank_gui.analysis.adjustments import phrases_in
from bayesrank_gui.analysis.pipeline import Analysis
from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.core.arrays import Bools, Floats, Ints, sum_by
from bayesrank_gui.core.measures.amount import Duration
from bayesrank_gui.report.formula.sums import (
    Language,
    Sums,
    Way,
    gathers_by_several_columns,
    name_column,
    number_columns,
    sums_in,
)
from bayesrank_gui.tables.cells.cell import State, Unit
from bayesrank_gui.tables.cells.numbers import numbers_of
from bayesrank_gui.tables.guess.details.spelling import COUNTED
from bayesrank_gui.tables.layout import Ends
from bayesrank_gui.tables.problems import quoted
from bayesrank_gui.tables.roles import Role, Shape
from bayesrank_gui.tables.shapes.body import Body
from bayesrank_gui.tables.sheet import Column, factorize, texts

_PLAIN_NUMBER = re.compile(r"\s*[-+]?[\d.,' \xa0\u202f]+(?:[eE][-+]?\d+)? ?%?\s*")
_BARE_NUMBER = re.compile(r"-?[0-9]+(?:\.[0-9]+)?")
_ASCII_LOWER = str.maketrans(ascii_uppercase, ascii_lowercase)


def passes_for_number(column: Column) -> Bools:
    """The rows whose cells pass for numbers anywhere. A sheet takes 73k for text."""
    codes, distinct = column.distinct
    return np.fromiter((bool(_PLAIN_NUMBER.fullmatch(t)) for t in distinct), np.bool_)[codes]


class _Values:
    """An entry for each row under the header. NaN is an error in a sheet, and NULL in SQL."""

    holds_percent_as: ClassVar[int]

    def __init__(self, body: Body) -> None:
        self.body, self._rows = body, slice(body.layout.body_start, None)
        self.stored = cache(self._stored)

    def _stored(self, index: int) -> Floats:
        layout, column = self.body.layout, self.body.sheet.columns[index]
        numbers = numbers_of(column)
        is_share = layout.shape is Shape.LEVELS and Role.COUNT in layout.roles
        is_count = layout.roles[index] in COUNTED and not (
            is_share and layout.roles[index] is Role.LEVEL
        )
        values = (numbers.counts if is_count else numbers.ratings)(layout.decimal)
        values = np.where(numbers.have(Unit.PERCENT), values * self.holds_percent_as / 100, values)
        return np.where(column.cached(passes_for_number), values, np.nan)[self._rows]

    def number(self, value: float) -> Floats:
        return np.array(value, np.float64)

    def sum(self, terms: Sequence[Floats]) -> Floats:
        return reduce(add, terms)

    def real(self, term: Floats) -> Floats:
        return term

    def or_zero(self, column: int) -> Floats:
        return np.nan_to_num(self.stored(column))

    def within(self, column: int, ends: Ends) -> Floats:
        return np.where((self.stored(column) >= ends[0]) & (self.stored(column) <= ends[1]), 1.0, 0)

    def across(self, columns: Sequence[int], term: Callable[[Any, int], Floats]) -> Floats:
        return self.sum([term(self, column) for column in columns])

    def _name_numbers(self, names: int, key: Callable[[str], str]) -> Ints:
        codes, distinct = self.body.sheet.columns[names].distinct
        numbers: Ints = factorize(texts(map(key, distinct)))[0][codes[self._rows]]
        return numbers


class SheetValues(_Values):
    """Any number may be stored as text, and = may or may not heed letter case."""

    holds_percent_as = 1

    def filled(self, column: int) -> Floats:
        codes, distinct = self.body.sheet.columns[column].distinct
        filled: Floats = (1.0 * (distinct != ""))[codes[self._rows]]
        return filled

    def value(self, column: int) -> Floats:
        return np.where(self.filled(column), self.stored(column), 0.0)

    def compared(self, column: int) -> Floats:
        return self.filled(column)  # Any text is greater than zero, even "0".

    def by_name(
        self, names: int, term: Callable[[Language[Floats]], Floats], *, tidies: bool
    ) -> Floats:
        def key(name: str) -> str:
            if _BARE_NUMBER.fullmatch(name):  # A sheet opens 007 as 7, and 1.10 as 1.1.
                name = f"{float(name):.15g}"
            return " ".join(filter(None, name.lower().split(" "))) if tidies else name

        name, values = self._name_numbers(names, key), term(self)
        # One error spoils every sum.
        return np.where(np.isnan(values).any(), np.nan, sum_by(name, values)[name])


class SqlValues(_Values):
    holds_percent_as = 100

    def value(self, column: int) -> Floats:
        return self.stored(column)

    compared = value

    def filled(self, column: int) -> Floats:
        return 1.0 * ~np.isnan(self.stored(column))

    def by_name(
        self, names: int, term: Callable[[Language[Floats]], Floats], *, tidies: bool
    ) -> Floats:
        def key(name: str) -> str:
            return name.strip(" ").translate(_ASCII_LOWER) if tidies else name  # As in SQLite.

        name = self._name_numbers(names, key)
        return sum_by(name, np.nan_to_num(term(self)))[name]


def wrong_rows(analysis: Analysis, values: SheetValues | SqlValues, way: Way) -> Ints:
    """The rows that would get another score than the ranking's, or one where it has none."""
    assert analysis.adjusted
    assert analysis.listing
    body, ratings = values.body, analysis.adjusted.ratings
    rows, passes = body.rows, analysis.narrowed.passes
    rows = rows if passes is None else rows[passes[rows]]
    item = analysis.reading.item_of_row[rows]
    count = np.append(ratings.count / ratings.measure.count_scale, 0)[item]
    total = count * np.append(ratings.average, 0)[item]
    with np.errstate(all="ignore"):
        sums: Sums[Floats] = sums_in(values, body, way, analysis.listing.first)
        own = [each[rows - body.layout.body_start] for each in (sums.count, sums.total, sums.rated)]
    is_same = np.isclose(own[0], count, 1e-10, 0) & np.isclose(own[1], total, 1e-10, 1e-10)
    has_score = (own[2] > 0) & np.isfinite(own[0] + own[1])
    is_error = np.isnan(own[2]) | ((own[2] > 0) & ~has_score)
    # A row that is marked as a mistake may show an error, and one with no name belongs to no item.
    is_excused = (item < 0) & (~has_score | (name_column(body) is not None))
    is_empty = ~has_score & (~is_error | isinstance(values, SqlValues))
    return np.extract(~np.where(count > 0, is_same & has_score, is_empty | is_excused), rows)


def why_not(analysis: Analysis, results: Results, body: Body, wrong_rows: Ints) -> str:
    """`wrong_rows` are those of the most careful formula, if there was any to try."""
    layout, whole = body.layout, analysis.narrowed.whole
    if made := phrases_in(results):
        return f"{made[0].subject} are allowed for, which no formula on your own rows can do."
    if results.weighs_by_spread:
        return "Steadier values count for more, which no short formula on your own rows can do."
    if isinstance(results.measure, Duration):
        return "Sheets and databases each store durations in their own way."
    if len(whole.copies) and not layout.counts_copies:
        return "A formula on your own rows would count the copies among them."
    if whole.criteria and (not whole.criteria.beside or layout.naming_column is not None):
        return "Criteria are combined, which no short formula on your own rows can do."
    if gathers_by_several_columns(body):
        return "A formula on your own rows finds an item’s rows by one column, not by several."
    if not len(wrong_rows):
        return "Your table has no column of plain numbers for each part of the formula."
    for column in number_columns(body):
        cells = body.sheet.columns[column]
        odd = body.rows[
            body.numbers(column).are(State.NUMBER) & ~cells.cached(passes_for_number)[body.rows]
        ]
        if len(odd):
            example = quoted(cells.cell(odd[0]))
            return f"{quoted(body.titles[column])} has cells such as {example}, which are text."
    is_some = analysis.narrowed.passes is not None or body.sheet.marks[layout.body_start :].any()
    if is_some and name_column(body) is not None:
        return "A formula on your own rows would count those that are filtered or left out."
    item, row = analysis.reading.item_of_row[wrong_rows[0]], int(wrong_rows[0])
    if item < 0:
        return (
            f"A formula would give a score to row {row + 1:,} of the sheet, which cannot be used."
        )
    name = quoted(analysis.reading.names[item])
    return f"A formula on your own rows would give {name} another score."
