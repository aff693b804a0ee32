"""The share of yes among yes and no. It is kept as a fraction, and shown as a percentage."""

from dataclasses import dataclass

from bayesrank_gui.core.measures.base import Wording
from bayesrank_gui.core.measures.scale import Scale


@dataclass(frozen=True)
class Share(Scale):
    low: float = 0.0
    high: float = 1.0
    levels: int = 2

    yes_no = True
    has_camps = False
    shown_factor = 100.0
    sign = "%"

    @property
    def decimals(self) -> int:
        return 1

    @property
    def wording(self) -> Wording:
        return Wording(gap="percentage points", has="has")

    def short(self, value: float, decimals: int) -> str:
        return f"{super().short(value, decimals).rstrip('%').rstrip('0').rstrip('.')}%"

    def with_unit(self, shown: str) -> str:
        return shown


YES_NO = Share()
