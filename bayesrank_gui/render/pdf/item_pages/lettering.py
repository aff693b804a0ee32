"""Short texts at a point of the page."""

from functools import lru_cache
from threading import Thread, current_thread

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter

from bayesrank_gui.render.theme import PAPER, colour, paper_font
from bayesrank_gui.tables.display import one_line

START, MIDDLE, END = 0.0, 0.5, 1.0


@lru_cache(maxsize=32)
def _font(size: int, heavy: bool, thread: Thread) -> QFont:
    """Qt lets no two threads use one font at once."""
    return paper_font(size, heavy=heavy)


def width_of(text: str, size: int, *, heavy: bool = False) -> float:
    return QFontMetricsF(_font(size, heavy, current_thread())).horizontalAdvance(text)


def write(
    painter: QPainter,
    x: float,
    y: float,
    text: str,
    size: int,
    ink: str = PAPER.text,
    *,
    anchor: float = START,
    heavy: bool = False,
    room: float | None = None,
) -> None:
    """`y` is the middle of the line, and `anchor` the part of the text that stands at `x`."""
    font = _font(size, heavy, current_thread())
    if room is not None:
        text = QFontMetricsF(font).elidedText(one_line(text), Qt.TextElideMode.ElideRight, room + 1)
    left = x - anchor * width_of(text, size, heavy=heavy) if anchor else x
    painter.setFont(font)
    painter.setPen(colour(ink))
    painter.drawText(QPointF(left, y + size * 0.36), text)
