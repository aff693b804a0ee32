"""Each item's φ: its own, moderated toward that of all items, after Smyth (2004).

Where values are heavy-tailed an item's own variance is worth fewer degrees of freedom, so that a
record which happens to lack its large values is not trusted.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import scipy

from bayesrank_gui.core.arrays import Floats, ratio
from bayesrank_gui.core.estimate.disagreement import sample_variance
from bayesrank_gui.core.measures.amount import Amount, Spread
from bayesrank_gui.core.ratings import Evidence

_MOST_SAY = 30  # Degrees of freedom, so that one large item does not speak for all.
_STAND_IN = 3.0  # What the whole table's φ is worth in a part, in degrees of freedom.
_BEYOND_CHANCE = 2.0  # Items are given one φ unless they differ by so many standard errors.
_WILDEST = 30.0  # Times the usual. One item beyond it would pass for a difference among all.
_ROUNDS, _RANGE_END, _LEAST_FREEDOM = 8, 0.975, 2.0


@dataclass(frozen=True, eq=False)
class Within:
    """An entry for each kind."""

    typical: float
    relative: Floats
    """Over the typical φ. All are exactly 1 where the items do not differ in it."""
    widening: Floats
    """What makes a Normal range as wide as Student's, since φ is not known."""


def spread_of(evidence: Evidence) -> Spread:
    assert isinstance(evidence.measure, Amount)
    return evidence.measure.spread


@lru_cache(maxsize=2)  # Every method, and each step of a slider, asks of the same evidence.
def item_variances(evidence: Evidence) -> Within:
    whole = evidence.place.parts.whole.grouped[0] if evidence.place else evidence
    stand_in = _pooled(whole, None)[0] if whole is not evidence else None
    usual, own, freedom = _pooled(evidence, stand_in)
    scatter = _scatter(np.minimum(own / usual, _WILDEST), freedom, evidence.copies)
    known = max(float(freedom @ evidence.copies) + _STAND_IN * bool(stand_in), _LEAST_FREEDOM)
    phi, total = np.full(len(own), usual), np.full(len(own), known)
    if scatter:
        lent = 2 / (scatter + 2 / known) + 2
        phi, total = (lent * usual + freedom * own) / (lent + freedom), lent + freedom
    phi = np.where(own > _WILDEST * usual, own, phi)
    distinct, which = np.unique(np.minimum(total, 500).round(1), return_inverse=True)
    quantile = scipy.special.stdtrit(distinct, _RANGE_END) / scipy.special.ndtri(_RANGE_END)
    return Within(usual, phi / usual, quantile[which] ** 2)


def _pooled(evidence: Evidence, stand_in: float | None) -> tuple[float, Floats, Floats]:
    """The usual φ, each kind's own, and the freedom of a Normal variance that is as steady."""
    spread, count = spread_of(evidence), evidence.count
    freedom = np.where(np.isnan(evidence.squares), 0, np.maximum(count - 1, 0))
    freedom = ratio(2 * freedom, 2 + spread.kurtosis * freedom / count)
    seen = sample_variance(evidence) / evidence.measure.variance(evidence.mean)
    say = np.minimum(freedom, _MOST_SAY) * evidence.copies
    if not say @ seen > 0:
        return stand_in or spread.variance, seen, freedom * 0
    telling = say * (seen > 0)
    usual = float(np.quantile(seen, 0.5, weights=telling, method="inverted_cdf"))
    lent = _STAND_IN if stand_in else 0.0
    for _ in range(_ROUNDS):
        # A few skewed values show less than their true variation: their mean rises with it.
        own = seen * (1 + np.minimum(spread.bend.rate**2 * usual / np.maximum(count, 1), 2))
        total = float(say @ np.minimum(own, _WILDEST * usual))
        usual = (total + lent * (stand_in or 0)) / (float(say.sum()) + lent)
    return usual, own, freedom


def _scatter(ratios: Floats, freedom: Floats, copies: Floats) -> float:
    """The variance of the true ratios, by moments. Zero where chance would explain it."""
    known = (freedom > 0) * copies
    if (items := known.sum()) < 2:
        return 0.0
    say = np.minimum(freedom, _MOST_SAY)
    squares = float((say * copies) @ (ratios - 1) ** 2) / 2
    expected = float(known @ ratio(say, freedom)) * (items - 1) / items
    variance = 2 * float(known @ (ratio(say, freedom) ** 2 * (1 + ratio(np.ones(1), freedom))))
    if squares < expected + _BEYOND_CHANCE * variance**0.5:
        return 0.0
    return float(2 * (squares - expected) / (say @ copies * (items - 1) / items + 2 * expected))
