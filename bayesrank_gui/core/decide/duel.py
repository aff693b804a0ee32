"""One item against another."""

from dataclasses import dataclass

import numpy as np
import scipy

from bayesrank_gui.core.arrays import Floats
from bayesrank_gui.core.decide.chances.exact import rank_distributions
from bayesrank_gui.core.posterior.scenarios import Scenarios
from bayesrank_gui.core.ranking import Ranking, more_modest

SETTLED = 0.95
_GAP_NODES = 120
_REALISTIC_RATINGS = 10_000
_REALISTIC_GROWTH = 10


@dataclass(frozen=True)
class Duel:
    """Gaps are in the user's units, and positive where the first item is the better."""

    chance: float
    """That the first is better than the second."""
    gap: float
    gap_low: float
    gap_high: float
    more_ratings: float | None
    """For each of the two, to settle it at today's averages. None if no realistic number would."""
    first_would_win: bool


def duel(ranking: Ranking, first: int, second: int) -> Duel:
    """`first` and `second` are kinds."""
    kinds = np.array([first, second])
    pair = ranking.scenarios(kinds)
    sign = -1 if ranking.settings.lower_is_better else 1
    chance = agreed = float(rank_distributions([(pair, np.ones(2))])[0][0, 0])
    tail = (1 - ranking.settings.level) / 2
    width = ranking.evidence.measure.width
    low, high = _gap_range(pair, tail) * width
    gap = sign * float(ranking.estimate[first] - ranking.estimate[second]) * width
    if other := ranking.second_opinion:
        agreed = float(more_modest(chance, duel(other, first, second).chance))
    if max(agreed, 1 - agreed) >= SETTLED:
        return Duel(chance, gap, low, high, 0, chance > 0.5)
    first_ahead = sign * (ranking.own_level[first] - ranking.own_level[second]) > 0
    needed = [_ratings_to_settle(each, first, second) for each in (ranking, other) if each]
    more = None if None in needed else max(filter(None, needed))
    return Duel(chance, gap, low, high, more, first_ahead)


def _gap_range(pair: Scenarios, tail: float) -> Floats:
    every, nodes = pair.posteriors, _GAP_NODES // len(pair.shares)
    shares = np.tile((np.arange(nodes) + 0.5) / nodes, len(every))
    values = every.from_latent(every[np.arange(len(every)).repeat(nodes)].latent_quantile(shares))
    # By scenario and side, with the nodes of all its branches in a row.
    values, weights = (
        each.reshape(*pair.shares.shape, nodes).transpose(2, 1, 0, 3).reshape(2, -1, _GAP_NODES)
        for each in (values, pair.shares.repeat(nodes))
    )
    gaps, both = (
        values[0, :, :, None] - values[1, :, None],
        weights[0, :, :, None] * weights[1, :, None],
    )
    return np.quantile(gaps.ravel(), [tail, 1 - tail], weights=both.ravel(), method="inverted_cdf")


def most_realistic(count: Floats) -> Floats:
    """How many further ratings an item could hope for."""
    return np.maximum(_REALISTIC_RATINGS, _REALISTIC_GROWTH * count)


def _ratings_to_settle(ranking: Ranking, first: int, second: int) -> float | None:
    """New ratings dilute the prior's share and the variance; that of rounding stays."""
    kinds, evidence = np.array([first, second]), ranking.evidence
    count, mean = evidence.count[kinds], ranking.own_level[kinds]
    worth = count / ranking.scored.own_share[kinds]
    more = np.geomspace(1, most_realistic(count).max(), 300)[:, None]
    estimate, kept = ranking.estimate[kinds], worth / (worth + more)
    future = mean + (estimate - mean) * kept
    then, now = (evidence.measure.variance(each).clip(1e-12) for each in (future, estimate))
    variance = ranking.scored.posteriors[kinds].variance * kept * np.minimum(then / now, 2)
    deviation = np.sqrt((variance + evidence.rounding[kinds] ** 2 / 12).sum(axis=1))
    lead = np.sign(mean[0] - mean[1]) * (future[:, 0] - future[:, 1])
    enough = np.flatnonzero(scipy.special.ndtr(lead / deviation) >= SETTLED)
    return (
        float(np.ceil(more[enough[0], 0] / evidence.measure.count_scale)) if len(enough) else None
    )
