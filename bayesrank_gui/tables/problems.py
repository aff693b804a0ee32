"""Cells that cannot be used."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bayesrank_gui.core.arrays import Ints, renumbered
from bayesrank_gui.tables.display import isolated, one_line

_LONGEST_QUOTE = 40


def quoted(text: str) -> str:
    text = one_line(text)
    if len(text) > _LONGEST_QUOTE:
        text = f"{text[: _LONGEST_QUOTE - 1]}…"
    return f"“{isolated(text)}”"


@dataclass(frozen=True, eq=False)
class Fault:
    """Cells of one column that share a reason, which completes "“60” …" or "This cell …"."""

    column: int
    rows: Ints
    reason: str
    costs_row: bool = True


class Problems:
    """All bad cells, in reading order."""

    def __init__(self, faults: Sequence[Fault] = ()) -> None:
        self._faults = faults
        fault = np.repeat(np.arange(len(faults)), [len(each.rows) for each in faults])
        rows = np.concatenate([np.empty(0, np.intp), *(each.rows for each in faults)])
        columns = np.array([each.column for each in faults], np.intp)[fault]
        order = np.lexsort((columns, rows))
        self.rows: Ints = rows[order]
        self.columns: Ints = columns[order]
        # Not `np.unique`, whose first use imports enough to slow the launch.
        self.row_count = len(renumbered(rows)[0])
        costly = np.array([each.costs_row for each in faults], np.bool_)[fault]
        self.costly_rows: Ints = renumbered(rows[costly])[0]
        self._fault = fault[order]

    def __len__(self) -> int:
        return len(self.rows)

    def with_fault(self, fault: Fault) -> "Problems":
        return Problems([*self._faults, fault])

    def by_kind(self) -> list[Ints]:
        """The indices of the problems that share a column and a reason."""
        order, sizes = np.argsort(self._fault, kind="stable"), np.bincount(self._fault)
        return [each for each in np.split(order, np.cumsum(sizes)[:-1]) if len(each)]

    def find(self, row: int, column: int) -> int | None:
        """The index of the problem in this cell."""
        index = int(self.rows.searchsorted(row))
        while index < len(self.rows) and self.rows[index] == row:
            if self.columns[index] == column:
                return index
            index += 1
        return None

    def explain(self, index: int, cell: str) -> str:
        reason: str = self._faults[self._fault[index]].reason
        return f"{quoted(cell) if cell.strip() else 'This cell'} {reason}."
