"""Circles of players who never met the others, or barely. No claim is made between circles."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy

from bayesrank_gui.core.arrays import Bools, Floats, Ints, renumbered, sum_by
from bayesrank_gui.core.estimate.paired.precision import DENSE_UP_TO, dense_links, upper_links
from bayesrank_gui.core.games import Games
from bayesrank_gui.core.progress import checkpoint

# Two circles have barely met if so few games link them, and those are a small share of the games
# within either. In a knockout every link is one game, so each must also have played much.
_MOST_ACROSS, _SHARE_ACROSS, _LEAST_WITHIN_EACH = 10, 0.1, 1.5
_FEWEST_PLAYERS = 2
_STRAY_UNDER = 0.2  # Of the players in the largest.
_LEAK = 1e-3  # With it a Laplacian has an inverse, which is 0 just where no games link two.
_ROUGHLY = 0.1  # A thin cut stands far out from the rest of the spectrum.


@dataclass(frozen=True, eq=False)
class Circles:
    of_player: Ints
    """The largest is 0."""
    games_across: float

    @cached_property
    def sizes(self) -> Ints:
        return np.bincount(self.of_player)

    @cached_property
    def main(self) -> int:
        """How many, from the largest, are more than a few strays beside it."""
        return int((self.sizes >= _STRAY_UNDER * self.sizes[0]).sum())

    @property
    def is_stray(self) -> Bools:
        return self.of_player >= self.main


def circles_of(games: Games) -> Circles:
    linked = _linked(games)
    sizes, inside = np.bincount(linked), sum_by(linked[games.first], games.played)
    parts = [
        part
        for each in np.flatnonzero(_could_split(sizes, inside)).tolist()
        for part in _split(games, np.flatnonzero(linked == each))
    ]
    for number, part in enumerate(parts, len(sizes)):
        linked[part] = number
    _, first, circle, sizes = np.unique(
        linked, return_index=True, return_inverse=True, return_counts=True
    )
    circle = np.argsort(np.lexsort((first, -sizes)))[circle]
    return Circles(circle, float(games.played @ (circle[games.first] != circle[games.second])))


def _linked(games: Games) -> Ints:
    if games.size <= DENSE_UP_TO:  # Loading SciPy's graphs would take longer than the whole fit.
        met = dense_links(games, np.ones(len(games.played)))
        reach = np.linalg.inv(np.diag(met.sum(axis=1) + _LEAK) - met)
        return renumbered((reach > 0).argmax(axis=1))[1]
    links = upper_links(games, games.played)
    return scipy.sparse.csgraph.connected_components(links, directed=False)[1].astype(np.intp)


def _could_split(players: Ints, played: Floats) -> Bools:
    return (players >= 2 * _FEWEST_PLAYERS) & (played >= 2 / _SHARE_ACROSS)


def _split(games: Games, players: Ints) -> Iterator[Ints]:
    """At the thinnest cut along Fiedler's vector, for as long as that is thin enough."""
    checkpoint()
    number = np.full(games.size, -1)
    number[players] = np.arange(len(players))
    own = games.renumbered(number)
    if not (len(players) >= 2 * _FEWEST_PLAYERS and own.appearances.all()):
        yield players
        return
    place = np.argsort(np.argsort(_fiedler(own), kind="stable"))
    ends = place[own.first], place[own.second]
    begun, ended = (
        np.cumsum(sum_by(end(*ends), own.played, own.size))[:-1] for end in (np.minimum, np.maximum)
    )
    across, inside = begun - ended, np.array([ended, own.played.sum() - begun])
    sizes = np.array([np.arange(1, own.size), np.arange(own.size - 1, 0, -1)])
    share = across / np.maximum(inside.min(axis=0), 1e-9)
    is_thin = (across <= _MOST_ACROSS) & (share <= _SHARE_ACROSS)
    is_thin &= (inside >= _LEAST_WITHIN_EACH * sizes).all(axis=0)
    if not is_thin.any():
        yield players
        return
    is_before = place <= np.where(is_thin, share, np.inf).argmin()
    for side in (is_before, ~is_before):
        yield from _split(games, players[side])


def _fiedler(games: Games) -> Floats:
    """Players who met often lie near each other along it."""
    scaling = games.appearances**-0.5
    weight = games.played * scaling[games.first] * scaling[games.second]
    if games.size <= DENSE_UP_TO:
        return np.asarray(scaling * np.linalg.eigh(dense_links(games, weight))[1][:, -2])
    upper, level = upper_links(games, weight), 1 / scaling / np.linalg.norm(1 / scaling)

    def product(values: Floats) -> Floats:
        return np.asarray(upper @ values + values @ upper - level * (level @ values))

    solvers, start = scipy.sparse.linalg, np.sin(np.arange(1.0, games.size + 1))
    walk = solvers.LinearOperator(upper.shape, product, dtype=np.float64)
    found = solvers.eigsh(walk, 1, which="LA", v0=start, tol=_ROUGHLY)[1]
    return np.asarray(scaling * found[:, 0])
