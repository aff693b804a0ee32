"""Marks and text that the tables, the plots and the PDF all draw."""

from functools import cache
from math import isnan

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPen

from bayesrank_gui.analysis.columns import Tone
from bayesrank_gui.analysis.words import shortened
from bayesrank_gui.render.theme import PAPER, Theme, colour, tint
from bayesrank_gui.tables.display import one_line

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
SPLIT_MARK = " ±"
_LONGEST_LABEL, _RIM, _BAR_OPACITY = 300, 1.3, 0.45


@cache
def pen(name: str, width: float = 1.0, opacity: float = 1.0, *, dashed: bool = False) -> QPen:
    style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
    return QPen(colour(name, opacity), width, style, Qt.PenCapStyle.RoundCap)


def dot(painter: QPainter, at: QPointF, fill: str, rim: str, radius: float = 4.0) -> None:
    """As the round end of a line, which takes a PDF a tenth of the room that a circle does."""
    painter.setPen(pen(rim, 2 * radius + _RIM))
    painter.drawPoint(at)
    if fill != rim:
        painter.setPen(pen(fill, 2 * radius - _RIM))
        painter.drawPoint(at)


def elided(painter: QPainter, text: str, width: float) -> str:
    metrics = painter.fontMetrics()
    if text.isascii() and len(text) * metrics.height() <= width:  # No such letter is that wide.
        return one_line(text)
    text = shortened(text, _LONGEST_LABEL)
    return QFontMetricsF(painter.font()).elidedText(text, Qt.TextElideMode.ElideRight, width)


def label(
    painter: QPainter, box: QRectF, text: str, ink: str, align: Qt.AlignmentFlag = LEFT
) -> None:
    """One line of plain text, cut at its end to fit."""
    painter.setPen(colour(ink))
    painter.drawText(box, align, elided(painter, text, box.width() + 1))


def interval(
    painter: QPainter, y: float, xs: list[float], ink: str, theme: Theme, *, is_solid: bool = False
) -> None:
    """A bar from `xs[0]` to `xs[1]` with a dot at `xs[2]`, and a ring at any `xs[3]`."""
    if is_solid:
        painter.setPen(pen(tint(ink, _BAR_OPACITY, theme.card), 4))
    else:
        painter.setPen(pen(ink, 4, _BAR_OPACITY))
    painter.drawLine(QLineF(xs[0], y, xs[1], y))
    if len(xs) > 3 and abs(xs[3] - xs[2]) > 1:  # Any nearer, and the dot would hide it.
        dot(painter, QPointF(xs[3], y), theme.card, theme.muted, 3)
    dot(painter, QPointF(xs[2], y), ink, ink, 3)


def word_ink(tone: Tone | None, theme: Theme) -> str:
    inks = {"good": theme.good, "bad": theme.error, "warning": theme.warning, "faint": theme.muted}
    return inks[tone] if tone else theme.text


def range_bar(
    painter: QPainter, box: QRectF, shares: list[float], theme: Theme, target: float | None
) -> None:
    """In a table's row, from `RangeBars`."""
    left, width, y = box.left() + 5, box.width() - 10, box.center().y()
    if target is not None:
        painter.fillRect(
            QRectF(left + width * target, box.top(), 1, box.height() + 1), colour(theme.muted)
        )
    if not isnan(shares[0]):
        if theme is not PAPER:  # There the rules between the rows already guide the eye.
            painter.setPen(pen(theme.line))
            painter.drawLine(QLineF(left, y, left + width, y))
        # A PDF holds a see-through bar as an outline, so it is kept for where it covers a target.
        xs, is_solid = [left + width * share for share in shares], theme is PAPER and target is None
        interval(painter, y, xs, theme.accent, theme, is_solid=is_solid)
