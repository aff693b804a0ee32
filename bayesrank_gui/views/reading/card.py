"""One answer to a question, with a glimpse of what it would rank."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from bayesrank_gui.analysis.asking.cards import SHOWN_ITEMS, Card
from bayesrank_gui.models.table_base import plain_tip
from bayesrank_gui.render.guard import guarded
from bayesrank_gui.render.marks import RIGHT, label, pen
from bayesrank_gui.render.theme import colour, screen_theme
from bayesrank_gui.views.widgets.parts import ENTER, column, heading, literal, text_label

_PADDING, _GAP, _NARROWEST = 14, 12, 210


class CardButton(QAbstractButton):
    def __init__(self) -> None:
        super().__init__()
        self.card: Card | None = None
        self.title, self.how = heading("", 1.12, wraps=True), text_label(muted=True)
        self._line = self.fontMetrics().height() + 5
        foot = SHOWN_ITEMS * self._line + _GAP + _PADDING
        margins = (_PADDING, _PADDING - 2, _PADDING, foot)
        self.setLayout(column(self.title, self.how, None, spacing=3, margins=margins))
        for words in (self.title, self.how):
            words.setMinimumWidth(1)  # Else a long header with no spaces would widen the card.
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setMinimumWidth(_NARROWEST)

    def show_card(self, card: Card | None) -> None:
        self.setVisible(card is not None)
        self.card = card
        if card:
            self.setText(literal(card.title))
            self.title.setText(card.title)
            self.how.setText(card.how)
            items = [f"{name}: {figures}" for name, figures in card.items]
            self.setToolTip(plain_tip("\n".join(items)) if items else "")
            self.setAccessibleDescription(". ".join([card.how, *items]))
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(_NARROWEST, self.heightForWidth(self.width()))

    @guarded
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ENTER:
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self.click()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Its second half would answer the next question unseen."""

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        theme, box = screen_theme(), QRectF(self.rect()).adjusted(1, 1, -1, -1)
        is_lit = self.hasFocus() or self.underMouse()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(pen(theme.accent if is_lit else theme.line, 2 if self.hasFocus() else 1))
            painter.setBrush(colour(theme.selection if self.isDown() else theme.card))
            painter.drawRoundedRect(box, 8, 8)
            self._paint_items(painter)

    def _paint_items(self, painter: QPainter) -> None:
        theme, items = screen_theme(), self.card.items if self.card else ()
        top = self.height() - _PADDING + 4 - SHOWN_ITEMS * self._line
        width = self.width() - 2 * _PADDING
        for place, (name, figures) in enumerate(items):
            box = QRectF(_PADDING, top + place * self._line, width, self._line)
            painter.fillRect(QRectF(box.left(), box.top(), box.width(), 1), colour(theme.grid))
            label(painter, box, figures, theme.muted, RIGHT)
            room = self.fontMetrics().horizontalAdvance(figures) + _GAP
            label(painter, box.adjusted(0, 0, -room, 0), name, theme.text)
