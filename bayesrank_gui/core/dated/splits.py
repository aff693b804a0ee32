"""Where to cut a dated table in two: at a clear change if there is one, or else near the middle."""

from math import log

import numpy as np

from bayesrank_gui.core.arrays import Floats
from bayesrank_gui.core.dated.change import Change, compare_periods
from bayesrank_gui.core.dated.periods import UNITS, by_period, start_of, unit_for
from bayesrank_gui.core.observations import Observations
from bayesrank_gui.core.progress import checkpoint
from bayesrank_gui.core.settings import Settings

_MOST_PERIODS = 24
_LEAST_SHARE = 0.04  # Of the ratings, on each side: about one period's worth.
_LEAST_DEFAULT_SHARE = 0.25
# Many dates are tried, so the bars are higher than for a date that the user gives. The benchmark
# measures how often an unchanged list passes either.
_LEAST_LOG_EVIDENCE, _MOST_P_CHANCE = log(20), 0.003
_LOG_ODDS_OF_ROUNDER = log(3)  # For each of month, quarter and year that starts on the date.


def find_change(seen: Observations, days: Floats, settings: Settings) -> float | None:
    """The first day after a clear change in some items or in the whole list, if there is one."""
    seen, days = seen[seen.count > 0], days[seen.count > 0]
    if not len(days):
        return None
    starts = _natural_starts(days)
    cells, period = by_period(seen, np.searchsorted(starts, days, side="right") - 1)
    earlier = np.cumsum(np.bincount(period, cells.count)) / cells.count.sum()
    cuts = 1 + np.flatnonzero(np.minimum(earlier, 1 - earlier) >= _LEAST_SHARE)
    roundness = np.sum([start_of(starts, unit) == starts for unit in UNITS[2:5]], axis=0)
    clear = []
    for cut in cuts:
        checkpoint()
        change = compare_periods(cells, period >= cut, settings)
        if _is_clear(change):
            clear.append((_fit(change) + _LOG_ODDS_OF_ROUNDER * roundness[cut], float(starts[cut])))
    for _, start in sorted(clear, reverse=True):
        # Summing by period can blur the spread, so the claim is checked as the user will see it.
        if _is_clear(compare_periods(seen, days >= start, settings)):
            return start
    return None


def default_split(seen: Observations, days: Floats) -> float | None:
    """The roundest date that leaves a fair share on each side. None where there is only one day."""
    dates, date = np.unique(np.floor(days[seen.count > 0]), return_inverse=True)
    if len(dates) < 2:
        return None
    earlier = np.cumsum(np.bincount(date, seen.count[seen.count > 0]))[:-1] / seen.count.sum()
    for unit in reversed(UNITS):
        starts = start_of(dates, unit)
        smaller = np.minimum(earlier, 1 - earlier) * (np.diff(starts) > 0)
        if smaller.max() >= min(_LEAST_DEFAULT_SHARE, np.minimum(earlier, 1 - earlier).max()):
            break
    return float(starts[smaller.argmax() + 1])


def _natural_starts(days: Floats) -> Floats:
    """Of the periods that have ratings. Weeks are also cut where a month starts."""
    unit, dates = unit_for(days, _MOST_PERIODS), np.unique(np.floor(days))
    starts = start_of(dates, unit)
    return np.unique(np.maximum(starts, start_of(dates, "month")) if unit == "week" else starts)


def _is_clear(change: Change) -> bool:
    if change.shift and change.shift.is_clear and change.shift.p_chance <= _MOST_P_CHANCE:
        return True
    return bool(change.movement.any()) and change.log_evidence >= _LEAST_LOG_EVIDENCE


def _fit(change: Change) -> float:
    """About the log likelihood that the cut gains."""
    if change.shift and change.shift.is_clear:
        return max(change.log_evidence, 0) + change.shift.surprise**2 / 2
    return change.log_evidence
