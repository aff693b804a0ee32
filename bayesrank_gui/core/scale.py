"""The user's rating scale, and how a value on it is written."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from bayesrank_gui.core.arrays import Floats

Values = TypeVar("Values", float, Floats)


@dataclass(frozen=True)
class Scale:
    low: float
    high: float
    levels: int
    """How many different ratings one rater can give."""
    yes_no: bool = False
    words: tuple[str, ...] = ()
    """What the table calls each level, from the lowest, if it uses words."""

    @classmethod
    def stepped(cls, low: float, high: float, step: float = 1.0) -> "Scale":
        return cls(low, high, max(2, round((high - low) / step) + 1))

    @property
    def width(self) -> float:
        return self.high - self.low

    @property
    def shown_factor(self) -> float:
        """Yes/no results are stored as fractions and shown as percentages."""
        return 100.0 if self.yes_no else 1.0

    @property
    def decimals(self) -> int:
        return 1 if self.yes_no or self.width >= 50 else 2

    @property
    def is_stars(self) -> bool:
        return self.high == 5 and 0 <= self.low <= 1 and not self.words

    def to_unit(self, value: Values) -> Values:
        return (value - self.low) / self.width

    def from_unit(self, unit: Values) -> Values:
        return self.low + unit * self.width

    def writer(self, decimals: int | None = None) -> Callable[[float], str]:
        """Writes a value on this scale as the window does: "94.2%" or "4.50"."""
        places = self.decimals if decimals is None else decimals
        return f"{{:z.{places}{'%' if self.yes_no else 'f'}}}".format

    def show(self, value: float, decimals: int | None = None) -> str:
        return self.writer(decimals)(value)


YES_NO = Scale(0.0, 1.0, 2, yes_no=True)
