"""Observations cut by date: a part of them, or one summary for each item and period."""

from dataclasses import replace

import numpy as np

from bayesrank_gui.core.arrays import Floats, Ints, renumbered
from bayesrank_gui.core.observations import Observations, ratings_of
from bayesrank_gui.core.ratings import Ratings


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
