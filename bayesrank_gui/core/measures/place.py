"""Finishing places, and places on a ballot. The axis runs from the first to the last one met."""

from dataclasses import dataclass

from bayesrank_gui.core.measures.base import Wording
from bayesrank_gui.core.measures.scale import Scale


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

    @property
    def wording(self) -> Wording:
        has = "has a mean place of"
        return Wording(self.unit, "mean place", "mean place", "places", has, "Mean place")
