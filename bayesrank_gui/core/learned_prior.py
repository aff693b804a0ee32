"""A Beta prior learned from the items themselves, with its own uncertainty carried along.

θ ~ Beta(μc, (1 − μ)c), with μ and (1 + rc)^(−1/2) both uniform, where r is 1 but for rare events.
A point is (logit μ, log c).
"""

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
_BOUNDS = np.array([[-25.0, -8.0], [25.0, 18.0]])
_BIN_WIDTH = 0.002
# Rates per million can only be alike under a huge c, which r = 1 all but rules out. So rarer events
# than this are learned as if counted in lots that make them this common. 0.03 does no better.
_RARE_BELOW = 0.01


def learn_prior(trials: Floats, mean: Floats, copies: Floats) -> PriorMix:
    trials = np.minimum(trials, _MOST_TRIALS)
    # A table with no event at all counts as having half of one.
    least = 0.5 / (float(trials @ copies) + 1)
    typical = float(np.average(mean, weights=copies).clip(least, 1 - least))
    rarity = min(1.0, min(typical, 1 - typical) / _RARE_BELOW)
    density = _Density(trials, mean, copies, rarity)
    start = np.array([scipy.special.logit(typical), 2 - np.log(rarity)])
    mode = _find_mode(density, start.clip(*_BOUNDS))
    _, curvature = density.slope_and_curvature(mode)
    spread = 1 / np.sqrt(np.maximum(np.diag(curvature), 0.1))
    if copies.sum() >= _MODE_FROM_ITEMS and spread[1] < _MODE_WITHIN:
        return PriorMix.single(float(scipy.special.expit(mode[0])), float(np.exp(mode[1])))
    axis = _NARROW_AXIS if copies.sum() >= _MANY_ITEMS and spread[1] < 0.3 else _WIDE_AXIS
    lean = float(np.clip(-curvature[0, 1] * spread[0] ** 2, -1, 1))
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

    def __call__(self, points: Floats, row: int = 1) -> Floats:
        """The points may come in rows that share a c."""
        a, b, c = self._shapes(points)
        yes, no, both = (
            (scipy.special.gammaln(s[:, None] + x) - scipy.special.gammaln(s)[:, None]) @ weight
            for s, (x, weight) in zip((a, b, c[::row]), self._bins, strict=True)
        )
        prior = np.log(a * b / c) - 1.5 * np.log1p(self._rarity * c)
        result: Floats = yes + no - both.repeat(row) + prior
        return result

    def slope(self, points: Floats) -> Floats:
        a, b, c = shapes = self._shapes(points)
        # All three sums at once, since with so few points each call costs more than its work.
        terms = scipy.special.digamma(shapes.T.repeat(self._sizes, axis=1) + self._values)
        terms -= scipy.special.digamma(shapes.T).repeat(self._sizes, axis=1)
        yes, no, both = np.add.reduceat(terms * self._weights, self._starts, axis=1).T
        by_mean = (yes - no) * a * b / c + (b - a) / c
        by_concentration = a * yes + b * no - c * both + 1 - 1.5 * c / (1 / self._rarity + c)
        return np.column_stack([by_mean, by_concentration])

    def slope_and_curvature(self, point: Floats) -> tuple[Floats, Floats]:
        step = 1e-3
        slopes = self.slope(point + step * np.array([[0, 0], [1, 0], [0, 1]]))
        curvature = (slopes[0] - slopes[1:]) / step
        return slopes[0], (curvature + curvature.T) / 2

    @staticmethod
    def _shapes(points: Floats) -> Floats:
        c, logit = np.exp(points[:, 1]), points[:, 0]
        return np.array([c * scipy.special.expit(logit), c * scipy.special.expit(-logit), c])


def _binned(values: Floats, copies: Floats) -> tuple[Floats, Floats]:
    bins = (np.log1p(values * 100) / _BIN_WIDTH).astype(np.intp)
    weight, total = sum_by(bins, copies), sum_by(bins, copies * values)
    used = weight > 0
    return total[used] / weight[used], weight[used]


def _find_mode(density: _Density, point: Floats) -> Floats:
    """Newton's method, made to climb where the surface is not concave."""
    height = density(point[None, :])[0]
    for _ in range(100):
        slope, curvature = density.slope_and_curvature(point)
        sizes, axes = np.linalg.eigh(curvature)
        step = axes @ (axes.T @ slope / np.maximum(np.abs(sizes), 1e-3))
        step /= max(1.0, np.abs(step).max() / 2)
        while np.abs(step).max() > 1e-4:
            candidate = (point + step).clip(*_BOUNDS)
            if (reached := density(candidate[None, :])[0]) > height:
                point, height = candidate, reached
                break
            step /= 2
        else:
            break
    # Heights are too noisy to judge the last small step, but slopes are not.
    found: Floats = (point + step).clip(*_BOUNDS)
    return found


def _integrated(
    density: _Density, mode: Floats, spread: Floats, lean: float, axis: Floats
) -> PriorMix:
    """Over points that lie further apart away from the mode, to reach the long tail of large c.

    Given c, a posterior's mean and variance depend only on those of μ, so each row of the grid
    becomes one candidate.
    """
    across, along = (grid.ravel() for grid in np.meshgrid(axis, axis))
    shift = np.sinh(along) * spread[1]
    points = mode + np.column_stack([np.sinh(across) * spread[0] + lean * np.tanh(shift), shift])
    points = points.clip(*_BOUNDS)
    heights = density(points, len(axis))
    weights = scipy.special.softmax(heights + np.log(np.cosh(across) * np.cosh(along)))
    used = weights.reshape(len(axis), -1).sum(axis=1) > 1e-6
    weights, logits, logs = (each.reshape(len(axis), -1)[used] for each in (weights, *points.T))
    shares, means = weights.sum(axis=1), scipy.special.expit(logits)
    mean = (weights * means).sum(axis=1) / shares
    doubt = (weights * (means - mean[:, None]) ** 2).sum(axis=1) / shares
    return PriorMix(shares / shares.sum(), np.exp(logs[:, 0]), mean, doubt)
