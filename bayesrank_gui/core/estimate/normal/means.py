"""The posterior of each item's true mean, on the latent axis, where the noise is even."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
import scipy

from bayesrank_gui.core.arrays import Floats
from bayesrank_gui.core.estimate.normal.variances import Within, item_variances, spread_of
from bayesrank_gui.core.progress import checkpoint
from bayesrank_gui.core.ratings import Evidence

_GRID, _SCENARIOS, _MOST_FITTED = 40, 5, 2000
_APART, _APART_WIDTH = 0.03, 3.0  # The chance of standing apart, and how many times as far.
# Before the table is seen, ln(τ/σ) is logistic about this, and the items may not differ at all.
_USUAL_RATIO, _ALIKE = 0.6, 0.03
# A part of a table is taken to have a spread like the whole's, or else any.
_SPREAD_DEVIATION, _UNLIKE_THE_TABLE = 0.45, 0.2


@dataclass(frozen=True)
class Belief:
    """What a whole table says of a part of it."""

    mean: float
    variance: float
    log_spread: float
    log_spread_deviation: float


@dataclass(frozen=True, eq=False)
class Found:
    """A row for each scenario and a column for each kind, or an entry for each scenario."""

    spread: Floats
    level: Floats
    means: Floats
    variances: Floats
    """Less the variance of the level, as far as that moves all items alike."""
    variance: Floats
    """For each kind, with all that is uncertain."""
    p_apart: Floats

    @cached_property
    def mean(self) -> Floats:
        return np.asarray(self.means.mean(axis=0))


@lru_cache(maxsize=2)
def table_belief(whole: Evidence) -> Belief:
    spread, level, level_variance = _fit(whole, item_variances(whole), None)
    variance, logs = float((spread**2 + level_variance).mean()), np.log(spread)
    return Belief(float(level.mean()), variance, float(logs.mean()), float(logs.std()))


@lru_cache(maxsize=2)
def posteriors_of(evidence: Evidence, within: Within, belief: Belief | None) -> Found:
    spread, level, level_variance = (each[:, None] for each in _fit(evidence, within, belief))
    mean, noise = _on_latent_axis(evidence, within, evidence.count)
    between = between_items(spread, within.typical)
    apart = _weighed(mean - level, between + noise + level_variance)[0]
    both = noise / (between + noise)
    shares = both[0] + apart * (both[1] - both[0])
    means = mean + shares * (level - mean)
    own = (1 - shares) * noise * within.widening
    own += apart * (1 - apart) * ((both[0] - both[1]) * (level - mean)) ** 2
    whole = own + shares**2 * level_variance * within.widening
    common = np.average(shares, axis=1, weights=evidence.copies / own, keepdims=True)
    # The wider scenarios weigh more, since they alone make the tails that a range ends in.
    variance = np.average(whole, axis=0, weights=whole) + means.var(axis=0)
    relative = own + (shares - common) ** 2 * level_variance
    return Found(spread[:, 0], level[:, 0], means, relative, variance, apart.mean(axis=0))


def _on_latent_axis(evidence: Evidence, within: Within, count: Floats) -> tuple[Floats, Floats]:
    """Each average with the bias of its logarithm taken off, and its variance."""
    bend = spread_of(evidence).bend
    noise = bend.latent_variance(within.typical * within.relative / count)
    # The bias is that of the ratings as they were averaged, however little they now count.
    bias = bend.latent_variance(within.typical * within.relative / evidence.sample) * bend.rate / 2
    rounding = (evidence.rounding / bend.stretch(evidence.mean)) ** 2 / 12
    return bend.to_latent(evidence.mean) + bias, noise + rounding


def between_items(spread: Floats, typical: float) -> Floats:
    """The variance of an ordinary item's mean, and then of one that stands apart."""
    return np.stack([spread**2, (_APART_WIDTH * spread) ** 2 + typical])


def _weighed(gap: Floats, variances: Floats) -> tuple[Floats, Floats]:
    """Each kind's chance of standing apart, and its log likelihood."""
    ordinary, apart = -(gap**2 / variances + np.log(variances)) / 2
    apart = apart + np.log(_APART / (1 - _APART))
    either = np.logaddexp(ordinary, apart)
    return np.exp(apart - either), either


def _fit(
    evidence: Evidence, within: Within, belief: Belief | None
) -> tuple[Floats, Floats, Floats]:
    """τ, M and the variance of M, at the mean ln τ of each fifth of its posterior."""
    used = slice(None, None, len(evidence.count) // _MOST_FITTED + 1)
    mean, noise = (each[used] for each in _on_latent_axis(evidence, within, evidence.sample))
    copies = evidence.copies[used]
    least = 0.3 * (float(copies @ (1 / noise)) / copies.sum() * copies.sum() ** 0.5) ** -0.5
    most = 3 * max(float(np.ptp(mean)), within.typical**0.5, least)
    logs = np.linspace(np.log(least), np.log(most), _GRID)
    heights = _at_spreads(np.exp(logs), (mean, noise, copies), within.typical, belief)[2]
    fine = np.linspace(logs[0], logs[-1], _GRID * 10)
    chances = np.exp(np.interp(fine, logs, heights) - heights.max()) * _masses(fine, within, belief)
    chances /= chances.sum()
    by_then = np.cumsum(np.append(0, chances)), np.cumsum(np.append(0, chances * fine))
    sums = np.interp(np.linspace(0, 1, _SCENARIOS + 1), *by_then)
    spread = np.exp(np.diff(sums) * _SCENARIOS)
    return spread, *_at_spreads(spread, (mean, noise, copies), within.typical, belief)[:2]


def _at_spreads(
    spread: Floats, kinds: tuple[Floats, Floats, Floats], typical: float, belief: Belief | None
) -> tuple[Floats, Floats, Floats]:
    """M, its variance, and the log likelihood with M integrated out."""
    mean, noise, copies = kinds
    variances = between_items(spread[:, None], typical) + noise
    precision, start = (1 / belief.variance, belief.mean) if belief else (0.0, 0.0)
    level = np.full(len(spread), np.quantile(mean, 0.5, weights=copies, method="inverted_cdf"))
    for _ in range(4):
        checkpoint()
        apart = _weighed(mean - level[:, None], variances)[0]
        weights = ((1 - apart) / variances[0] + apart / variances[1]) * copies
        known = weights.sum(axis=1) + precision
        level = (weights @ mean + precision * start) / known
    heights = _weighed(mean - level[:, None], variances)[1] @ copies
    return level, 1 / known, heights - (np.log(known) + precision * (level - start) ** 2) / 2


def _masses(logs: Floats, within: Within, belief: Belief | None) -> Floats:
    """The prior of each step of ln τ. The least takes all that is below it."""
    upper = logs + (logs[1] - logs[0]) / 2
    below = scipy.special.expit(upper - np.log(_USUAL_RATIO * within.typical**0.5))
    below = below * (1 - _ALIKE) + _ALIKE
    if belief:
        deviation = np.hypot(belief.log_spread_deviation, _SPREAD_DEVIATION)
        like = scipy.special.ndtr((upper - belief.log_spread) / deviation)
        below = _UNLIKE_THE_TABLE * below + (1 - _UNLIKE_THE_TABLE) * like
    return np.asarray(np.maximum(np.diff(below, prepend=0), 1e-300))
