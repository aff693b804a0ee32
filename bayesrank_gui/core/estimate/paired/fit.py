"""Strengths by Newton's method (Bradley and Terry, Biometrika 39, 1952).

One side beats another with the log odds of the gap between their strengths, plus any edge for the
home side. A draw is half a win. Strengths have a Normal prior about 0, whose deviation is the
"spread". Each game's chance is averaged over the doubt about the gap, as in a Gaussian variational
fit, since the mode alone takes too small a spread from players with few games.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import log, pi
from typing import NamedTuple

import numpy as np
import scipy

from bayesrank_gui.core.arrays import Floats
from bayesrank_gui.core.estimate.paired.precision import Precision
from bayesrank_gui.core.games import Games
from bayesrank_gui.core.progress import checkpoint

NO_PRIOR = 100.0
"""A spread that moves no finite strength, and stops that of a player who never won."""
_MOST_STEPS, _LONGEST_STEP = 80, 2.0
_SETTLED, _SETTLED_PLAINLY = 2e-3, 1e-4
_EDGE_PRECISION = 1.0
_SHOWN_FROM = 2.0  # Standard errors.
_ONLY_LISTED_FIRST = 0.9  # A first side that wins more was put first because it won.
_LEAST_PHI = 0.2
_HALF_TRUSTED_AT = 3  # Games for each player.
_WORTH_AVERAGING, _NEGLIGIBLE, _MOST_NODES = 0.01, -3.5, 8


class Spread(NamedTuple):
    """A lognormal prior on the spread."""

    median: float
    deviation: float
    """Of its logarithm. With 0 the spread is known."""


@dataclass(frozen=True, eq=False)
class Fit:
    """Under one spread."""

    games: Games
    spread: float
    strength: Floats
    precision: Precision
    edge: float = 0.0
    fits_edge: bool = False
    phi: float = 1.0
    """Under 1 where there are draws, which vary less than wins and losses do."""
    edge_z: float = 0.0
    """How many standard errors one more step would move the edge."""


class Node(NamedTuple):
    weight: float
    fit: Fit


def fitted(games: Games, spread: Spread, edge: float | bool | None) -> list[Node]:
    """A fit for each likely spread, the likeliest first. A number fixes the edge."""
    flat = Precision(games, games.count / 4, spread.median**-2)
    fit = Fit(games, spread.median, np.zeros(games.size), flat)
    if isinstance(edge, float):
        fit = replace(fit, edge=edge)
    elif edge and games.ground.any():
        fit = replace(fit, fits_edge=True)
    fit = _settled(fit, spread)
    if edge is None and abs(fit.edge_z) >= _SHOWN_FROM and not _is_listed_by_result(games):
        fit = _settled(replace(fit, fits_edge=True), spread)
    found = sorted(_along_spreads(fit, spread), key=lambda node: -node.weight)
    total = sum(np.exp(node.weight - found[0].weight) for node in found)
    return [Node(np.exp(node.weight - found[0].weight) / total, node.fit) for node in found]


def _is_listed_by_result(games: Games) -> bool:
    decided = (games.count - games.drawn) @ np.abs(games.ground)
    lead = (2 * games.won - games.count) @ games.ground
    return bool(abs(lead) > (2 * _ONLY_LISTED_FIRST - 1) * decided)


def _settled(fit: Fit, spread: Spread) -> Fit:
    enough = _SETTLED_PLAINLY if fit.spread == NO_PRIOR else _SETTLED
    for _ in range(_MOST_STEPS):
        checkpoint()
        before, fit = fit, _stepped(fit)
        if spread.deviation:
            fit = replace(fit, spread=_likelier_spread(fit, spread))
        moves = np.abs(fit.strength - before.strength).max(), abs(fit.edge - before.edge)
        if max(*moves, abs(log(fit.spread / before.spread))) < enough:
            break
    return fit


def _stepped(fit: Fit) -> Fit:
    games, ground, prior = fit.games, fit.games.ground, fit.spread**-2
    gap = fit.strength[games.first] - fit.strength[games.second] + fit.edge * ground
    is_plain = fit.spread == NO_PRIOR
    softness = 1.0 if is_plain else np.sqrt(1 + pi / 8 * fit.precision.near_gap_variances)
    chance = scipy.special.expit(gap / softness)
    variance = games.count * chance * (1 - chance)
    phi = max(1 - games.drawn.sum() / 4 / (variance.sum() + 1), _LEAST_PHI)
    miss, weight = (games.won - games.count * chance) / phi, variance / softness / phi
    precision, slope = Precision(games, weight, prior), games.totals(miss, -miss)
    known = [slope - prior * fit.strength]
    if ground.any():
        known.append(games.totals(weight * ground, -weight * ground))
    step, *with_edge = precision.solve(np.array(known))
    fit = replace(fit, precision=precision, phi=phi)
    if with_edge:
        pull = prior if is_plain else _EDGE_PRECISION
        told = max(float(weight @ ground**2 - known[1] @ with_edge[0]), 0) + pull
        move = float(miss @ ground - pull * fit.edge - known[1] @ step) / told
        fit = replace(fit, edge_z=move * told**0.5)
        if fit.fits_edge:
            step = step - move * with_edge[0]
            fit = replace(fit, edge=fit.edge + min(max(move, -1), 1))
    shortened = min(1, _LONGEST_STEP / max(np.abs(step).max(), 1e-12))
    return replace(fit, strength=fit.strength + shortened * step)


def _told(fit: Fit, variances: Floats) -> Floats:
    """For each player, the share of the prior's variance that the games have taken away."""
    return np.asarray((1 - variances * fit.precision.prior).clip(0))


def _trust(games: Games) -> float:
    """The power of the evidence on the spread. The fit's small errors add up over thin records."""
    each = 2 * games.count.sum() / games.size
    return float(each / (each + _HALF_TRUSTED_AT))


def _likelier_spread(fit: Fit, spread: Spread) -> float:
    """MacKay's update, with the prior on the spread."""
    told = _told(fit, fit.precision.near_variances).sum()
    pull, trust = log(fit.spread / spread.median) / spread.deviation**2, _trust(fit.games)
    squares = fit.strength @ fit.strength * fit.precision.prior
    step = (trust * (squares - told) - pull) / (trust * (squares + told) + spread.deviation**-2)
    return float(fit.spread * np.exp(step))


def _along_spreads(centre: Fit, spread: Spread) -> Iterator[Node]:
    """With the logarithms of their weights, from the slope of the evidence along the way."""
    yield Node(0.0, centre)
    if not spread.deviation:
        return
    told = _told(centre, centre.precision.near_variances)
    trust = _trust(centre.games)
    step = float(2 * trust * told @ told + spread.deviation**-2) ** -0.5
    if step * (1 - told.mean()) < _WORTH_AVERAGING:
        return

    def slope(fit: Fit) -> float:
        squares = fit.strength @ fit.strength + fit.precision.variances.sum()
        pull = log(fit.spread / spread.median) / spread.deviation**2
        return float(trust * (squares / fit.spread**2 - (fit.games.size - 1)) - pull)

    for way in (step, -step):
        fit, height = centre, 0.0
        for _ in range(_MOST_NODES):
            further = fit.spread * np.exp(way)
            before, fit = fit, _settled(replace(fit, spread=further), Spread(further, 0))
            height += way * (slope(before) + slope(fit)) / 2
            yield Node(height, fit)
            if height < _NEGLIGIBLE:
                break
