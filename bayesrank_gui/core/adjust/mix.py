"""Allows for the mix of a column's levels, such as risk or topic, among each item's cases.

    link(mean) = item + level

The levels are fitted as raters are, to working responses (Schall, Biometrika 78, 1991). Each item
is then given the mean that it would have with the whole table's mix: direct standardisation.
"""

from dataclasses import dataclass, replace

import numpy as np
import scipy

from bayesrank_gui.core.adjust.raters.cells import Cells, cells_of, find_panels
from bayesrank_gui.core.adjust.raters.covariance import Covariance, Means, means_of
from bayesrank_gui.core.adjust.raters.effects import fitted_values
from bayesrank_gui.core.adjust.raters.variances import Learned, learn_variances
from bayesrank_gui.core.arrays import Floats, Ints, pairs, ratio, renumbered, sum_by
from bayesrank_gui.core.measures.base import Measure
from bayesrank_gui.core.observations import Observations

_LINEARISATIONS, _NEWTON_STEPS, _LONGEST_STEP = 4, 8, 2.0
_MOST_FITTED, _PLENTY_FOR_A_LEVEL = 50_000, 200  # In cells.
_MOST_NODES, _TOLERANCE, _LEAST_SQUARES = 32, 1e-5, 1e-9
_STEADYING = 0.25  # In ratings at the overall mean, so that a perfect record has a link.
_BY_LUCK = 1e-4
_MANY_UNSURE = 0.25  # Of the items, whose allowance is less sure than their own ratings are.


@dataclass(frozen=True, eq=False)
class MixFit:
    """Arrays have an entry for each level that was fitted."""

    place: Ints
    """Where they have each of the table's levels, or -1."""
    offset: Floats
    """On the link's scale, from the usual case's."""
    shares: Floats
    covariance: Covariance
    overall: float
    total: float
    is_split: bool
    """Whether the levels fall into sets that share next to no item."""


@dataclass(frozen=True, eq=False)
class Mixed:
    seen: Observations
    """As they would be with the usual mix."""
    shares: Means
    """Items by fitted levels."""
    means: Floats
    """A row of the items' means before, and one after."""
    is_unsure: bool
    """Whether items and levels overlap too little to be told apart well."""


def fit_mix(seen: Observations, level: Ints) -> MixFit | None:
    """`level` has an entry for each observation. None where items and levels are not crossed."""
    cells, _, numbers = cells_of(replace(seen, rater=level))
    if not len(cells.item) or cells.item_cells.max() < 2 or not cells.repeats.any():
        return None
    measure, total = seen.measure, float(cells.count.sum())
    overall, within = float(cells.count @ cells.mean) / total, _within_cells(seen, cells)
    every, most = cells, max(_MOST_FITTED, _PLENTY_FOR_A_LEVEL * cells.raters)
    if (stride := len(cells.item) // most + 1) > 1:
        is_kept = cells.item % stride == 0
        numbers, cells = numbers[np.unique(cells.rater[is_kept])], cells.only(is_kept)
    phi = measure.known_phi or _phi(measure, every, within)
    learned = _learned(measure, cells, overall, phi)
    place, shares = np.full(level.max() + 1, -1), cells.rater_totals / cells.count.sum()
    place[numbers] = np.arange(len(numbers))
    offset, is_split = learned.offset - shares @ learned.offset, find_panels(cells).count > 1
    return MixFit(place, offset, shares, learned.covariance, overall, total, is_split)


def allow_for_mix(seen: Observations, level: Ints, fit: MixFit) -> Mixed:
    """`seen` is any part of the fitted table."""
    measure, size = seen.measure, seen.item_count
    item, own_level, cell = pairs(seen.item, level)
    place = np.append(fit.place, -1)[np.minimum(own_level, len(fit.place))]
    count, offset = sum_by(cell, seen.count), np.where(place >= 0, fit.offset[place], 0)
    totals, sums = sum_by(item, count, size), seen.item_sums(seen.count * seen.mean)

    def averaged(values: Floats) -> Floats:
        return ratio(sum_by(item, count * values, size), totals)

    steadied = (sums + _STEADYING * fit.overall) / (totals + _STEADYING)
    own = measure.linked(steadied) - averaged(offset)
    for _ in range(_NEWTON_STEPS):
        fitted = measure.unlinked(own[item] + offset)
        step = ratio(steadied - averaged(fitted), averaged(measure.slope(fitted)))
        own += step.clip(-_LONGEST_STEP, _LONGEST_STEP)
    fitted = measure.unlinked(own[item] + offset)
    standard, slope = _with_usual_mix(measure, own, fit)
    stretch = ratio(slope, averaged(measure.slope(fitted)), 1)
    mean = standard[seen.item] + stretch[seen.item] * (seen.mean - fitted[cell])

    is_known = place >= 0
    share = ratio(count, totals[item])[is_known]
    shares = means_of(item[is_known], place[is_known], share, (size, len(fit.offset)))
    noise = ratio(stretch**2 * averaged(measure.variance(fitted)), totals)
    of_offsets = slope**2 * _variance_of_offsets(fit, shares, totals)
    # Where the spread is measured, the stretched ratings show it themselves.
    assumed = ratio(measure.variance(standard), totals) if measure.known_phi else noise
    weight = ratio(assumed, noise + of_offsets, 1).round(9)[seen.item]
    allowed = replace(
        seen,
        mean=mean,
        squares=None if seen.squares is None else seen.squares * stretch[seen.item] ** 2,
        weight=weight if seen.weight is None else seen.weight * weight,
    )
    means = np.array([ratio(each, totals) for each in (sums, seen.item_sums(seen.count * mean))])
    is_thin = fit.is_split or np.mean((of_offsets > noise)[totals > 0]) >= _MANY_UNSURE
    return Mixed(allowed, shares, means, bool(is_thin))


def differ_within_bands(seen: Observations, level: Ints, band: Ints) -> bool:
    """Whether the levels of one band plainly differ, by an F test. `band` is each level's."""
    totals = seen.item_sums(seen.count)
    miss = seen.mean - ratio(seen.item_sums(seen.count * seen.mean), totals)[seen.item]

    def explained(owner: Ints) -> float:
        return float(ratio(sum_by(owner, seen.count * miss) ** 2, sum_by(owner, seen.count)).sum())

    by_level, between = explained(level), len(band) - band.max() - 1
    left, within = (
        seen.count @ miss**2 - by_level,
        len(level) - len(band) - np.count_nonzero(totals),
    )
    if min(between, within) < 1 or left <= 0:
        return False
    f = (by_level - explained(band[level])) / between / (left / within)
    return bool(scipy.special.fdtrc(between, within, max(f, 0)) < _BY_LUCK)


def _within_cells(seen: Observations, cells: Cells) -> float:
    """The sum of squares. NaN where the table does not show it."""
    rated = seen[seen.count > 0]
    in_rows = 0.0 if rated.squares is None else rated.squares.sum()
    return float(in_rows + rated.count @ rated.mean**2 - cells.count @ cells.mean**2)


def _phi(measure: Measure, cells: Cells, within: float) -> float | None:
    """None where few cells have several ratings, so that only the fit's misses can tell it."""
    freedom = np.maximum(cells.count - 1, 0)
    if not within > _LEAST_SQUARES or freedom.sum() < len(freedom) / 2:
        return None
    means = cells.sums[0] / cells.item_totals
    own = np.where(cells.count > _MOST_NODES, cells.mean, cells.of_items(means))
    return within / float(freedom @ measure.variance(own))


def _learned(measure: Measure, cells: Cells, overall: float, phi: float | None) -> Learned:
    middle = measure.unlinked(measure.linked(np.array([overall])))
    pull = (phi or _STEADYING) * measure.variance(middle) / measure.slope(middle) ** 2
    link = measure.linked((cells.count * cells.mean + pull * middle) / (cells.count + pull))
    for _ in range(_LINEARISATIONS):
        fitted = measure.unlinked(link)
        slope = measure.slope(fitted)
        weight = cells.count * slope**2 / measure.variance(fitted)
        working = replace(cells, count=weight, mean=link + (cells.mean - fitted) / slope)
        learned = learn_variances(working, _LEAST_SQUARES, _TOLERANCE, phi, suspects_raters=True)
        step = fitted_values(working, learned.offset, learned.of_noise / learned.of_items) - link
        link = link + step.clip(-_LONGEST_STEP, _LONGEST_STEP)
    return learned


def _with_usual_mix(measure: Measure, own: Floats, fit: MixFit) -> tuple[Floats, Floats]:
    """Each item's mean, and its slope. Many levels are gathered into a few of like offset."""
    order = np.argsort(fit.offset)
    node = np.arange(len(order))
    if len(order) > _MOST_NODES:
        node = renumbered((np.cumsum(fit.shares[order]) * _MOST_NODES).astype(np.intp))[1]
    shares = sum_by(node, fit.shares[order])
    mean, slope = np.zeros((2, len(own)))
    for share, total in zip(shares, sum_by(node, (fit.shares * fit.offset)[order]), strict=True):
        at_level = measure.unlinked(own + total / share)
        mean += share * at_level
        slope += share * measure.slope(at_level)
    return mean, slope


def _variance_of_offsets(fit: MixFit, shares: Means, totals: Floats) -> Floats:
    """Over φ. An item is part of the usual mix, which hides that share of how it differs."""
    usual = scipy.sparse.csr_array(fit.shares[None])
    variance = fit.covariance.of_means(shares, usual, np.zeros(len(totals), np.intp))
    return ratio(variance, 1 - totals / fit.total)
