"""Likely ranks in a long list, from where each item's range falls among all items pooled.

A rank is uncertain for two reasons: the item's own value, and which of the others happen to lie
above any given value. Each end of the range is the worst mix of the two at the chosen level.
"""

import numpy as np
import scipy

from bayesrank_gui.core.arrays import Floats
from bayesrank_gui.core.posterior.base import Posteriors
from bayesrank_gui.core.posterior.scenarios import Scenarios
from bayesrank_gui.core.progress import checkpoint, chunks

_NODE_BUDGET, _MOST_SLICES = 150_000, 75
_GOLDEN = (5**0.5 - 1) / 2
_OWN_PARTS = (0.99, 0.85, 0.45)
_SLIGHT, _TORN_FROM = 0.01, 0.1
_BLOCK = 30_000  # Small enough for the processor's cache.


def pooled_rank_ranges(
    merit: Posteriors, scenarios: Scenarios, copies: Floats, tail: float
) -> tuple[Floats, Floats]:
    by_mean = np.argsort(merit.mean)  # Sorted look-ups are several times faster.
    pool, ends = _pool(merit[by_mean], copies[by_mean]), np.empty((2, len(merit)))
    for block in chunks(len(merit), _BLOCK):
        ends[:, by_mean[block]] = _ends(pool, merit[by_mean[block]], np.array([tail]))
    # One that may stand apart, and may not, reaches as far as either would take it.
    shares = scenarios.shares.mean(axis=1)
    torn = np.flatnonzero(shares.max(axis=0) < 1 - _TORN_FROM)
    middle = list(scenarios[torn])[scenarios.shares.shape[1] // 2]
    tails = np.minimum(tail / shares[:, torn].ravel(), 0.5)
    reached = _ends(pool, middle.posteriors, tails).reshape(2, len(shares), len(torn))
    ends[:, torn] = np.maximum(ends[:, torn], reached.max(axis=1))
    low, high = (ends * [[-1], [1]]).round().clip(1, copies.sum())
    return low, high


def _ends(pool: tuple[Floats, Floats, Floats], merit: Posteriors, tail: Floats) -> Floats:
    """The best likely rank, negated, and the worst."""
    (values, expected, variance), ends = pool, np.full((2, len(merit)), -np.inf)
    middle = np.interp(merit.latent_quantile(0.5), values, expected)
    deviations = np.broadcast_to(-scipy.special.ndtri(tail), len(merit))
    for end, sign in enumerate((-1, 1)):
        kinds = np.arange(len(merit))
        for own_part in _OWN_PARTS:
            z = deviations[kinds]
            own_above = scipy.special.ndtr(sign * z * own_part)
            at = merit[kinds].latent_quantile(1 - own_above)
            others = np.interp(at, values, expected) - own_above
            noise = np.interp(at, values, variance) - own_above * (1 - own_above)
            rest = z * np.sqrt((1 - own_part**2) * np.maximum(noise, 0))
            found = sign * (1 + others)
            ends[end, kinds] = np.maximum(ends[end, kinds], found + rest)
            # Where the item's own variance is nearly all, a smaller part of it reaches less far.
            kinds = kinds[rest > _SLIGHT * np.abs(found - sign * middle[kinds])]
    return ends


def _pool(merit: Posteriors, copies: Floats) -> tuple[Floats, Floats, Floats]:
    """Ascending latent values, with the mean and variance of the number of items above each.

    Every kind is cut into slices of equal chance, and each slice is placed at one of its quantiles.
    """
    roots = np.sqrt(copies)
    slices = np.ceil(roots * np.clip(_NODE_BUDGET / roots.sum(), 2, _MOST_SLICES)).astype(np.intp)
    kind = np.repeat(np.arange(len(merit)), slices)
    index = np.arange(len(kind)) - (np.cumsum(slices) - slices)[kind]
    # Kinds take different points within their slices, so that together they reach the tails.
    share = (index + (0.5 + kind * _GOLDEN) % 1) / slices[kind]
    values = np.empty(len(kind))
    for block in chunks(len(kind), _BLOCK):
        values[block] = merit[kind[block]].latent_quantile(share[block].clip(1e-7, 1 - 1e-7))
    order = np.argsort(values)
    checkpoint()
    mass = (copies / slices)[kind][order]
    growth = mass * (1 - 2 * share[order])
    expected = copies.sum() - (np.cumsum(mass) - mass / 2)
    return values[order], expected, np.cumsum(growth) - growth / 2
