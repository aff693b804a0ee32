"""What the methods need of games. The adjusted rating is the chance of beating a typical rival."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from bayesrank_gui.core.estimate.disagreement import Disagreement
from bayesrank_gui.core.estimate.methods.base import (
    Context,
    Estimator,
    Modelled,
    Prior,
    PriorBasis,
    Scored,
)
from bayesrank_gui.core.estimate.paired.fit import Spread
from bayesrank_gui.core.estimate.paired.league import League, Players
from bayesrank_gui.core.estimate.shrinkage import Shrinkage, rounded_weight
from bayesrank_gui.core.posterior.logit_normals import LogitNormals
from bayesrank_gui.core.ratings import Evidence

# Close professional leagues have spreads near 0.4, and judged essays or nations near 2.
USUAL_SPREAD = Spread(0.9, 0.7)
_FROM_THE_TABLE = 0.4  # How far the logarithm of a part's spread strays from the whole table's.
_NEUTRAL_WEIGHT = 2.0
_GAMES_FOR_PRECISION = 4  # A game between equals tells a quarter.
# An unbeaten side's doubt is nearly all upward. A wider Normal would put it below those it beat.
_WIDEST_AVERAGED = 1.0

_league = lru_cache(maxsize=6)(League.of)  # Other methods, and every group, ask of the same games.


def edge_in(context: Context) -> float | bool | None:
    """A part of a table has the edge of the whole."""
    return whole.fit.edge if (whole := _whole(context)) else context.home


def _whole(context: Context) -> League | None:
    games = (place := context.evidence.place) and place.parts.whole.grouped[0].games
    return _league(games, USUAL_SPREAD, context.home) if games else None


def _disagreement(evidence: Evidence, chosen_phi: float | None) -> Disagreement:
    return Disagreement(1.0, 1.0, np.ones(len(evidence.count)), "measured")


def _learned(context: Context) -> Scored:
    whole = _whole(context)
    spread = Spread(whole.spread, _FROM_THE_TABLE) if whole else USUAL_SPREAD
    scored = _scored(context, spread, "borrowed" if whole else "learned")
    prior = replace(scored.prior, is_fitted=True, learned_from=context.evidence.item_count)
    return replace(scored, prior=prior)


def _fixed(context: Context, mean: float, weight: float, origin: PriorBasis) -> Scored:
    """The mean is a half by definition."""
    return _scored(context, Spread((_GAMES_FOR_PRECISION / weight) ** 0.5, 0), "chosen")


def _neutral(context: Context) -> Scored:
    scored = _fixed(context, 0.5, _NEUTRAL_WEIGHT, "neutral")
    return replace(scored, prior=replace(scored.prior, origin="neutral"))


def _scored(context: Context, spread: Spread, origin: PriorBasis) -> Scored:
    assert context.evidence.games
    league = _league(context.evidence.games, spread, edge_in(context))
    weight = rounded_weight(_GAMES_FOR_PRECISION / league.spread**2)
    curve = LogitNormals.of(np.zeros(1), np.array([league.spread**2]))
    variance = np.minimum(league.posteriors.latent.variance, _WIDEST_AVERAGED)
    return Scored(
        LogitNormals.of(league.strength, variance),
        league.own_share,
        Prior(origin, Shrinkage(0.5, weight), curve),
        formula="",
        values_used={"prior_weight": weight},
        modelled=Modelled(league.posteriors, league.scenarios, context.disagreement),
        players=Players(league, np.arange(league.games.size)),
    )


ESTIMATOR = Estimator(_disagreement, _learned, _neutral, _learned, _fixed)
