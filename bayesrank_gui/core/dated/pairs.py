"""The items that are rated in both of two periods, and how far each moved."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy

from bayesrank_gui.core.arrays import Floats, ratio
from bayesrank_gui.core.measures.base import Measure

# A few ratings are far from Normal: one angry customer is no rare event. Their variance is
# multiplied by 1 + this/n, which keeps shuffled film ratings from being flagged.
_FEW_RATINGS = 2.0
_LOGIT_DEVIATION = 2.0  # Of one yes/no rating at even odds.
_TINY = 1e-12


@dataclass(frozen=True, eq=False)
class Pairs:
    """Each array has a row for before, a row for after, and a column for each item."""

    measure: Measure
    count: Floats
    mean: Floats
    phi: Floats
    rounding: Floats

    @cached_property
    def difference(self) -> Floats:
        difference: Floats = self.mean[1] - self.mean[0]
        return difference

    @cached_property
    def weight(self) -> Floats:
        """The number of ratings whose average is as sure as the difference."""
        weight: Floats = 1 / (1 / self.count).sum(axis=0)
        return weight

    @cached_property
    def variance(self) -> Floats:
        """Of the difference, if the item has not moved."""
        count = self.count.sum(axis=0)
        if self.measure.yes_no:
            pooled = (self.count * self.mean).sum(axis=0) / count
            of_one = np.maximum(pooled * (1 - pooled), _TINY)
        else:
            # Near an end of the scale, the level with more room to differ is the safer guess.
            levels = np.array([np.average(self.mean, 0, self.count), self.mean.mean(axis=0)])
            unit = self.measure.smoothed_variance(count, levels * count).max(axis=0)
            phi = self.phi * (1 if self.measure.known_phi else 1 + _FEW_RATINGS / self.count)
            of_one = np.minimum(phi, self.measure.most_phi) * unit
        variance: Floats = (of_one / self.count + self.rounding**2 / 12).sum(axis=0)
        return variance

    def surprises(self, shares: Floats | None = None) -> tuple[Floats, Floats]:
        """Each move in standard errors, and that error in deviations of one rating.

        With `shares`, which sum to 1, the move of the list so weighted is taken off first.
        """
        if self.measure.yes_no:
            surprise, error = self._in_odds(1.0 if shares is None else self._odds_ratio(shares))
        else:
            shift = 0.0 if shares is None else shares @ self.difference
            surprise = (self.difference - shift) / np.sqrt(self.variance)
            error = 1 / np.sqrt(self.weight)
        if shares is None:
            return surprise, error
        widening = np.sqrt(1 + (shares * shares) @ error**2 / error**2)
        return surprise / widening, error * widening

    def _odds_ratio(self, shares: Floats) -> float:
        """Mantel and Haenszel's, with half an event each way so that it is never zero."""
        before, after = self.mean
        half = 0.5 / self.count.sum()
        rose, fell = shares @ (after * (1 - before)), shares @ (before * (1 - after))
        return float((rose + half) / (fell + half))

    def _in_odds(self, odds_ratio: float) -> tuple[Floats, Floats]:
        """The signed root of each 2 x 2 table's deviance, which holds up with rare events."""
        (before, after), yes = self.count, (self.count * self.mean).sum(axis=0)

        def table(yes_after: Floats) -> Floats:
            cells = [yes_after, after - yes_after, yes - yes_after, before - yes + yes_after]
            return np.maximum(cells, _TINY)

        # The count that gives the table this odds ratio is the root of a quadratic.
        linear = before - yes + odds_ratio * (after + yes)
        product = odds_ratio * after * yes
        root = np.sqrt(np.maximum(linear**2 + 4 * (1 - odds_ratio) * product, 0))
        expected = table(ratio(2 * product, linear + root))
        excess = after * self.mean[1] - expected[0]
        # Yates's half an event, and as much as rounding may have added.
        slack = 0.5 + self.weight * self.rounding.sum(axis=0) / 2
        found = table(expected[0] + np.sign(excess) * np.maximum(np.abs(excess) - slack, 0))
        deviance = 2 * scipy.special.kl_div(found, expected).sum(axis=0)
        error = np.sqrt((1 / np.maximum(expected, 0.5)).sum(axis=0)) / _LOGIT_DEVIATION
        return np.sign(excess) * np.sqrt(np.maximum(deviance, 0)), error
