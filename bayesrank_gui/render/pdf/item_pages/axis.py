"""An axis in the user's units, with round ticks."""

from dataclasses import dataclass
from math import ceil, floor, log10

import numpy as np

from bayesrank_gui.core.measures.base import Measure

_MARGIN = 0.12


@dataclass(frozen=True)
class Axis:
    measure: Measure
    low: float
    high: float
    start: float
    end: float
    """Where `low` and `high` are on the page."""

    @classmethod
    def around(cls, measure: Measure, values: list[float], start: float, end: float) -> "Axis":
        """With a margin, as far as the scale goes. NaN is passed over."""
        low, high = float(np.nanmin(values)), float(np.nanmax(values))
        margin = (high - low or measure.width) * _MARGIN
        low, high = max(low - margin, measure.low), min(high + margin, measure.high)
        return cls(measure, low, high, start, end)

    def place(self, value: float) -> float:
        return self.start + (self.end - self.start) * (value - self.low) / (self.high - self.low)

    def ticks(self, most: int) -> list[tuple[float, str]]:
        """The place and the text of each."""
        measure, least = self.measure, (self.high - self.low) / most
        decade = 10.0 ** floor(log10(least))
        steps = [*(measure.tick_steps if least >= 1 else ()), *(decade * n for n in (1, 2, 5, 10))]
        step = next(each for each in steps if each >= least)
        decimals = max(0, ceil(-log10(step * measure.shown_factor) - 1e-9))
        numbers = range(ceil(self.low / step - 1e-9), floor(self.high / step + 1e-9) + 1)
        return [(self.place(n * step), measure.show(n * step, decimals)) for n in numbers]
