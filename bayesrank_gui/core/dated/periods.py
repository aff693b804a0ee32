"""Calendar periods that suit a table's dates. Weeks start on Monday."""

from typing import Literal, get_args

import numpy as np

from bayesrank_gui.core.arrays import Floats

Unit = Literal["day", "week", "month", "quarter", "year", "decade"]
UNITS: tuple[Unit, ...] = get_args(Unit)

_MONTHS = {"month": 1, "quarter": 3, "year": 12, "decade": 120}
_A_MONDAY = 4  # 5 January 1970
_STRAY_SHARE = 0.01  # So that a few mistyped years do not decide the unit.


def start_of(days: Floats, unit: Unit, later: int = 0) -> Floats:
    """The first day of each date's period, or of the one so many periods later."""
    whole: Floats = np.floor(days)
    if unit == "day":
        return whole + later
    if unit == "week":
        return whole - (whole - _A_MONDAY) % 7 + 7 * later
    months = whole.astype(np.int64).astype("M8[D]").astype("M8[M]").astype(np.int64)
    first = (months // _MONTHS[unit] + later) * _MONTHS[unit]
    return first.astype("M8[M]").astype("M8[D]").astype(np.float64)


def unit_for(days: Floats, most: int) -> Unit:
    """The shortest unit that covers the dates in `most` periods. Monthly rows get months."""
    dates = np.unique(np.floor(days))
    first, last = np.quantile(days, [_STRAY_SHARE, 1 - _STRAY_SHARE], method="nearest")
    fitting = [unit for unit in UNITS if last < start_of(np.array([first]), unit, most)[0]]
    used = {unit: len(np.unique(start_of(dates, unit))) for unit in fitting or UNITS[-1:]}
    finest, *coarser = used
    as_fine = [unit for unit in coarser if used[unit] == used[finest] > 1]
    return as_fine[-1] if as_fine else finest
