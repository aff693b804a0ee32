"""Ratings between two ends, such as stars. The axis runs from the one to the other."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import scipy

from bayesrank_gui.core.arrays import Floats, Ints, Values, sum_by
from bayesrank_gui.core.measures.base import Measure, Wording
from bayesrank_gui.core.posterior.base import Posteriors
from bayesrank_gui.core.posterior.betas import Betas

_MOST_BARS, _EDGE = 11, 1e-12
_FITTING_ROUNDS, _STEADYING = 12, 0.01


@dataclass(frozen=True)
class Scale(Measure):
    likelihood = "beta"
    most_phi = 1.0
    has_camps = True

    @staticmethod
    def stepped(low: float, high: float, step: float = 1.0) -> "Scale":
        return Scale(low, high, max(2, round((high - low) / step) + 1))

    @property
    def origin(self) -> float:
        return self.low

    @property
    def width(self) -> float:
        return self.high - self.low

    @property
    def step(self) -> float:
        return 1 / (self.levels - 1)

    @property
    def decimals(self) -> int:
        return 1 if self.width >= 50 else 2

    @property
    def is_stars(self) -> bool:
        return self.high == 5 and 0 <= self.low <= 1 and not self.words

    @property
    def wording(self) -> Wording:
        return Wording(gap="stars" if self.is_stars else "points")

    def variance(self, mean: Values) -> Values:
        return mean * (1 - mean)

    def stabilised(self, mean: Floats) -> Floats:
        return np.asarray(2 * np.arcsin(np.sqrt(mean)))

    def unstabilised(self, value: Floats) -> Floats:
        return np.asarray(np.sin(value.clip(0, np.pi) / 2) ** 2)

    def linked(self, mean: Floats) -> Floats:
        return scipy.special.logit(mean.clip(_EDGE, 1 - _EDGE))

    def unlinked(self, value: Floats) -> Floats:
        return scipy.special.expit(value).clip(_EDGE, 1 - _EDGE)

    def additive_fit(self, count: Floats, mean: Floats, factors: Sequence[Ints]) -> Floats:
        logit = np.zeros(len(count))
        for level in [*factors] * _FITTING_ROUNDS:
            expected = scipy.special.expit(logit)
            good, bad, good_now, bad_now = (
                sum_by(level, count * share) + _STEADYING
                for share in (mean, 1 - mean, expected, 1 - expected)
            )
            logit += np.log(good * bad_now / (bad * good_now))[level]
        return scipy.special.expit(logit)

    def posteriors(self, mean: Floats, variance: Floats) -> Posteriors:
        return Betas.from_moments(mean, variance)

    def plain_range(self, mean: Floats, trials: Floats, z: float) -> tuple[Floats, Floats]:
        """Wilson's."""
        added = z * z / trials
        middle = (mean + added / 2) / (1 + added)
        margin = np.sqrt(added * (mean * (1 - mean) + added / 4)) / (1 + added)
        return np.minimum(middle - margin, mean), np.maximum(middle + margin, mean)

    def bars(self, values: Floats, counts: Floats) -> list[tuple[str, float]]:
        bars, mark = min(self.levels, _MOST_BARS), "★" if self.is_stars else ""
        sizes = sum_by((values.clip(0, 1) * (bars - 1)).round().astype(np.intp), counts, bars)
        numbers = [f"{self.from_axis(bar / (bars - 1)):.3g}{mark}" for bar in range(bars)]
        labels = self.words if len(self.words) == bars else numbers
        return list(zip(labels, sizes.tolist(), strict=True))

    def with_unit(self, shown: str) -> str:
        if self.words:
            return f"{shown} out of {self.high:g}"
        return f"{shown} stars" if self.is_stars else shown
