"""How well a ranking predicts games that it was not shown."""

import numpy as np
import scipy

from bayesrank_gui.core.arrays import Floats, ratio
from bayesrank_gui.core.decide.rivalry import Rivalry
from bayesrank_gui.core.games import Games
from bayesrank_gui.core.measures.wins import WINS
from bayesrank_gui.core.observations import Observations, ratings_of
from bayesrank_gui.core.ranking import rank_items
from bayesrank_gui.core.ratings import Ratings
from bayesrank_gui.core.settings import Settings

_SUREST = 1e-4


def forecast(shown: Ratings, games: Games, settings: Settings) -> Floats:
    """For each pair, from the scores that a reader sees. One with no games is taken as typical."""
    ranking = rank_items(shown, settings)
    assert ranking.scored.players
    score = np.append(ranking.score, 0.5)[ranking.kind].clip(_SUREST, 1 - _SUREST)
    strength, edge = (
        scipy.special.logit(score),
        Rivalry(shown, ranking, ranking.scored.players).edge,
    )
    gap: Floats = strength[games.first] - strength[games.second] + edge * games.ground
    return scipy.special.expit(gap)


def squared_misses(shown: Ratings, hidden: Games, settings: Settings) -> Floats:
    """For each pair, the mean over its games (Brier's score)."""
    chance = forecast(shown, hidden, settings)
    squares = hidden.won * (1 - 2 * chance) - hidden.drawn / 4 + hidden.count * chance**2
    return ratio(squares, hidden.count)


def halves(games: Games, random: "np.random.Generator") -> tuple[Ratings, Games]:
    """A coin toss for each game. The hidden ones keep their places among the pairs."""
    wins = games.won - games.drawn / 2
    results = np.array([wins, games.drawn, games.count - wins - games.drawn]).round()
    heads = random.binomial(results.astype(np.int64), 0.5).astype(np.float64)
    first, second, ground = games.first, games.second, games.ground
    seen = Observations(
        WINS,
        games.size,
        np.zeros(heads.size, np.intp),
        np.tile(first, 3),
        heads.ravel(),
        np.repeat([1, 0.5, 0], len(first)),
        rival=np.tile(second, 3),
        ground=np.tile(ground, 3),
    )
    won, drawn, lost = results - heads
    count = won + drawn + lost
    hidden = Games(games.size, first, second, ground, count, count, won + drawn / 2, drawn)
    return ratings_of(seen.from_both_sides()), hidden
