"""How much raters disagree. One rating of an item with mean θ has variance φ·V(θ)."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Final, Literal

import numpy as np

from bayesrank_gui.core.arrays import Bools, Floats, Ints, ratio
from bayesrank_gui.core.estimate.scatter import LEAST_PHI, USUAL_PHI, likely_phi
from bayesrank_gui.core.ratings import Evidence

_USUAL_WEIGHT = 10
# Where φ is in doubt, estimates take a low quantile of it and ranges a high one: too large a φ
# spoils the estimates, and too small a φ the ranges.
_SHARES = (0.1, 0.85)
_MOST_WEIGHT_PER_ITEM = 30
_POOL_WEIGHT = 20
# Five stars given at random have a variance of 0.125; only opposed camps exceed that.
_SPLIT_VARIANCE = 0.15
_SPLIT_RATINGS = 8

PhiBasis = Literal["measured", "scatter", "assumed"]
"""Only "measured" comes from several ratings of one item."""


@dataclass(frozen=True, eq=False)
class Disagreement:
    pooled: float
    wide: float
    """For ranges, which must allow for the uncertainty about it."""
    own: Floats
    """Each kind's own φ, pulled toward the pooled one."""
    origin: PhiBasis

    def __getitem__(self, kinds: Ints) -> "Disagreement":
        return replace(self, own=self.own[kinds])


@lru_cache(maxsize=2)  # Every method, and each step of a slider, asks of the same evidence.
def measure_disagreement(
    evidence: Evidence, chosen: float | None = None, table: Disagreement | None = None
) -> Disagreement:
    """`chosen` is the φ to take where there is no spread, and `table` that of the whole."""
    count, mean = evidence.count, evidence.mean
    if evidence.measure.yes_no:
        return _of_yes_no(evidence)
    freedom = np.where(np.isnan(evidence.squares), 0.0, np.maximum(count - 1, 0))
    variance = sample_variance(evidence)
    unit = mean * (1 - mean) + variance / count
    weight = np.minimum(freedom, _MOST_WEIGHT_PER_ITEM) * evidence.copies
    total_unit = (weight * unit).sum()
    if total_unit <= 0:
        if table:
            return replace(table, own=np.full_like(count, table.wide))
        return _without_spread(evidence, chosen)
    measured = (weight * variance).sum() / total_unit
    pooled, wide = _steadied(evidence, measured, weight.sum(), table)
    # Raters who all give the top rating had no room to disagree, which says nothing about φ.
    alone = np.where(unit > 0, variance / unit_variance(evidence), pooled)
    own = (freedom * alone + _POOL_WEIGHT * wide) / (freedom + _POOL_WEIGHT)
    return Disagreement(pooled, wide, own.clip(LEAST_PHI, 1), "measured")


def _of_yes_no(evidence: Evidence) -> Disagreement:
    """φ is 1 unless raters were allowed for. Near an end of the scale they explain little."""
    unit = unit_variance(evidence)
    usual = np.average(unit, weights=evidence.count * evidence.copies)
    own = 1 - (1 - evidence.yes_no_phi) * np.minimum(unit / usual, 1)
    return Disagreement(evidence.yes_no_phi, evidence.yes_no_phi, own, "measured")


def _without_spread(evidence: Evidence, chosen: float | None) -> Disagreement:
    if (chosen := chosen or evidence.measure.assumed_phi) is not None:
        return Disagreement(chosen, chosen, np.full_like(evidence.count, chosen), "assumed")
    likely, wide = likely_phi(evidence, 0, 0, _SHARES).tolist()
    origin: Final = "assumed" if likely == USUAL_PHI else "scatter"
    return Disagreement(likely, wide, np.full_like(evidence.count, wide), origin)


def _steadied(
    evidence: Evidence, measured: float, weight: float, table: Disagreement | None
) -> list[float]:
    """φ for estimates and for ranges: pulled toward the usual one, as far as the table allows."""
    usual = evidence.measure.assumed_phi or USUAL_PHI
    targets = np.array([table.pooled, table.wide] if table else [usual, usual])
    if not table and usual == USUAL_PHI and 2 * measured < USUAL_PHI:
        likely = likely_phi(evidence, measured, weight, _SHARES)
        targets = np.maximum(np.minimum(likely, USUAL_PHI), 2 * measured)
    steadied = (weight * measured + _USUAL_WEIGHT * targets) / (weight + _USUAL_WEIGHT)
    return [float(phi) for phi in steadied.clip(LEAST_PHI, 1)]


def sample_variance(evidence: Evidence) -> Floats:
    """Zero where it is unknown or there is only one rating."""
    return ratio(np.fmax(evidence.squares, 0), evidence.count - 1)


def unit_variance(evidence: Evidence) -> Floats:
    """That of one rating where φ is 1. It is never zero."""
    return evidence.measure.smoothed_variance(evidence.count, evidence.count * evidence.mean)


def splits_raters(evidence: Evidence) -> Bools:
    """Kinds whose raters fall into opposed camps."""
    if evidence.measure.levels <= 2 or not evidence.measure.has_camps:
        return np.zeros(len(evidence.count), np.bool_)
    return (sample_variance(evidence) >= _SPLIT_VARIANCE) & (evidence.count >= _SPLIT_RATINGS)
