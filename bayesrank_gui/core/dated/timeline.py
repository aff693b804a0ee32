"""A few items' averages in each calendar period, with their ranges, for a plot."""

from dataclasses import dataclass

import numpy as np
import scipy

from bayesrank_gui.core.arrays import Floats, Ints, sum_by
from bayesrank_gui.core.dated.noise import disagreement_by_cell
from bayesrank_gui.core.dated.parts import ratings_by
from bayesrank_gui.core.dated.periods import Unit, start_of, unit_for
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
    low, high = _wilson_range(cells.mean, trials, settings.level)
    mean = np.where(cells.count > 0, cells.mean, np.nan)
    average, low, high = (
        seen.scale.from_unit(values.clip(0, 1)).reshape(shape)
        for values in (mean, low - cells.rounding / 2, high + cells.rounding / 2)
    )
    count = sum_by(cell, seen.count, len(cells)).reshape(shape)
    return Timeline(unit, starts, start_of(starts, unit, later=1), count, average, low, high)


def _wilson_range(mean: Floats, trials: Floats, level: float) -> tuple[Floats, Floats]:
    """It needs no prior, which would flatten the very moves that the plot is to show."""
    pull = scipy.special.ndtri((1 + level) / 2) ** 2 / trials
    middle = (mean + pull / 2) / (1 + pull)
    margin = np.sqrt(pull * (mean * (1 - mean) + pull / 4)) / (1 + pull)
    return np.minimum(middle - margin, mean), np.maximum(middle + margin, mean)
