"""From values to pixels: the frame, the rating axis, and labels that keep apart."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor, log10

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF

from bayesrank_gui.core.arrays import Floats
from bayesrank_gui.core.scale import YES_NO, Values


@dataclass(frozen=True)
class Frame:
    """The plotting area in pixels, and the values at its edges."""

    box: QRectF
    left: float
    right: float
    top: float
    bottom: float

    def x(self, value: Values) -> Values:
        return self.box.left() + (value - self.left) * (self.box.width() / (self.right - self.left))

    def y(self, value: Values) -> Values:
        return self.box.top() + (value - self.top) * (self.box.height() / (self.bottom - self.top))

    def value_at(self, point: QPointF) -> tuple[float, float]:
        across = (point.x() - self.box.left()) / self.box.width()
        down = (point.y() - self.box.top()) / self.box.height()
        return self.left + across * (self.right - self.left), self.top + down * (
            self.bottom - self.top
        )


class RatingAxis(pg.AxisItem):  # type: ignore[misc]
    """Labelled in the user's scale."""

    rating_scale = YES_NO

    def tickStrings(self, values: Sequence[float], scale: float, spacing: float) -> list[str]:
        step = spacing * self.rating_scale.shown_factor
        decimals = max(0, ceil(-log10(step) - 1e-9))
        decimals += round(step, decimals) != round(step, decimals + 1)
        return [self.rating_scale.show(value, decimals) for value in values]


class LogAxis(pg.AxisItem):  # type: ignore[misc]
    """Its values are logarithms, and its labels the numbers themselves."""

    least_decade = 0

    def tickValues(self, low: float, high: float, size: float) -> list[tuple[float, list[float]]]:
        per_decade = size / max(high - low, 1e-9)
        steps = range(1, 10) if per_decade > 1300 else (1, 2, 5) if per_decade > 170 else (1,)
        first, stride = max(floor(low), self.least_decade), ceil(75 / max(per_decade, 1))
        decades = range(first, min(ceil(high), 16) + 1, stride)
        ticks = [decade + log10(step) for decade in decades for step in steps]
        return [(1.0, [tick for tick in ticks if low <= tick <= high])]

    def tickStrings(self, values: Sequence[float], scale: float, spacing: float) -> list[str]:
        return [f"{10**value:,.{max(-floor(value + 1e-9), 0)}f}" for value in values]


class AmountAxis(LogAxis):
    """Even, or logarithmic with any zero a step before the least other amount."""

    _least: float | None = None
    _has_zero = False

    def set_kind(self, least: float | None, *, has_zero: bool) -> None:
        """`least` is None for an even axis."""
        self._least, self._has_zero, self.picture = least, has_zero, None
        self.least_decade = floor(log10(least or 1))

    def along(self, amounts: Floats) -> Floats:
        return np.log10(np.maximum(amounts, 10**self._zero)) if self._least else amounts

    def tickValues(self, low: float, high: float, size: float) -> list[tuple[float, list[float]]]:
        if not self._least:
            return list(pg.AxisItem.tickValues(self, low, high, size))
        ((spacing, ticks),) = super().tickValues(low, high, size)
        zero = [self._zero] if self._has_zero and low <= self._zero else []
        return [(spacing, zero + [tick for tick in ticks if not zero or tick > self._zero + 0.25])]

    def tickStrings(self, values: Sequence[float], scale: float, spacing: float) -> list[str]:
        if not self._least:
            return [f"{round(value, 10):z,.12g}" for value in values]
        texts = zip(values, super().tickStrings(values, scale, spacing), strict=True)
        return ["0" if self._has_zero and at == self._zero else text for at, text in texts]

    @property
    def _zero(self) -> float:
        return log10(self._least or 1) - 0.4


def spread_apart(wanted: Floats, sizes: Floats, start: float, end: float) -> Floats:
    """Centres as near to `wanted` as they can be without overlapping or leaving the span."""
    order = np.argsort(wanted, kind="stable")
    before = np.cumsum(sizes[order]) - sizes[order] / 2
    shift = wanted[order] - before
    # The middle of the least and greatest shifts that keep the order.
    shift = (np.maximum.accumulate(shift) + np.minimum.accumulate(shift[::-1])[::-1]) / 2
    centres = np.empty(len(wanted))
    centres[order] = before + shift.clip(start, max(start, end - sizes.sum()))
    return centres
