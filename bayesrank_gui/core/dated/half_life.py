"""The half-life under which earlier ratings best predict later ones.

The dates are cut into steps with about as many ratings each. Under every candidate half-life, each
step's ratings are predicted from the steps before it.
"""

from dataclasses import replace
from math import inf

import numpy as np
import scipy

from bayesrank_gui.core.arrays import Floats, Ints, ratio, sum_by
from bayesrank_gui.core.dated.periods import worth_of
from bayesrank_gui.core.observations import Observations, ratings_of
from bayesrank_gui.core.progress import checkpoint
from bayesrank_gui.core.ranking import rank_items
from bayesrank_gui.core.settings import Settings

_STEPS = 48
_MOST_ITEMS = 10_000  # One number needs no more than these.
_MOST_SORTED = 20_000  # Enough dates to place the steps.
_SHARES_OF_SPAN = 2 ** -np.arange(0, 7.5, 0.5)  # The error is flat within half a doubling.
_PRIOR_WEIGHTS = (0.5, 50.0)  # In ratings. Lifetime averages hide how far drifting items differ.
# Standard errors by which decay must beat no decay. Where nothing drifts it loses on average, so
# the first bar can be low: the 90th percentile.
_BEYOND_NOISE, _BEYOND_SHARED = 1.28, 2.0
_LEAST_STEPS_FOR_SCATTER = 8


def learn_half_life(seen: Observations, days: Floats) -> float:
    """In days, to two digits. Infinite unless decay clearly helps, which takes three dates."""
    seen, kept = _less_rivals(seen), seen.count > 0
    items = np.flatnonzero(np.bincount(seen.item[kept]) > 1)
    items = items[:: len(items) // (_MOST_ITEMS + 1) + 1]
    number = np.full(seen.item_count, -1)
    number[items] = np.arange(len(items))
    item = number[seen.item]
    kept &= item >= 0
    if not kept.any():
        return inf
    step, times = _steps(days[kept])
    if len(times) < 3:
        return inf
    item, worth, mean = item[kept], worth_of(seen)[kept], seen.mean[kept]
    cell = step * len(items) + item
    counts, sums = (
        sum_by(cell, values, len(times) * len(items)).reshape(len(times), -1)
        for values in (worth, worth * mean)
    )
    levels = ratio(sums.sum(axis=0), counts.sum(axis=0))
    noise = float(worth @ (mean - levels[item]) ** 2) / (len(item) - len(items))
    weight = _prior_weight(counts.sum(axis=0), levels, noise)
    half_lives = np.append(inf, (times[-1] - times[0]) * _SHARES_OF_SPAN)
    gains, variances = _gains(counts, sums, times, half_lives, noise, weight)
    best = int(gains.sum(axis=0).argmax())
    if not _is_clear(gains[:, best], variances[best]):
        return inf
    return float(f"{half_lives[best]:.2g}")


def _less_rivals(seen: Observations) -> Observations:
    """Of games: each result less a typical player's, or a hard run would pass for a slump."""
    if seen.rival is None or seen.ground is None:
        return seen
    ranking = rank_items(ratings_of(seen), Settings())
    assert ranking.scored.players
    league = ranking.scored.players.league
    gap = league.fit.edge * seen.ground - league.strength[ranking.kind[seen.rival]]
    return replace(seen, mean=seen.mean - scipy.special.expit(gap))


def _steps(days: Floats) -> tuple[Ints, Floats]:
    """The step of each date, and the mean date of each step. Equal dates share a step."""
    sample = np.sort(days[:: len(days) // _MOST_SORTED + 1])
    edges = np.unique(sample[np.arange(_STEPS) * len(sample) // _STEPS])
    step = np.searchsorted(edges[1:], days, side="right")
    return step, sum_by(step, days) / np.bincount(step)


def _prior_weight(count: Floats, mean: Floats, noise: float) -> float:
    """The variance of one rating over the variance of the items, by moments."""
    between = float(count @ (mean - np.average(mean, weights=count)) ** 2)
    spread = (between - noise * (len(count) - 1)) / count.sum()
    return float(np.clip(noise / spread if spread > 0 else inf, *_PRIOR_WEIGHTS))


def _gains(
    counts: Floats, sums: Floats, times: Floats, half_lives: Floats, noise: float, weight: float
) -> tuple[Floats, Floats]:
    """The squared error that each half-life saves over the first, by step, and its variance."""
    held, total = np.zeros((2, len(half_lives), counts.shape[1]))
    gains, variances = np.zeros((len(times) - 1, len(half_lives))), np.zeros(len(half_lives))
    # A ranking is wrong item by item, so the most rated items must not decide alone.
    say = 1 / (1 + counts.sum(axis=0) / counts.sum(axis=0).mean())
    for step, gap in enumerate(np.diff(times, prepend=times[0])[:-1]):
        checkpoint()
        fading = np.exp2(-gap / half_lives)[:, None]
        for decayed, fresh in ((held, counts[step]), (total, sums[step])):
            decayed *= fading
            decayed += fresh
        trust = 1 / (held + weight)
        typical = (np.vecdot(total, trust) / np.vecdot(held, trust))[:, None]
        rated = np.flatnonzero(counts[step + 1])
        count = counts[step + 1, rated]
        predicted = (total.take(rated, axis=1) + weight * typical) * trust.take(rated, axis=1)
        misses = (predicted - sums[step + 1, rated] / count) ** 2 * count
        gains[step] = (misses[0] - misses) @ say[rated]
        # A few misses that are small by luck must not make a gain look certain.
        variances += ((predicted - predicted[0]) ** 2 * (misses + noise)) @ (
            2 * count * say[rated] ** 2
        )
    return gains.round(12), variances


def _is_clear(gains: Floats, variance: float) -> bool:
    """What all items share in one step, such as a burst of harsh ratings, shows between steps."""
    shared = 0.0
    if len(gains) >= _LEAST_STEPS_FOR_SCATTER:
        shared = max(len(gains) * float(gains.var(ddof=1)) - variance, 0)
    return bool(gains.sum() > max(_BEYOND_NOISE * variance**0.5, _BEYOND_SHARED * shared**0.5))
