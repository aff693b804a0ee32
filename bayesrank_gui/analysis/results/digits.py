"""Writes ratings with as many digits as their differences need."""

from dataclasses import dataclass
from math import ceil, log10

import numpy as np

from bayesrank_gui.core.arrays import Floats
from bayesrank_gui.core.measures.base import Measure
from bayesrank_gui.core.standings import Standings

_MOST_DECIMALS = 10  # Enough for one in a million million, as a percentage.
_LEADERS, _MOST_FOR_LEADERS = 3, 1  # Closer scores than that are for the ranks to tell apart.


@dataclass(frozen=True)
class Digits:
    measure: Measure
    usual: int
    """Decimals, for every rating in a row."""

    @classmethod
    def suited_to(cls, standings: Standings, *, parts_leaders: bool = True) -> "Digits":
        """No range shows as a point, no rare event as none, and the leaders' scores differ."""
        measure, numbers = standings.measure, standings.numbers
        units = [_least(numbers["high"].occurring - numbers["low"].occurring)]
        if measure.yes_no:
            averages = numbers["average"].occurring
            overall = min(standings.overall_average, 1 - standings.overall_average)
            units += [_least(np.minimum(averages, 1 - averages)), overall / 10]
        usual = max(decimals_for(measure, unit) for unit in units)
        if not parts_leaders:
            return cls(measure, usual)
        ranked, top = standings.ranked, standings.top
        rivals = ranked[top - 1 : top + 1] if standings.has_cut else ranked[:_LEADERS]
        scores = standings.values("score", rivals)
        return cls(measure, decimals_apart(measure, scores, usual, usual + _MOST_FOR_LEADERS))

    def write(self, value: float) -> str:
        return self.measure.writer(self.usual)(value)

    def decimals_at(self, value: float) -> int:
        """For a value that is no item's, such as the prior's: two digits from 0% or 100%."""
        if not self.measure.yes_no:
            return self.usual
        return max(self.usual, decimals_for(self.measure, min(value, 1 - value) / 10))

    def short(self, value: float) -> str:
        """Without needless zeros: "96%", "4.5" or "5.0"."""
        return self.measure.short(value, self.decimals_at(value))

    def apart(self, *scores: float) -> list[str]:
        """Scores that a sentence sets against each other."""
        decimals = decimals_apart(self.measure, np.array(scores), self.usual, _MOST_DECIMALS)
        return [self.measure.show(score, decimals) for score in scores]

    def gap_number(self, gap: float) -> str:
        shown = gap * self.measure.shown_factor
        decimals = self.usual if round(shown, self.usual) else decimals_for(self.measure, gap)
        return self.measure.gap_number(gap, decimals)

    def gap(self, gap: float) -> str:
        """A distance on the scale, with its unit: "0.07 stars"."""
        return f"{self.gap_number(gap)} {self.measure.wording.gap}".strip()


def _least(sizes: Floats) -> float:
    """Of those that are more than rounding error."""
    return float(sizes.min(initial=1, where=sizes > 1e-13))


def decimals_for(measure: Measure, unit: float) -> int:
    """The scale's usual decimals, or more until the last one is no coarser than `unit`."""
    if unit <= 0:
        return measure.decimals
    needed = ceil(-log10(unit * measure.shown_factor) - 1e-9)
    return min(max(needed, measure.decimals), _MOST_DECIMALS)


def decimals_apart(measure: Measure, values: Floats, least: int, most: int) -> int:
    """The fewest decimals with which values that differ also look different."""
    distinct = set(values.round(12).tolist())
    for decimals in range(least, most):
        if len(set(map(measure.writer(decimals), distinct))) == len(distinct):
            return decimals
    return max(least, most)
