"""Measures the many numbers of a long table on paper."""

from collections.abc import Callable
from functools import cache, lru_cache

from PySide6.QtGui import QFont, QFontMetricsF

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
        width_of = cache(metrics.horizontalAdvance)
        self.width: Callable[[str], float] = lru_cache(_REMEMBERED)(
            lambda text: sum(map(width_of, text))
        )
        """Of a text, which unshaped is as wide as its characters together."""
