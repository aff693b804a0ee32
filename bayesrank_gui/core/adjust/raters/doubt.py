"""How far the offsets may be out, singly and together."""

from dataclasses import dataclass

import numpy as np

from bayesrank_gui.core.adjust.raters.cells import Cells
from bayesrank_gui.core.arrays import Floats, Ints, pairs, sum_by
from bayesrank_gui.core.progress import checkpoint


@dataclass(frozen=True, eq=False)
class Mix:
    """`size` weighted means of offsets, as parallel arrays in order of owner and then source."""

    owner: Ints
    source: Ints
    share: Floats
    size: int

    @classmethod
    def of(cls, owner: Ints, source: Ints, share: Floats, size: int) -> "Mix":
        owner, source, pair = pairs(owner, source)
        return cls(owner, source, sum_by(pair, share), size)

    @classmethod
    def single(cls, share: Floats) -> "Mix":
        return cls(np.zeros(len(share), np.intp), np.arange(len(share)), share, 1)

    def merged(self, into: Ints) -> "Mix":
        return Mix.of(self.owner, into[self.source], self.share, self.size)

    def means(self, values: Floats) -> Floats:
        return sum_by(self.owner, self.share * values[self.source], self.size)


@dataclass(frozen=True, eq=False)
class Doubt:
    """The offsets' covariance, in units of the noise variance, as a sum of independent parts."""

    own: Floats
    """The variance that each rater has alone."""
    of_panel: Floats
    """The variance that all raters of each panel share."""
    panel: Ints
    loadings: Floats
    """Further parts by raters: how far one deviation of the part moves the rater."""

    @property
    def by_rater(self) -> Floats:
        variance: Floats = self.own + self.of_panel[self.panel] + (self.loadings**2).sum(axis=0)
        return variance

    def of_means(self, mix: Mix, centres: Mix, centre: Ints) -> Floats:
        """The variance of each mean offset's distance from its `centre`, one of the `centres`."""
        variance = _of_independent(mix, centres, centre, self.own)
        if self.of_panel.any():
            by_panel = mix.merged(self.panel), centres.merged(self.panel)
            variance += _of_independent(*by_panel, centre, self.of_panel)
        for loading in self.loadings:
            checkpoint()
            variance += (mix.means(loading) - centres.means(loading)[centre]) ** 2
        return variance.clip(0)


def _of_independent(mix: Mix, centres: Mix, centre: Ints, variance: Floats) -> Floats:
    """Σ variance·(share in the mean − share in its centre)², over independent sources."""
    keys = centres.owner * len(variance) + centres.source
    wanted = centre[mix.owner] * len(variance) + mix.source
    usual = centres.share[np.searchsorted(keys, wanted)]
    own = sum_by(mix.owner, variance[mix.source] * mix.share * (mix.share - 2 * usual), mix.size)
    of_centres = sum_by(centres.owner, variance[centres.source] * centres.share**2, centres.size)
    return own + of_centres[centre]


def exact_doubt(cells: Cells, item_pull: float, rater_pull: float) -> tuple[Floats, Doubt]:
    """The variance of each item's effect and the doubt about raters, from the whole covariance."""
    nothing = np.zeros(cells.raters)
    if cells.raters <= cells.items:
        own, of_items, of_raters = _covariance(cells.grid, item_pull, rater_pull)
        return own + (of_items**2).sum(axis=0), Doubt(nothing, nothing, cells.panel, of_raters)
    own, of_raters, of_items = _covariance(cells.grid.T, rater_pull, item_pull)
    return (of_items**2).sum(axis=0), Doubt(own, nothing, cells.panel, of_raters)


def _covariance(grid: Floats, row_pull: float, column_pull: float) -> tuple[Floats, Floats, Floats]:
    """The rows' own variances, and the loadings of rows and columns. Rows are eliminated first."""
    totals = grid.sum(axis=0)
    links = np.column_stack([grid, grid.sum(axis=1)])  # The last column is the overall level.
    precision = np.diag(np.append(totals + column_pull, totals.sum()))
    precision[-1, :-1] = precision[:-1, -1] = totals
    own = 1 / (links[:, -1] + row_pull)
    follows = links.T * own
    loadings = np.asarray(np.linalg.inv(np.linalg.cholesky(precision - follows @ links)), float)
    return own, loadings @ follows, loadings[:, :-1]


def quick_doubt(cells: Cells, item_pull: float, rater_pull: float) -> tuple[Floats, Doubt]:
    """As `exact_doubt`, from each effect's direct neighbours and the level of its panel."""
    squared = cells.count**2
    by_item, by_rater = cells.item_totals + item_pull, cells.rater_totals + rater_pull
    of_items = 1 / (by_item - sum_by(cells.item, squared / by_rater[cells.rater]))
    own = 1 / (by_rater - sum_by(cells.rater, squared / by_item[cells.item]))
    # Raising a whole panel and lowering its items fits nearly as well. Only the priors object.
    panel, raters = cells.panel, np.bincount(cells.panel)
    item_panel = np.empty(cells.items, np.intp)
    item_panel[cells.item] = panel[cells.rater]
    level = 1 / (raters * rater_pull + item_pull * sum_by(item_panel, cells.item_totals / by_item))
    of_panel = (level - sum_by(panel, own) / raters**2).clip(0)
    of_items += of_panel[item_panel] * (cells.item_totals / by_item) ** 2
    return of_items, Doubt(own, of_panel, panel, np.empty((0, cells.raters)))
