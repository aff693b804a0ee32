"""How far the offsets may be out, singly and together."""

from dataclasses import dataclass
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np

from bayesrank_gui.core.adjust.raters.cells import Cells
from bayesrank_gui.core.arrays import Bools, Floats, Ints, pairs, places_in, sum_by
from bayesrank_gui.core.progress import chunks

_MOST_AT_ONCE = 100_000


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

    def only(self, kept: Bools) -> "Mix":
        return Mix(self.owner[kept], self.source[kept], self.share[kept], self.size)

    def merged(self, into: Ints) -> "Mix":
        if not into.any():
            owners = np.flatnonzero(self.sizes)
            return Mix(owners, np.zeros_like(owners), self.sums(self.share)[owners], self.size)
        return Mix.of(self.owner, into[self.source], self.share, self.size)

    @cached_property
    def sizes(self) -> Ints:
        """How many sources each mean has."""
        return np.diff(np.searchsorted(self.owner, np.arange(self.size + 1)))

    def sums(self, values: Floats) -> Floats:
        """For each mean."""
        sums, used = np.zeros(self.size), self.sizes > 0
        sums[used] = np.add.reduceat(values, (np.cumsum(self.sizes) - self.sizes)[used])
        return sums

    def means_of_rows(self, rows: Floats) -> Floats:
        """From rows with a value for each source to rows with one for each mean."""
        means = np.zeros((len(rows), self.size))
        if len(rows):  # Only a small table has any, and there a grid is the quickest.
            for part in chunks(self.size, _MOST_AT_ONCE // rows.shape[1] + 1):
                own = slice(*np.searchsorted(self.owner, [part.start, part.stop]))
                grid = np.zeros((rows.shape[1], part.stop - part.start))
                grid[self.source[own], self.owner[own] - part.start] = self.share[own]
                means[:, part] = rows @ grid
        return means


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

    def of_level(self, mix: Mix) -> Floats:
        """The variance of each mean offset itself."""
        by_panel = mix.merged(self.panel)
        variance = _squares(mix, self.own) + _squares(by_panel, self.of_panel)
        shared: Floats = np.square(self._loaded(mix)).sum(axis=0)
        return variance + shared

    def of_means(self, mix: Mix, centres: Mix, centre: Ints) -> Floats:
        """The variance of each mean offset's distance from its `centre`, one of the `centres`."""
        variance = _of_independent(mix, centres, centre, self.own)
        if self.of_panel.any():
            by_panel = mix.merged(self.panel), centres.merged(self.panel)
            variance += _of_independent(*by_panel, centre, self.of_panel)
        apart = self._loaded(mix) - self._loaded(centres)[:, centre]
        variance += np.square(apart).sum(axis=0)
        return variance.clip(0)

    def _loaded(self, mix: Mix) -> Floats:
        """An allowance asks twice about each mix, and the product is most of its work."""
        if (found := self._by_mix.get(mix)) is None:
            found = self._by_mix[mix] = mix.means_of_rows(self.loadings)
        return found

    @cached_property
    def _by_mix(self) -> WeakKeyDictionary[Mix, Floats]:
        return WeakKeyDictionary()


def _squares(mix: Mix, variance: Floats) -> Floats:
    return mix.sums(variance.take(mix.source) * mix.share * mix.share)


def _of_independent(mix: Mix, centres: Mix, centre: Ints, variance: Floats) -> Floats:
    """Σ variance·(share in the mean − share in its centre)², over independent sources."""
    keys = centres.owner * len(variance) + centres.source
    wanted = (centre * len(variance)).repeat(mix.sizes) + mix.source
    usual = centres.share[places_in(keys, wanted)]
    usual *= -2
    usual += mix.share
    own = mix.sums(variance.take(mix.source) * mix.share * usual)
    return own + _squares(centres, variance)[centre]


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
    by_item, by_rater = cells.item_totals + item_pull, cells.rater_totals + rater_pull
    of_items = 1 / (by_item - cells.by_item(cells.squared * (1 / by_rater).take(cells.rater)))
    own = 1 / (by_rater - cells.by_rater(cells.squared * cells.of_items(1 / by_item)))
    # Raising a whole panel and lowering its items fits nearly as well. Only the priors object.
    panel, raters = cells.panel, np.bincount(cells.panel)
    item_panel = panel[cells.first_raters]
    level = 1 / (raters * rater_pull + item_pull * sum_by(item_panel, cells.item_totals / by_item))
    of_panel = (level - sum_by(panel, own) / raters**2).clip(0)
    of_items += of_panel[item_panel] * (cells.item_totals / by_item) ** 2
    return of_items, Doubt(own, of_panel, panel, np.empty((0, cells.raters)))
