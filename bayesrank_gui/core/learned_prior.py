"""A Beta prior learned from the items themselves, with its own uncertainty carried along.

θ ~ Beta(μc, (1 − μ)c), with μ and (1 + rc)^(−1/2) both uniform, where r is 1 but for rare events.
A point is (logit μ, log c), in plain floats, which for two numbers are far quicker than an array.
"""

from math import atan2, cos, exp, log, sin

import numpy as np
import scipy

from bayesrank_gui.core.arrays import Floats, sum_by
from bayesrank_gui.core.prior_mix import PriorMix

# With this many items, and log c known this closely, the mode alone gives the same ranges.
_MODE_FROM_ITEMS, _MODE_WITHIN = 1000, 0.1
# With few items the posterior has long tails. With many it is near normal, and a small grid does.
_WIDE_AXIS, _NARROW_AXIS, _MANY_ITEMS = np.linspace(-2.8, 2.8, 15), np.linspace(-2.2, 2.2, 9), 300
# Beyond these, differences of log-gamma values drown in rounding and change no estimate.
_MOST_TRIALS = 1e7
_LOGITS, _LOGS = (-25.0, 25.0), (-8.0, 18.0)
_BIN_WIDTH, _UNBINNED_UP_TO = 0.002, 20
# Rates per million can only be alike under a huge c, which r = 1 all but rules out. So rarer events
# than this are learned as if counted in lots that make them this common. 0.03 does no better.
_RARE_BELOW = 0.01
_NUDGE = 1e-3  # For the curvature, as a difference of slopes.

Point = tuple[float, float]


def learn_prior(trials: Floats, mean: Floats, copies: Floats) -> PriorMix:
    trials, items = np.minimum(trials, _MOST_TRIALS), float(copies.sum())
    # A table with no event at all counts as having half of one.
    least = 0.5 / (float(trials @ copies) + 1)
    typical = min(max(float(mean @ copies) / items, least), 1 - least)
    rarity = min(1.0, min(typical, 1 - typical) / _RARE_BELOW)
    density = _Density(trials, mean, copies, rarity)
    mode = _find_mode(density, _bounded(log(typical / (1 - typical)), 2 - log(rarity)))
    _, (by_mean, mixed, by_concentration) = density.slope_and_curvature(mode)
    spread = max(by_mean, 0.1) ** -0.5, max(by_concentration, 0.1) ** -0.5
    if items >= _MODE_FROM_ITEMS and spread[1] < _MODE_WITHIN:
        return PriorMix.single(float(scipy.special.expit(mode[0])), exp(mode[1]))
    axis = _NARROW_AXIS if items >= _MANY_ITEMS and spread[1] < 0.3 else _WIDE_AXIS
    lean = min(max(-mixed * spread[0] ** 2, -1), 1)
    return _integrated(density, mode, spread, lean, axis)


class _Density:
    """The log posterior of a point, up to a constant.

    The Beta-binomial likelihood is three sums of log-gamma values: over successes, failures and
    trials. Each is binned separately, so its cost does not grow with the number of items.
    """

    def __init__(self, trials: Floats, mean: Floats, copies: Floats, rarity: float) -> None:
        self._rarity = rarity
        sums = [_binned(x, copies) for x in (trials * mean, trials * (1 - mean), trials)]
        self._bins = sums
        self._values, self._weights = map(np.concatenate, zip(*sums, strict=True))
        self._sizes = np.array([len(values) for values, _ in sums])
        self._starts = self._sizes.cumsum() - self._sizes

    def on_grid(self, logits: Floats, logs: Floats) -> Floats:
        """Each row of `logits` goes with one row of the column `logs`."""
        c = np.exp(logs)
        a, b = c * scipy.special.expit(logits), c * scipy.special.expit(-logits)
        yes, no, both = (
            (scipy.special.gammaln(s[..., None] + x) - scipy.special.gammaln(s)[..., None]) @ weight
            for s, (x, weight) in zip((a, b, c), self._bins, strict=True)
        )
        result: Floats = yes + no - both + self._prior(a, b, c)
        return result

    def height(self, point: Point) -> float:
        shapes = _shapes(*point)
        ((yes, no, both),) = self._sums(scipy.special.gammaln, [shapes])
        return float(yes + no - both + self._prior(*shapes))

    def slope_and_curvature(self, point: Point) -> tuple[Point, tuple[float, float, float]]:
        """The curvature is by logit μ, by both, and by log c."""
        x, y = point
        shapes = [_shapes(x, y), _shapes(x + _NUDGE, y), _shapes(x, y + _NUDGE)]
        here, right, above = map(self._slope, shapes, self._sums(scipy.special.digamma, shapes))
        mixed = (here[1] - right[1] + here[0] - above[0]) / 2
        return here, ((here[0] - right[0]) / _NUDGE, mixed / _NUDGE, (here[1] - above[1]) / _NUDGE)

    def _prior(self, a: Floats | float, b: Floats | float, c: Floats | float) -> Floats:
        result: Floats = np.log(a * b / c) - 1.5 * np.log1p(self._rarity * c)
        return result

    def _slope(self, shapes: list[float], sums: list[float]) -> Point:
        (a, b, c), (yes, no, both) = shapes, sums
        by_mean = (yes - no) * a * b / c + (b - a) / c
        return by_mean, a * yes + b * no - c * both + 1 - 1.5 * c / (1 / self._rarity + c)

    def _sums(self, function: np.ufunc, shapes: list[list[float]]) -> list[list[float]]:
        """All three for each point at once, since a call costs more than the work for a few."""
        own = np.array(shapes)
        terms = function(own.repeat(self._sizes, axis=1) + self._values)
        terms -= function(own).repeat(self._sizes, axis=1)
        sums: list[list[float]] = np.add.reduceat(terms * self._weights, self._starts, 1).tolist()
        return sums


def _shapes(logit: float, log_c: float) -> list[float]:
    c = exp(log_c)
    return [c / (1 + exp(-logit)), c / (1 + exp(logit)), c]


def _bounded(logit: float, log_c: float) -> Point:
    return min(max(logit, _LOGITS[0]), _LOGITS[1]), min(max(log_c, _LOGS[0]), _LOGS[1])


def _binned(values: Floats, copies: Floats) -> tuple[Floats, Floats]:
    if len(values) <= _UNBINNED_UP_TO:
        return values, copies
    bins = (np.log1p(values * 100) / _BIN_WIDTH).astype(np.intp)
    weight, total = sum_by(bins, copies), sum_by(bins, copies * values)
    used = weight > 0
    return total[used] / weight[used], weight[used]


def _find_mode(density: _Density, point: Point) -> Point:
    height = density.height(point)
    for _ in range(100):
        step = _climbing_step(*density.slope_and_curvature(point))
        while max(map(abs, step)) > 1e-4:
            candidate = _bounded(point[0] + step[0], point[1] + step[1])
            if (reached := density.height(candidate)) > height:
                point, height = candidate, reached
                break
            step = step[0] / 2, step[1] / 2
        else:
            break
    # Heights are too noisy to judge the last small step, but slopes are not.
    return _bounded(point[0] + step[0], point[1] + step[1])


def _climbing_step(slope: Point, curvature: tuple[float, float, float]) -> Point:
    """Newton's, along each axis of the curvature, and uphill where the surface is not concave."""
    by_x, mixed, by_y = curvature
    angle, x, y = atan2(2 * mixed, by_x - by_y) / 2, 0.0, 0.0
    for u, v in ((cos(angle), sin(angle)), (-sin(angle), cos(angle))):
        bend = by_x * u * u + 2 * mixed * u * v + by_y * v * v
        length = (slope[0] * u + slope[1] * v) / max(abs(bend), 1e-3)
        x, y = x + length * u, y + length * v
    excess = max(1.0, abs(x) / 2, abs(y) / 2)
    return x / excess, y / excess


def _integrated(
    density: _Density, mode: Point, spread: Point, lean: float, axis: Floats
) -> PriorMix:
    """Over points that lie further apart away from the mode, to reach the long tail of large c.

    Given c, a posterior's mean and variance depend only on those of μ, so each row of the grid
    becomes one candidate.
    """
    steps, widths = np.sinh(axis), np.cosh(axis)
    shift = steps[:, None] * spread[1]
    logits = (mode[0] + (steps * spread[0] + lean * np.tanh(shift))).clip(*_LOGITS)
    logs = (mode[1] + shift).clip(*_LOGS)
    heights = density.on_grid(logits, logs)
    weights = np.exp(heights - heights.max()) * widths * widths[:, None]
    shares = weights.sum(axis=1)
    used = shares > 1e-6 * shares.sum()
    weights, shares, means = weights[used], shares[used], scipy.special.expit(logits[used])
    mean = np.vecdot(weights, means) / shares
    doubt = np.vecdot(weights, (means - mean[:, None]) ** 2) / shares
    return PriorMix(shares / shares.sum(), np.exp(logs[used, 0]), mean, doubt)
