"""The three variances of rating = overall + item + rater + noise, by restricted likelihood.

Each round sets a variance to its effects' sum of squares over their degrees of freedom (Schall,
Biometrika 78, 1991).
"""

from dataclasses import dataclass

import numpy as np

from bayesrank_gui.core.adjust.raters.cells import Cells
from bayesrank_gui.core.adjust.raters.doubt import Doubt, exact_doubt, quick_doubt
from bayesrank_gui.core.adjust.raters.effects import solve
from bayesrank_gui.core.arrays import Floats

_MOST_ROUNDS = 50
_SETTLED = 2e-3  # A change in the log of a pull, which is a thousandth of a deviation.
_PULLS = (1e-4, 1e4)  # Beyond these an effect is free or nil, and the algebra loses its digits.
_LEAST_FREEDOM = 1e-6


@dataclass(frozen=True, eq=False)
class Learned:
    offset: Floats
    doubt: Doubt
    of_items: float
    of_raters: float
    of_noise: float


def learn_variances(cells: Cells, least_squares: float, tolerance: float) -> Learned:
    find_doubt = exact_doubt if cells.is_small else quick_doubt
    usual_count = float(cells.count.mean())
    pulls, offset = np.full(2, usual_count), np.zeros(cells.raters)
    for _ in range(_MOST_ROUNDS):
        item_pull, rater_pull = pulls.tolist()
        effects = solve(cells, item_pull, rater_pull, offset, tolerance)
        offset = effects.rater
        item_doubt, doubt = find_doubt(cells, item_pull, rater_pull)
        used = [(1 - item_pull * item_doubt).sum(), (1 - rater_pull * doubt.by_rater).sum()]
        freedom = np.maximum(used, _LEAST_FREEDOM)
        noise = max(effects.squares, least_squares) / max(len(cells.item) - 1 - freedom.sum(), 1)
        # A few items often look exactly alike by luck, and raters would then be blamed for every
        # difference. A prior in proportion to the items' deviation keeps that off zero.
        squares = np.array([effects.item @ effects.item + noise / item_pull, offset @ offset])
        wanted = noise * freedom / np.maximum(squares, np.finfo(float).eps)
        pulls, before = wanted.clip(_PULLS[0] * usual_count, _PULLS[1] * usual_count), pulls
        if np.abs(np.log(pulls / before)).max() < _SETTLED:
            break
    return Learned(offset, doubt, noise / item_pull, noise / rater_pull, float(noise))
