"""How a table's amounts vary within items: how much, how skewed, and with what tails."""

from math import inf

import numpy as np

from bayesrank_gui.core.arrays import Floats, ratio
from bayesrank_gui.core.measures.amount import Spread
from bayesrank_gui.core.observations import Observations
from bayesrank_gui.core.posterior.lognormals import Bend
from bayesrank_gui.core.ratings import Ratings

_MOST_SAY = 30  # Degrees of freedom, so that one large item does not speak for all.
_STEADYING = 10  # Those that the table lends an item, to judge its tails by.
_KURTOSIS_UNSEEN = 1.0  # Summaries hide the tails, and amounts mostly have longer ones.
_BEYOND_CHANCE = 2.5  # In log likelihood, for a bend.
_BOUNDS = np.geomspace(1e-4, 30, 28)  # Beyond the last value, in its distances from the centre.
_BOUND_OF_A_HEAP = 0.5  # Where many values are the last one, as 0 often is.
_MUCH_OF_THE_MEAN, _SKEW_BY_BOUND_ERROR = 0.4, 0.3
_MOST_FITTED = 5000


def learn_spread(seen: Observations, ratings: Ratings) -> Spread:
    """Some item must have values that differ."""
    known = np.flatnonzero((ratings.squares > 0) & (ratings.count > 1))
    freedom = np.where(np.isnan(ratings.squares), 0, np.maximum(ratings.count - 1, 0))
    used = known[:: len(known) // _MOST_FITTED + 1]
    centre = float(np.average(ratings.mean[used], weights=np.minimum(freedom[used], _MOST_SAY)))
    some, (skew, error, _) = ratings.only(used), _shape(seen, ratings, freedom, Bend(centre))
    bend = _bend(seen, some, centre, _with_bound_at_zero(some, skew, error))
    variance = np.nansum(ratings.squares / bend.stretch(ratings.mean) ** 2) / freedom.sum()
    # A few values seldom show their tail, so it is taken to be as long as a Gamma's.
    kurtosis = max(_shape(seen, ratings, freedom, bend)[2], 6 * min(bend.rate**2 * variance, 1))
    return Spread(float(variance), kurtosis, bend)


def _with_bound_at_zero(some: Ratings, skew: float, error: float) -> tuple[float, float]:
    """Amounts that cannot be negative, and vary by much of their mean, must be skewed."""
    above = some.mean - some.measure.to_axis(some.measure.low)
    variation = np.sqrt(np.average(some.squares / (some.count - 1) / above**2, weights=some.count))
    if variation < _MUCH_OF_THE_MEAN:
        return skew, error
    weights = np.array([error, _SKEW_BY_BOUND_ERROR]) ** -2.0
    return np.average([skew, 2 * variation], weights=weights), weights.sum() ** -0.5


def _shape(
    seen: Observations, ratings: Ratings, freedom: Floats, bend: Bend
) -> tuple[float, float, float]:
    """The skewness within items, its standard error, and the excess kurtosis."""
    unit = bend.stretch(ratings.mean) ** 2
    squares = np.nan_to_num(ratings.squares) / unit
    variance = squares.sum() / freedom.sum()
    if seen.squares is not None:
        return 0, inf, _KURTOSIS_UNSEEN
    own = (squares + _STEADYING * variance) / (freedom + _STEADYING) * unit
    z, count = (seen.mean - ratings.mean[seen.item]) / np.sqrt(own)[seen.item], ratings.count
    # A small item's own mean takes a part of each moment with it.
    second, third = (float(seen.count @ z**power) for power in (2, 3))
    triples = float((freedom * np.maximum(count - 2, 0)) @ ratio(np.ones(1), count))
    fourth = float((seen.count * (count * ratio(np.ones(1), freedom))[seen.item]) @ z**4)
    second /= freedom.sum()
    kurtosis = max(fourth / freedom.sum() / second**2 - 3, 0)
    if not triples:
        return 0, inf, kurtosis
    return third / triples / second**1.5, ((6 + 2 * kurtosis) / triples) ** 0.5, kurtosis


def _bend(seen: Observations, some: Ratings, centre: float, skew: tuple[float, float]) -> Bend:
    """The bound is where the items' deviations would reach 0, and where the skewness puts it.

    A Gamma's skewness is twice its deviation over the mean's distance from the bound.
    """
    rates = np.concatenate([[0], _rates(seen, centre, 1), _rates(seen, centre, -1)])
    say, own = np.minimum(some.count - 1, _MOST_SAY), some.squares / (some.count - 1)
    stretch = 1 + rates[:, None] * (some.mean - centre)
    variance = (own / stretch**2) @ say / say.sum()
    # One item's variance says less than its count suggests, since items also differ in it.
    fit = -(np.log(stretch) @ say + say.sum() * np.log(variance) / 2) / (1 + say.mean() / 4)
    fit -= ((2 * rates * np.sqrt(variance) - skew[0]) / skew[1]) ** 2 / 2
    best = int(fit.argmax())
    return Bend(centre, float(rates[best]) if fit[best] - fit[0] > _BEYOND_CHANCE else 0.0)


def _rates(seen: Observations, centre: float, side: int) -> Floats:
    """For bounds below all values if `side` is 1, and above them if it is -1."""
    values = side * seen.mean[seen.count > 0]
    last = values.min()
    if (reach := side * centre - last) <= 0:
        return np.empty(0)
    least = _BOUND_OF_A_HEAP if np.mean(values == last) > max(0.05, 1.5 / len(values)) else 0
    return np.asarray(side / (reach * (1 + _BOUNDS[least <= _BOUNDS])))
