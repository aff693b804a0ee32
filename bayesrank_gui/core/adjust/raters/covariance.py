"""The posterior covariance of the raters' offsets."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

import numpy as np
import scipy

from bayesrank_gui.core.adjust.raters.cells import Cells
from bayesrank_gui.core.arrays import Floats, Ints, sum_by

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Means: TypeAlias = "csr_array[np.float64]"
"""A row for each weighted mean of offsets, with each rater's share in it."""


def means_of(mean: Ints, rater: Ints, share: Floats, shape: tuple[int, int]) -> Means:
    return scipy.sparse.csr_array((share, (mean, rater)), shape)


@dataclass(frozen=True, eq=False)
class Covariance:
    """Of the offsets, in units of the noise variance, as a sum of independent parts."""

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

    def of_level(self, means: Means) -> Floats:
        """The variance of each mean offset itself."""
        variance = means.power(2) @ self.own + self._by_panel(means).power(2) @ self.of_panel
        return np.asarray(variance + np.square(self._loaded(means)).sum(axis=1))

    def of_means(self, means: Means, centres: Means, centre: Ints) -> Floats:
        """The variance of each mean offset's distance from its `centre`, one of the `centres`."""
        variance = _of_independent(means, centres, centre, self.own)
        if self.of_panel.any():
            by_panel = self._by_panel(means), self._by_panel(centres)
            variance += _of_independent(*by_panel, centre, self.of_panel)
        apart = self._loaded(means) - self._loaded(centres)[centre]
        variance += np.square(apart).sum(axis=1)
        return variance.clip(0)

    def _loaded(self, means: Means) -> Floats:
        return np.asarray(means @ self.loadings.T)

    def _by_panel(self, means: Means) -> Means:
        raters = len(self.panel)
        shape = raters, len(self.of_panel)
        return means @ means_of(np.arange(raters), self.panel, np.ones(raters), shape)


def _of_independent(means: Means, centres: Means, centre: Ints, variance: Floats) -> Floats:
    """Σ variance·(share in the mean − share in its centre)², over independent sources."""
    own = means.tocoo()
    centres.sum_duplicates()  # Or each look-up would search a whole row.
    usual = np.asarray(centres[centre[own.row], own.col]) if own.nnz else 0
    terms = variance[own.col] * own.data * (own.data - 2 * usual)
    of_centres: Floats = np.asarray(centres.power(2) @ variance)[centre]
    return sum_by(own.row.astype(np.intp), terms, len(centre)) + of_centres


def exact_covariance(
    cells: Cells, item_penalty: float, rater_penalty: float
) -> tuple[Floats, Covariance]:
    """The variance of each item's effect and the raters' covariance, by dense algebra."""
    nothing = np.zeros(cells.raters)
    if cells.raters <= cells.items:
        own, of_items, of_raters = _covariance(cells.counts.toarray(), item_penalty, rater_penalty)
        return own + (of_items**2).sum(axis=0), Covariance(nothing, nothing, cells.panel, of_raters)
    own, of_raters, of_items = _covariance(cells.counts.toarray().T, rater_penalty, item_penalty)
    return (of_items**2).sum(axis=0), Covariance(own, nothing, cells.panel, of_raters)


def _covariance(
    grid: Floats, row_penalty: float, column_penalty: float
) -> tuple[Floats, Floats, Floats]:
    """The rows' own variances, and the loadings of rows and columns. Rows are eliminated first."""
    totals = grid.sum(axis=0)
    links = np.column_stack([grid, grid.sum(axis=1)])  # The last column is the overall level.
    precision = np.diag(np.append(totals + column_penalty, totals.sum()))
    precision[-1, :-1] = precision[:-1, -1] = totals
    own = 1 / (links[:, -1] + row_penalty)
    follows = links.T * own
    loadings = np.asarray(np.linalg.inv(np.linalg.cholesky(precision - follows @ links)), float)
    return own, loadings @ follows, loadings[:, :-1]


def quick_covariance(
    cells: Cells, item_penalty: float, rater_penalty: float
) -> tuple[Floats, Covariance]:
    """As `exact_covariance`, from each effect's direct neighbours and the level of its panel."""
    by_item, by_rater = cells.item_totals + item_penalty, cells.rater_totals + rater_penalty
    of_items = 1 / (by_item - cells.by_item(cells.squared * (1 / by_rater).take(cells.rater)))
    own = 1 / (by_rater - cells.by_rater(cells.squared * cells.of_items(1 / by_item)))
    # Raising a whole panel and lowering its items fits nearly as well. Only the priors object.
    panel, raters = cells.panel, np.bincount(cells.panel)
    item_panel = panel[cells.first_raters]
    level = 1 / (
        raters * rater_penalty + item_penalty * sum_by(item_panel, cells.item_totals / by_item)
    )
    of_panel = (level - sum_by(panel, own) / raters**2).clip(0)
    of_items += of_panel[item_panel] * (cells.item_totals / by_item) ** 2
    return of_items, Covariance(own, of_panel, panel, np.empty((0, cells.raters)))
