"""The posterior of each list's level, slope and spread, as a few equally likely scenarios.

For each s on a grid, level and slope come from quasi-likelihood scoring, and are integrated out by
Laplace's method. Nothing is drawn at random.
"""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np
import scipy

from bayesrank_gui.core.arrays import Bools, Floats
from bayesrank_gui.core.estimate.model.records import Records
from bayesrank_gui.core.progress import checkpoint

SCENARIOS = 5
_APART = 0.05  # The chance that an item stands apart, before its ratings are seen.
_GRID, _FINER = 12, 24
# "Alike" is a spread that the list's ratings could not show.
_LEAST_SPREADS, _UNSEEN_PART, _MOST_SPREAD = (0.002, 0.02), 0.3, 3.0
_PINNED_WITHIN = 0.06  # In ln s. One scenario then gives the same ranges as five.
# A slope takes this Bayes factor, and must explain this much beside the spread that is left.
_SLOPE_EVIDENCE, _LEAST_EXPLAINED = 5.0, 0.15
_TREND_FROM = 20  # Among fewer items, one thinly rated flop would pass for a trend.
_FARTHEST_LOGIT = 25.0
_ROUNDS = 3
_USUAL_SPREAD, _SHAPE = 0.6, 2.0  # Half of the belief is on 0.35 to 1.
_ALIKE = 0.1  # The chance that the items do not differ at all.
# The typical rating rose with the count in seven of nine public sets. These are per unit of s.
_LEAN, _SLOPE_DEVIATION, _LEAST_SLOPE_DEVIATION = 0.3, 0.3, 0.05
# A part of a table is taken to have a little less spread than the whole, or else any.
_PART_OF_SPREAD, _SPREAD_DEVIATION, _UNLIKE_THE_TABLE = 0.85, 0.45, 0.2


@dataclass(frozen=True, eq=False)
class Hyperprior:
    """An entry for each list."""

    good: Floats
    bad: Floats
    """The typical rating is Beta(good, bad)."""
    lean: float = 0.0
    """1 where a slope is to be looked for and higher is better, -1 where lower is."""
    slope: float = 0.0
    """The table's, which a part of it keeps."""
    log_spread: tuple[float, float] | None = None
    """The mean and deviation of the table's."""

    @classmethod
    def vague(cls, lists: int, lean: float) -> "Hyperprior":
        """Jeffreys's for the level, under which rare events are learned alike in any unit."""
        return cls(np.full(lists, 0.5), np.full(lists, 0.5), lean)

    def slope_belief(self, spread: Floats) -> tuple[Floats, Floats]:
        """Its mean and variance, if there is a slope."""
        deviation = np.hypot(_SLOPE_DEVIATION * spread, _LEAST_SLOPE_DEVIATION)
        return self.lean * _LEAN * spread, deviation**2

    def spread_masses(self, logs: Floats) -> Floats:
        """For even steps of ln s, down the first axis: log-logistic, with a mass at the least."""
        step = logs[1] - logs[0]
        upper = scipy.special.expit(_SHAPE * (logs + step / 2 - np.log(_USUAL_SPREAD)))
        upper = upper * (1 - _ALIKE) + _ALIKE
        if self.log_spread is not None:
            mean, deviation = self.log_spread
            offset = logs + step / 2 - mean - np.log(_PART_OF_SPREAD)
            like = scipy.special.ndtr(offset / np.hypot(deviation, _SPREAD_DEVIATION))
            upper = _UNLIKE_THE_TABLE * upper + (1 - _UNLIKE_THE_TABLE) * like
        return np.asarray(np.diff(upper, axis=0, prepend=0))


@dataclass(frozen=True, eq=False)
class Fit:
    """A row for each scenario and a column for each list. Logits are at a `Records.size` of 0."""

    spread: Floats
    level: Floats
    slope: Floats
    level_variance: Floats
    """At the size `pivot`, where the level's error and the slope's are unrelated."""
    slope_variance: Floats
    pivot: Floats

    def logits(self, records: Records) -> Floats:
        level = records.each(self.level)
        logits = level + records.each(self.slope) * records.size if self.slope.any() else level
        return logits.clip(-_FARTHEST_LOGIT, _FARTHEST_LOGIT)


def shapes(fit: Fit, records: Records) -> tuple[Floats, Floats]:
    """The Beta of an ordinary item, and then that of one that stands apart."""
    odds, variance = np.exp(fit.logits(records)), records.each(fit.spread) ** 2
    variances = np.stack(np.broadcast_arrays(variance, variance + records.phi))
    return (1 + odds) / variances, (1 + 1 / odds) / variances


def weigh_shapes(a: Floats, b: Floats, trials: Floats, mean: Floats) -> tuple[Floats, Floats]:
    """Each kind's chance of standing apart, and its log likelihood."""
    good, betaln = trials * mean, scipy.special.betaln
    ordinary, apart = betaln(a + good, b + (trials - good)) - betaln(a, b)
    apart += np.log(_APART / (1 - _APART))
    either = np.logaddexp(ordinary, apart)
    return np.exp(apart - either), either


def fit_lists(records: Records, prior: Hyperprior) -> Fit:
    least = np.log(_least_spread(records))
    logs = least + np.linspace(0, 1, _GRID)[:, None] * (np.log(_MOST_SPREAD) - least)
    fine = _interpolation() @ logs
    masses, has_slope = prior.spread_masses(fine), np.zeros(len(least), np.bool_)
    chances, evidence = _weighed(_at_spreads(records, prior, logs, has_slope)[1], masses)
    if prior.lean and (is_long := records.items >= _TREND_FROM).any():
        sloped, heights = _at_spreads(records, prior, logs, ~has_slope)
        with_slope, its_evidence = _weighed(heights, masses)
        slope, spread = (
            (with_slope * x).sum(axis=0) for x in (_interpolation() @ sloped.slope, fine)
        )
        sizes = records.average((records.size - records.each(records.average(records.size))) ** 2)
        has_slope = (
            is_long
            & (its_evidence - evidence > np.log(_SLOPE_EVIDENCE))
            & (np.abs(slope) * np.sqrt(sizes) > _LEAST_EXPLAINED * np.exp(spread))
        )
        chances = np.where(has_slope, with_slope, chances)
    return _at_spreads(records, prior, _scenarios(fine, chances), has_slope)[0]


def _least_spread(records: Records) -> Floats:
    trials = records.total(records.steady_trials)
    typical = (records.total(records.steady_trials * records.middle) + 0.5) / (trials + 1)
    noise = (trials / records.items * typical * (1 - typical)) ** -0.5
    # Averages that were rounded to one value need not be any nearer than that.
    hidden = np.sqrt(records.average(records.coarseness) / (typical * (1 - typical)))
    least: Floats = np.maximum(
        (_UNSEEN_PART * noise).clip(*_LEAST_SPREADS), hidden.clip(0, _MOST_SPREAD / 3)
    )

    return least


@cache
def _interpolation() -> Floats:
    """From values on the grid to those on a finer one, by the cubic through the nearest four."""
    places = np.arange((_GRID - 1) * _FINER + 1) / _FINER
    first = (np.floor(places).astype(np.intp) - 1).clip(0, _GRID - 4)
    weights = np.vander(places - first, 4) @ np.linalg.inv(np.vander(np.arange(4.0)))
    matrix = np.zeros((len(places), _GRID))
    np.put_along_axis(matrix, first[:, None] + np.arange(4), weights, axis=1)
    return matrix


def _weighed(heights: Floats, masses: Floats) -> tuple[Floats, Floats]:
    """The chance of each fine step of ln s, and the log of the evidence."""
    fine = _interpolation() @ heights
    top = fine.max(axis=0)
    weights = np.exp(fine - top) * np.maximum(masses, 1e-12)
    return weights / weights.sum(axis=0), top + np.log(weights.sum(axis=0))


def _scenarios(logs: Floats, chances: Floats) -> Floats:
    """The mean ln s in each fifth of its posterior."""
    reached = np.cumsum(chances, axis=0)
    below = [np.minimum(reached, share) for share in np.linspace(0, 1, SCENARIOS + 1)]
    sums = [(np.diff(part, axis=0, prepend=0) * logs).sum(axis=0) for part in below]
    means: Floats = np.diff(sums, axis=0) * SCENARIOS
    is_pinned = means.std(axis=0) < _PINNED_WITHIN
    means = np.where(is_pinned, means.mean(axis=0), means)
    return means[:1] if is_pinned.all() else means


def _at_spreads(
    records: Records, prior: Hyperprior, logs: Floats, has_slope: Bools
) -> tuple[Fit, Floats]:
    """And the log likelihood of each ln s."""
    spread, trials, mean = np.exp(logs), records.steady_trials, records.middle
    centre = records.average(records.size)
    expected, slope_variance = prior.slope_belief(spread)
    expected, slope_variance = (
        np.where(has_slope, expected, prior.slope),
        slope_variance * has_slope,
    )
    start = np.minimum(trials, 100)
    good, bad = records.total(start * mean), records.total(start * (1 - mean))
    level = np.log((good + prior.good) / (bad + prior.bad)) - expected * centre
    fit = Fit(spread, level, expected, *np.zeros((3, *spread.shape)))
    apart = np.full(1, _APART)
    for _ in range(2):  # Who stands apart is costly to judge, and hardly changes after once.
        for _ in range(_ROUNDS):
            fit = _scored(fit, records, prior, apart, (expected, slope_variance, centre))
        checkpoint()
        apart, likelihood = weigh_shapes(*shapes(fit, records), trials, mean)
    typical = fit.level + fit.slope * centre
    heights = records.total(likelihood) + np.log(fit.level_variance) / 2
    heights -= prior.good * np.logaddexp(0, -typical) + prior.bad * np.logaddexp(0, typical)
    if has_slope.any():
        safe = np.where(has_slope, slope_variance, 1)
        narrowing = np.where(has_slope, fit.slope_variance, 1) / safe
        heights += (np.log(narrowing) - (fit.slope - expected) ** 2 / safe) / 2
    return fit, heights


def _scored(
    fit: Fit,
    records: Records,
    prior: Hyperprior,
    apart: Floats,
    slope_prior: tuple[Floats, Floats, Floats],
) -> Fit:
    """One step. The level moves by iterative scaling, which cannot overshoot near an end."""
    (expected, slope_variance, centre), trials = slope_prior, records.steady_trials
    a, b = shapes(fit, records)
    both = a + b
    worth = trials * (both + 1) / (both + trials)
    weight, typical = worth[0] + apart * (worth[1] - worth[0]), a[0] / both[0]
    middle, believed = scipy.special.expit(fit.level + fit.slope * centre), prior.good + prior.bad
    whole = records.total(weight) + believed
    seen = records.total(weight * records.middle) + prior.good
    fitted = records.total(weight * typical) + believed * middle
    level = fit.level + np.log(seen * (whole - fitted) / (fitted * (whole - seen)))
    information, of_prior = weight * typical * (1 - typical), believed * middle * (1 - middle)
    known = records.total(information) + of_prior
    if not slope_variance.any():
        return replace(fit, level=level, level_variance=1 / known)
    pivot = (records.total(information * records.size) + of_prior * centre) / known
    offset = records.size - records.each(pivot)
    variance = slope_variance / (1 + slope_variance * records.total(information * offset**2))
    score = records.total(weight * (records.middle - typical) * offset)
    shortfall = (expected - fit.slope) / np.where(slope_variance > 0, slope_variance, 1)
    step = (variance * (score + shortfall)).clip(-0.5, 0.5)
    return Fit(fit.spread, level - step * pivot, fit.slope + step, 1 / known, variance, pivot)
