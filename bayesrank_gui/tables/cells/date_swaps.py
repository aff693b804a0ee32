"""Dates whose day and month a spreadsheet has swapped.

One that expects the month first turns 02/03/2026 into 3 February, and leaves 16/03/2026 as text.
So no date that it has converted is past the 12th, and every one that it has left is.
"""

import numpy as np

from bayesrank_gui.core.arrays import Floats, Ints
from bayesrank_gui.tables.cells.date_fields import day_of

_EARLY = 0.4  # The share of all days that are the 12th or earlier.
_MOST_CHANCE = 0.01
_FEWEST_DAYS = 2
_LEAST_OVERLAP = 0.5


def swapped_back(converted: Floats, left: Floats) -> Floats | None:
    """The converted dates as they were meant, or None unless the signs of a swap are plain."""
    early, late = (np.unique(np.floor(days)) for days in (converted, left))
    is_chance = _EARLY ** len(early) * (1 - _EARLY) ** len(late) > _MOST_CHANCE
    if min(len(early), len(late)) < _FEWEST_DAYS or is_chance:
        return None
    if (_day_of_month(early) > 12).any() or (_day_of_month(late) <= 12).any():
        return None
    years, months = np.divmod(_months(converted), 12)
    meant: Floats = day_of(years + 1970, _day_of_month(converted), months + 1) + converted % 1
    # Dates that are all the first of a month pass the tests above, but then crowd into January.
    fits = _overlap(meant, late) >= max(_overlap(converted, late), _LEAST_OVERLAP)
    return meant if fits else None


def are_in_order(days: Floats) -> bool:
    """Either way round. A swap all but always breaks the order, so such dates are believed."""
    steps = np.diff(np.floor(days))
    return bool((steps >= 0).all() or (steps <= 0).all())


def _months(days: Floats) -> Ints:
    return np.floor(days).astype("datetime64[D]").astype("datetime64[M]").astype(np.intp)


def _day_of_month(days: Floats) -> Ints:
    first = _months(days).astype("datetime64[M]").astype("datetime64[D]").astype(np.intp)
    day: Ints = np.floor(days).astype(np.intp) - first + 1
    return day


def _overlap(one: Floats, other: Floats) -> float:
    """The share of their months that both have dates in."""
    months = _months(one), _months(other)
    return len(np.intersect1d(*months)) / len(np.union1d(*months))
