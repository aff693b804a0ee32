"""Each kind's posterior under a fit."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bayesrank_gui.core.arrays import Floats
from bayesrank_gui.core.estimate.model.fit import Fit, shapes, weigh_shapes
from bayesrank_gui.core.estimate.model.records import MOST_TRIALS, Records


@dataclass(frozen=True, eq=False)
class ItemPosteriors:
    """The axes are: ordinary or apart, where that matters; the scenario; and the kind."""

    p_apart: Floats
    means: Floats
    variances: Floats
    """Less the uncertainty about the level, as far as that moves all items alike."""
    whole_variances: Floats
    """With all that is in doubt, but for whether the item stands apart."""
    prior_shares: Floats

    @cached_property
    def mean(self) -> Floats:
        return np.asarray(_mixed(self.means, self.p_apart).mean(axis=0))

    @cached_property
    def variance(self) -> Floats:
        """Of the one Beta that gives its range.

        The wider scenarios weigh more, since they alone make the tails that a range ends in. The
        gap between its ordinary and its apart mean is left out: as a variance, that would stretch
        the worst item's range past the best's.
        """
        within = np.average(self.whole_variances, axis=0, weights=self.whole_variances)
        return np.asarray(within + _mixed(self.means, self.p_apart).var(axis=0))

    def merged(self) -> tuple[Floats, Floats, Floats]:
        """`p_apart`, `means` and `variances`, with all scenarios as one."""
        if len(self.p_apart) == 1:
            return self.p_apart, self.means, self.variances
        between = self.means.var(axis=1, keepdims=True)
        apart, means, within = (
            each.mean(axis=-2, keepdims=True) for each in (self.p_apart, self.means, self.variances)
        )
        return apart, means, within + between


def item_posteriors(fit: Fit, records: Records) -> ItemPosteriors:
    (a, b), trials = shapes(fit, records), records.trials
    apart = weigh_shapes(a, b, np.minimum(trials, MOST_TRIALS), records.mean)[0]
    concentration = a + b
    typical, shares = a[0] / concentration[0], concentration / (concentration + trials)
    means = records.mean + shares * (typical - records.mean)
    variances = means * (1 - means) / (concentration + records.range_trials + 1)
    levers = shares * typical * (1 - typical)
    if fit.slope_variance.any():
        offset = records.size - records.each(fit.pivot)
        variances += (levers * offset) ** 2 * records.each(fit.slope_variance)
    # The level is only as sure as the ratings are, so it too takes the φ of the ranges.
    level = records.each(fit.level_variance * records.average(trials / records.range_trials))
    whole = _mixed(variances + levers**2 * level, apart)
    common = records.each(records.average(levers[0], 1 / variances[0]))
    relative = variances + (levers - common) ** 2 * level
    return ItemPosteriors(apart, means, relative, whole, _mixed(shares, apart))


def _mixed(both: Floats, apart: Floats) -> Floats:
    return np.asarray(both[0] + apart * (both[1] - both[0]))
