"""Made-up leagues, and independent ways to rate them."""

import numpy as np
from scipy.special import expit

from bayesrank_gui.core.measures.wins import WINS
from bayesrank_gui.core.observations import Observations, ratings_of
from bayesrank_gui.core.ranking import rank_items
from bayesrank_gui.core.settings import Settings
from bayesrank_gui.core.standings import Standings


def observed(first, second, result, *, size=None, count=1.0, ground=1.0):
    first, second = np.asarray(first), np.asarray(second)
    ones, size = np.ones(len(first)), size or int(max(first.max(), second.max())) + 1
    seen = Observations(WINS, size, np.arange(len(first)), first, count * ones, result * ones)
    return Observations(**vars(seen) | {"rival": second, "ground": ground * ones}).from_both_sides()


def standings_of(seen, **settings):
    ratings = ratings_of(seen)
    return Standings(ratings, rank_items(ratings, Settings(**settings)))


def played(random, strength, first, second, *, draws=0.0, edge=0.0):
    """`draws` is their share between equals."""
    chance, luck = expit(strength[first] - strength[second] + edge), random.random(len(first))
    half = 2 * draws * chance * (1 - chance)
    return np.select([luck < chance - half, luck < chance + half], [1.0, 0.5], 0.0)


def at_random(random, size, games):
    first = random.integers(size, size=games)
    return first, (first + random.integers(1, size, size=games)) % size


def league(random, size, each, spread=1.0, **options):
    """The true strengths, and about `each` games for every player."""
    strength, sides = random.normal(0, spread, size), at_random(random, size, size * each // 2)
    return strength, (*sides, played(random, strength, *sides, **options))


def share_held(standings, strength):
    """Of the likely ranges. A typical rival is the mean of those who played."""
    items = standings.rated
    truth = expit(strength[items] - strength[items].mean())
    low, high = (standings.values(key, items) for key in ("low", "high"))
    return np.mean((low <= truth) & (truth <= high))


def elo(size, first, second, result, k=32):
    """In log odds."""
    rating, step = np.zeros(size), k * np.log(10) / 400
    for one, other, won in zip(first.tolist(), second.tolist(), result.tolist(), strict=True):
        move = step * (won - expit(rating[one] - rating[other]))
        rating[one] += move
        rating[other] -= move
    return rating


def log_loss(chance, result):
    return float(-np.mean(result * np.log(chance) + (1 - result) * np.log1p(-chance)))
