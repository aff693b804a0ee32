"""Several criteria as one rating. They are combined within each review, which then counts once."""

from dataclasses import replace

import numpy as np

from bayesrank_gui.core.arrays import Bools, Floats, Ints, pairs, ratio, renumbered, sum_by
from bayesrank_gui.core.observations import Observations, ratings_of

_ROUNDS = 5  # The criteria's levels have settled to a thousandth of the scale by then.
_USUAL_WEIGHT = 1  # In ratings: how far an item's level on a criterion follows that of all items.


def combine_criteria(
    seen: Observations,
    weights: Floats | None = None,
    whole: Observations | None = None,
    group: Ints | None = None,
) -> Observations:
    """`seen` is part of the `whole` table, and `group` gives each of its items a list, from 0.

    A criterion that a review skips counts as the item's usual level on it, moved by as much as the
    rest of the review is above or below the item's usual. So skipping a harsh one gains nothing.
    """
    if seen.criterion is None or not len(seen.item):
        return replace(seen, criterion=None, review=None)
    size = int(seen.criterion.max()) + 1
    weights = np.ones(size) if weights is None else weights[:size]
    seen, review = _one_for_each_criterion(seen)
    assert seen.criterion is not None
    weight = weights[seen.criterion] * (seen.count > 0)
    given, first = sum_by(review, weight), np.empty(review.max() + 1, np.intp)
    first[review[::-1]] = np.arange(len(review))[::-1]

    def mean_of(values: Floats) -> Floats:
        return ratio(sum_by(review, np.where(weight > 0, weight * values, 0)), given)

    mean, item = mean_of(seen.mean), seen.item[first]
    asked = weights * _criteria_in_use(seen, seen.criterion, size, group)
    if (skips := given < asked.sum(axis=1)[item] * (1 - 1e-9)).any():
        usual = _usual_levels(seen, seen.criterion, _levels(whole or seen)[:size])
        level = ratio((asked * usual).sum(axis=1), asked.sum(axis=1))[item]
        mean += skips * (level - mean_of(usual[seen.item, seen.criterion]))
    # Counts that differ are combined as if the criteria went fully together, which is cautious.
    count = ratio(np.ones(len(first)), mean_of(np.maximum(seen.count, 1) ** -0.5) ** 2).round()
    squares = rounding = None
    if seen.squares is not None and seen.rounding is not None:
        variance = mean_of(ratio(seen.squares, seen.count - 1))
        squares, rounding = variance * np.maximum(count - 1, 0), mean_of(seen.rounding).round(14)
    rater = None if seen.rater is None else seen.rater[first]
    mean = seen.measure.clipped(mean).round(14)
    return Observations(
        seen.measure, seen.item_count, seen.row[first], item, count, mean, squares, rounding, rater
    )


def one_criterion(seen: Observations, index: int) -> Observations:
    assert seen.criterion is not None
    return replace(seen[seen.criterion == index], criterion=None, review=None)


def reconciled(parts: Floats, shares: Floats, total: Floats) -> Floats:
    """Criteria by items, on 0..1, moved so that their weighted mean is each item's total.

    Each goes the same fraction of its way to the end, so none passes it. NaN stays NaN.
    """
    is_known = ~np.isnan(parts)
    usual = ratio(np.nansum(parts, axis=1), is_known.sum(axis=1).astype(np.float64))[:, None]
    lead = ratio(shares @ np.nan_to_num(parts - usual), shares @ is_known)
    filled = np.where(is_known, parts, usual + lead).clip(0, 1)
    gap = total - shares @ filled
    room = np.where(gap > 0, 1 - filled, filled)
    moved = filled + room * ratio(gap, shares @ room)
    return np.where(is_known & (shares > 0)[:, None], moved, parts)


def _one_for_each_criterion(seen: Observations) -> tuple[Observations, Ints]:
    """And the review of each, from 0. Rows that sum up one criterion of one review are pooled."""
    assert seen.criterion is not None
    if seen.review is None:
        return seen, renumbered(seen.row)[1]
    review = pairs(seen.review, seen.item)[2]
    cell_review, criterion, cell = pairs(review, seen.criterion)
    if len(criterion) == len(cell):
        return seen, review
    first = np.unique(cell, return_index=True)[1]
    pooled = ratings_of(replace(seen, item=cell, item_count=len(first)))
    summed = Observations.of_rows(pooled, seen.row[first], seen.item[first], seen.item_count)
    rater = None if seen.rater is None else seen.rater[first]
    return replace(summed, criterion=criterion, rater=rater), cell_review


def _criteria_in_use(seen: Observations, criterion: Ints, size: int, group: Ints | None) -> Bools:
    """Items by criteria. One that a whole list lacks is no part of its total."""
    group = np.zeros(seen.item_count, np.intp) if group is None else group
    counts = sum_by(group[seen.item] * size + criterion, seen.count, (int(group.max()) + 1) * size)
    in_use: Bools = counts.reshape(-1, size)[group] > 0
    return in_use


def _levels(seen: Observations) -> Floats:
    """How each criterion is rated beside the others of the same review."""
    seen, review = _one_for_each_criterion(seen)
    assert seen.criterion is not None
    worth, level = np.minimum(seen.count, 1), np.zeros(seen.criterion.max() + 1)
    for _ in range(_ROUNDS):
        rest = seen.mean - level[seen.criterion]
        rest = seen.mean - ratio(sum_by(review, worth * rest), sum_by(review, worth))[review]
        level = ratio(sum_by(seen.criterion, worth * rest), sum_by(seen.criterion, worth))
    return level


def _usual_levels(seen: Observations, criterion: Ints, level: Floats) -> Floats:
    """Items by criteria."""
    cell, shape = seen.item * len(level) + criterion, (seen.item_count, len(level))
    count, total = (
        sum_by(cell, values, shape[0] * shape[1]).reshape(shape)
        for values in (seen.count, seen.count * seen.mean)
    )
    expected = level + ratio((total - count * level).sum(axis=1), count.sum(axis=1))[:, None]
    usual: Floats = (total + _USUAL_WEIGHT * expected) / (count + _USUAL_WEIGHT)
    return usual
