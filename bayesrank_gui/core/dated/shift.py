"""The shift of a whole list: the mean move of its items, so that a change of mix is none."""

from dataclasses import dataclass

import numpy as np
import scipy

from bayesrank_gui.core.arrays import Bools, Floats
from bayesrank_gui.core.dated.pairs import Pairs

LEAST_ITEMS = 2
_MOST_TIMES_MEDIAN = 3  # One item with most of the ratings is not the whole list.


@dataclass(frozen=True)
class Shift:
    """After less before, in the user's scale."""

    size: float
    low: float
    high: float
    items: int
    p_chance: float
    """The two-sided p-value of no shift."""
    surprise: float
    """The size in standard errors of the ratings' noise alone."""

    @property
    def is_clear(self) -> bool:
        """At the 95% level or the range's own, whichever is stricter."""
        return self.p_chance < 0.05 and (self.low > 0 or self.high < 0)


def shares_in_list(pairs: Pairs, used: Bools) -> Floats:
    most = _MOST_TIMES_MEDIAN * np.quantile(pairs.weight[used], 0.5, method="lower")
    weight = np.minimum(pairs.weight, most) * used
    shares: Floats = weight / weight.sum()
    return shares


def measure_shift(pairs: Pairs, shares: Floats, level: float, width: float) -> Shift:
    """It must stand out both from the ratings' noise and from how the items' moves differ."""
    size, squared = float(shares @ pairs.difference), shares * shares
    noise = np.sqrt(squared @ pairs.variance)
    scatter = np.sqrt((squared / (1 - shares)) @ (pairs.difference - size) ** 2)
    freedom, upper = max(1 / squared.sum() - 1, 1), (1 + level) / 2
    margin = max(
        noise * scipy.special.ndtri(upper), scatter * scipy.special.stdtrit(freedom, upper)
    )
    tail = scipy.special.ndtr(-abs(size) / noise)
    if scatter > 0:
        tail = max(tail, scipy.special.stdtr(freedom, -abs(size) / scatter))
    low, high = (np.clip([size - margin, size + margin], -1, 1) * width).tolist()
    items = int(np.count_nonzero(shares))
    return Shift(size * width, low, high, items, float(2 * tail), float(size / noise))
