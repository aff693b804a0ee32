"""A wild amount, such as 4310 typed for 43.10, counts as the furthest ordinary one.

Only a value beyond a wide gap is wild, so that a long tail, which is real, keeps its whole weight.
"""

from dataclasses import replace

import numpy as np

from bayesrank_gui.core.arrays import Floats, Ints
from bayesrank_gui.core.observations import Observations

_GAP = 5.0  # Times as far out as the next. Of lognormal tables, under one in a hundred has that.
_MOST_WILD, _LEAST_ORDINARY, _OWN_MEDIAN_FROM = 0.01, 7, 3


def tamed_values(item: Ints, value: Floats) -> Floats | None:
    """None where none is wild."""
    sizes = np.bincount(item)
    has_own = sizes[item] >= _OWN_MEDIAN_FROM
    overall = np.full(len(value), np.median(value))
    tamed = np.where(has_own, value, _within_gap(value, overall))
    if has_own.any():
        tamed[has_own] = _within_gap(value[has_own], _medians(item[has_own], value[has_own]))
    return None if np.array_equal(tamed, value) else tamed


def with_wild_tamed(seen: Observations) -> Observations:
    return seen if seen.tamed is None else replace(seen, mean=seen.tamed)


def _medians(item: Ints, value: Floats) -> Floats:
    """For each value, that of its item."""
    import pandas as pd  # Late, so that the window does not wait for it.

    return pd.Series(value).groupby(item).transform("median").to_numpy(np.float64)


def _within_gap(value: Floats, centre: Floats) -> Floats:
    distance = np.abs(value - centre)
    apart = distance[distance > 0]  # Where most are one value, such as 0, the rest are not wild.
    most = min(int(_MOST_WILD * len(apart)) + 1 + (len(apart) > 30), len(apart) - _LEAST_ORDINARY)
    if most < 1:
        return value
    furthest = np.sort(np.partition(apart, -most - 1)[-most - 1 :])
    if not len(gaps := np.flatnonzero(furthest[1:] > _GAP * furthest[:-1])):
        return value
    reach = furthest[gaps[0]]
    return np.where(distance > reach, centre + np.sign(value - centre) * reach, value)
