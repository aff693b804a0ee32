"""The inverse covariance of the strengths: a graph's Laplacian, with the prior on its diagonal."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import scipy

from bayesrank_gui.core.arrays import Floats, sum_by
from bayesrank_gui.core.games import Games
from bayesrank_gui.core.progress import checkpoint

if TYPE_CHECKING:
    from scipy.sparse import csr_array

DENSE_UP_TO = 400  # Players. Beyond them an inverse costs more than conjugate gradients.
_TOLERANCE, _MOST_STEPS = 1e-3, 2000
_SAMPLES, _FEWEST_SAMPLES, _SAMPLED_PAIRS, _SEED = 64, 8, 4e6, 19_520_601


def dense_links(games: Games, weight: Floats) -> Floats:
    upper = sum_by(games.first * games.size + games.second, weight, games.size**2)
    return upper.reshape(games.size, -1) + upper.reshape(games.size, -1).T


def upper_links(games: Games, weight: Floats) -> "csr_array[np.float64]":
    bounds = np.searchsorted(games.first, np.arange(games.size + 1))
    return scipy.sparse.csr_array((weight, games.second, bounds), (games.size, games.size))


@dataclass(frozen=True, eq=False)
class Precision:
    games: Games
    weight: Floats
    """What each pair's games tell of the gap between the two."""
    prior: float

    @cached_property
    def own(self) -> Floats:
        """The diagonal: what is known of each strength if all the others are."""
        return self.games.totals(self.weight, self.weight) + self.prior

    def solve(self, known: Floats) -> Floats:
        """A row of the result for each row of `known`."""
        if self.games.size <= DENSE_UP_TO:
            return np.asarray(np.linalg.solve(self._dense, known.T).T)
        return np.array([self._iterated(each) for each in known])

    @cached_property
    def near_variances(self) -> Floats:
        """Quick, and a little low: it allows for doubt about rivals, but not about theirs."""
        games, squares = self.games, self.weight**2
        lost = games.totals(squares / self.own[games.second], squares / self.own[games.first])
        return np.asarray(1 / (self.own - lost))

    @property
    def near_gap_variances(self) -> Floats:
        """For each pair, as quick."""
        games, weight, known = self.games, self.weight, 1 / self.near_variances
        one = known[games.first] + weight**2 / self.own[games.second]
        other = known[games.second] + weight**2 / self.own[games.first]
        return np.asarray((one + other - 2 * weight) / (one * other - weight**2))

    @cached_property
    def variances(self) -> Floats:
        """Of each strength less the mean of all."""
        games = self.games
        if games.size <= DENSE_UP_TO:
            return np.asarray(np.linalg.inv(self._dense).diagonal() - 1 / (self.prior * games.size))
        # Only what the rivals add is sampled (Sidén, Lindgren, Bolin and Villani, JCGS 27, 2018).
        random, added = np.random.default_rng(_SEED), np.zeros(games.size)
        samples = int(np.clip(_SAMPLED_PAIRS / len(self.weight), _FEWEST_SAMPLES, _SAMPLES))
        root = np.sqrt(self.weight)
        for _ in range(samples):
            noise = root * (2.0 * random.integers(2, size=len(root), dtype=np.int8) - 1)
            known = games.totals(noise, -noise) + self.prior**0.5 * random.normal(size=games.size)
            added += (self._linked(self._iterated(known - known.mean())) / self.own) ** 2
        return 1 / self.own + added / samples

    @cached_property
    def _dense(self) -> Floats:
        return np.diag(self.own) - dense_links(self.games, self.weight)

    @cached_property
    def _upper(self) -> "csr_array[np.float64]":
        return upper_links(self.games, self.weight)

    def _linked(self, values: Floats) -> Floats:
        return np.asarray(self._upper @ values + values @ self._upper)

    def _iterated(self, known: Floats) -> Floats:
        scaling, solvers, size = self.own**-0.5, scipy.sparse.linalg, self.games.size

        def product(scaled: Floats) -> Floats:
            checkpoint()
            return np.asarray(scaled - scaling * self._linked(scaling * scaled))

        equations = solvers.LinearOperator((size, size), product, dtype=np.float64)
        found = solvers.cg(equations, scaling * known, rtol=_TOLERANCE, maxiter=_MOST_STEPS)[0]
        return np.asarray(scaling * found)
