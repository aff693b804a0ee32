"""The strengths under which the games are likeliest, with no prior (Zermelo, 1929)."""

from dataclasses import replace

import numpy as np
import scipy

from bayesrank_gui.core.estimate.methods.base import Context, Method, Options, Scored
from bayesrank_gui.core.estimate.paired.fit import NO_PRIOR, Spread, fitted

_BOUNDED_FROM = 0.02  # What is known of a strength that is not running off to infinity.


def score(context: Context, options: Options) -> Scored:
    scored = context.estimator.cautious(context)
    assert scored.players
    league = scored.players.league
    edge = league.fit.edge if context.evidence.place else league.has_edge
    fit = fitted(league.games, Spread(NO_PRIOR, 0), edge)[0].fit
    is_bounded = fit.precision.own > _BOUNDED_FROM
    strength = fit.strength - (fit.strength[is_bounded].mean() if is_bounded.any() else 0)
    players = replace(scored.players, plain=strength, plain_edge=fit.edge)
    return replace(scored, score=np.asarray(scipy.special.expit(strength)), players=players)


METHOD = Method(
    id="bradley-terry",
    label="Plain Bradley-Terry",
    short_label="Bradley-Terry",
    explanation="Allows for whom each one met, but takes a few {units} at face value.",
    options=Options,
    score=score,
    score_label="Plain rating",
    needs="games",
)
