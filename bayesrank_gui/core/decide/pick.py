"""What bears on picking one item: what it may cost, and whether they differ."""

from dataclasses import dataclass

import numpy as np
import scipy

from bayesrank_gui.core.arrays import Floats
from bayesrank_gui.core.measures.rate import Rate
from bayesrank_gui.core.posterior.base import Posteriors
from bayesrank_gui.core.ranking import Ranking

CLEAR = 0.9
"""The chance of being the best from which a lead is clear."""
_MOST_CONTENDERS, _COVERED = 200, 0.98
_EVEN_POINTS, _FOLLOWED_CLOSELY = 60, 4
_SHARES = 1 / (1 + np.exp(np.linspace(9, -9, 25)))
_TAIL = 1e-5
# A twentieth of one rating's deviation is about 0.05 stars, half of what shops round to.
_TINY_OF_DEVIATION, _TINY_OF_RARE_RATE = 0.05, 0.1
_BY_CHANCE = 0.1  # Averages that chance spreads as far in one list of ten prove nothing.


@dataclass(frozen=True)
class Stakes:
    """In the user's units."""

    cost: float
    """The expected gap from the first item to the true best. NaN where too many could be that."""
    tiny: float
    """A gap that nobody would notice."""


def stakes_of(ranking: Ranking, p_best: Floats) -> Stakes:
    width = ranking.evidence.measure.width
    return Stakes(_cost_of_first(ranking, p_best) * width, _tiny_gap(ranking) * width)


def differ_by_chance(ranking: Ranking) -> bool:
    """A one-way analysis of variance, where the table shows a spread. For rates, Pearson's χ²."""
    evidence, kinds = ranking.evidence, ranking.is_ranked
    count, mean, copies = evidence.count[kinds], evidence.mean[kinds], evidence.copies[kinds]
    squares, items = evidence.squares[kinds], copies.sum()
    if isinstance(evidence.measure, Rate) and items > 1:
        overall = np.average(mean, weights=count * copies)
        pearson = (copies * count) @ (mean - overall) ** 2 / ranking.disagreement.pooled
        return bool(not overall or scipy.special.chdtrc(items - 1, pearson / overall) > _BY_CHANCE)
    if evidence.measure.is_paired and items > 1:
        return _wins_differ_by_chance(count, mean, squares)
    freedom = (copies * np.maximum(count - 1, 0)).sum()
    if items < 2 or freedom < items or np.isnan(squares[count > 1]).any():
        return False
    overall = np.average(mean, weights=count * copies)
    between = (copies * count * (mean - overall) ** 2).sum() / (items - 1)
    within = np.nansum(copies * squares) / freedom
    if within <= 0:
        return bool(between <= 0)
    return bool(scipy.special.fdtrc(items - 1, freedom, between / within) > _BY_CHANCE)


def _wins_differ_by_chance(count: Floats, mean: Floats, squares: Floats) -> bool:
    """Pooled, which holds even where losers drop out or winners meet winners (Wald's identity)."""
    leads, by_luck = (count * (mean - 0.5)) ** 2, squares + count * (mean - 0.5) ** 2
    freedom = count.sum() ** 2 / (count @ count) - 1
    is_level = not leads.any() or freedom <= 0
    excess = 0.0 if is_level else leads.sum() / by_luck.sum()
    return bool(is_level or scipy.special.chdtrc(freedom, freedom * excess) > _BY_CHANCE)


def _cost_of_first(ranking: Ranking, p_best: Floats) -> float:
    """The integral of the chance that the first item lies below a value and another above it."""
    copies, first = ranking.evidence.copies, ranking.kind[ranking.order[0]]
    together = np.nan_to_num(p_best) * copies
    kinds = np.argsort(-together)[:_MOST_CONTENDERS]
    if together[kinds].sum() < _COVERED:
        return np.nan
    kinds = np.append(first, kinds[~np.isnan(p_best[kinds]) & (kinds != first)])
    merit = ranking.merit[kinds]
    latent = _grid(merit)
    below = 1 - merit.chance_above(latent)
    all_below = (below ** copies[kinds, None]).prod(axis=0)
    values, clipped = merit.from_latent(latent), ranking.evidence.measure.clipped
    values = 1 - clipped(1 - values) if ranking.settings.lower_is_better else clipped(values)
    return float(np.trapezoid(below[0] - all_below, values))


def _grid(merit: Posteriors) -> Floats:
    """Even over all that could be the best, and finer across the first and the likeliest."""
    every = np.arange(len(merit))
    likeliest = np.repeat(every[:_FOLLOWED_CLOSELY], len(_SHARES))
    tails = np.repeat([_TAIL, 1 - _TAIL], len(every))
    found = merit[np.concatenate([every, every, likeliest])].latent_quantile(
        np.append(tails, np.resize(_SHARES, len(likeliest)))
    )
    (low, high), close = found[: len(tails)].reshape(2, -1).max(axis=1), found[len(tails) :]
    return np.unique(np.append(np.linspace(low, high, _EVEN_POINTS), close))


def _tiny_gap(ranking: Ranking) -> float:
    overall, measure = ranking.evidence.overall_mean, ranking.evidence.measure
    tiny = _TINY_OF_DEVIATION * (ranking.disagreement.pooled * measure.variance(overall)) ** 0.5
    if measure.is_paired:  # Near 100%, a point is a large gap in strength.
        return _TINY_OF_DEVIATION * float(measure.variance(ranking.estimate.max()))
    if measure.yes_no:  # One point is no trifle where two in a hundred die.
        return min(tiny, _TINY_OF_RARE_RATE * min(overall, 1 - overall))
    return float(tiny)
