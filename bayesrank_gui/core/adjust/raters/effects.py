"""The effects of items and raters that fit best, and whether raters' effects are more than chance.

A pull is the noise variance over an effect's variance: the number of ratings that its prior is
worth. With pulls the effects solve Henderson's mixed-model equations, and without, least squares.
"""

from dataclasses import dataclass, replace

import numpy as np
import scipy

from bayesrank_gui.core.adjust.raters.cells import Cells
from bayesrank_gui.core.arrays import Floats, renumbered, sum_by
from bayesrank_gui.core.progress import checkpoint

_MOST_STEPS = 300
_NO_PULL = 1e-9  # Just enough to settle a level that the ratings leave open.


@dataclass(frozen=True, eq=False)
class Effects:
    item: Floats
    rater: Floats
    squares: float
    """Of what neither explains."""


def solve(
    cells: Cells, item_pull: float, rater_pull: float, start: Floats, tolerance: float
) -> Effects:
    """Conjugate gradients, since plain alternation crawls where panels barely overlap."""

    def by_rater(values: Floats) -> Floats:
        return sum_by(cells.rater, cells.count * _without_items(cells, values, item_pull)[1])

    scaling = 1 / (cells.rater_totals + rater_pull)
    rater = start.copy()
    gap = by_rater(cells.mean - rater[cells.rater]) - rater_pull * rater
    direction = scaling * gap
    size = gap @ direction
    enough = tolerance**2 * cells.count.sum() * max(float(cells.mean.var()), _NO_PULL)
    for _ in range(_MOST_STEPS):
        if size <= enough:
            break
        checkpoint()
        change = by_rater(direction[cells.rater]) + rater_pull * direction
        step = size / (direction @ change)
        rater += step * direction
        gap -= step * change
        size, before = gap @ (scaling * gap), size
        direction = scaling * gap + size / before * direction
    rater -= rater.mean()  # As in the exact solution, so that a complete panel moves nothing.
    item, left = _without_items(cells, cells.mean - rater[cells.rater], item_pull)
    return Effects(item, rater, float(cells.count @ left**2))


def _without_items(cells: Cells, values: Floats, pull: float) -> tuple[Floats, Floats]:
    """The items' effects in these values, and what is left without them and the overall level."""
    sums, worth = sum_by(cells.item, cells.count * values), 1 / (cells.item_totals + pull)
    overall = (sums @ worth) / (cells.item_totals @ worth)
    item = (sums - overall * cells.item_totals) * worth
    return item, values - (overall + item)[cells.item]


def chance_if_alike(cells: Cells, least_squares: float, tolerance: float) -> float | None:
    """The p-value of the F test for raters, or None where too few items are shared to make it.

    Only ratings of the same item are compared, so picking good items does not look like leniency.
    """
    if not cells.repeats.all():
        # Those who rate once count as one rater, against whom the others can be measured.
        pooled = np.where(cells.repeats[cells.rater], cells.rater, cells.raters)
        cells = replace(cells, rater=renumbered(pooled)[1])
    between = cells.raters - int(cells.panel.max()) - 1
    within = len(cells.item) - cells.items - between
    if min(between, within) < 1:
        return None
    total = float(cells.count @ _without_items(cells, cells.mean, 0.0)[1] ** 2)
    left = solve(cells, 0.0, _NO_PULL, np.zeros(cells.raters), tolerance).squares
    statistic = (max(total - left, 0) / between) / (max(left, least_squares) / within)
    return float(scipy.special.fdtrc(between, within, statistic))
