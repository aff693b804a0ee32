"""The short formula whose scores are nearest to the model's."""

from dataclasses import replace

import numpy as np

from bayesrank_gui.core.arrays import Floats
from bayesrank_gui.core.estimate.normal.means import Found, between_items
from bayesrank_gui.core.estimate.normal.variances import Within, spread_of
from bayesrank_gui.core.estimate.shrinkage import Apart, Shrinkage, rounded_mean, rounded_weight
from bayesrank_gui.core.posterior.base import Posteriors
from bayesrank_gui.core.ratings import Evidence

_MOST_FITTED = 2000
_WEIGHT_FACTORS = np.geomspace(1 / 256, 4, 81)
_REACHES = np.geomspace(6, 40, 14)  # In z².
# The longer formula takes an item with this chance of standing apart, which it brings so many
# deviations nearer.
_LIKELY_APART, _WORTH_LENGTHENING = 0.55, 0.5


def nearest_formula(
    evidence: Evidence, within: Within, found: Found, posteriors: Posteriors
) -> Shrinkage:
    every = np.arange(len(posteriors))
    far = np.argpartition(-found.p_apart, min(_MOST_FITTED, len(every)) - 1)[:_MOST_FITTED]
    used = np.union1d(far, every[:: len(every) // _MOST_FITTED + 1])
    worth, mean = (evidence.count / within.relative)[used], evidence.mean[used]
    wanted, variance, apart = posteriors[used].mean, posteriors[used].variance, found.p_apart[used]
    level = float(spread_of(evidence).bend.from_latent(found.level).mean())
    usual = within.typical / float(np.exp(2 * np.log(found.spread).mean()))

    weights, say = usual * _WEIGHT_FACTORS, ((1 - apart) ** 4 + 1e-6) / variance
    shares = 1 / (1 + worth / weights[:, None])
    levels = np.full(len(weights), level)
    if spread_of(evidence).bend.rate:  # The typical mean of skewed items is not their median.
        fitted = (shares * (wanted - mean * (1 - shares))) @ say / (shares**2 @ say)
        levels = fitted.clip(min(mean.min(), level), max(mean.max(), level))
    # The second term decides where the estimates leave the weight open.
    costs = (mean + shares * (levels[:, None] - mean) - wanted) ** 2 @ say
    best = int((costs + 1e-3 * np.log(_WEIGHT_FACTORS) ** 2).argmin())
    terms = rounded_mean(float(levels[best]), evidence.measure), rounded_weight(weights[best])
    plain = Shrinkage(*terms, ends=0)
    if not (apart > _LIKELY_APART).any():
        return plain

    def misses(shrinkage: Shrinkage) -> Floats:
        return np.abs(shrinkage.scores(worth, mean) - wanted) / np.sqrt(variance)

    light = within.typical / float(between_items(found.spread, within.typical)[1].mean())
    light, scale = float(f"{min(light, plain.weight / 2):.3g}"), evidence.measure.width**2
    reaches = (float(f"{z * within.typical / plain.weight * scale:.3g}") / scale for z in _REACHES)
    tried = [replace(plain, apart=Apart(reach, light)) for reach in reaches]
    longer = min(tried, key=lambda each: float(misses(each) @ misses(each)))
    gains = (misses(plain) - misses(longer))[apart > _LIKELY_APART]
    return longer if gains.max() > _WORTH_LENGTHENING else plain
