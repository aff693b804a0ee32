"""Calendar periods that suit a table, the ratings in each, and how far those stray by chance."""

from dataclasses import replace
from typing import Literal, get_args

import numpy as np
import scipy

from bayesrank_gui.core.arrays import Floats, Ints, renumbered
from bayesrank_gui.core.estimate.estimators import disagreement_of
from bayesrank_gui.core.estimate.scatter import LEAST_PHI, USUAL_PHI
from bayesrank_gui.core.observations import Observations, ratings_of
from bayesrank_gui.core.ratings import Ratings

Unit = Literal["day", "week", "month", "quarter", "year", "decade"]
UNITS: tuple[Unit, ...] = get_args(Unit)

_MONTHS = {"month": 1, "quarter": 3, "year": 12, "decade": 120}
_A_MONDAY = 4  # 5 January 1970
_STRAY_SHARE = 0.01  # So that a few mistyped years do not decide the unit.
_ASSUMED_MARGIN = 1.5  # Takes the usual φ to that of the most divided raters.
_LEAST_FREEDOM, _TAIL = 5, 0.1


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


def worth_of(seen: Observations) -> Floats:
    """How many ratings each observation is worth."""
    return seen.count if seen.weight is None else seen.count * seen.weight


def ratings_by(seen: Observations, cell: Ints, cells: int) -> Ratings:
    """As if each cell were an item."""
    # With weights no tally is made, which would take most of the time and is of no use here.
    weight = np.ones(len(cell)) if seen.weight is None else seen.weight
    return ratings_of(replace(seen, item=cell, item_count=cells, weight=weight))


def by_period(seen: Observations, period: Ints) -> tuple[Observations, Ints]:
    """One observation for each item and period that has any, and the period of each."""
    periods = int(period.max()) + 1
    keys, cell = renumbered(seen.item * periods + period)
    summed = ratings_by(seen, cell, len(keys))
    no_row = np.full(len(keys), -1)
    return Observations.of_rows(summed, no_row, keys // periods, seen.item_count), keys % periods


def disagreement_by_cell(
    seen: Observations, cell: Ints, cells: Ratings, chosen: float | None
) -> Floats:
    """The φ of each cell, where `cells` sums up the observations. In doubt it errs high."""
    evidence, kind = cells.grouped
    found = disagreement_of(evidence, chosen)
    if found.origin == "measured" or chosen is not None:
        return found.own[kind]
    # Rows with no spread still show φ, by how the rows of one cell differ.
    is_rated, mean = seen.count > 0, cells.mean[cell]
    squares = float(worth_of(seen)[is_rated] @ (seen.mean - mean)[is_rated] ** 2)
    freedom = int(is_rated.sum()) - evidence.item_count
    if freedom < _LEAST_FREEDOM or squares < LEAST_PHI:
        return np.maximum(found.own, np.minimum(found.own, USUAL_PHI) * _ASSUMED_MARGIN)[kind]
    unit = float(seen.measure.variance(mean)[is_rated].mean())
    phi = squares / max(unit, LEAST_PHI) / scipy.special.chdtri(freedom, 1 - _TAIL)
    return np.full(len(cells), np.clip(phi, LEAST_PHI, seen.measure.most_phi))
