"""The posterior of the strengths, averaged over their spread."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np
import scipy

from bayesrank_gui.core.arrays import Floats, Ints
from bayesrank_gui.core.estimate.paired.circles import Circles, circles_of
from bayesrank_gui.core.estimate.paired.fit import Fit, Spread, fitted
from bayesrank_gui.core.games import Games
from bayesrank_gui.core.posterior.logit_normals import LogitNormals
from bayesrank_gui.core.posterior.scenarios import Scenarios

APART = 3.0
"""In spreads, how far one main circle may stand from the rest, for all that the games tell."""
_MOST_TURNS = 6

_circles = lru_cache(maxsize=4)(circles_of)  # Each step of a slider asks of the same games.


@dataclass(frozen=True, eq=False)
class League:
    """Strengths are in log odds against a typical rival, whose own is the mean of all."""

    fit: Fit
    """Under the likeliest spread."""
    spread: float
    strength: Floats
    own_variance: Floats
    """Given the spread."""
    by_spread: Floats
    """How the strengths move with the spread. Its columns' products are their covariances."""

    @classmethod
    def of(cls, games: Games, spread: Spread, edge: float | bool | None) -> "League":
        weights, fits = zip(*fitted(games, spread, edge), strict=True)
        shares, strengths = np.array(weights), np.array([fit.strength for fit in fits])
        strength = shares @ strengths
        return cls(
            replace(fits[0], edge=float(shares @ [fit.edge for fit in fits])),
            float(np.exp(shares @ np.log([fit.spread for fit in fits]))),
            strength,
            shares @ np.array([fit.precision.variances for fit in fits]),
            np.sqrt(shares)[:, None] * (strengths - strength),
        )

    @property
    def games(self) -> Games:
        return self.fit.games

    @property
    def has_edge(self) -> bool:
        return bool(self.fit.edge)

    @cached_property
    def circles(self) -> Circles:
        return _circles(self.games)

    @cached_property
    def posteriors(self) -> LogitNormals:
        return LogitNormals.of(self.strength, self.own_variance + (self.by_spread**2).sum(axis=0))

    @cached_property
    def own_share(self) -> Floats:
        """How much of each strength is from the player's games, and not from the prior."""
        precision = self.fit.precision
        return np.asarray((1 - precision.prior / precision.own).clip(1e-9))

    @cached_property
    def performance(self) -> Floats:
        """The chance of beating a typical rival that more games like these would come to."""
        return scipy.special.expit(self.strength / self.own_share)

    @cached_property
    def rivals(self) -> Floats:
        """The mean strength of those whom each player met, game by game."""
        games, strength = self.games, self.strength
        met = games.count * strength[games.second], games.count * strength[games.first]
        return games.totals(*met) / games.totals(games.count, games.count)

    def covariance(self, players: Ints) -> Floats:
        own = np.zeros((len(players), self.games.size))
        own[np.arange(len(players)), players] = 1
        found = self.fit.precision.solve(own - 1 / self.games.size)[:, players]
        moves = self.by_spread[:, players]
        return np.asarray((found + found.T) / 2 + moves.T @ moves)

    def gap_variance(self, pair: Ints) -> float:
        gap = np.zeros((1, self.games.size))
        gap[0, pair] = 1, -1
        moves = self.by_spread @ gap[0]
        return float(self.fit.precision.solve(gap)[0] @ gap[0] + moves @ moves)

    def chance_of_winning(self, pair: Ints) -> float:
        """For the first of the two, on a neutral ground and with a draw as half a win."""
        gap = self.strength[pair[:1]] - self.strength[pair[1:]]
        return LogitNormals.of(gap, np.array([self.gap_variance(pair)])).mean.item()

    def scenarios(self, players: Ints) -> Scenarios:
        """Variances are such that the gaps between independent players have the right ones."""
        variance = self.own_variance[players] * self.games.size / (self.games.size - 1)
        if len(players) == 2 and players[0] != players[1]:
            variance *= self.gap_variance(players) / variance.sum()
        means = self.strength[players] + self._offsets[:, self.circles.of_player[players]]
        posteriors = LogitNormals.of(means.ravel(), np.tile(variance, len(means)))
        return Scenarios(np.ones((1, *means.shape)), posteriors)

    @cached_property
    def _offsets(self) -> Floats:
        """By scenario and circle. The main circles take turns at the top, in both directions."""
        circles = self.circles
        turns = min(circles.main, _MOST_TURNS)
        heights = APART * self.spread * scipy.special.ndtri((np.arange(turns) + 0.5) / turns)
        offsets = np.zeros((turns, len(circles.sizes)))
        offsets[:, : circles.main] = heights[
            (np.arange(turns)[:, None] + np.arange(circles.main)) % turns
        ]
        return np.vstack([offsets, -offsets]) if turns > 2 else offsets


@dataclass(frozen=True, eq=False)
class Players:
    """Some of a league's, or all."""

    league: League
    numbers: Ints
    plain: Floats | None = None
    """Their strengths, where the list is ranked with no prior."""
    plain_edge: float = 0.0

    def __getitem__(self, kinds: Ints) -> "Players":
        plain = None if self.plain is None else self.plain[kinds]
        return replace(self, numbers=self.numbers[kinds], plain=plain)
