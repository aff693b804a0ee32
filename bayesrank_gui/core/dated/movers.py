"""Most items have not moved and a few have: a prior that mixes zero with a Normal.

The share of movers and the width of their moves are integrated over a grid.
"""

from dataclasses import dataclass

import numpy as np
import scipy

from bayesrank_gui.core.arrays import Floats
from bayesrank_gui.core.progress import checkpoint

_WIDTHS = np.geomspace(0.35, 1.4, 3)  # In deviations of one rating.
_SHARE_POINTS = 12
_MOST_LOG_ODDS = 200.0  # Certain, and far from overflow.


@dataclass(frozen=True, eq=False)
class Movers:
    p_rose: Floats
    p_fell: Floats
    log_evidence: float
    """The log Bayes factor of "some items moved" against "none did"."""


def find_movers(surprise: Floats, error: Floats) -> Movers:
    """From each item's move in standard errors, and that error."""
    shares, belief = _share_prior(len(surprise))
    trust = _WIDTHS[:, None] ** 2 / (_WIDTHS[:, None] ** 2 + error**2)
    log_odds = (trust * surprise**2 - np.log1p((_WIDTHS[:, None] / error) ** 2)) / 2
    odds = np.exp(np.minimum(log_odds, _MOST_LOG_ODDS))
    beyond = np.maximum(log_odds - _MOST_LOG_ODDS, 0).sum(axis=1)
    fit = np.log(belief / len(_WIDTHS))[:, None] + beyond
    for index, share in enumerate(shares):
        checkpoint()
        fit[index] += np.log(1 - share + share * odds).sum(axis=1)
    moved = np.zeros_like(odds)
    for share, weights in zip(shares, scipy.special.softmax(fit), strict=True):
        checkpoint()
        moved += weights[:, None] * odds / (odds + (1 - share) / share)
    upward = scipy.special.ndtr(surprise * np.sqrt(trust))
    p_rose, p_fell = ((moved * side).sum(axis=0).clip(0, 1) for side in (upward, 1 - upward))
    return Movers(p_rose, p_fell, float(scipy.special.logsumexp(fit)))


def _share_prior(items: int) -> tuple[Floats, Floats]:
    """Shares of movers, down to one item of a long list, and their chances under Beta(1, 3)."""
    logits = np.linspace(-np.log(items + 20), 2, _SHARE_POINTS)
    shares = scipy.special.expit(logits)
    belief = shares * (1 - shares) ** 3
    return shares, belief / belief.sum()
