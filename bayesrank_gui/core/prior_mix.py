"""Doubt about the prior as a mix of Beta priors, and the one prior that best stands for it."""

from dataclasses import dataclass
from math import exp, log

import numpy as np

from bayesrank_gui.core.arrays import Floats

EDGE = 1e-9  # A Beta needs a mean strictly inside its scale.
_MOST_FITTED = 2000  # Two numbers need no more kinds than this.
_MOST_AT_ONCE = 10_000  # Small enough for the processor's cache.
_SEARCH_STEPS = np.linspace(0, 1, 9)
_SEARCH_ROUNDS = 4  # Each narrows the search to a quarter.
_SHARE_PENALTY = 1e-3  # Decides only where the estimates leave the weight open.


@dataclass(frozen=True, eq=False)
class Blend:
    """Each kind's posterior under a whole mix."""

    mean: Floats
    variance: Floats
    pull: Floats
    """The prior's share in the mean."""

    def joined(self, other: "Blend", other_share: float) -> "Blend":
        """What the joined mixes would give."""
        own_share, gap = 1 - other_share, other.mean - self.mean
        within = own_share * self.variance + other_share * other.variance
        variance = within + own_share * other_share * gap * gap
        pull = own_share * self.pull + other_share * other.pull
        return Blend(self.mean + other_share * gap, variance, pull)


@dataclass(frozen=True, eq=False)
class PriorMix:
    """Candidate priors, with shares that sum to 1."""

    shares: Floats
    concentrations: Floats
    means: Floats
    doubts: Floats
    """The variance of each candidate's mean."""

    @classmethod
    def single(cls, mean: float, concentration: float) -> "PriorMix":
        mean = min(max(mean, EDGE), 1 - EDGE)
        return cls(np.ones(1), np.array([concentration]), np.array([mean]), np.zeros(1))

    def joined(self, other: "PriorMix", other_share: float) -> "PriorMix":
        return PriorMix(
            np.concatenate([self.shares * (1 - other_share), other.shares * other_share]),
            np.concatenate([self.concentrations, other.concentrations]),
            np.concatenate([self.means, other.means]),
            np.concatenate([self.doubts, other.doubts]),
        )

    def updated(self, trials: Floats, average: Floats) -> Blend:
        """A few candidates at a time, so that memory does not grow with their number."""
        pull, shift, within, squared = np.zeros((4, len(trials)))
        at_once = _MOST_AT_ONCE // (len(trials) + 1) + 1
        for start in range(0, len(self.shares), at_once):
            some = slice(start, start + at_once)
            share, concentration = self.shares[some], self.concentrations[some, None]
            total = concentration + trials
            part = concentration / total
            moved = part * (self.means[some, None] - average)
            room = np.maximum((average + moved) * (1 - average - moved), 1e-15)
            within += share @ ((room + part * part * self.doubts[some, None] * total) / (total + 1))
            pull += share @ part
            shift += share @ moved
            squared += share @ (moved * moved)
        return Blend(average + shift, within + np.maximum(squared - shift * shift, 0), pull)

    def nearest_prior(
        self, trials: Floats, average: Floats, copies: Floats, blend: Blend
    ) -> tuple[float, float]:
        """The mean and concentration whose estimates are nearest to the blend's, in deviations."""
        if len(self.shares) == 1:
            return float(self.means[0]), float(self.concentrations[0])
        used = slice(None, None, len(trials) // _MOST_FITTED + 1)
        trials, average, pull = trials[used], average[used], blend.pull[used]
        shift, weight = blend.mean[used] - average, copies[used] / blend.variance[used]
        low, high = log(self.concentrations.min()), log(self.concentrations.max())
        least, most, penalty = self.means.min(), self.means.max(), _SHARE_PENALTY * copies[used]
        for _ in range(_SEARCH_ROUNDS):
            logs = low + (high - low) * _SEARCH_STEPS
            part = 1 / (1 + trials * np.exp(-logs)[:, None])
            wanted = shift + part * average
            means = ((part * wanted) @ weight / ((part * part) @ weight)).clip(least, most)
            misses = (part * means[:, None] - wanted) ** 2 @ weight + (part - pull) ** 2 @ penalty
            best = int(misses.argmin())
            low, high = logs[max(best - 1, 0)], logs[min(best + 1, len(logs) - 1)]
        return float(means[best]), exp(logs[best])
