"""Events over exposure, and observed over expected. The likelihood is Poisson's.

The axis is 1 at a typical rate, and `core` counts the events that an item's exposure would bring at
that rate. So no result depends on the unit of exposure.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil, inf, log10

import numpy as np

from bayesrank_gui.core.arrays import Floats, Ints, Values, sum_by
from bayesrank_gui.core.measures.base import Measure, Wording
from bayesrank_gui.core.posterior.base import Posteriors
from bayesrank_gui.core.posterior.gammas import Gammas

_FACTORS = (1, 100, 1000, 100_000, 10**6, 10**9, 10**12, 10**15)
_FITTING_ROUNDS, _STEADYING, _TINY = 12, 0.01, 1e-12


@dataclass(frozen=True)
class Rate(Measure):
    low: float = 0.0
    high: float = inf
    levels: int = 0
    typical: float = 1.0

    likelihood = "gamma"
    most_phi = inf
    grains = 1e4

    @staticmethod
    def near(events: float, exposure: float) -> "Rate":
        """With one digit, so that an edit seldom moves the axis."""
        return Rate(typical=float(f"{max(events, 0.5) / exposure:.0e}") if exposure else 1.0)

    @property
    def origin(self) -> float:
        return 0.0

    @property
    def width(self) -> float:
        return self.typical

    @property
    def step(self) -> float:
        return _STEADYING

    @property
    def count_scale(self) -> float:
        return self.typical

    @property
    def known_phi(self) -> float:
        return 1.0

    @property
    def shown_factor(self) -> float:
        """Rates are shown for so much exposure that a typical one is 1 or more."""
        return next((f for f in _FACTORS if f * self.typical >= 0.999), _FACTORS[-1])

    @property
    def sheet_unit(self) -> float:
        return 1 / self.shown_factor

    @property
    def decimals(self) -> int:
        return min(max(ceil(1.5 - log10(self.typical * self.shown_factor)), 0), 2)

    @property
    def wording(self) -> Wording:
        return Wording("event", "rate", "rate", gap="", has="has", heading="Rate")

    def variance(self, mean: Values) -> Values:
        return mean

    def smoothed_variance(self, count: Floats, total: Floats) -> Floats:
        return (total + 1) / (count + 1)

    def stabilised(self, mean: Floats) -> Floats:
        return np.asarray(2 * np.sqrt(mean))

    def unstabilised(self, value: Floats) -> Floats:
        return np.asarray(value.clip(0) ** 2 / 4)

    def linked(self, mean: Floats) -> Floats:
        return np.asarray(np.log(mean.clip(_TINY)))

    def unlinked(self, value: Floats) -> Floats:
        return np.asarray(np.exp(value.clip(-30, 30)))

    def additive_fit(self, count: Floats, mean: Floats, factors: Sequence[Ints]) -> Floats:
        expected = np.ones(len(count))
        for level in [*factors] * _FITTING_ROUNDS:
            seen, now = (sum_by(level, count * each) + _STEADYING for each in (mean, expected))
            expected *= (seen / now)[level]
        return expected

    def posteriors(self, mean: Floats, variance: Floats) -> Posteriors:
        return Gammas.from_moments(mean, variance)

    def plain_range(self, mean: Floats, trials: Floats, z: float) -> tuple[Floats, Floats]:
        added = z * z / trials
        margin = np.sqrt(added * (mean + added / 4))
        return mean + added / 2 - margin, mean + added / 2 + margin

    def bars(self, values: Floats, counts: Floats) -> list[tuple[str, float]]:
        return []

    def writer(self, decimals: int | None = None) -> Callable[[float], str]:
        places, factor = self.decimals if decimals is None else decimals, self.shown_factor
        return lambda value: f"{value * factor:z,.{places}f}"


@dataclass(frozen=True)
class Ratio(Rate):
    """The exposure is the expected count, so 1 is as expected."""

    phi: float = 1.0
    """Under 1 where single cases have chances so high that their sum is steadier than Poisson's."""

    @property
    def known_phi(self) -> float:
        return self.phi

    @property
    def reference(self) -> float:
        return 1.0

    @property
    def wording(self) -> Wording:
        return Wording("event", "ratio", "ratio", gap="", has="has", heading="Times expected")
