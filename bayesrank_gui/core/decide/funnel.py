"""Control limits: how far from a centre an ordinary item's average of so many ratings goes.

After Spiegelhalter, Statistics in Medicine 24, 2005, with his additive allowance for real
differences. For counts they are never inside the exact binomial or Poisson tails, so that one death
in a few operations is not called out of line.
"""

from dataclasses import dataclass, replace

import numpy as np
import scipy

from bayesrank_gui.core.arrays import Floats, bisect
from bayesrank_gui.core.measures.base import Measure
from bayesrank_gui.core.measures.rate import Rate

WARNING, ALARM = 0.025, 0.001
"""Each tail of the inner limits, and of the outer ones of a short list."""
_FALSE_ALARMS = 0.05  # On each side of a whole list.
_ALLOWS_FROM = 20  # Among fewer, one that is out of line would pass for the usual difference.
_WINSORISED, _VARIANCE_LEFT = 0.1, 0.678
_HALVINGS = 50


@dataclass(frozen=True)
class Funnel:
    """Counts, averages and limits are in the user's units."""

    measure: Measure
    centre: float
    phi: float
    between: float = 0.0
    """The variance of real differences between items, once that of luck is stabilised."""

    def allowing_for(self, count: Floats, average: Floats) -> "Funnel":
        """Widened by how much these items differ. A few far ones do not count as that."""
        if len(count) < _ALLOWS_FROM:
            return self
        weight = self._worth(count)
        z = np.sqrt(weight) * self._distance(average)
        z = z.clip(*np.quantile(z, [_WINSORISED, 1 - _WINSORISED]))
        excess = z @ z / _VARIANCE_LEFT - (len(z) - 1)
        return replace(
            self, between=max(0, excess / (weight.sum() - weight @ weight / weight.sum()))
        )

    def limits(self, count: Floats, tail: float) -> tuple[Floats, Floats]:
        measure, (low, high) = self.measure, self._limits_of_luck(count, tail)
        if self.between:
            reach = -scipy.special.ndtri(tail) * self._widened(count) * np.array([[-1], [1]])
            ends = measure.unstabilised(measure.stabilised(np.array(self._middle)) + reach)
            low, high = np.minimum(low, ends[0]), np.maximum(high, ends[1])
        return measure.from_axis(measure.clipped(low)), measure.from_axis(measure.clipped(high))

    def tails(self, count: Floats, average: Floats) -> Floats:
        """The chance that an ordinary item's average is at least so far, on its side."""
        tails = self._tails_of_luck(count, self.measure.to_axis(average))
        if not self.between:
            return tails
        z = abs(self._distance(average)) / self._widened(count)
        return np.maximum(tails, scipy.special.ndtr(-z))

    @property
    def _middle(self) -> float:
        return self.measure.to_axis(self.centre)

    def _worth(self, count: Floats) -> Floats:
        return count * (self.measure.count_scale / self.phi)

    def _distance(self, average: Floats) -> Floats:
        measure = self.measure
        own = measure.stabilised(measure.clipped(measure.to_axis(average)))
        return own - measure.stabilised(np.array(self._middle))

    def _widened(self, count: Floats) -> Floats:
        return np.sqrt(1 / self._worth(count) + self.between)

    def _limits_of_luck(self, count: Floats, tail: float) -> tuple[Floats, Floats]:
        middle = self._middle
        if self.measure.yes_no:
            return 1 - _highest(count, 1 - middle, tail), _highest(count, middle, tail)
        if isinstance(self.measure, Rate):
            worth = self._worth(count)
            fewest, most = _poisson_limits(worth * middle, tail)
            return fewest / worth, most / worth
        reach = -scipy.special.ndtri(tail) * self._deviation(count)
        return middle - reach, middle + reach

    def _tails_of_luck(self, count: Floats, mean: Floats) -> Floats:
        middle = self._middle
        if isinstance(self.measure, Rate):
            events, expected = self._worth(count) * mean, self._worth(count) * middle
            above = scipy.special.gammainc(np.maximum(events, 1e-300), expected)
            return np.where(mean > middle, above, scipy.special.gammaincc(events + 1, expected))
        if not self.measure.yes_no:
            far: Floats = scipy.special.ndtr(-abs(mean - middle) / self._deviation(count))
            return far
        above = _at_least(count, mean, middle)
        return np.where(mean > middle, above, _at_least(count, 1 - mean, 1 - middle))

    def _deviation(self, count: Floats) -> Floats:
        return np.sqrt(max(self.phi * self.measure.variance(self._middle), 1e-24) / count)


def alarm_tail(items: int) -> float:
    """Of the outer limits, which few lists of equal items pass, however long."""
    return min(ALARM, _FALSE_ALARMS / items)


def _at_least(count: Floats, share: Floats, chance: float) -> Floats:
    """The binomial's upper tail, joined smoothly between whole numbers."""
    yes = count * share
    tail = scipy.special.betainc(np.maximum(yes, 1e-300), count - yes + 1, chance)
    return np.where(yes > 0, tail, 1.0)


def _highest(count: Floats, chance: float, tail: float) -> Floats:
    ends = np.full(len(count), chance), np.ones(len(count))
    return bisect(lambda share: _at_least(count, share, chance) <= tail, *ends, _HALVINGS)[1]


def _poisson_limits(expected: Floats, tail: float) -> tuple[Floats, Floats]:
    """In events, joined smoothly between whole numbers."""
    special, far = scipy.special, 2 * expected + 50 - 4 * np.log(tail)
    fewest = bisect(
        lambda k: special.gammaincc(k + 1, expected) > tail, 0 * far, expected, _HALVINGS
    )
    most = bisect(lambda k: special.gammainc(k, expected) <= tail, expected, far, _HALVINGS)
    return fewest[0], most[1]
