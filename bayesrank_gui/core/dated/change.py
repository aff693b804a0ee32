"""What changed between two periods: which items moved, and apart from that the whole list."""

from dataclasses import dataclass

import numpy as np

from bayesrank_gui.core.arrays import Bools, Floats, Ints, sum_by
from bayesrank_gui.core.dated.movers import Movers, find_movers
from bayesrank_gui.core.dated.noise import disagreement_by_cell
from bayesrank_gui.core.dated.pairs import Pairs
from bayesrank_gui.core.dated.parts import ratings_by
from bayesrank_gui.core.dated.shift import LEAST_ITEMS, Shift, measure_shift, shares_in_list
from bayesrank_gui.core.observations import Observations
from bayesrank_gui.core.scale import Scale
from bayesrank_gui.core.settings import Settings

FLAG_FROM = 0.9
# The item's own averages must say so too, at 95%: standing still while others rise is no fall.
_LEAST_OWN_SURPRISE = 1.96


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
    average = np.where(count > 0, seen.scale.from_unit(cells.mean).reshape(2, items), np.nan)
    both = cells.count.reshape(2, items).min(axis=0) > 0
    if not both.any():
        return change_of(None, both, average, settings, seen.scale)
    phi = disagreement_by_cell(seen, cell, cells, settings.disagreement)
    fields = cells.count, cells.mean, phi, cells.rounding
    pairs = Pairs(seen.scale.yes_no, *(field.reshape(2, items)[:, both] for field in fields))
    return change_of(pairs, both, average, settings, seen.scale)


def change_of(
    pairs: Pairs | None, paired: Bools, average: Floats, settings: Settings, scale: Scale
) -> Change:
    """`paired` tells the items that `pairs` is about. `average` has a row for each period."""
    chances, movement = np.full((2, len(paired)), np.nan), np.zeros(len(paired), np.intp)
    shift, evidence = None, 0.0
    if pairs:
        shift, movers, movement[paired] = _judged(pairs, settings.level, scale.width)
        chances[:, paired], evidence = (movers.p_rose, movers.p_fell), movers.log_evidence
    improved, worsened = chances[::-1] if settings.lower_is_better else chances
    before, after = average
    return Change(before, after, improved, worsened, movement, shift, evidence)


def _judged(pairs: Pairs, level: float, width: float) -> tuple[Shift | None, Movers, Ints]:
    """Items that moved by themselves are left out of the shift, and then all are judged again."""
    own = pairs.surprises()
    unshifted = find_movers(*own)

    def against(used: Bools) -> tuple[Shift | None, Movers, Ints]:
        shift, movers = None, unshifted
        if used.sum() >= LEAST_ITEMS:
            shares = shares_in_list(pairs, used)
            shift = measure_shift(pairs, shares, level, width)
            if shift.is_clear:
                movers = find_movers(*pairs.surprises(shares))
        rose = (movers.p_rose >= FLAG_FROM) & (own[0] >= _LEAST_OWN_SURPRISE)
        fell = (movers.p_fell >= FLAG_FROM) & (own[0] <= -_LEAST_OWN_SURPRISE)
        return shift, movers, rose.astype(np.intp) - fell

    first = against(np.ones(len(pairs.weight), np.bool_))
    steady = first[2] == 0
    return against(steady) if LEAST_ITEMS <= steady.sum() < len(steady) else first
