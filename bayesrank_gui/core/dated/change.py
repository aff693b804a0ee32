"""What changed between two periods: which items moved, and apart from that the whole list."""

from dataclasses import dataclass

import numpy as np
import scipy

from bayesrank_gui.core.arrays import Bools, Floats, Ints, sum_by
from bayesrank_gui.core.dated.pairs import Pairs
from bayesrank_gui.core.dated.periods import disagreement_by_cell, ratings_by
from bayesrank_gui.core.measures.base import Measure
from bayesrank_gui.core.observations import Observations
from bayesrank_gui.core.progress import checkpoint
from bayesrank_gui.core.settings import Settings

FLAG_FROM = 0.9
# The item's own averages must say so too, at 95%: standing still while others rise is no fall.
_LEAST_OWN_SURPRISE = 1.96
_WIDTHS = np.geomspace(0.35, 1.4, 3)  # In deviations of one rating.
_SHARE_POINTS = 12
_MOST_LOG_ODDS = 200.0  # Certain, and far from overflow.
LEAST_ITEMS = 2
_MOST_TIMES_MEDIAN = 3  # One item with most of the ratings is not the whole list.


@dataclass(frozen=True, eq=False)
class Movers:
    p_rose: Floats
    p_fell: Floats
    log_evidence: float
    """The log Bayes factor of "some items moved" against "none did"."""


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


@dataclass(frozen=True, eq=False)
class Change:
    """An entry for each item. Averages are in the user's scale, and NaN where there are none."""

    before: Floats
    after: Floats
    p_improved: Floats
    """Apart from a clear shift of the list. NaN unless the item is rated in both periods."""
    p_worsened: Floats
    """The rest of the chance is that the item has not moved."""
    movement: Ints
    """1 where the rating clearly rose and -1 where it fell, whichever is better. Otherwise 0."""
    shift: Shift | None
    """None unless two items are rated in both periods."""
    log_evidence: float
    """As in `Movers`."""


def compare_periods(seen: Observations, is_after: Bools, settings: Settings) -> Change:
    """The observations must not have been weighed by age."""
    items, cell = seen.item_count, seen.item + seen.item_count * is_after
    cells = ratings_by(seen, cell, 2 * items)
    count = sum_by(cell, seen.count, 2 * items).reshape(2, items)
    average = np.where(count > 0, seen.measure.from_axis(cells.mean).reshape(2, items), np.nan)
    both = cells.count.reshape(2, items).min(axis=0) > 0
    if not both.any():
        return change_of(None, both, average, settings, seen.measure)
    phi = disagreement_by_cell(seen, cell, cells, settings.disagreement)
    fields = cells.count, cells.mean, phi, cells.rounding
    pairs = Pairs(seen.measure, *(field.reshape(2, items)[:, both] for field in fields))
    return change_of(pairs, both, average, settings, seen.measure)


def change_of(
    pairs: Pairs | None, paired: Bools, average: Floats, settings: Settings, measure: Measure
) -> Change:
    """`paired` tells the items that `pairs` is about. `average` has a row for each period."""
    chances, movement = np.full((2, len(paired)), np.nan), np.zeros(len(paired), np.intp)
    shift, evidence = None, 0.0
    if pairs:
        shift, movers, movement[paired] = _judged(pairs, settings.level)
        chances[:, paired], evidence = (movers.p_rose, movers.p_fell), movers.log_evidence
    improved, worsened = chances[::-1] if settings.lower_is_better else chances
    before, after = average
    return Change(before, after, improved, worsened, movement, shift, evidence)


def _judged(pairs: Pairs, level: float) -> tuple[Shift | None, Movers, Ints]:
    """Items that moved by themselves are left out of the shift, and then all are judged again."""
    own = pairs.surprises()
    unshifted = find_movers(*own)

    def against(used: Bools) -> tuple[Shift | None, Movers, Ints]:
        shift, movers = None, unshifted
        if used.sum() >= LEAST_ITEMS:
            shares = shares_in_list(pairs, used)
            shift = measure_shift(pairs, shares, level)
            if shift.is_clear:
                movers = find_movers(*pairs.surprises(shares))
        rose = (movers.p_rose >= FLAG_FROM) & (own[0] >= _LEAST_OWN_SURPRISE)
        fell = (movers.p_fell >= FLAG_FROM) & (own[0] <= -_LEAST_OWN_SURPRISE)
        return shift, movers, rose.astype(np.intp) - fell

    first = against(np.ones(len(pairs.weight), np.bool_))
    steady = first[2] == 0
    return against(steady) if LEAST_ITEMS <= steady.sum() < len(steady) else first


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


def shares_in_list(pairs: Pairs, used: Bools) -> Floats:
    most = _MOST_TIMES_MEDIAN * np.quantile(pairs.weight[used], 0.5, method="lower")
    weight = np.minimum(pairs.weight, most) * used
    shares: Floats = weight / weight.sum()
    return shares


def measure_shift(pairs: Pairs, shares: Floats, level: float) -> Shift:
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
    width, most = pairs.measure.width, pairs.measure.high - pairs.measure.low
    low, high = np.clip([(size - margin) * width, (size + margin) * width], -most, most).tolist()
    items = int(np.count_nonzero(shares))
    return Shift(size * width, low, high, items, float(2 * tail), float(size / noise))
