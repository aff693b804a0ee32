"""What a whole table says of its raters."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np
import scipy

from bayesrank_gui.core.adjust.raters.cells import Cells, Panels, cells_of, find_panels, raters_in
from bayesrank_gui.core.adjust.raters.covariance import Covariance, Means, means_of
from bayesrank_gui.core.adjust.raters.effects import chance_if_alike
from bayesrank_gui.core.adjust.raters.variances import Learned, learn_variances
from bayesrank_gui.core.arrays import Floats, Ints, ratio
from bayesrank_gui.core.observations import Observations

_BEYOND_CHANCE = 0.05
_LEAST_SHARED = 5  # Any correlation of fewer items could be luck.
_NO_SPREAD = 1e-12
# How closely the equations are solved, in deviations of the ratings.
_TOLERANCE_IF_SMALL, _TOLERANCE_IF_LARGE = 1e-7, 1e-5

Finding = Literal["differ", "alike", "once", "unshared"]
"""Raters differ; differ no more than chance; each rate one item; or share too few items to tell."""


@dataclass(frozen=True, eq=False)
class RaterModel:
    of_items: float
    of_raters: float
    of_noise: float
    remaining: float
    """The variance within items once the offsets are taken off."""
    covariance: Covariance
    place: Ints
    """Where `covariance` has each of the table's raters, or -1 for one who gets no offset."""
    everyone: Means
    """Each rater's share of the table's ratings."""
    overall: float
    """The rating of the typical item by the typical rater."""
    usual_variance: float
    """The mean of V(θ) over the ratings from which the offsets were learned."""

    @property
    def spread(self) -> float:
        """The variance of one fair rating, as the methods will see it."""
        return max(self.remaining, self.of_noise)


@dataclass(frozen=True, eq=False)
class RaterFit:
    """Arrays have an entry for each rater number."""

    finding: Finding
    panels: Panels
    ratings: Floats
    offset: Floats
    """Above zero for one who scores higher than the typical rater. Zero where none is learned."""
    deviation: Floats
    """The standard deviation of the offset. NaN where none is learned."""
    model: RaterModel | None
    """None unless the raters differ."""
    _cells: Cells
    _items: Ints
    _numbers: Ints
    """The table's number for each item, and each rater, of the cells."""

    @cached_property
    def agreement(self) -> Floats:
        """The correlation with what others gave the same items. NaN where it cannot be told."""
        agreement = np.full(len(self.offset), np.nan)
        if self.finding != "once":
            agreement[self._numbers] = _agreement(self._cells, self.offset[self._numbers])
        return agreement

    def given(self, item_count: int) -> Means:
        """How many ratings each item of the fitted table has from each of its known raters."""
        cells = self._cells
        item, rater = self._items.repeat(cells.item_cells), self._numbers.take(cells.rater)
        return means_of(item, rater, cells.count, (item_count, len(self.offset)))

    @property
    def matters(self) -> bool:
        return self.model is not None


def fit_raters(seen: Observations) -> RaterFit:
    """`seen` is the whole table, with its criteria combined."""
    cells, items, numbers = cells_of(seen)
    kept = cells, items, numbers
    size = int(raters_in(seen).max(initial=-1)) + 1
    ratings, offset = np.zeros((2, size))
    deviation = np.full(size, np.nan)
    ratings[numbers] = cells.rater_totals
    if not cells.repeats.any():
        return RaterFit("once", Panels(), ratings, offset, deviation, None, *kept)
    finding, learned = _learn(cells, seen.measure.step)
    model = None
    if learned is not None:
        # One rating cannot tell a rater's harshness from their opinion of that item.
        repeats, place = np.flatnonzero(cells.repeats), np.full(size, -1)
        place[numbers[repeats]] = repeats
        offset[numbers[repeats]] = learned.offset[repeats]
        deviation[numbers[repeats]] = _deviations(learned)[repeats]
        model = _model(seen, cells, learned, offset[numbers], place)
    return RaterFit(finding, find_panels(cells), ratings, offset, deviation, model, *kept)


def _learn(cells: Cells, step: float) -> tuple[Finding, Learned | None]:
    least_squares = step**2 / 2  # A perfect fit is read as if one rating were a step away.
    tolerance = _TOLERANCE_IF_SMALL if cells.is_small else _TOLERANCE_IF_LARGE
    chance = chance_if_alike(cells, least_squares, tolerance)
    if chance is None:
        return "unshared", None
    if chance > _BEYOND_CHANCE:
        return "alike", None
    return "differ", learn_variances(cells, least_squares, tolerance)


def _deviations(learned: Learned) -> Floats:
    """Of each offset's distance from the mean of all, which is what "than most" means."""
    raters = len(learned.offset)
    each = scipy.sparse.eye_array(raters, format="csr")
    everyone, loadings = _one_mean(np.full(raters, 1 / raters)), learned.covariance.loadings
    unloaded = replace(learned.covariance, loadings=loadings[:0])
    variance = unloaded.of_means(each, everyone, np.zeros(raters, np.intp))
    variance += np.square(loadings - loadings.mean(axis=1, keepdims=True)).sum(axis=0)
    return np.sqrt(variance * learned.of_noise)


def _one_mean(shares: Floats) -> Means:
    return scipy.sparse.csr_array(shares[None])


def _model(
    seen: Observations, cells: Cells, learned: Learned, offset: Floats, place: Ints
) -> RaterModel:
    fair = cells.mean - offset[cells.rater]
    means = cells.by_item(cells.count * fair) / cells.item_totals
    remaining = cells.count @ (fair - cells.of_items(means)) ** 2 / (len(fair) - cells.items)
    # Unknown raters keep their offsets, which adds to the spread that a method will find.
    unknown = 1 - cells.count.sum() / seen.count.sum()
    remaining += unknown * (learned.of_noise + learned.of_raters - remaining)
    variances = seen.measure.smoothed_variance(cells.item_totals, cells.sums[0])
    usual_variance = float(np.average(variances, weights=cells.item_totals))
    parts = learned.of_items, learned.of_raters, learned.of_noise, float(remaining)
    everyone = _one_mean(cells.rater_totals * cells.repeats / cells.count.sum())
    telling = 1 / (learned.of_items + learned.of_noise / cells.item_totals)
    overall = float(np.average(means, weights=telling))
    return RaterModel(*parts, learned.covariance, place, everyone, overall, usual_variance)


def _agreement(cells: Cells, offset: Floats) -> Floats:
    """Others' ratings are taken without their offsets, so that who they were does not matter."""
    fair = cells.count * (cells.mean - offset[cells.rater])
    shared = cells.of_items((cells.item_cells > 1).astype(np.float64))
    others = ratio(
        cells.of_items(cells.by_item(fair)) - fair, cells.of_items(cells.item_totals) - cells.count
    )

    def total(values: Floats) -> Floats:
        return cells.by_rater(values * shared)

    items = cells.by_rater(shared)
    own, theirs = (x - ratio(total(x), items).take(cells.rater) for x in (cells.mean, others))
    spreads = np.array([total(own**2), total(theirs**2)])
    telling = (items >= _LEAST_SHARED) & (spreads > _NO_SPREAD).all(axis=0)
    return ratio(total(own * theirs), np.sqrt(spreads.prod(axis=0)) * telling, np.nan).clip(-1, 1)
