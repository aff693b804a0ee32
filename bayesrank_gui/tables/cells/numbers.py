"""Whole columns as numbers. Each distinct text is read once, and plain numbers are read in bulk."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from bayesrank_gui.core.arrays import Bools, Floats, Ints, Texts
from bayesrank_gui.core.progress import chunks
from bayesrank_gui.tables.cells.cell import Cell, State, Unit, read_cell
from bayesrank_gui.tables.sheet import Column

DecimalMark = Literal[".", ","]
_FIELD = {name: index for index, name in enumerate(Cell._fields)}
_LONGEST_PLAIN = 25
_BULK_FROM = 50


@dataclass(frozen=True, eq=False)
class Numbers:
    """The fields of `Cell` for a run of cells."""

    table: Floats
    """A row for each field and a column for each distinct text."""
    codes: Ints

    def __getitem__(self, rows: Ints | Bools | slice) -> "Numbers":
        return Numbers(self.table, self.codes[rows])

    def field(self, name: str) -> Floats:
        values: Floats = self.table[_FIELD[name]][self.codes]
        return values

    def are(self, *states: State) -> Bools:
        found: Bools = np.isin(self.table[_FIELD["state"]], states)[self.codes]
        return found

    def have(self, unit: Unit) -> Bools:
        found: Bools = (self.table[_FIELD["unit"]] == unit)[self.codes]
        return found

    def mostly_have(self, unit: Unit) -> bool:
        return bool(2 * self.have(unit).sum() > self.are(State.NUMBER).sum())

    def texts_worth(self, values: Sequence[float]) -> Bools:
        """For each distinct text, whether it is one of these numbers."""
        return np.isin(self.table[_FIELD["value"]], values)

    def without(self, texts: Bools) -> "Numbers":
        """With these distinct texts as no answer."""
        nothing = np.array(Cell(State.NO_ANSWER), float)[:, None]
        return Numbers(np.where(texts, nothing, self.table), self.codes)

    def unsigned(self) -> "Numbers":
        return Numbers(np.abs(self.table), self.codes)

    def ratings(self, decimal: DecimalMark | None = None) -> Floats:
        """No rating is in the thousands, so "4,125" has decimals unless the user says otherwise."""
        value = self.field("value")
        if decimal:
            mark = self.field("mark")
            value = np.where((mark == 0) | (mark == ord(decimal)), value, self.field("thousands"))
        return self._without_stray_words(value)

    def counts(self, decimal: DecimalMark | None = None) -> Floats:
        """Counts are whole, so "1.234" is 1234, unless the column writes 12 as "12.000"."""
        value, thousands = self.field("value"), self.field("thousands")
        two_ways = ~np.isnan(thousands)
        if two_ways.any():
            mark = self.field("mark")
            padded = (self.field("places") == 3) & (value % 1 == 0)
            certain = mark[padded & ~two_ways]
            is_decimal = mark == ord(decimal) if decimal else np.isin(mark, certain)
            value = np.where(two_ways & ~is_decimal, thousands, value)
        return self._without_stray_words(value)

    def steps(self) -> Floats:
        """The step that each number was rounded to. "4.5" among "4.53" and "4.17" is 4.50."""
        places = self.field("places")
        known = places[self.are(State.NUMBER)]
        usual = np.quantile(known, 0.75, method="higher") if len(known) else 0
        steps: Floats = 10.0 ** -np.maximum(places, usual)
        return steps

    def _without_stray_words(self, value: Floats) -> Floats:
        """Unknown words after a number are a unit only if much of the column has words too."""
        unknown = self.have(Unit.UNKNOWN)
        if unknown.any() and 2 * (~self.have(Unit.NONE)).sum() <= self.are(State.NUMBER).sum():
            return np.where(unknown, np.nan, value)
        return value


def numbers_of(column: Column) -> Numbers:
    return column.cached(_read_column)


def _read_column(column: Column) -> Numbers:
    codes, distinct = column.distinct
    table = _read_texts(distinct)
    # Among plain numbers, an asterisk stands for one that is withheld, and not for a star.
    drawn = np.flatnonzero(table[_FIELD["unit"]] == Unit.STARS)
    asterisks = [index for index in drawn if not distinct[index].strip("* ")]
    is_plain = (table[_FIELD["state"]] == State.NUMBER) & (table[_FIELD["unit"]] != Unit.STARS)
    if 0 < len(asterisks) <= is_plain.sum():
        table[:, asterisks] = np.array(Cell(State.TEXT), float)[:, None]
    return Numbers(table, codes)


def _read_texts(distinct: Texts) -> Floats:
    table = np.empty((len(_FIELD), len(distinct)))
    unread = np.ones(len(distinct), np.bool_)
    if len(distinct) >= _BULK_FROM:
        for part in chunks(len(distinct), 5000):
            unread[part] = ~_read_plain(distinct[part], table[:, part])
    rest = np.flatnonzero(unread)
    for part in chunks(len(rest), 200):
        table[:, rest[part]] = np.array([read_cell(text) for text in distinct[rest[part]]]).T
    return table


def _read_plain(distinct: Texts, table: Floats) -> Bools:
    """Fill in `table` for texts such as "120", "4,5" and "96.2%", and say which those were."""
    written = distinct.astype(f"U{_LONGEST_PLAIN}")
    bare = np.strings.rstrip(written, "%")
    dotted = np.strings.replace(bare, ",", ".")
    length, point = np.strings.str_len(dotted), np.strings.find(dotted, ".")
    signs = np.strings.str_len(written) - length
    plain: Bools = np.strings.isdecimal(np.strings.replace(dotted, ".", "", 1))
    plain &= (length + signs < _LONGEST_PLAIN) & (signs <= 1) & (point != length - 1)
    value = np.fromiter(map(float, np.where(plain, dotted, "nan").tolist()), np.float64)
    places = np.where(point < 0, 0, length - point - 1)
    mark = np.where(point < 0, 0, np.where(dotted == bare, ord("."), ord(",")))
    two_ways = (places == 3) & (point <= 3) & (value >= 1)
    table[_FIELD["state"]], table[_FIELD["out_of"]] = State.NUMBER, np.nan
    table[_FIELD["value"]], table[_FIELD["places"]], table[_FIELD["mark"]] = value, places, mark
    table[_FIELD["thousands"]] = np.where(two_ways, (value * 1000).round(), np.nan)
    table[_FIELD["unit"]] = np.where(signs > 0, Unit.PERCENT, Unit.NONE)
    return plain
