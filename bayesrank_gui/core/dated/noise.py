"""How far an item's average for one period can stray by chance."""

import numpy as np
import scipy

from bayesrank_gui.core.arrays import Floats, Ints
from bayesrank_gui.core.dated.parts import worth_of
from bayesrank_gui.core.estimate.disagreement import measure_disagreement
from bayesrank_gui.core.estimate.scatter import LEAST_PHI, USUAL_PHI
from bayesrank_gui.core.observations import Observations
from bayesrank_gui.core.ratings import Ratings

_ASSUMED_MARGIN = 1.5  # Takes the usual φ to that of the most divided raters.
_LEAST_FREEDOM, _TAIL = 5, 0.1


def disagreement_by_cell(
    seen: Observations, cell: Ints, cells: Ratings, chosen: float | None
) -> Floats:
    """The φ of each cell, where `cells` sums up the observations. In doubt it errs high."""
    evidence, kind = cells.grouped
    found = measure_disagreement(evidence, chosen)
    if found.origin == "measured" or chosen is not None:
        return found.own[kind]
    # Rows with no spread still show φ, by how the rows of one cell differ.
    is_rated, mean = seen.count > 0, cells.mean[cell]
    squares = float(worth_of(seen)[is_rated] @ (seen.mean - mean)[is_rated] ** 2)
    freedom = int(is_rated.sum()) - evidence.item_count
    if freedom < _LEAST_FREEDOM or squares < LEAST_PHI:
        return np.maximum(found.own, np.minimum(found.own, USUAL_PHI) * _ASSUMED_MARGIN)[kind]
    room = float((mean * (1 - mean))[is_rated].mean())
    phi = squares / max(room, LEAST_PHI) / scipy.special.chdtri(freedom, 1 - _TAIL)
    return np.full(len(cells), np.clip(phi, LEAST_PHI, 1))
