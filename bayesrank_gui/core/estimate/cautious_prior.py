"""The prior where too little can be learned: Laplace's, but never better than the table."""

from dataclasses import dataclass
from math import exp, log
from typing import Literal

import numpy as np
import scipy

from bayesrank_gui.core.arrays import Floats
from bayesrank_gui.core.estimate.shrinkage import EDGE
from bayesrank_gui.core.ratings import Evidence

NEUTRAL_WEIGHT = 2.0
# The least φ of seven public star and survey sets. Raters who agree more than that use only a part
# of the scale, and a whole rating at each end would outweigh all that they say.
_FULL_WEIGHT_FROM = 0.2
# Lighter priors stand by, each a tenth as likely as the one before, for a table that refutes the
# first: 9 of 10 beside 10 of 10,000 is no run of luck.
_FALLBACKS, _FALLBACK_ODDS = 4, 0.1
# A prior taken from the table counts its ratings twice, so the ranges give it half its weight.
_RANGE_SHARE = 0.5

Start = Literal["neutral", "light", "overall", "near_worst"]
_MOST_FITTED = 2000  # One number needs no more kinds than this.
_SEARCH_STEPS = np.linspace(0, 1, 9)
_SEARCH_ROUNDS = 4  # Each narrows the search to a quarter.
_SHARE_PENALTY = 1e-3  # Decides only where the estimates leave the weight open.


@dataclass(frozen=True, eq=False)
class Blend:
    """Each kind's posterior under a whole mix."""

    mean: Floats
    variance: Floats
    prior_share: Floats
    """The prior's share in the mean."""


@dataclass(frozen=True, eq=False)
class PriorMix:
    """Candidate priors of one mean, with shares that sum to 1."""

    mean: float
    shares: Floats
    concentrations: Floats

    @classmethod
    def single(cls, mean: float, concentration: float) -> "PriorMix":
        return cls(min(max(mean, EDGE), 1 - EDGE), np.ones(1), np.array([concentration]))

    def updated(self, trials: Floats, average: Floats) -> Blend:
        total = self.concentrations[:, None] + trials
        part = self.concentrations[:, None] / total
        moved = part * (self.mean - average)
        unit_variance = np.maximum((average + moved) * (1 - average - moved), 1e-15)
        shift, within = self.shares @ moved, self.shares @ (unit_variance / (total + 1))
        between = np.maximum(self.shares @ (moved * moved) - shift * shift, 0)
        return Blend(average + shift, within + between, self.shares @ part)

    def nearest_concentration(
        self, trials: Floats, average: Floats, copies: Floats, blend: Blend
    ) -> float:
        """The one whose estimates are nearest to the blend's, in deviations."""
        if len(self.shares) == 1:
            return float(self.concentrations[0])
        used = slice(None, None, len(trials) // _MOST_FITTED + 1)
        gap, prior_share = self.mean - average[used], blend.prior_share[used]
        weight = copies[used] * (gap * gap / blend.variance[used] + _SHARE_PENALTY)
        low, high = log(self.concentrations.min()), log(self.concentrations.max())
        for _ in range(_SEARCH_ROUNDS):
            logs = low + (high - low) * _SEARCH_STEPS
            part = 1 / (1 + trials[used] * np.exp(-logs)[:, None])
            best = int(((part - prior_share) ** 2 @ weight).argmin())
            low, high = logs[max(best - 1, 0)], logs[min(best + 1, len(logs) - 1)]
        return exp(logs[best])


@dataclass(frozen=True, eq=False)
class CautiousPrior:
    origin: Start
    for_estimates: PriorMix
    for_ranges: PriorMix
    """As vague as it is for yes/no. Caution about a score is no reason to be sure of it."""


def cautious_prior(evidence: Evidence, phi: float, lower_is_better: bool) -> CautiousPrior:
    strength = min(1.0, phi / _FULL_WEIGHT_FROM) ** 2
    overall = evidence.overall_mean
    merit = 1 - overall if lower_is_better else overall
    # A table with no good rating at all counts as having half of one.
    assumed = max(merit, 0.5 / float(evidence.count @ evidence.copies))
    origin: Start
    if assumed >= 0.5:
        origin = "neutral" if strength == 1 else "light"
        mean, weights = 0.5, np.array([NEUTRAL_WEIGHT])
    else:
        # One good rating among as many bad ones as the table has for each good one.
        origin = "overall" if assumed == merit else "near_worst"
        mean = float(np.clip(1 - assumed if lower_is_better else assumed, EDGE, 1 - EDGE))
        weights = np.geomspace(1 / assumed, NEUTRAL_WEIGHT, _FALLBACKS + 1)
    factors = (strength / phi, min(strength / phi, 1 if assumed >= 0.5 else _RANGE_SHARE))
    return CautiousPrior(
        origin, *(_weighed_by_fit(evidence, phi, mean, weights * f) for f in factors)
    )


def _weighed_by_fit(
    evidence: Evidence, phi: float, mean: float, concentrations: Floats
) -> PriorMix:
    if len(concentrations) == 1:
        return PriorMix.single(mean, float(concentrations[0]))
    a, b = mean * concentrations[:, None], (1 - mean) * concentrations[:, None]
    trials, size = evidence.count / phi, len(concentrations)
    after = scipy.special.betaln(a + trials * evidence.mean, b + trials * (1 - evidence.mean))
    fit = (after - scipy.special.betaln(a, b)) @ evidence.copies
    shares = scipy.special.softmax(fit + np.log(_FALLBACK_ODDS) * np.arange(size))
    return PriorMix(mean, shares, concentrations)
