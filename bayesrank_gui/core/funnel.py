"""Control limits: how far from a centre luck alone takes an average of so many ratings.

After Spiegelhalter, Statistics in Medicine 24, 2005. For yes/no they are the exact binomial tails,
so that one death in a few operations is not called out of line.
"""

from dataclasses import dataclass

import numpy as np
import scipy

from bayesrank_gui.core.arrays import Floats

WARNING, ALARM = 0.025, 0.001
"""Each tail of the 95% and the 99.8% limits."""
_HALVINGS = 50


@dataclass(frozen=True)
class Funnel:
    """On 0..1."""

    centre: float
    phi: float
    is_binomial: bool

    def limits(self, count: Floats, tail: float) -> tuple[Floats, Floats]:
        if self.is_binomial:
            return 1 - _highest(count, 1 - self.centre, tail), _highest(count, self.centre, tail)
        reach = -scipy.special.ndtri(tail) * self._deviation(count)
        return (self.centre - reach).clip(0), (self.centre + reach).clip(None, 1)

    def tails(self, count: Floats, mean: Floats) -> Floats:
        """The chance that luck takes an average at least so far, on its side."""
        if not self.is_binomial:
            far: Floats = scipy.special.ndtr(-abs(mean - self.centre) / self._deviation(count))
            return far
        above = _at_least(count, mean, self.centre)
        return np.where(mean > self.centre, above, _at_least(count, 1 - mean, 1 - self.centre))

    def _deviation(self, count: Floats) -> Floats:
        return np.sqrt(max(self.phi * self.centre * (1 - self.centre), 1e-24) / count)


def _at_least(count: Floats, share: Floats, chance: float) -> Floats:
    """The binomial's upper tail, joined smoothly between whole numbers."""
    yes = count * share
    tail = scipy.special.betainc(np.maximum(yes, 1e-300), count - yes + 1, chance)
    return np.where(yes > 0, tail, 1.0)


def _highest(count: Floats, chance: float, tail: float) -> Floats:
    low, high = np.full(len(count), chance), np.ones(len(count))
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        is_likely = _at_least(count, middle, chance) > tail
        low, high = np.where(is_likely, middle, low), np.where(is_likely, high, middle)
    return high
