"""The sheet keeps every cell as text, used or not. Edited sheets share their unchanged columns."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import islice, zip_longest
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from bayesrank_gui.core.arrays import Bools, Ints, Texts
from bayesrank_gui.core.progress import checkpoint
from bayesrank_gui.tables.limits import check_shape

T = TypeVar("T")
_CELLS_PER_STEP = 6000
_WORTH_PANDAS = 25_000  # Fewer cells are done in a hundredth of the time that importing it takes.


class Mark(IntEnum):
    """Why a row is not counted."""

    NONE = 0
    LEFT_OUT = 1
    TOTAL = 2
    NOTE = 3
    HIDDEN = 4
    DUPLICATE = 5


def texts(cells: Iterable[str]) -> Texts:
    return np.fromiter(cells, dtype=object)


def blank_texts(size: int) -> Texts:
    return np.full(size, "", dtype=object)


def name_order(names: Texts) -> Ints:
    """Each name's place in alphabetical order, whatever its case."""
    keys = list(map(str.casefold, names))
    place = np.empty(len(keys), np.intp)
    place[sorted(range(len(keys)), key=keys.__getitem__)] = np.arange(len(keys))
    return place


@dataclass(frozen=True, eq=False)
class Column:
    cells: Texts
    _worked_out: dict[Hashable, Any] = field(default_factory=dict, init=False, repr=False)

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


def factorize(cells: Texts) -> tuple[Ints, Texts]:
    checkpoint()
    if len(cells) < _WORTH_PANDAS:
        code_of = {text: code for code, text in enumerate(dict.fromkeys(cells.tolist()))}
        return np.fromiter(map(code_of.get, cells), np.intp, len(cells)), texts(code_of)
    import pandas as pd  # Late, so that the window shows first.

    codes, distinct = pd.factorize(cells)
    return codes, np.asarray(distinct, dtype=object)


def _factorize(column: Column) -> tuple[Ints, Texts]:
    return factorize(column.cells)


def _filled(column: Column) -> Bools:
    checkpoint()
    return np.fromiter(map(bool, map(str.strip, column.cells)), np.bool_, len(column.cells))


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
        remaining, height = iter(rows), 0
        pieces: list[list[Texts]] = []
        while batch := list(islice(remaining, max(1, _CELLS_PER_STEP // (len(pieces) or 1000)))):
            checkpoint(min(height / expected, 1) if expected else None)
            width = max(map(len, batch))
            check_shape(height + len(batch), max(width, len(pieces)))
            pieces += [[blank_texts(height)] for _ in range(width - len(pieces))]
            across = zip_longest(*batch, fillvalue="")
            for piece, cells in zip_longest(pieces, across, fillvalue=None):
                assert piece is not None
                piece.append(blank_texts(len(batch)) if cells is None else texts(cells))
            height += len(batch)
        return cls.from_columns(map(np.concatenate, pieces))

    @property
    def height(self) -> int:
        return len(self.marks)

    @property
    def width(self) -> int:
        return len(self.columns)

    @property
    def totals_and_notes(self) -> Bools:
        """The rows that belong to no item."""
        return np.isin(self.marks, (Mark.TOTAL, Mark.NOTE))

    def cell(self, row: int, column: int) -> str:
        text: str = self.columns[column].cells[row]
        return text

    def row(self, row: int) -> list[str]:
        return [column.cells[row] for column in self.columns]

    def take(self, rows: Ints | slice) -> "Sheet":
        return Sheet(tuple(Column(column.cells[rows]) for column in self.columns), self.marks[rows])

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
        while width and not any(map(str.strip, self.columns[width - 1].cells)):
            width -= 1
        if height and not any(map(str.strip, self.row(height - 1))):
            filled = np.any([column.filled for column in self.columns], axis=0)
            height = int(np.flatnonzero(filled).max(initial=-1)) + 1
        return Sheet(self.columns[:width], self.marks).take(slice(height))
