"""Rows that are added up, such as days, and differ more than luck explains.

The ratings of one row are then alike, by a correlation ρ that is estimated from Pearson's χ².
A row of n ratings has 1 + (n − 1)ρ times its variance.
"""

import numpy as np
import scipy

from bayesrank_gui.core.arrays import Floats, Ints, pairs, ratio, renumbered, sum_by
from bayesrank_gui.core.observations import Observations

_BY_LUCK = 0.1
_ROUNDS, _STEADYING = 12, 0.01
# A few rows show their spread only roughly, so χ² is raised as Student's range is above Normal's.
_RANGE_END, _MOST_RAISED = 0.975, 3.0


def row_weights(seen: Observations, phi: float, group: Ints, strata: Ints | None) -> Floats | None:
    """For each item, what one of its ratings is worth. None where all are worth 1.

    `group` gives each item a list, and each list is judged by itself. `strata` gives each row of
    the sheet a kind. That one kind is harder than another for every item is no noise.
    """
    seen = seen[seen.count > 0]
    rows, row = renumbered(seen.row)
    item, step = np.empty(len(rows), np.intp), np.zeros(len(rows))
    item[row] = seen.item
    step[row] = 0 if seen.rounding is None else seen.rounding
    count, size, lists = sum_by(row, seen.count), seen.item_count, int(group.max(initial=0)) + 1
    mean = sum_by(row, seen.count * seen.mean) / count
    totals, row_counts = sum_by(item, count, size), np.bincount(item, minlength=size)
    average = ratio(sum_by(item, count * mean, size), totals)
    tells = (average * (1 - average) > 1e-12) & (row_counts > 1)
    expected, fitted = average[item], np.zeros(lists)
    if strata is not None:
        owner, _, stratum = pairs(group[item], strata[rows])
        expected = _expected(count, mean, item, stratum)
        fitted = sum_by(owner, np.sign(sum_by(stratum, tells[item].astype(np.float64))), lists) - 1
    noise = phi * expected * (1 - expected) / count + step**2 / 12
    chi_squares = sum_by(item, ratio((mean - expected) ** 2, noise), size)
    usual_row = ratio(sum_by(item, count**2, size), totals)
    parts = chi_squares, row_counts - 1.0, totals - usual_row - row_counts + 1
    chi_square, freedom, leverage = (sum_by(group, tells * part, lists) for part in parts)
    likeness = _likeness(chi_square, freedom - fitted, leverage * ratio(freedom - fitted, freedom))
    # A stray pair of namesakes says nothing about all those that have one row.
    likeness *= sum_by(group, np.sign(row_counts) * np.sign(row_counts - 1.5), lists) >= 0
    if not likeness.any():
        return None
    weights: Floats = 1 / (1 + np.maximum(usual_row - 1, 0) * likeness[group])
    return weights


def _expected(count: Floats, mean: Floats, item: Ints, stratum: Ints) -> Floats:
    """Each row's mean, if its item and its stratum add up in log odds."""
    logit = np.zeros(len(count))
    for level in (item, stratum) * _ROUNDS:
        expected = scipy.special.expit(logit)
        good, bad, good_now, bad_now = (
            sum_by(level, count * share) + _STEADYING
            for share in (mean, 1 - mean, expected, 1 - expected)
        )
        logit += np.log(good * bad_now / (bad * good_now))[level]
    return scipy.special.expit(logit)


def _likeness(chi_square: Floats, freedom: Floats, leverage: Floats) -> Floats:
    known = np.maximum(freedom, 1)
    differs = (freedom > 0) & (scipy.special.chdtrc(known, chi_square) < _BY_LUCK)
    raised = (scipy.special.stdtrit(known, _RANGE_END) / scipy.special.ndtri(_RANGE_END)) ** 2
    excess = chi_square * np.minimum(raised, _MOST_RAISED) - freedom
    return np.where(differs, ratio(excess, leverage).clip(0, 1), 0)
