"""Finishing places, and places on a ballot. The axis runs from the first to the last one met."""

from dataclasses import dataclass
from math import ceil

import numpy as np

from bayesrank_gui.core.arrays import Floats, sum_by
from bayesrank_gui.core.measures.base import Wording
from bayesrank_gui.core.measures.scale import Scale

_MOST_BARS = 10


@dataclass(frozen=True)
class Place(Scale):
    unit: str = "result"
    """What gave an item one place."""

    has_camps = False

    @staticmethod
    def up_to(last: float, unit: str) -> "Place":
        last = max(last, 2.0)
        return Place(1.0, last, round(last), unit=unit)

    @property
    def is_stars(self) -> bool:
        return False

    def with_unit(self, shown: str) -> str:
        return f"a mean place of {shown}"

    def bars(self, values: Floats, counts: Floats) -> list[tuple[str, float]]:
        """Of whole places, or of equal runs of them, from the last."""
        last = ceil(self.high)
        run = ceil(last / _MOST_BARS)
        ends = [(start, min(start + run - 1, last)) for start in range(1, last + 1, run)]
        bar = ((self.from_axis(values.clip(0, 1)) - 1 + 1e-9) // run).astype(np.intp)
        labels = [f"{start}–{end}" if end > start else str(start) for start, end in ends]
        return list(zip(labels, sum_by(bar, counts, len(ends)).tolist(), strict=True))[::-1]

    @property
    def wording(self) -> Wording:
        has = "has a mean place of"
        return Wording(self.unit, "mean place", "mean place", "places", has, "Mean place")
