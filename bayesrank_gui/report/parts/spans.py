"""What the slider of a method's option covers."""

from dataclasses import dataclass, replace
from math import exp, log
from typing import Literal

from bayesrank_gui.core.estimate.methods.base import Control
from bayesrank_gui.core.estimate.shrinkage import LEAST_WEIGHT, MOST_WEIGHT
from bayesrank_gui.core.measures.base import Measure
from bayesrank_gui.core.measures.rate import Rate

STEPS = 200
_FARTHEST = 1e15
_RAREST = 1e-6  # One in a million, the usual unit for defects. Rarer rates can be typed.


@dataclass(frozen=True)
class Span:
    """Where the slider runs, and what may be typed."""

    start: float
    end: float
    least: float
    most: float
    spacing: Literal["even", "ratios", "odds"] = "even"
    key_step: float = 1.0
    factor: float = 1.0
    suffix: str = ""

    def value_at(self, step: int) -> float:
        start, end = self._place(self.start), self._place(self.end)
        place = start + step / STEPS * (end - start)
        if self.spacing == "even":
            return round(place, 6)
        if self.spacing == "ratios":
            return float(f"{exp(place):.2g}")
        rarer = float(f"{1 / (1 + exp(abs(place))):.2g}")
        return rarer if place < 0 else round(1 - rarer, 10)

    def step_of(self, value: float) -> int:
        start, end = self._place(self.start), self._place(self.end)
        place = self._place(min(max(value, self.start), self.end))
        return round(STEPS * (place - start) / (end - start))

    def _place(self, value: float) -> float:
        if self.spacing == "even":
            return value
        return log(value if self.spacing == "ratios" else value / (1 - value))


def span_of(control: Control, measure: Measure, *, is_rare: bool) -> Span:
    """`is_rare` stretches the ends of a yes/no scale."""
    if control.kind == "percentile":
        return Span(0, 50, 0.1, 99.9, suffix="%")
    if control.kind == "weight":
        return Span(0.1, 1 / _RAREST if is_rare else 1000, LEAST_WEIGHT, MOST_WEIGHT, "ratios")
    step = measure.width / (10_000 if is_rare else 100)
    usual = measure.origin, measure.origin + measure.width
    typed = max(min(measure.low, 0), -_FARTHEST), min(measure.high, _FARTHEST)
    rating = Span(*usual, *typed, "even", step, measure.shown_factor, measure.sign)
    if isinstance(measure, Rate) and control.kind == "rating":
        return replace(
            rating, start=measure.typical / 10, end=measure.typical * 10, spacing="ratios"
        )
    if control.kind == "spread":
        start, end = _RAREST if is_rare else step, measure.width * 2
        return replace(
            rating,
            start=start,
            end=end,
            least=min(start, _RAREST),
            most=_FARTHEST,
            spacing="ratios",
        )
    return replace(rating, start=_RAREST, end=1 - _RAREST, spacing="odds") if is_rare else rating
