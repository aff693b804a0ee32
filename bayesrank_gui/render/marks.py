"""Marks and text that the tables, the plots and the PDF all draw."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPen

from bayesrank_gui.analysis.pipeline import Results
from bayesrank_gui.analysis.words import one_line
from bayesrank_gui.render.theme import Theme, colour

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
SPLIT_MARK = " ±"
_LONGEST_LABEL = 300


def pen(name: str, width: float = 1.0, opacity: float = 1.0, *, dashed: bool = False) -> QPen:
    style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
    return QPen(colour(name, opacity), width, style, Qt.PenCapStyle.RoundCap)


def dot(painter: QPainter, at: QPointF, fill: str, rim: str, radius: float = 4.0) -> None:
    painter.setPen(pen(rim, 1.3))
    painter.setBrush(colour(fill))
    painter.drawEllipse(at, radius, radius)


def elided(painter: QPainter, text: str, width: float) -> str:
    metrics = QFontMetricsF(painter.font())
    return metrics.elidedText(one_line(text[:_LONGEST_LABEL]), Qt.TextElideMode.ElideRight, width)


def label(
    painter: QPainter, box: QRectF, text: str, ink: str, align: Qt.AlignmentFlag = LEFT
) -> None:
    """One line of plain text, shortened to fit."""
    painter.setPen(colour(ink))
    painter.drawText(box, align, elided(painter, text, box.width() + 1))


def interval(painter: QPainter, y: float, xs: list[float], ink: str, theme: Theme) -> None:
    """A bar from `xs[0]` to `xs[1]` with a dot at `xs[2]`, and a ring at any `xs[3]`."""
    painter.setPen(pen(ink, 4, 0.45))
    painter.drawLine(QLineF(xs[0], y, xs[1], y))
    for ring in xs[3:]:
        dot(painter, QPointF(ring, y), theme.card, theme.muted, 3)
    dot(painter, QPointF(xs[2], y), ink, ink, 3)


def range_bar(
    painter: QPainter,
    box: QRectF,
    results: Results,
    item: int,
    axis: tuple[float, float],
    theme: Theme,
) -> None:
    """An item's likely range, adjusted rating and plain average, drawn in a table's row."""
    if not results.value("ratings", item):
        return
    box, y = box.adjusted(5, 0, -5, 0), box.center().y()
    shares = (
        (results.value(key, item) - axis[0]) / (axis[1] - axis[0])
        for key in ("low", "high", "estimate", "average")
    )
    xs = [box.left() + box.width() * min(max(share, 0), 1) for share in shares]
    painter.setPen(pen(theme.line))
    painter.drawLine(QLineF(box.left(), y, box.right(), y))
    interval(painter, y, xs, theme.accent, theme)
