"""Numbers for the distinct texts of a column, so that each is kept and read only once."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count

import numpy as np

from bayesrank_gui.core.arrays import NO_ITEMS, Ints, Texts
from bayesrank_gui.core.progress import chunks

_CELLS_PER_STEP = 10_000


class Numbering:
    """Takes a column's cells piece by piece. Texts are numbered in the order they are met."""

    def __init__(self) -> None:
        self._code_of: defaultdict[str, int] = defaultdict(count().__next__)
        self._pieces = [NO_ITEMS]

    def add(self, cells: Sequence[str]) -> None:
        self._pieces.append(np.fromiter(map(self._code_of.__getitem__, cells), np.intp, len(cells)))

    def add_blanks(self, size: int) -> None:
        if size:
            self._pieces.append(np.full(size, self._code_of[""], np.intp))

    def finished(self) -> tuple[Ints, Texts]:
        """Each cell's index among the distinct texts, and those texts."""
        return np.concatenate(self._pieces), np.fromiter(self._code_of, object, len(self._code_of))


def factorize(cells: Texts) -> tuple[Ints, Texts]:
    numbering = Numbering()
    for part in chunks(len(cells), _CELLS_PER_STEP):
        numbering.add(cells[part].tolist())
    return numbering.finished()
