"""What the data table folds to: a slim upright button with its name."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from bayesrank_gui.render.guard import guarded
from bayesrank_gui.render.marks import label, pen
from bayesrank_gui.render.theme import bold, colour, screen_theme
from bayesrank_gui.views.widgets.parts import ENTER

_CELL_KEYS = (Qt.Key.Key_F2, Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Left, Qt.Key.Key_Right)
_ARROW_ROOM = 34


class Strip(QAbstractButton):
    typed = Signal(QKeyEvent)
    """A key that is meant for a cell."""

    def __init__(self, title: str) -> None:
        super().__init__()
        self.detail = ""
        self.setText(title)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Expanding)
        self.setFixedWidth(self.fontMetrics().height() + 14)

    def show_detail(self, detail: str) -> None:
        if detail != self.detail:
            self.detail = detail
            self.setAccessibleDescription(detail)
            self.update()

    @guarded
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.click()
        elif event.key() in _CELL_KEYS or (event.text().strip() and event.text().isprintable()):
            self.typed.emit(event)
        else:
            super().keyPressEvent(event)

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        theme, box = screen_theme(), QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(pen(theme.accent if self.hasFocus() else theme.line))
            painter.setBrush(colour(theme.selection if self.underMouse() else theme.card))
            painter.drawRoundedRect(box, 8, 8)
            tip = QPointF(box.center().x() + 2, _ARROW_ROOM / 2 + 2)
            painter.setPen(pen(theme.accent, 1.6))
            painter.drawPolyline([tip + QPointF(-4, -4), tip, tip + QPointF(-4, 4)])
            painter.translate(self.width(), _ARROW_ROOM)
            painter.rotate(90)
            words = QRectF(0, 0, self.height() - _ARROW_ROOM - 8, self.width())
            painter.setFont(bold(self.font()))
            label(painter, words, self.text(), theme.accent)
            words.setLeft(painter.fontMetrics().horizontalAdvance(self.text()) + 10)
            painter.setFont(self.font())
            label(painter, words, self.detail, theme.muted)
