"""Two states of one summary. The later holds the earlier's ratings, so only the rest are news."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from bayesrank_gui.core.arrays import Bools, Floats, Ints
from bayesrank_gui.core.dated.change import Change, change_of
from bayesrank_gui.core.dated.pairs import Pairs
from bayesrank_gui.core.dated.periods import disagreement_by_cell
from bayesrank_gui.core.measures.base import Measure
from bayesrank_gui.core.measures.rate import Rate
from bayesrank_gui.core.observations import Observations
from bayesrank_gui.core.ratings import Ratings
from bayesrank_gui.core.settings import Settings

_REWEIGHED = 0.025  # Of the scale: sites weigh their stars, so an average can drift by itself.
_WITHDRAWN = 0.05  # Of an item's ratings, which a site may remove.
_MISFITS = 0.1  # Of the items, and from four items on at least one.
_WORTH_SAYING = 0.125  # Half a star.
_FAR = 2.0  # In widths: where there is no end, added ratings are taken to average within this.
_FEW_EVENTS = 3
_FEW = 30  # With so few ratings, luck far outweighs rounding.


@dataclass(frozen=True, eq=False)
class States:
    """Each array has a row for the earlier state, a row for the later, and a column an item."""

    measure: Measure
    count: Floats
    mean: Floats
    slack: Floats
    """How far rounding alone may part the two means."""

    @classmethod
    def of(cls, earlier: Ratings, later: Ratings, was: Ints) -> "States":
        """`was` has each later item's number among the earlier ones, or -1."""
        if not later.measure.is_bounded:  # Each table then has an axis of its own.
            earlier = earlier.on_axis_of(later.measure)
        count, mean, rounding = (
            np.array([_of_items(getattr(earlier, name), was), getattr(later, name)])
            for name in ("count", "mean", "rounding")
        )
        # An average that was merged from rounded ones only looks exact.
        usual = np.quantile(rounding[rounding > 0], 0.5, method="lower") if rounding.any() else 0
        return cls(
            later.measure, count, mean, np.maximum(rounding, usual * (count > _FEW)).sum(axis=0) / 2
        )

    @property
    def reversed(self) -> "States":
        return replace(self, count=self.count[::-1], mean=self.mean[::-1])

    @cached_property
    def shared(self) -> Bools:
        shared: Bools = self.count.min(axis=0) > 0
        return shared

    @cached_property
    def added(self) -> Floats:
        """NaN unless the item is rated in both."""
        return np.where(self.shared, self.count[1] - self.count[0], np.nan)

    def least_move(self, leeway: float = 0.0) -> Floats:
        """Of the mean, if rounding did all that it could. 4.6 to 4.5 may be no move at all."""
        move = self.mean[1] - self.mean[0]
        least: Floats = np.sign(move) * np.maximum(np.abs(move) - self.slack - leeway - 1e-12, 0)
        return least

    @property
    def average_of_added(self) -> Floats:
        """NaN where there are none, or where rounding leaves it too open to be worth saying."""
        stretch = self.count[1] / np.where(self.added > 0, self.added, np.nan)
        mean = self.measure.clipped(self.mean[0] + (self.mean[1] - self.mean[0]) * stretch)
        return np.where(self.slack * stretch <= _WORTH_SAYING, self.measure.from_axis(mean), np.nan)

    @property
    def are_running_totals(self) -> bool:
        """Whether the counts have only grown, and by ratings that could explain the new means."""
        if not self.shared.any():
            return False
        grown, fallen = (self.added > 0).sum(), (self.added < 0).sum()
        if not grown:
            return not fallen and not self.least_move()[self.shared].any()
        gain = self.count[1] * self.least_move(0 if self.measure.known_phi else _REWEIGHED)
        low, high = self.measure.clipped(np.array([-_FAR, _FAR]))
        if isinstance(self.measure, Rate):  # It has no top, and a few events are always possible.
            high = _FAR * np.maximum(self.mean[0], 1) + _FEW_EVENTS / np.where(
                self.added > 0, self.added, np.inf
            )
        reach = np.abs(self.added) * np.where(gain > 0, high - self.mean[0], self.mean[0] - low)
        fits = (self.added >= -_WITHDRAWN * self.count[0]) & (np.abs(gain) <= reach + 1e-6)
        misfits, items = (~fits[self.shared]).sum(), self.shared.sum()
        return bool(misfits <= max(_MISFITS * items, items >= 4) and grown >= 3 * fallen)


def change_by_added(states: States, later: Ratings, settings: Settings) -> Change:
    """The added ratings are the later period. `before` and `after` are the two whole averages."""
    average = np.where(states.count > 0, later.measure.from_axis(states.mean), np.nan)
    if not (grew := states.added > 0).any():
        return change_of(None, grew, average, settings, later.measure)
    added, before = states.added[grew], states.mean[0, grew]
    of_added = later.measure.clipped(before + (states.least_move() * states.count[1])[grew] / added)
    items = np.arange(len(later))
    seen = Observations.of_rows(later, items, items, len(later))
    phi = disagreement_by_cell(seen, items, later, settings.disagreement)[grew]
    count, mean = np.array([states.count[0, grew], added]), np.array([before, of_added])
    pairs = Pairs(later.measure, count, mean, np.array([phi, phi]), np.zeros_like(count))
    return change_of(pairs, grew, average, settings, later.measure)


def _of_items(values: Floats, items: Ints) -> Floats:
    found = np.zeros(len(items))
    found[items >= 0] = values[items[items >= 0]]
    return found
