"""A few items' averages in each calendar period, with their ranges, for a plot."""

from dataclasses import dataclass

import numpy as np
import scipy

from bayesrank_gui.core.arrays import Floats, Ints, sum_by
from bayesrank_gui.core.dated.periods import (
    Unit,
    disagreement_by_cell,
    ratings_by,
    start_of,
    unit_for,
)
from bayesrank_gui.core.observations import Observations
from bayesrank_gui.core.settings import Settings

# As many periods as leave a typical item about five ratings in each, within what a plot can show.
_RATINGS_PER_PERIOD, _FEWEST_PERIODS, _MOST_PERIODS = 5, 12, 30


@dataclass(frozen=True, eq=False)
class Timeline:
    """The tables have a row for each item and a column for each period in which any is rated.

    Ratings are in the user's scale, and NaN where the count is zero.
    """

    unit: Unit
    starts: Floats
    ends: Floats
    """The first day after each period."""
    count: Floats
    average: Floats
    low: Floats
    high: Floats


def timeline(
    seen: Observations, days: Floats, items: Ints, settings: Settings, unit: Unit | None = None
) -> Timeline | None:
    """For distinct `items`, not weighed by age. None where none of them has a rating."""
    place = np.full(seen.item_count, -1)
    place[items] = np.arange(len(items))
    kept = (place[seen.item] >= 0) & (seen.count > 0)
    if not kept.any():
        return None
    seen, days = seen[kept], days[kept]
    typical = np.median(sum_by(place[seen.item], seen.count, len(items)))
    most = int(np.clip(typical / _RATINGS_PER_PERIOD, _FEWEST_PERIODS, _MOST_PERIODS))
    unit = unit or unit_for(days, most)
    if unit == "decade":  # Two or three of those would hide everything.
        unit = unit_for(days, _MOST_PERIODS)
    starts, period = np.unique(start_of(days, unit), return_inverse=True)
    cell, shape = place[seen.item] * len(starts) + period, (len(items), len(starts))
    cells = ratings_by(seen, cell, len(items) * len(starts))
    phi = disagreement_by_cell(seen, cell, cells, settings.disagreement)
    trials = np.where(cells.count > 0, cells.count / phi, np.nan)
    # A prior would flatten the very moves that the plot is to show.
    z = float(scipy.special.ndtri((1 + settings.level) / 2))
    low, high = seen.measure.plain_range(cells.mean, trials, z)
    mean = np.where(cells.count > 0, cells.mean, np.nan)
    average, low, high = (
        seen.measure.from_axis(seen.measure.clipped(values)).reshape(shape)
        for values in (mean, low - cells.rounding / 2, high + cells.rounding / 2)
    )
    count = sum_by(cell, seen.count, len(cells)).reshape(shape) / seen.measure.count_scale
    return Timeline(unit, starts, start_of(starts, unit, later=1), count, average, low, high)
