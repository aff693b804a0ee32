"""Draws and measures the many numbers of a table, on the screen or on paper."""

from functools import cache

from PySide6.QtCore import QPointF
from PySide6.QtGui import QFont, QFontMetricsF, QPainter


class Numerals:
    """Digits need no shaping and no layout, which are most of the time that text takes."""

    def __init__(self, font: QFont) -> None:
        self.font = QFont(font)
        self.font.setStyleStrategy(QFont.StyleStrategy.PreferNoShaping)
        self.font.setKerning(False)
        metrics = QFontMetricsF(self.font)
        self.drop = (metrics.ascent() - metrics.descent()) / 2
        """From the middle of a line down to its baseline."""
        self._width_of = cache(metrics.horizontalAdvance)

    def width(self, text: str) -> float:
        return sum(map(self._width_of, text))

    def draw(self, painter: QPainter, right: float, baseline: float, text: str) -> None:
        """The painter must have `font`."""
        painter.drawText(QPointF(right - self.width(text), baseline), text)
