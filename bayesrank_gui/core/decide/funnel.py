"""Control limits: how far from a centre an ordinary item's average of so many ratings goes.

After Spiegelhalter, Statistics in Medicine 24, 2005, with his additive allowance for real
differences. For yes/no they are never inside the exact binomial tails, so that one death in a few
operations is not called out of line.
"""

from dataclasses import dataclass, replace

import numpy as np
import scipy

from bayesrank_gui.core.arrays import Floats, bisect

WARNING, ALARM = 0.025, 0.001
"""Each tail of the inner limits, and of the outer ones of a short list."""
_FALSE_ALARMS = 0.05  # On each side of a whole list.
_ALLOWS_FROM = 20  # Among fewer, one that is out of line would pass for the usual difference.
_WINSORISED, _VARIANCE_LEFT = 0.1, 0.678
_HALVINGS = 50


@dataclass(frozen=True)
class Funnel:
    """On 0..1."""

    centre: float
    phi: float
    is_binomial: bool
    between: float = 0.0
    """The variance of real differences between items, on the scale of asin √R."""

    def allowing_for(self, count: Floats, mean: Floats) -> "Funnel":
        """Widened by how much these items differ. A few far ones do not count as that."""
        if len(count) < _ALLOWS_FROM:
            return self
        weight = 4 * count / self.phi
        z = np.sqrt(weight) * (_angle(mean) - _angle(self.centre))
        z = z.clip(*np.quantile(z, [_WINSORISED, 1 - _WINSORISED]))
        excess = z @ z / _VARIANCE_LEFT - (len(z) - 1)
        return replace(
            self, between=max(0, excess / (weight.sum() - weight @ weight / weight.sum()))
        )

    def limits(self, count: Floats, tail: float) -> tuple[Floats, Floats]:
        low, high = self._limits_of_luck(count, tail)
        if not self.between:
            return low, high
        reach = -scipy.special.ndtri(tail) * self._widened(count)
        ends = np.sin((_angle(self.centre) + np.array([-reach, reach])).clip(0, np.pi / 2)) ** 2
        return np.minimum(low, ends[0]), np.maximum(high, ends[1])

    def tails(self, count: Floats, mean: Floats) -> Floats:
        """The chance that an ordinary item's average is at least so far, on its side."""
        tails = self._tails_of_luck(count, mean)
        if not self.between:
            return tails
        z = abs(_angle(mean) - _angle(self.centre)) / self._widened(count)
        return np.maximum(tails, scipy.special.ndtr(-z))

    def _widened(self, count: Floats) -> Floats:
        return np.sqrt(self.phi / (4 * count) + self.between)

    def _limits_of_luck(self, count: Floats, tail: float) -> tuple[Floats, Floats]:
        if self.is_binomial:
            return 1 - _highest(count, 1 - self.centre, tail), _highest(count, self.centre, tail)
        reach = -scipy.special.ndtri(tail) * self._deviation(count)
        return (self.centre - reach).clip(0), (self.centre + reach).clip(None, 1)

    def _tails_of_luck(self, count: Floats, mean: Floats) -> Floats:
        if not self.is_binomial:
            far: Floats = scipy.special.ndtr(-abs(mean - self.centre) / self._deviation(count))
            return far
        above = _at_least(count, mean, self.centre)
        return np.where(mean > self.centre, above, _at_least(count, 1 - mean, 1 - self.centre))

    def _deviation(self, count: Floats) -> Floats:
        return np.sqrt(max(self.phi * self.centre * (1 - self.centre), 1e-24) / count)


def alarm_tail(items: int) -> float:
    """Of the outer limits, which few lists of equal items pass, however long."""
    return min(ALARM, _FALSE_ALARMS / items)


def _angle(share: Floats | float) -> Floats:
    return np.asarray(np.arcsin(np.sqrt(share)))


def _at_least(count: Floats, share: Floats, chance: float) -> Floats:
    """The binomial's upper tail, joined smoothly between whole numbers."""
    yes = count * share
    tail = scipy.special.betainc(np.maximum(yes, 1e-300), count - yes + 1, chance)
    return np.where(yes > 0, tail, 1.0)


def _highest(count: Floats, chance: float, tail: float) -> Floats:
    ends = np.full(len(count), chance), np.ones(len(count))
    return bisect(lambda share: _at_least(count, share, chance) <= tail, *ends, _HALVINGS)[1]
