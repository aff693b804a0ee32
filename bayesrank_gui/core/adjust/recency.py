"""Recent ratings count more: one of age t weighs 2^(−t/H), for a half-life H."""

from dataclasses import replace
from math import isinf

import numpy as np

from bayesrank_gui.core.arrays import Floats
from bayesrank_gui.core.observations import Observations

# However old an item's ratings are, the newest keeps this weight and the others follow it. That is
# too little to move an estimate, and the item is still rated and still has an average.
LEAST_WEIGHT = 1e-6


def weigh_by_age(seen: Observations, days: Floats, half_life: float, last: float) -> Observations:
    """Ages are counted from the day `last`. An infinite half-life changes nothing."""
    if isinf(half_life):
        return seen
    is_rated = seen.count > 0  # A row with no ratings needs no date.
    halvings = np.where(is_rated, np.maximum(last - days, 0), 0) / half_life
    if seen.rival is not None:  # A game weighs the same for both its sides.
        fading = np.maximum(np.exp2(-halvings), LEAST_WEIGHT)
        return replace(seen, weight=fading, fading=fading)
    fewest = np.full(seen.item_count, halvings.max(initial=0))
    np.minimum.at(fewest, seen.item[is_rated], halvings[is_rated])
    spared = np.maximum(fewest + np.log2(LEAST_WEIGHT), 0)
    fading = np.exp2(np.minimum(spared[seen.item] - halvings, 0))
    weight = fading if seen.weight is None else seen.weight * fading
    return replace(seen, weight=weight, fading=fading)
