"""The axes below and beside a plot: where their ticks stand, and what they say."""

from collections.abc import Sequence
from math import ceil, floor, log10
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QFontMetricsF, QPainter

from bayesrank_gui.core.arrays import Floats
from bayesrank_gui.core.measures.base import Measure
from bayesrank_gui.core.measures.share import YES_NO
from bayesrank_gui.render.guard import guarded

_TICK, _GAP_BELOW, _GAP_BESIDE = 4, 1, 5

Tick = tuple[float, str]


class Axis(pg.AxisItem):  # type: ignore[misc]
    """It paints itself, since pyqtgraph's way takes a tenth of the window's whole frame."""

    def ticks(self, length: float) -> list[Tick]:
        levels = self.tickValues(*self.range, length)
        spacing, values = levels[0] if levels else (1.0, [])
        return list(zip(values, self.tickStrings(values, 1, spacing), strict=True))

    @guarded
    def paint(self, painter: QPainter, option: Any, widget: Any = None) -> None:
        (low, high), is_beside = self.range, self.orientation == "left"
        width, height = self.size().width(), self.size().height()
        length = height if is_beside else width
        if length < 1 or low == high:
            return
        places = [((value - low) / (high - low), text) for value, text in self.ticks(length)]
        ticks = [(share * length, text) for share, text in places if 0 <= share <= 1]
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setFont(self.style["tickFont"] or painter.font())
        metrics = QFontMetricsF(painter.font())
        if is_beside:
            lines, labels = _beside(ticks, width - 1, height, metrics)
        else:
            lines, labels = _below(ticks, width, metrics, self._room())
        painter.setPen(self.pen())
        painter.drawLines(lines)
        painter.setPen(self.textPen())
        for start, text in labels:
            painter.drawText(start, text)

    def _room(self) -> tuple[float, float]:
        """How far the plot reaches to either side of where the axis starts."""
        return -self.x(), self.getViewWidget().width() - self.x()


_Marks = tuple[list[QLineF], list[tuple[QPointF, str]]]


def _below(
    ticks: list[Tick], width: float, metrics: QFontMetricsF, room: tuple[float, float]
) -> _Marks:
    """A label at either end moves in as far as it must to stay whole."""
    lines, labels = [QLineF(0, 1, width, 1)], []
    for x, text in ticks:
        size = metrics.horizontalAdvance(text)
        left = max(min(x - size / 2, room[1] - size - 1), room[0] + 1)
        lines.append(QLineF(x, 1, x, _TICK))
        labels.append((QPointF(left, _TICK + _GAP_BELOW + metrics.ascent()), text))
    return lines, labels


def _beside(ticks: list[Tick], x: float, height: float, metrics: QFontMetricsF) -> _Marks:
    lines, labels = [QLineF(x, 0, x, height)], []
    for above, text in ticks:
        y, left = height - above, x - _TICK - _GAP_BESIDE - metrics.horizontalAdvance(text)
        lines.append(QLineF(x - _TICK, y, x, y))
        labels.append((QPointF(left, y + metrics.capHeight() / 2), text))
    return lines, labels


class NamedAxis(Axis):
    """Its plot chooses the ticks."""

    named: Sequence[Tick] = ()

    def ticks(self, length: float) -> list[Tick]:
        return list(self.named)


class RatingAxis(Axis):
    """Labelled in the user's scale."""

    measure: Measure = YES_NO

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
    _has_zero = False

    def set_kind(self, least: float | None, *, has_zero: bool) -> None:
        """`least` is None for an even axis."""
        self._least, self._has_zero = least, has_zero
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
