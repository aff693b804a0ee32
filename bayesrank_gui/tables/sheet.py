"""The sheet keeps every cell as text, used or not. Edited sheets share their unchanged columns."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import islice, zip_longest
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from bayesrank_gui.core.arrays import Bools, Ints, Texts
from bayesrank_gui.core.progress import checkpoint
from bayesrank_gui.tables.limits import check_shape

T = TypeVar("T")
_CELLS_PER_STEP = 6000


class Mark(IntEnum):
    """Why a row is not counted."""

    NONE = 0
    LEFT_OUT = 1
    TOTAL = 2
    NOTE = 3
    HIDDEN = 4
    DUPLICATE = 5
    HEADER = 6
    """It repeats the header."""
    MAXIMA = 7
    """It gives the highest possible score in each column."""


ITEMLESS = (Mark.TOTAL, Mark.NOTE, Mark.HEADER, Mark.MAXIMA)


def texts(cells: Iterable[str]) -> Texts:
    return np.fromiter(cells, dtype=object)


def factorize(cells: Texts) -> tuple[Ints, Texts]:
    """Each cell's index among the distinct texts, and those texts in the order they are met."""
    import pandas as pd  # Late, so that the window does not wait for it.

    checkpoint()
    return pd.factorize(cells)


def blank_texts(size: int) -> Texts:
    return np.full(size, "", dtype=object)


def name_order(names: Texts) -> Ints:
    """Each name's place in alphabetical order, whatever its case."""
    keys = list(map(str.casefold, names))
    place = np.empty(len(keys), np.intp)
    place[sorted(range(len(keys)), key=keys.__getitem__)] = np.arange(len(keys))
    return place


class Column:
    """It never changes."""

    def __init__(self, cells: Texts) -> None:
        self.cells = cells
        self._worked_out: dict[Hashable, Any] = {}

    def at(self, rows: Ints | Bools | slice) -> Texts:
        return self.cells[rows]

    def cell(self, row: int) -> str:
        text: str = self.cells[row]
        return text

    @property
    def is_blank(self) -> bool:
        return not any(map(str.strip, self.cells))

    def cached(self, work: Callable[..., T], *arguments: Hashable) -> T:
        """`work(self, *arguments)`, worked out once."""
        result: T | None = self._worked_out.get((work, arguments))
        if result is None:
            result = self._worked_out[work, arguments] = work(self, *arguments)
        return result

    def forget(self) -> None:
        """Free the cache of a column that lives on only in the undo history."""
        self._worked_out.clear()

    @property
    def distinct(self) -> tuple[Ints, Texts]:
        """Each cell's index among the distinct texts, and those texts."""
        return self.cached(_factorize)

    @property
    def filled(self) -> Bools:
        return self.cached(_filled)


def _factorize(column: Column) -> tuple[Ints, Texts]:
    return factorize(column.cells)


def _filled(column: Column) -> Bools:
    codes, distinct = column.distinct
    checkpoint()
    return np.fromiter(map(bool, map(str.strip, distinct)), np.bool_, len(distinct))[codes]


@dataclass(frozen=True, eq=False)
class Sheet:
    columns: tuple[Column, ...]
    marks: NDArray[np.uint8]

    @classmethod
    def from_columns(cls, columns: Iterable[Texts]) -> "Sheet":
        built = tuple(map(Column, columns))
        return cls(built, np.zeros(len(built[0].cells) if built else 0, np.uint8))

    @classmethod
    def from_rows(cls, rows: Iterable[Sequence[str]], expected: int = 0) -> "Sheet":
        """Short rows are padded. `expected` is about how many there are, to report progress."""
        remaining, height, columns = iter(rows), 0, list[list[str]]()
        while batch := list(islice(remaining, max(1, _CELLS_PER_STEP // (len(columns) or 1000)))):
            checkpoint(min(height / expected, 1) if expected else None)
            width = max(len(columns), *map(len, batch))
            check_shape(height + len(batch), width)
            columns += [[""] * height for _ in range(width - len(columns))]
            for column, cells in zip_longest(columns, zip_longest(*batch, fillvalue="")):
                column.extend(cells or [""] * len(batch))
            height += len(batch)
        return cls.from_columns(map(texts, columns))

    @property
    def height(self) -> int:
        return len(self.marks)

    @property
    def width(self) -> int:
        return len(self.columns)

    @property
    def totals_and_notes(self) -> Bools:
        """The rows that belong to no item."""
        return np.isin(self.marks, ITEMLESS)

    def cell(self, row: int, column: int) -> str:
        return self.columns[column].cell(row)

    def row(self, row: int) -> list[str]:
        return [column.cell(row) for column in self.columns]

    def take(self, rows: Ints | slice) -> "Sheet":
        return Sheet(tuple(Column(column.at(rows)) for column in self.columns), self.marks[rows])

    def rearranged(self, place: Mapping[int, int], width: int) -> "Sheet":
        """From old column to new. The others are empty."""
        moved = {to: self.columns[old] for old, to in place.items()}
        blank = Column(blank_texts(self.height))
        return Sheet(tuple(moved.get(index, blank) for index in range(width)), self.marks)

    def turned(self) -> "Sheet":
        """With rows and columns swapped."""
        return Sheet.from_rows(column.cells.tolist() for column in self.columns)

    def marked(self, rows: Ints, mark: Mark) -> "Sheet":
        marks = self.marks.copy()
        marks[rows] = mark
        return Sheet(self.columns, marks)

    def trimmed(self) -> "Sheet":
        """Without the empty rows at the foot and the empty columns at the right."""
        height, width = self.height, self.width
        while width and self.columns[width - 1].is_blank:
            width -= 1
        if height and not any(map(str.strip, self.row(height - 1))):
            filled = np.any([column.filled for column in self.columns], axis=0)
            height = int(np.flatnonzero(filled).max(initial=-1)) + 1
        narrow = Sheet(self.columns[:width], self.marks)
        return narrow if height == self.height else narrow.take(slice(height))


class OtherSheet(NamedTuple):
    """One of a workbook's that was not opened, though it may be the one that is wanted."""

    name: str
    first_rows: Sheet
    chance: float
