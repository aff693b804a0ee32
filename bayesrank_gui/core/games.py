"""Games between the items of a list, pooled by who met whom and where."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from bayesrank_gui.core.arrays import Bools, Floats, Ints, renumbered, sum_by


class Record(NamedTuple):
    wins: float
    draws: float
    losses: float


@dataclass(frozen=True, eq=False)
class Games:
    """Parallel arrays in the order of `first`, which is the lower number of each pair."""

    size: int
    """How many players there are."""
    first: Ints
    second: Ints
    ground: Floats
    """1 where `first` was at home, −1 where `second` was, and otherwise 0."""
    played: Floats
    count: Floats
    """As `played`, but weighed by age. So are the next two."""
    won: Floats
    """By `first`, with a draw as a half."""
    drawn: Floats

    @classmethod
    def pooled(
        cls, size: int, sides: tuple[Ints, Ints], ground: Floats, result: Floats, *counts: Floats
    ) -> "Games":
        """`counts` are each row's games as played, and as weighed."""
        keys, pair = renumbered((sides[0] * size + sides[1]) * 3 + (ground + 1).astype(np.intp))
        (both, where), (played, count) = np.divmod(keys, 3), counts
        sums = (sum_by(pair, x) for x in (played, count, count * result, count * (result == 0.5)))
        return cls(size, *np.divmod(both, size), where - 1.0, *sums)

    def __getitem__(self, kept: Bools | Ints | slice) -> "Games":
        arrays: dict[str, Any] = {
            name: getattr(self, name)[kept]
            for name in ("first", "second", "ground", "played", "count", "won", "drawn")
        }
        return replace(self, **arrays)

    def among(self, start: int, end: int) -> "Games":
        """Of a run of players who met nobody else, numbered from 0."""
        own = self[slice(*np.searchsorted(self.first, [start, end]))]
        return replace(own, size=end - start, first=own.first - start, second=own.second - start)

    def renumbered(self, number: Ints) -> "Games":
        """`number` keeps the players' order, and is −1 for those whose games are dropped."""
        if number.min(initial=0) >= 0:
            return self
        own = self[(number[self.first] >= 0) & (number[self.second] >= 0)]
        size = int(number.max()) + 1
        return replace(own, size=size, first=number[own.first], second=number[own.second])

    def totals(self, of_first: Floats, of_second: Floats) -> Floats:
        """For each player, the sum over their pairs."""
        return sum_by(self.first, of_first, self.size) + sum_by(self.second, of_second, self.size)

    @cached_property
    def appearances(self) -> Floats:
        return self.totals(self.played, self.played)

    def record(self, one: int, other: int) -> Record:
        low, high = sorted((one, other))
        own = self[slice(*np.searchsorted(self.first, [low, low + 1]))]
        own = own[own.second == high]
        count, draws = float(own.count.sum()), float(own.drawn.sum())
        wins = float(own.won.sum()) - draws / 2
        record = Record(wins, draws, count - wins - draws)
        return record if one == low else Record(*record[::-1])
