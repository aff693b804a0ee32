"""The score (n·R + m·M)/(n + m), as numbers and as a formula that a sheet can hold.

With these numbers held fixed, one more top rating never lowers a score, and one more bottom
rating never raises it. The limits on `Trend` and on the power in `Apart` see to that.
"""

import re
from dataclasses import dataclass
from math import ceil, inf, log10

import numpy as np
from numpy import format_float_positional

from bayesrank_gui.core.arrays import Floats
from bayesrank_gui.core.measures.base import Measure

EDGE = 1e-9  # A Beta needs a mean strictly inside its scale.
LEAST_WEIGHT, MOST_WEIGHT = 0.001, 1e9
DIGITS = 4  # The numbers are rounded before they are used, so that the formula is short and exact.
_STEEPEST = 4


@dataclass(frozen=True)
class Trend:
    """The odds of M are in proportion to (n + shift)^slope.

    The slope is within ±1, and the shift is at least m times its size.
    """

    slope: float
    shift: float
    usual_count: float
    """The n at which M is `Shrinkage.mean`. It is at most `most`."""
    most: float = inf
    """Any greater n is taken as this."""


@dataclass(frozen=True)
class Apart:
    """An item is halfway to the score under a lighter weight when its `distance` is `reach`."""

    reach: float
    weight: float


@dataclass(frozen=True)
class Shrinkage:
    mean: float
    weight: float
    trend: Trend | None = None
    apart: Apart | None = None
    ends: int = 2
    """Of the scale. Near an end, a small gap counts as a large distance."""

    @property
    def is_plain(self) -> bool:
        return not (self.trend or self.apart)

    @property
    def power(self) -> int:
        return int(apart_power(np.array(self.trend.slope if self.trend else 0.0)))

    def means(self, count: Floats) -> Floats:
        if not (trend := self.trend):
            return np.full(len(count), self.mean)
        growth = (
            (trend.usual_count + trend.shift) / (np.minimum(count, trend.most) + trend.shift)
        ) ** trend.slope
        means: Floats = 1 / (1 + (1 - self.mean) / self.mean * growth)
        return means

    def apartness(self, count: Floats, average: Floats) -> Floats:
        """From 0 for an ordinary record to 1 for one that is far from the others."""
        if not self.apart:
            return np.zeros(len(count))
        far = (average - self.mean) ** 2 * count / (count + self.weight)
        if self.ends == 1:
            far /= 2 * (average + self.mean)
        elif self.ends == 2:
            far = distance(count, average, self.means(count), self.weight)
        return apartness(far / self.apart.reach, self.power)

    def prior_shares(self, count: Floats, average: Floats) -> Floats:
        shares = self.weight / (count + self.weight)
        if not self.apart:
            return shares
        lighter = self.apart.weight / (count + self.apart.weight)
        return shares + self.apartness(count, average) * (lighter - shares)

    def scores(self, count: Floats, average: Floats) -> Floats:
        return average + self.prior_shares(count, average) * (self.means(count) - average)

    def steps(self, measure: Measure) -> str:
        """For a reader, in n and R."""
        text, scale = self._steps(measure), measure.count_scale
        return text if scale == 1 else re.sub(r"\bn\b", f"(n*{number(scale)})", text)

    def _steps(self, measure: Measure) -> str:
        mean, weight = number(measure.from_axis(self.mean)), number(self.weight)
        if self.is_plain:
            return f"(n*R + {weight}*{mean}) / (n + {weight})"
        score, typical = f"(n*R + {weight}*M) / (n + {weight})", self._mean_text(measure, "n", mean)
        if not self.apart:
            return f"{score}, with M = {typical}"
        light, ordinary = number(self.apart.weight), self._ordinary_text(measure, "n", "R", "M")
        lighter = f"(n*R + {light}*M) / (n + {light})"
        return f"K*{score} + (1 - K)*{lighter}, with M = {typical} and K = 1 / {ordinary}"

    def expression(self, measure: Measure, count: str, total: str, mean: str, weight: str) -> str:
        """In one piece. `total` is n·R, and `mean` and `weight` stand for this one's own."""
        if (scale := measure.count_scale) != 1:
            count, total = (f"({each}) * {number(scale)}" for each in (count, total))
        typical = self._mean_text(measure, count, mean)
        if not self.apart:
            return f"({total} + {weight} * {typical}) / ({count} + {weight})"
        average, light = f"{total} / ({count})", number(self.apart.weight)
        usual, lighter = (f"{each} / ({count} + {each})" for each in (weight, light))
        ordinary = self._ordinary_text(measure, f"({count})", average, typical)
        share = f"{lighter} + ({usual} - {lighter}) / {ordinary}"
        return f"{average} + ({typical} - {average}) * ({share})"

    def _mean_text(self, measure: Measure, count: str, mean: str) -> str:
        if not (trend := self.trend):
            return mean
        usual, shift = number(trend.usual_count + trend.shift), number(trend.shift)
        if trend.most < inf:  # Sheets and databases have no one name for the lesser of two.
            most = number(trend.most)
            count = f"({count} + {most} - ABS({count} - {most})) / 2"
        growth = f"POWER({usual} / ({count} + {shift}), {number(trend.slope)})"
        above = f"({mean} - {number(measure.low)})" if measure.low else mean
        odds = f"({number(measure.high)} - {mean}) / {above}"
        rise = f"{number(measure.width)} / (1 + {odds} * {growth})"
        return f"({number(measure.low)} + {rise})" if measure.low else f"({rise})"

    def _ordinary_text(self, measure: Measure, count: str, average: str, mean: str) -> str:
        """One over the share of the ordinary score."""
        assert self.apart
        gap, reach = f"POWER({average} - {mean}, 2)", self.apart.reach
        if self.ends == 1:
            gap, reach = f"{gap} / ({average} + {mean})", 2 * reach * measure.width
        elif self.ends == 2:
            both = f"{average} + {mean}"
            above = f"{both} - {number(2 * measure.low)}" if measure.low else both
            gap += f" / ({above}) / ({number(2 * measure.high)} - {average} - {mean})"
        else:
            reach *= measure.width**2
        far = f"{gap} * {count} / ({count} + {number(self.weight)}) / {number(reach)}"
        return f"(1 + POWER({far}, {self.power}))"


def distance(count: Floats, average: Floats, mean: Floats, weight: Floats | float) -> Floats:
    """In proportion to the squared z of the gap between an average and what is typical."""
    both = average + mean
    return (average - mean) ** 2 / (both * (2 - both)) * count / (count + weight)


def apartness(far: Floats, power: Floats | int) -> Floats:
    return 1 - 1 / (1 + far**power)


def apart_power(slope: Floats) -> Floats:
    """Under a steep trend M closes in on a perfect record, which must not be pulled back for it."""
    return np.minimum(np.floor(1 + 1 / np.maximum(np.abs(slope), 1e-9)), _STEEPEST)


def number(value: float) -> str:
    text = format_float_positional(value, 12, fractional=False, trim="-")
    return f"({text})" if value < 0 else text


def rounded_weight(weight: float) -> float:
    return min(max(float(f"{weight:.{DIGITS}g}"), LEAST_WEIGHT), MOST_WEIGHT)


def rounded_mean(mean: float, measure: Measure) -> float:
    """Digits count from the nearer end of the scale, so that 99.9971% is as exact as 0.0029%."""
    margin = (max(min(mean, 1 - mean), EDGE) if measure.is_bounded else 0.1) * measure.width
    return measure.to_axis(round(measure.from_axis(mean), DIGITS - ceil(log10(margin))))
