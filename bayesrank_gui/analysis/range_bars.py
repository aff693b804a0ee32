"""The little bars in a table's rows, on one axis."""

import numpy as np

from bayesrank_gui.analysis.listing import Listing
from bayesrank_gui.core.arrays import Ints

_KEYS = ("low", "high", "estimate", "average")


class RangeBars:
    """The axis holds the likely ranges and the averages of the items, and any target."""

    def __init__(self, listing: Listing, items: Ints) -> None:
        self._numbers, target = [listing.numbers[key] for key in _KEYS], listing.first.target
        values = np.concatenate([numbers[items] for numbers in self._numbers])
        values = np.append(values, np.nan if target is None else target)
        self._low = float(np.fmin.reduce(values))
        self._span = max(float(np.fmax.reduce(values)) - self._low, 1e-13)
        self.target = None if target is None else self._share(target)

    def shares(self, item: int) -> list[float]:
        """Where the item's low, high, estimate and average fall, from 0 to 1."""
        return [self._share(numbers.item(item)) for numbers in self._numbers]

    def _share(self, value: float) -> float:
        share = (value - self._low) / self._span
        return 0.0 if share < 0 else 1.0 if share > 1 else share
