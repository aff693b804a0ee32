"""Whether the raters fall into panels that share too few items to be compared."""

from dataclasses import dataclass

import numpy as np

from bayesrank_gui.core.adjust.raters.cells import Cells, is_small
from bayesrank_gui.core.arrays import sum_by

_NEARLY_ALL = 0.9  # Beside a panel with this share of the ratings, the rest are strays.
# Panels are barely linked if they share under a tenth of their items, and at most two.
_WEAK_LINK, _FEW_SHARED = 0.1, 2.5


@dataclass(frozen=True)
class Panels:
    count: int = 1
    """1 where the raters are well linked, or most rate once and so form no panels."""
    share_nothing: bool = False
    """Otherwise, if there are several, they share an item or two."""


def find_panels(cells: Cells) -> Panels:
    if 2 * cells.rater_totals[cells.repeats].sum() <= cells.count.sum():
        return Panels()
    sizes = sum_by(cells.panel, cells.rater_totals * cells.repeats)
    if sizes.max() < _NEARLY_ALL * sizes.sum():
        return Panels(int(np.count_nonzero(sizes)), share_nothing=True)
    members = cells.repeats & (cells.panel == sizes.argmax())
    kept = members.take(cells.rater)
    if not is_small(int(np.count_nonzero(cells.by_item(kept * 1.0))), int(members.sum())):
        return Panels()
    return Panels(_barely_linked(cells.only(kept)))


def _barely_linked(cells: Cells) -> int:
    """Each panel gives the grid's Laplacian a small eigenvalue, near its share of common items."""
    grid = cells.counts.toarray() / np.sqrt(np.outer(cells.item_totals, cells.rater_totals))
    links = 1 - np.linalg.svd(grid, compute_uv=False) ** 2
    weak = links[links < _WEAK_LINK]
    return int(np.count_nonzero(weak * cells.items / len(weak) < _FEW_SHARED))
