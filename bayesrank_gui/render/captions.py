"""Draws a group's heading, or a line across a table, on the screen or on paper."""

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QFont, QFontMetricsF, QPainter

from bayesrank_gui.render.marks import label, pen
from bayesrank_gui.render.theme import Theme, bold, colour
from bayesrank_gui.report.parts.captions import Caption

_INSET, _GAP = 8, 12


def paint_caption(
    painter: QPainter, box: QRectF, caption: Caption, font: QFont, theme: Theme
) -> None:
    heavy = bold(font)
    width = min(QFontMetricsF(heavy).horizontalAdvance(caption.text) + 2, box.width() / 2)
    if caption.group:
        painter.fillRect(box, colour(theme.window))
        title = QRectF(box.left() + _INSET, box.top(), width, box.height())
        painter.setFont(font)
        label(painter, box.adjusted(_INSET + width + _GAP, 0, 0, 0), caption.detail, theme.muted)
    else:
        title, y = (
            QRectF(box.center().x() - width / 2, box.top(), width, box.height()),
            box.center().y(),
        )
        painter.setPen(pen(theme.text, 1, 0.7, dashed=True))
        painter.drawLine(QLineF(box.left() + _INSET, y, title.left() - _GAP, y))
        painter.drawLine(QLineF(title.right() + _GAP, y, box.right() - _INSET, y))
    painter.setFont(heavy)
    label(painter, title, caption.text, theme.text)
