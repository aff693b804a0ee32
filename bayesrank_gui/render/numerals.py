"""Draws and measures the many numbers of a table, on the screen or on paper."""

from collections.abc import Callable
from functools import cache, lru_cache

from PySide6.QtCore import QPointF
from PySide6.QtGui import QFont, QFontMetricsF, QPainter

_REMEMBERED = 5000


def unshaped(font: QFont) -> QFont:
    """Shaping is most of the time that text takes. Scripts that need it still get it."""
    plain = QFont(font)
    plain.setStyleStrategy(QFont.StyleStrategy.PreferNoShaping)
    plain.setKerning(False)
    return plain


class Numerals:
    def __init__(self, font: QFont) -> None:
        self.font = unshaped(font)
        metrics = QFontMetricsF(self.font)
        self.drop = (metrics.ascent() - metrics.descent()) / 2
        """From the middle of a line down to its baseline."""
        width_of = cache(metrics.horizontalAdvance)
        self.width: Callable[[str], float] = lru_cache(_REMEMBERED)(
            lambda text: sum(map(width_of, text))
        )
        """Of a text, which unshaped is as wide as its characters together."""

    def draw(self, painter: QPainter, right: float, baseline: float, text: str) -> None:
        """The painter must have `font`."""
        painter.drawText(QPointF(right - self.width(text), baseline), text)
