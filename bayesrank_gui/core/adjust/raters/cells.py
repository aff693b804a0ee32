"""Who rated what: the filled cells of a grid of items by raters, and the panels that they form."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import scipy

from bayesrank_gui.core.arrays import Bools, Floats, Ints, pairs, renumbered, sum_by
from bayesrank_gui.core.observations import Observations

if TYPE_CHECKING:
    from scipy.sparse import csr_array

# Dense algebra costs the grid's size times its shorter side. These keep one pass near 10 ms.
_MOST_DENSE_WORK, _MOST_DENSE_CELLS = 5e7, 1e6
_NEARLY_ALL = 0.9  # Beside a panel with this share of the ratings, the rest are strays.
# Panels are barely linked if they share under a tenth of their items, and at most two.
_WEAK_LINK, _FEW_SHARED = 0.1, 2.5


@dataclass(frozen=True, eq=False)
class Cells:
    """Parallel arrays. Items and raters are numbered from 0, with no gaps. In order of item."""

    item: Ints
    rater: Ints
    count: Floats
    mean: Floats

    def by_item(self, values: Floats) -> Floats:
        """The sum for each item."""
        return np.add.reduceat(values, self._starts)

    def by_rater(self, values: Floats) -> Floats:
        return sum_by(self.rater, values, self.raters)

    @cached_property
    def counts(self) -> "csr_array[np.float64]":
        """Items by raters."""
        bounds = np.append(self._starts, len(self.item))
        return scipy.sparse.csr_array((self.count, self.rater, bounds), (self.items, self.raters))

    def of_items(self, values: Floats) -> Floats:
        """From a value for each item to one for each cell."""
        return values.repeat(self.item_cells)

    @cached_property
    def item_cells(self) -> Ints:
        return np.bincount(self.item)

    @property
    def first_raters(self) -> Ints:
        """One for each item."""
        return self.rater[self._starts]

    @cached_property
    def _starts(self) -> Ints:
        return np.cumsum(self.item_cells) - self.item_cells

    @cached_property
    def item_totals(self) -> Floats:
        return self.by_item(self.count)

    @cached_property
    def rater_totals(self) -> Floats:
        return sum_by(self.rater, self.count)

    @property
    def items(self) -> int:
        return len(self.item_totals)

    @property
    def raters(self) -> int:
        return len(self.rater_totals)

    @cached_property
    def sums(self) -> tuple[Floats, Floats]:
        """Of the ratings, by item and by rater."""
        total = self.count * self.mean
        return self.by_item(total), self.by_rater(total)

    @cached_property
    def squared(self) -> Floats:
        return self.count**2

    @cached_property
    def variance(self) -> float:
        return float(self.mean.var())

    @cached_property
    def repeats(self) -> Bools:
        """For each rater, whether they rated more than one item."""
        return np.bincount(self.rater) > 1

    @property
    def is_small(self) -> bool:
        return is_small(self.items, self.raters)

    @cached_property
    def panel(self) -> Ints:
        """A number for each rater, the same for all whom a chain of shared items links."""
        ends = self.rater, self.first_raters.repeat(self.item_cells)
        links = scipy.sparse.coo_array((self.count, ends), (self.raters, self.raters))
        return scipy.sparse.csgraph.connected_components(links, directed=False)[1].astype(np.intp)

    def only(self, kept: Bools) -> "Cells":
        item, rater = renumbered(self.item[kept])[1], renumbered(self.rater[kept])[1]
        return Cells(item, rater, self.count[kept], self.mean[kept])


def is_small(items: int, raters: int) -> bool:
    size = items * raters
    return size <= _MOST_DENSE_CELLS and size * min(items, raters) <= _MOST_DENSE_WORK


def cells_of(seen: Observations) -> tuple[Cells, Ints, Ints]:
    """The cells of the known raters, and the table's numbers for their items and their raters.

    A rater's ratings of one item are one cell: repeating an opinion does not show harshness.
    """
    seen = seen[(raters_in(seen) >= 0) & (seen.count > 0)]
    item, rater, cell = pairs(seen.item, raters_in(seen))
    count = sum_by(cell, seen.count)
    mean = sum_by(cell, seen.count * seen.mean) / count
    (items, item), (raters, rater) = renumbered(item), renumbered(rater)
    return Cells(item, rater, count, mean), items, raters


def raters_in(seen: Observations) -> Ints:
    return np.full(len(seen.item), -1) if seen.rater is None else seen.rater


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
