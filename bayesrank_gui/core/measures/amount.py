"""Amounts with no scale, such as minutes, sales or yields.

The axis spans the bulk of the table's values, so no result depends on their units. Where they are
skewed, their deviation grows in proportion to the mean's distance from a bound, as a Gamma's does.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from math import ceil, floor, inf, log10
from typing import Self

import numpy as np

from bayesrank_gui.core.arrays import Floats, Ints, Values, ratio, sum_by
from bayesrank_gui.core.measures.base import Measure, Wording
from bayesrank_gui.core.measures.choice import Given, MeasureChoice
from bayesrank_gui.core.posterior.base import Posteriors
from bayesrank_gui.core.posterior.lognormals import Bend, Lognormals

_BULK = (0.02, 0.98)
_BARS, _FITTING_ROUNDS = 8, 12
_SECONDS_A_DAY = 86_400


@dataclass(frozen=True)
class Spread:
    """What the whole table shows of how values vary within an item."""

    variance: float = 1.0
    """φ. It stands in where a part of the table shows none."""
    kurtosis: float = 0.0
    """In excess of the Normal's. The more there is, the less an item's own variance says."""
    bend: Bend = field(default_factory=Bend)


@dataclass(frozen=True)
class Amount(Measure):
    low: float = -inf
    high: float = inf
    levels: int = 0
    span: tuple[float, float] = (0.0, 1.0)
    prefix: str = ""
    suffix: str = ""
    """Such as a currency, or " kg"."""
    grain: float = field(default=1.0, compare=False)
    """The last digit that is written."""
    spread: Spread = field(default=Spread(), compare=False)

    likelihood = "normal"
    most_phi = inf

    def spanning(self, values: Floats) -> Self:
        """Its ends are round, so that an edit seldom moves them."""
        low, high = np.quantile(values, _BULK, method="nearest").tolist()
        if len(values) > 3:  # In a short table too, one slip must not set the axis.
            inner = np.partition(values, (1, -2))
            low, high = max(low, float(inner[1])), min(high, float(inner[-2]))
        step = 10.0 ** floor(log10(high - low or float(np.ptp(values)) or 1))
        span = floor(low / step) * step, (floor(high / step) + 1) * step
        return replace(self, low=0 if values.min() >= 0 else -inf, span=span)

    @property
    def origin(self) -> float:
        return self.span[0]

    @property
    def width(self) -> float:
        return self.span[1] - self.span[0]

    def smoothed_variance(self, count: Floats, total: Floats) -> Floats:
        return self.variance(ratio(total, count, self.spread.bend.centre))

    @property
    def step(self) -> float:
        return self.grain / self.width

    @property
    def decimals(self) -> int:
        decimals = max(ceil(2.5 - log10(self.width)), 0)
        return 2 if decimals == 1 and self.prefix else decimals

    @property
    def wording(self) -> Wording:
        return Wording("value", "average", gap="points" if self.suffix == "%" else "")

    def variance(self, mean: Values) -> Values:
        return self.spread.bend.stretch(mean) ** 2

    def stabilised(self, mean: Floats) -> Floats:
        return self.spread.bend.to_latent(mean)

    def unstabilised(self, value: Floats) -> Floats:
        return self.spread.bend.from_latent(value)

    def linked(self, mean: Floats) -> Floats:
        return self.stabilised(mean)

    def unlinked(self, value: Floats) -> Floats:
        return self.unstabilised(value)

    def slope(self, mean: Floats) -> Floats:
        return self.spread.bend.stretch(mean)

    def additive_fit(self, count: Floats, mean: Floats, factors: Sequence[Ints]) -> Floats:
        expected = np.zeros(len(count))
        for level in [*factors] * _FITTING_ROUNDS:
            expected += ratio(sum_by(level, count * (mean - expected)), sum_by(level, count))[level]
        return expected

    def posteriors(self, mean: Floats, variance: Floats) -> Posteriors:
        return Lognormals.from_moments(self.spread.bend, mean, variance)

    def plain_range(self, mean: Floats, trials: Floats, z: float) -> tuple[Floats, Floats]:
        middle, margin = (
            self.stabilised(mean),
            z * self.spread.bend.latent_variance(1 / trials) ** 0.5,
        )
        return self.unstabilised(middle - margin), self.unstabilised(middle + margin)

    def bars(self, values: Floats, counts: Floats) -> list[tuple[str, float]]:
        """All items share the bars, and those at the ends are open."""
        least = self.width / _BARS
        step = next((each for each in self.tick_steps if each >= least > 1), _round_step(least))
        starts = np.arange(floor(self.span[0] / step), ceil(self.span[1] / step)) * step
        bar = np.searchsorted(starts[1:], self.from_axis(values) + step * 1e-9)
        shown = [self.show(start, max(-floor(log10(step)), 0)) for start in starts[1:].tolist()]
        labels = [f"< {shown[0]}", *(f"{start}+" for start in shown)]
        return list(zip(labels, sum_by(bar, counts, len(starts)).tolist(), strict=True))

    def writer(self, decimals: int | None = None) -> Callable[[float], str]:
        number = f"{{:z,.{self.decimals if decimals is None else decimals}f}}".format
        if not (self.prefix or self.suffix == "%"):
            return number
        suffix = "" if self.prefix else self.suffix
        return lambda value: f"{self.prefix}{number(value)}{suffix}".replace(
            f"{self.prefix}-", f"-{self.prefix}"
        )

    def short(self, value: float, decimals: int) -> str:
        return self.show(value, decimals)

    def exact(self, value: float, digits: int = 10) -> str:
        sign, number = "-" if value < 0 else "", super().exact(abs(value), max(digits, 6))
        return f"{sign}{self.prefix}{number}{self.suffix}"

    def with_unit(self, shown: str) -> str:
        return shown if self.suffix == "%" else shown + self.suffix

    def gap_number(self, gap: float, decimals: int) -> str:
        return self.with_unit(self.show(gap, decimals).removesuffix("%"))

    def sheet_format(self, decimals: int) -> str:
        prefix, suffix = (f'"{each}"' if each else "" for each in (self.prefix, self.suffix))
        return f"{prefix}#,##{super().sheet_format(decimals)}{suffix}"


@dataclass(frozen=True)
class Duration(Amount):
    """In seconds, and written as a clock writes them: 4:31, or 1:04:31."""

    sheet_unit = _SECONDS_A_DAY
    tick_steps = (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21_600, 43_200)

    @property
    def decimals(self) -> int:
        return max(ceil(1.7 - log10(self.width)), 0)

    def writer(self, decimals: int | None = None) -> Callable[[float], str]:
        places = self.decimals if decimals is None else decimals

        def write(value: float) -> str:
            minutes, seconds = divmod(round(abs(value), places), 60)
            hours, minutes = divmod(int(minutes), 60)
            start = f"{hours}:{minutes:02}" if hours or self.span[1] > 3600 else str(minutes)
            sign = "-" if round(value, places) < 0 else ""
            return f"{sign}{start}:{seconds:0{places + 2 + (places > 0)}.{places}f}"

        return write

    def exact(self, value: float, digits: int = 10) -> str:
        return self.show(value, 3 if digits > 3 else 1).rstrip("0").rstrip(".")

    def sheet_format(self, decimals: int) -> str:
        return f"[h]:mm:ss.{'0' * min(decimals, 3)}".rstrip(".")


def _round_step(least: float) -> float:
    """1, 2 or 5 times a power of ten."""
    power = 10.0 ** floor(log10(least))
    return next(factor * power for factor in (1, 2, 5, 10) if factor * power >= least)


def _measure(given: Given) -> Measure | str:
    return given.measure if given.has_plain_numbers else "Amounts need one column of numbers."


CHOICE = MeasureChoice(
    "amount",
    lambda _: "the average amount",
    "a number with no scale, such as minutes or sales",
    _measure,
)
