"""How much raters disagree. One rating of an item with mean θ has variance φ·θ·(1 − θ)."""

from dataclasses import dataclass

import numpy as np

from bayesrank_gui.core.arrays import Bools, Floats, ratio
from bayesrank_gui.core.ratings import Evidence

ASSUMED_PHI = 0.4  # Seven public star and survey sets gave 0.21 to 0.61.
_ASSUMED_WEIGHT = 10
_MOST_WEIGHT_PER_ITEM = 30
_POOL_WEIGHT = 20
_LEAST_PHI = 0.01
# Five stars given at random have a variance of 0.125; only opposed camps exceed that.
_SPLIT_VARIANCE = 0.15
_SPLIT_RATINGS = 8


@dataclass(frozen=True, eq=False)
class Disagreement:
    pooled: float
    own: Floats
    """Each kind's own φ, pulled toward the pooled one."""
    assumed: bool


def measure_disagreement(evidence: Evidence, assumed: float = ASSUMED_PHI) -> Disagreement:
    count, mean = evidence.count, evidence.mean
    if evidence.scale.yes_no:
        return Disagreement(1.0, np.ones_like(count), assumed=False)
    freedom = np.where(np.isnan(evidence.squares), 0.0, np.maximum(count - 1, 0))
    variance = sample_variance(evidence)
    room = mean * (1 - mean) + variance / count
    weight = np.minimum(freedom, _MOST_WEIGHT_PER_ITEM) * evidence.copies
    total_room = (weight * room).sum()
    if total_room <= 0:
        return Disagreement(assumed, np.full_like(count, assumed), assumed=True)
    measured, total = (weight * variance).sum() / total_room, weight.sum()
    pooled = (total * measured + _ASSUMED_WEIGHT * ASSUMED_PHI) / (total + _ASSUMED_WEIGHT)
    pooled = float(np.clip(pooled, _LEAST_PHI, 1))
    # Raters who all give the top rating had no room to disagree, which says nothing about φ.
    alone = np.where(room > 0, variance / yes_no_variance(evidence), pooled)
    own = (freedom * alone + _POOL_WEIGHT * pooled) / (freedom + _POOL_WEIGHT)
    return Disagreement(pooled, own.clip(_LEAST_PHI, 1), assumed=False)


def sample_variance(evidence: Evidence) -> Floats:
    """Zero where it is unknown or there is only one rating."""
    return ratio(np.nan_to_num(evidence.squares), evidence.count - 1)


def yes_no_variance(evidence: Evidence) -> Floats:
    """θ·(1 − θ), with θ smoothed by Laplace's rule so that it is never zero."""
    smoothed = (evidence.count * evidence.mean + 1) / (evidence.count + 2)
    return smoothed * (1 - smoothed)


def splits_raters(evidence: Evidence) -> Bools:
    """Kinds whose raters fall into opposed camps."""
    if evidence.scale.levels <= 2:
        return np.zeros(len(evidence.count), np.bool_)
    return (sample_variance(evidence) >= _SPLIT_VARIANCE) & (evidence.count >= _SPLIT_RATINGS)
