"""Doubt about a prior's weight as a mix of Betas, and the one weight that best stands for it."""

from dataclasses import dataclass
from math import exp, log

import numpy as np

from bayesrank_gui.core.arrays import Floats
from bayesrank_gui.core.estimate.shrinkage import EDGE

_MOST_FITTED = 2000  # One number needs no more kinds than this.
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
        room = np.maximum((average + moved) * (1 - average - moved), 1e-15)
        shift, within = self.shares @ moved, self.shares @ (room / (total + 1))
        between = np.maximum(self.shares @ (moved * moved) - shift * shift, 0)
        return Blend(average + shift, within + between, self.shares @ part)

    def nearest_concentration(
        self, trials: Floats, average: Floats, copies: Floats, blend: Blend
    ) -> float:
        """The one whose estimates are nearest to the blend's, in deviations."""
        if len(self.shares) == 1:
            return float(self.concentrations[0])
        used = slice(None, None, len(trials) // _MOST_FITTED + 1)
        gap, pull = self.mean - average[used], blend.pull[used]
        weight = copies[used] * (gap * gap / blend.variance[used] + _SHARE_PENALTY)
        low, high = log(self.concentrations.min()), log(self.concentrations.max())
        for _ in range(_SEARCH_ROUNDS):
            logs = low + (high - low) * _SEARCH_STEPS
            part = 1 / (1 + trials[used] * np.exp(-logs)[:, None])
            best = int(((part - pull) ** 2 @ weight).argmin())
            low, high = logs[max(best - 1, 0)], logs[min(best + 1, len(logs) - 1)]
        return exp(logs[best])
