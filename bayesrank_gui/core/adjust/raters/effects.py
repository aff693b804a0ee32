"""The effects of items and raters that fit best, and whether raters' effects are more than chance.

A penalty is the noise variance over an effect's variance: the number of ratings that its prior is
worth. With penalties the effects solve Henderson's mixed-model equations, else least squares.
"""

from dataclasses import dataclass, replace

import numpy as np
import scipy

from bayesrank_gui.core.adjust.raters.cells import Cells
from bayesrank_gui.core.arrays import Floats, renumbered
from bayesrank_gui.core.progress import checkpoint

_MOST_STEPS, _BEYOND_DOUBT = 300, 1e-9
_NO_PENALTY = 1e-9  # Just enough to settle a level that the ratings leave open.


@dataclass(frozen=True, eq=False)
class Effects:
    item: Floats
    rater: Floats
    squares: float
    """Of what neither explains."""


def solve(
    cells: Cells, item_penalty: float, rater_penalty: float, start: Floats, tolerance: float
) -> Effects:
    """Conjugate gradients, since plain alternation crawls where panels barely overlap."""
    (by_item, by_rater), own = cells.sums, cells.rater_totals + rater_penalty
    scaling, solvers = own**-0.5, scipy.sparse.linalg

    def explained(sums: Floats) -> Floats:
        """For each rater, the part of their ratings' sum that items with these sums explain."""
        checkpoint()
        overall, item = _levels(cells, sums, item_penalty)
        return np.asarray(scaling * (cells.counts.T @ (overall + item)))

    def product(scaled: Floats) -> Floats:
        return scaled - explained(np.asarray(cells.counts @ (scaling * scaled)))

    equations = solvers.LinearOperator((cells.raters, cells.raters), product, dtype=np.float64)
    enough = tolerance * (cells.item_totals.sum() * max(cells.variance, _NO_PENALTY)) ** 0.5
    known, first = scaling * by_rater - explained(by_item), start / scaling
    found = solvers.cg(equations, known, first, rtol=0, atol=enough, maxiter=_MOST_STEPS)[0]
    rater = scaling * found
    rater -= rater.mean()  # As in the exact solution, so that a complete panel moves nothing.
    return _with_items(cells, rater, item_penalty)


def _levels(cells: Cells, sums: Floats, penalty: float) -> tuple[float, Floats]:
    """The overall level and the items' effects, from each item's sum."""
    worth = 1 / (cells.item_totals + penalty)
    overall = float((sums @ worth) / (cells.item_totals @ worth))
    return overall, (sums - overall * cells.item_totals) * worth


def fitted_values(cells: Cells, rater: Floats, item_penalty: float) -> Floats:
    """For each cell, with these raters' effects and the items' that go with them."""
    own = rater.take(cells.rater)
    overall, item = _levels(cells, cells.by_item(cells.count * (cells.mean - own)), item_penalty)
    return own + cells.of_items(overall + item)


def _with_items(cells: Cells, rater: Floats, penalty: float) -> Effects:
    left = rater.take(cells.rater)
    np.subtract(cells.mean, left, out=left)
    overall, item = _levels(cells, cells.by_item(cells.count * left), penalty)
    left -= cells.of_items(overall + item)
    return Effects(item, rater, float(cells.count @ np.square(left, out=left)))


def chance_if_alike(cells: Cells, least_squares: float, tolerance: float) -> float | None:
    """The p-value of the F test for raters, or None where too few items are shared to make it.

    Only ratings of the same item are compared, so picking good items does not look like leniency.
    Of a tiny value, it gives an upper bound.
    """
    alone = _with_items(cells, np.zeros(cells.raters), 0.0)

    def chance(between: int, left: float) -> float:
        within = len(cells.item) - cells.items - between
        statistic = (max(alone.squares - left, 0) / between) / (max(left, least_squares) / within)
        return float(scipy.special.fdtrc(between, within, statistic))

    # Rough offsets explain less than the best, so a difference that they make plain needs no more.
    if 0 < (most := int(cells.repeats.sum())) < len(cells.item) - cells.items:
        means = cells.sums[0] / cells.item_totals
        gaps = cells.sums[1] - means @ cells.counts
        rough = _with_items(cells, gaps / cells.rater_totals * cells.repeats, 0.0)
        if (bound := chance(most, rough.squares)) < _BEYOND_DOUBT:
            return bound
    if not cells.repeats.all():
        # Those who rate once count as one rater, against whom the others can be measured.
        pooled = np.where(cells.repeats[cells.rater], cells.rater, cells.raters)
        cells = replace(cells, rater=renumbered(pooled)[1])
    between = cells.raters - int(cells.panel.max()) - 1
    if min(between, len(cells.item) - cells.items - between) < 1:
        return None
    return chance(
        between, solve(cells, 0.0, _NO_PENALTY, np.zeros(cells.raters), tolerance).squares
    )
