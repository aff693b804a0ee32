"""The rows of data in a sheet, read column by column while the faults are collected."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from bayesrank_gui.core.arrays import Bools, Floats, Ints, Texts
from bayesrank_gui.core.measures.base import Measure
from bayesrank_gui.core.measures.scale import Scale
from bayesrank_gui.core.observations import Observations
from bayesrank_gui.core.progress import chunks
from bayesrank_gui.tables.cells.answers import answer_key, answer_keys
from bayesrank_gui.tables.cells.cell import State, Unit, read_cell
from bayesrank_gui.tables.cells.numbers import Numbers, numbers_of
from bayesrank_gui.tables.headers import column_titles, header_parts
from bayesrank_gui.tables.layout import Layout
from bayesrank_gui.tables.limits import MOST_RATINGS
from bayesrank_gui.tables.notes import Note
from bayesrank_gui.tables.problems import Fault
from bayesrank_gui.tables.roles import BESIDE, NAMING, Role
from bayesrank_gui.tables.sheet import Column, Mark, Sheet

NOTHING = (State.BLANK, State.NO_ANSWER)
NO_SCALE_YET = (1.0, 5.0)  # For a table that has no ratings to tell its scale by.


class NeedsOrder(Exception):
    """The table has answers in words that are in no order yet."""


class Unmeasurable(Exception):
    """The table cannot give the measure that is asked for. It holds the cause and the cure."""


@dataclass(frozen=True, eq=False)
class Found:
    """What a reader makes of a body."""

    observations: Observations
    names: Texts
    rows: Ints
    items: Ints
    """The item that each of `rows` is about, or -1."""


def _read_distinct(column: Column, read: Callable[[str], float]) -> Floats:
    distinct = column.distinct[1]
    values = (read(text) for part in chunks(len(distinct), 200) for text in distinct[part])
    return np.fromiter(values, np.float64)


class Body:
    """Arrays have one entry for each of `rows`: those that are neither marked nor empty."""

    def __init__(self, sheet: Sheet, layout: Layout, *, spares_rows: bool = False) -> None:
        """With `spares_rows`, a bad rating does not make the rest of its row bad."""
        self.sheet, self.layout, self._spares_rows = sheet, layout, spares_rows
        self.titles = column_titles(sheet, layout)
        in_use = np.zeros(sheet.height, np.bool_)
        rated = set(layout.rated_columns)
        for index, (column, role) in enumerate(zip(sheet.columns, layout.roles, strict=True)):
            is_idle = role in BESIDE or (role is Role.CRITERION and index not in rated)
            if not is_idle and not in_use.all():
                in_use |= column.filled if role in NAMING else ~numbers_of(column).are(State.BLANK)
        in_use[: layout.body_start] = False
        self.rows: Ints = np.flatnonzero(in_use & (sheet.marks == Mark.NONE))
        self.bad = np.zeros(len(self.rows), np.bool_)
        self.faults: list[Fault] = []
        self.notes: list[Note] = []
        self.answers: list[str] = []
        """The answers in words that were met, worst first as far as their order is known."""
        self.placeholder = ""
        """A rater's name that stands for nobody, if several rows have one."""
        self._bad_cells: dict[int, Bools] = {}
        self._reject_overflow()

    def column(self, role: Role) -> int:
        return self.layout.columns(role)[0]

    def own_scale(self, column: int, usual: Measure) -> Measure:
        is_criterion = self.layout.roles[column] is Role.CRITERION
        return self.criterion_scale(self.titles[column], usual) if is_criterion else usual

    def criterion_scale(self, name: str, usual: Measure) -> Measure:
        ends = self.layout.criterion_scales.get(name)
        return Scale.stepped(*ends) if ends and ends != (usual.low, usual.high) else usual

    def numbers(self, column: int) -> Numbers:
        numbers = numbers_of(self.sheet.columns[column])[self.rows]
        return numbers.unsigned() if self.layout.roles[column] in self.layout.unsigned else numbers

    def each_cell(self, index: int, read: Callable[[str], float]) -> Floats:
        """Each distinct text is read once."""
        column = self.sheet.columns[index]
        values: Floats = column.cached(_read_distinct, read)[column.distinct[0][self.rows]]
        return values

    def rating_cells(self, column: int) -> Numbers:
        """With the table's own codes for no answer as no answer."""
        numbers = self.numbers(column)
        return numbers.without(self._coded_texts(column)) if self.layout.no_answers else numbers

    def is_coded(self, column: int) -> Bools:
        if not self.layout.no_answers:
            return np.zeros(len(self.rows), np.bool_)
        coded: Bools = self._coded_texts(column)[self.numbers(column).codes]
        return coded

    def _coded_texts(self, index: int) -> Bools:
        """By its words, or by its value: "0" also stands for "0.0"."""
        column, codes = self.sheet.columns[index], self.layout.no_answers
        keys = set(map(answer_key, codes))
        by_words = np.array([key in keys for key in column.cached(answer_keys)], np.bool_)
        return by_words | numbers_of(column).texts_worth([read_cell(c).value for c in codes])

    def reject(self, column: int, wrong: Bools, reason: str) -> None:
        """A cell keeps the first reason given for it."""
        before = self._bad_cells.setdefault(column, np.zeros(len(self.rows), np.bool_))
        if (new := wrong & ~before).any():
            self.faults.append(Fault(column, self.rows[new], reason))
            before |= new
            if not (self._spares_rows and self.layout.roles[column] is Role.CRITERION):
                self.bad |= new

    def _reject_overflow(self) -> None:
        """An unquoted "1,204" splits in two, and pushes a number out past the last header."""
        headed = [
            index for index, (_, label) in enumerate(header_parts(self.sheet, self.layout)) if label
        ]
        beyond = headed[-1] + 1 if len(headed) > 1 else self.sheet.width
        if beyond < self.sheet.width and self.layout.roles[beyond] in BESIDE:
            strays = self.numbers(beyond).are(State.NUMBER)
            if 2 * strays.sum() <= len(strays):
                self.reject(
                    beyond, strays, "has no header: a comma may have split a cell of this row"
                )

    def is_rejected(self, column: int) -> Bools:
        return self._bad_cells.get(column, np.zeros(len(self.rows), np.bool_))

    def require(self, column: int, numbers: Numbers, values: Floats, needed: Bools) -> None:
        """Reject the cells that should hold a number and do not."""
        absent = needed & np.isnan(values)
        if absent.any():
            self.reject(column, absent & numbers.are(State.BLANK), "is empty")
            self.reject(column, absent & numbers.are(State.ERROR), "is a spreadsheet error")
            self.reject(column, absent & numbers.are(State.DATE), "was turned into a date")
            other_mark = absent & (numbers.field("mark") > 0) & ~numbers.have(Unit.UNKNOWN)
            self.reject(column, other_mark, "does not use the chosen decimal mark")
            self.reject(column, absent, "is not a number")

    def counts(self, column: int, needed: Bools, numbers: Numbers | None = None) -> Floats:
        """Zero where a count is absent or wrong. Text is wrong even where no count is `needed`."""
        numbers = numbers or self.numbers(column)
        values = numbers.counts(self.layout.decimal)
        self.require(column, numbers, values, needed | ~numbers.are(*NOTHING))
        self.reject(column, numbers.have(Unit.PERCENT), "is a percentage, not a count")
        self.reject(column, values < 0, "is negative, which a count cannot be")
        self.reject(column, values > MOST_RATINGS, "is too large to be a count")
        self.reject(column, np.abs(values - values.round()) > 1e-6, "is not a whole number")
        self.reject(column, numbers.field("out_of") > 0, "holds two numbers, not one count")
        return np.where(self.is_rejected(column), 0.0, np.nan_to_num(values).round())

    def counts_with_gaps(self, columns: Sequence[int]) -> list[Floats]:
        """Counts that stand side by side, where an empty cell is zero but "n/a" is unknown."""
        cells = [self.numbers(column) for column in columns]
        has_numbers = np.any([numbers.are(State.NUMBER) for numbers in cells], axis=0)
        return [
            self.counts(column, needed=has_numbers & ~numbers.are(State.BLANK))
            for column, numbers in zip(columns, cells, strict=True)
        ]

    def keep_on_scale(self, column: int, values: Floats, out_of: Floats, scale: Measure) -> None:
        ends = f"{scale.low:g} to {scale.high:g}"
        other_top = (out_of > 0) & (out_of != scale.high) & ~np.isnan(values)
        self.reject(column, other_top, f"is not on the scale of {ends}")
        outside = (values < scale.low) | (values > scale.high)
        self.reject(column, outside, f"is outside the scale of {ends}")
