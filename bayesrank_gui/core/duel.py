"""One item against another."""

from dataclasses import dataclass

import numpy as np
import scipy

from bayesrank_gui.core.arrays import Floats
from bayesrank_gui.core.posteriors import Posteriors
from bayesrank_gui.core.ranking import Ranking

SETTLED = 0.95
_REALISTIC_RATINGS = 10_000
_REALISTIC_GROWTH = 10


@dataclass(frozen=True)
class Duel:
    """Gaps are on 0..1, and positive where the first item is the better."""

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
    pair = ranking.merit[kinds]
    sign = -1 if ranking.settings.lower_is_better else 1
    chance = chance_of_beating(pair)
    ones, others = (pair.from_latent(_quantiles(pair, side, 200)) for side in (0, 1))
    tail = (1 - ranking.settings.level) / 2
    low, high = np.quantile(ones[:, None] - others, [tail, 1 - tail])
    gap = sign * float(ranking.estimate[first] - ranking.estimate[second])
    if max(chance, 1 - chance) >= SETTLED:
        return Duel(chance, gap, low, high, 0, chance > 0.5)
    first_ahead = sign * (ranking.evidence.mean[first] - ranking.evidence.mean[second]) > 0
    return Duel(chance, gap, low, high, _ratings_to_settle(ranking, first, second), first_ahead)


def chance_of_beating(pair: Posteriors) -> float:
    """Integrates over the narrower of the two, across which the other changes smoothly."""
    narrow = int(np.argmin(pair.variance))
    wide_wins = pair[np.array([1 - narrow])].chance_above(_quantiles(pair, narrow, 1000)).mean()
    return float(wide_wins if narrow else 1 - wide_wins)


def most_realistic(count: Floats) -> Floats:
    """How many further ratings an item could hope for."""
    return np.maximum(_REALISTIC_RATINGS, _REALISTIC_GROWTH * count)


def _quantiles(pair: Posteriors, side: int, count: int) -> Floats:
    return pair[np.full(count, side)].latent_quantile((np.arange(count) + 0.5) / count)


def _ratings_to_settle(ranking: Ranking, first: int, second: int) -> float | None:
    """New ratings dilute the prior's pull and the variance; the doubt from rounding stays."""
    kinds, evidence = np.array([first, second]), ranking.evidence
    count, mean = evidence.count[kinds], evidence.mean[kinds]
    worth = count / ranking.scored.own_share[kinds]
    more = np.geomspace(1, most_realistic(count).max(), 300)[:, None]
    estimate, kept = ranking.estimate[kinds], worth / (worth + more)
    future = mean + (estimate - mean) * kept
    room = (future * (1 - future)).clip(1e-12) / (estimate * (1 - estimate)).clip(1e-12)
    variance = ranking.scored.posteriors[kinds].variance * kept * np.minimum(room, 2)
    deviation = np.sqrt((variance + evidence.rounding[kinds] ** 2 / 12).sum(axis=1))
    lead = np.sign(mean[0] - mean[1]) * (future[:, 0] - future[:, 1])
    enough = np.flatnonzero(scipy.special.ndtr(lead / deviation) >= SETTLED)
    return float(np.ceil(more[enough[0], 0])) if len(enough) else None
