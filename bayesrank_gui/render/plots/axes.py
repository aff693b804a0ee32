"""The axes below and beside a plot: where their ticks stand, and what they say."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil, floor, inf, log10
from typing import Any, NamedTuple

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QLineF, QMarginsF, QPointF, QRectF
from PySide6.QtGui import QFont, QFontMetricsF, QPainter

from bayesrank_gui.core.arrays import Floats
from bayesrank_gui.core.measures.base import Measure
from bayesrank_gui.core.measures.share import YES_NO
from bayesrank_gui.render.guard import guarded

_TICK, _GAP_BELOW, _GAP_BESIDE, _GAP_BETWEEN = 4, 1, 5, 8
_WIDE_SPREAD = 20  # From the least to the most, beyond which an even axis would heap them up.

Tick = tuple[float, str]


class Mark(NamedTuple):
    """A tick as it is drawn, in the axis's own pixels."""

    value: float
    line: QLineF
    text: str
    box: QRectF


class Axis(pg.AxisItem):  # type: ignore[misc]
    """It paints itself, since pyqtgraph's way takes a tenth of the window's whole frame."""

    @property
    def ends(self) -> tuple[float, float]:
        """The least and the most that there can be. Its plot shows nothing beyond them."""
        return -inf, inf

    def ticks(self, length: float) -> list[Tick]:
        levels = self.tickValues(*self.range, length)
        spacing, values = levels[0] if levels else (1.0, [])
        return list(zip(values, self.tickStrings(values, 1, spacing), strict=True))

    def marks(self) -> list[Mark]:
        """The ticks in view, or every second or third of them if their labels would touch."""
        (low, high), metrics = self.range, QFontMetricsF(self._font)
        if self._length < 1 or low == high:
            return []
        (first, last), rounding = self._drawn_span, (high - low) * 1e-9
        mark = self._mark_beside if self._is_beside else self._mark_below
        marks = [
            mark(value, text, metrics)
            for value, text in self.ticks(self._length)
            if first - rounding <= value <= last + rounding
        ]
        thinned = (marks[::stride] for stride in range(1, len(marks) + 1))
        return next(filter(_are_apart, thinned), [])

    def needed_width(self) -> float:
        widest = max((mark.box.width() for mark in self.marks()), default=0)
        return ceil(widest) + _TICK + _GAP_BESIDE + 3

    @guarded
    def paint(self, painter: QPainter, option: Any, widget: Any = None) -> None:
        if self._length < 1 or self.range[0] == self.range[1]:
            return
        marks, (start, end) = self.marks(), map(self._place, self._drawn_span)
        x = self.size().width() - 1
        spine = QLineF(x, end, x, start) if self._is_beside else QLineF(start, 1, end, 1)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setFont(self._font)
        painter.setPen(self.pen())
        painter.drawLines([spine, *(mark.line for mark in marks)])
        painter.setPen(self.textPen())
        for mark in marks:
            painter.drawText(mark.box.bottomLeft(), mark.text)

    @property
    def _is_beside(self) -> bool:
        return bool(self.orientation == "left")

    @property
    def _length(self) -> float:
        return float(self.size().height() if self._is_beside else self.size().width())

    @property
    def _drawn_span(self) -> tuple[float, float]:
        return max(self.range[0], self.ends[0]), min(self.range[1], self.ends[1])

    @property
    def _font(self) -> QFont:
        font: QFont = self.style["tickFont"] or self.font()
        return font

    def _place(self, value: float) -> float:
        low, high = self.range
        share = float((value - low) / (high - low))
        return (1 - share if self._is_beside else share) * self._length

    def _mark_below(self, value: float, text: str, metrics: QFontMetricsF) -> Mark:
        """A label at either end moves in as far as it must to stay whole."""
        x, size = self._place(value), metrics.horizontalAdvance(text)
        left = min(x - size / 2, self.getViewWidget().width() - self.x() - size - 1)
        box = QRectF(max(left, 1 - self.x()), _TICK + _GAP_BELOW, size, metrics.ascent())
        return Mark(value, QLineF(x, 1, x, _TICK), text, box)

    def _mark_beside(self, value: float, text: str, metrics: QFontMetricsF) -> Mark:
        x, y = self.size().width() - 1, self._place(value)
        box = QRectF(0, 0, metrics.horizontalAdvance(text), metrics.capHeight())
        box.moveCenter(QPointF(x - _TICK - _GAP_BESIDE - box.width() / 2, y))
        return Mark(value, QLineF(x - _TICK, y, x, y), text, box)


def _are_apart(marks: list[Mark]) -> bool:
    margins = QMarginsF(_GAP_BETWEEN, _GAP_BETWEEN / 2, _GAP_BETWEEN, _GAP_BETWEEN / 2)
    return not any((one.box + margins).intersects(other.box) for one, other in pairwise(marks))


class NamedAxis(Axis):
    """Its plot chooses the ticks."""

    named: Sequence[Tick] = ()

    def ticks(self, length: float) -> list[Tick]:
        return list(self.named)


class RatingAxis(Axis):
    """Labelled in the user's scale."""

    measure: Measure = YES_NO

    @property
    def ends(self) -> tuple[float, float]:
        return self.measure.low, self.measure.high

    def tickSpacing(self, low: float, high: float, size: float) -> list[tuple[float, float]]:
        usual: list[tuple[float, float]] = super().tickSpacing(low, high, size)
        steps = [step for step in self.measure.tick_steps if usual and step >= usual[0][0] >= 1]
        return [(steps[0], 0)] if steps else usual

    def tickStrings(self, values: Sequence[float], scale: float, spacing: float) -> list[str]:
        step = spacing * self.measure.shown_factor
        decimals = max(0, ceil(-log10(step) - 1e-9))
        decimals += round(step, decimals) != round(step, decimals + 1)
        return [self.measure.show(value, decimals) for value in values]


class LogAxis(Axis):
    """Its values are logarithms, and its labels the numbers themselves."""

    least_decade = 0

    def tickValues(self, low: float, high: float, size: float) -> list[tuple[float, list[float]]]:
        per_decade = size / max(high - low, 1e-9)
        steps = range(1, 10) if per_decade > 1300 else (1, 2, 5) if per_decade > 170 else (1,)
        first, stride = max(floor(low), self.least_decade), ceil(75 / max(per_decade, 1))
        decades = range(first, min(ceil(high), 16) + 1, stride)
        ticks = [decade + log10(step) for decade in decades for step in steps]
        ticks = [tick for tick in ticks if low <= tick <= high]
        if len(ticks) < 3 and self.least_decade <= low < high < min(low + 1, 16):
            # Within less than a decade, round numbers stand evenly enough.
            ((_, numbers),) = super().tickValues(10**low, 10**high, size / 2)[:1]
            ticks = [log10(number) for number in numbers]
        return [(1.0, ticks)]

    def tickStrings(self, values: Sequence[float], scale: float, spacing: float) -> list[str]:
        return [f"{float(f'{10**value:.10g}'):,.10f}".rstrip("0").rstrip(".") for value in values]


class AmountAxis(LogAxis):
    """Even, or logarithmic with any zero a step before the least other amount."""

    _least: float | None = None
    """None for an even axis."""
    _has_zero = _has_negatives = False

    @property
    def ends(self) -> tuple[float, float]:
        return -inf if self._least or self._has_negatives else 0, inf

    def suit(self, amounts: Floats) -> None:
        least = float(amounts.min(where=amounts > 0, initial=inf))
        self._has_zero, self._has_negatives = not amounts.all(), bool(amounts.min() < 0)
        is_wide = not self._has_negatives and amounts.max() > _WIDE_SPREAD * least
        self._least = least if is_wide else None
        self.least_decade = floor(log10(self._least or 1))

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
