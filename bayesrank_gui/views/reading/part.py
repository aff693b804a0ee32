"""One part of the line: a word or two, and a button that drops a list down."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from bayesrank_gui.analysis.asking.line import columns_text
from bayesrank_gui.models.table_base import plain_tip
from bayesrank_gui.render.guard import guarded
from bayesrank_gui.render.marks import label, pen
from bayesrank_gui.render.theme import bold, colour, screen_theme
from bayesrank_gui.views.widgets.parts import ENTER, literal, text_label

_PADDING, _ARROW, _NARROWEST, _WIDEST = 9, 16, 70, 320


class Part(QAbstractButton):
    def __init__(self, name: str, drop_down: Callable[[], None]) -> None:
        """`name` says what the part is for, to a screen reader and in its tooltip."""
        super().__init__()
        self.word = text_label(muted=True, wraps=False)
        """Stands before it in the sentence."""
        self.value = self._in_full = ""
        self._is_column = self.is_open = False
        self.setAccessibleName(name)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.clicked.connect(lambda: drop_down())

    def say(self, word: str, value: str, *, is_open: bool = False) -> None:
        """With no value the part is hidden. One that `is_open` still waits for the user."""
        self._show(word, value, value, is_column=False, is_open=is_open)

    def quote(self, word: str, value: str) -> None:
        """For the user's own words, which give way when room is short."""
        self._show(word, value, value, is_column=True, is_open=False)

    def name_columns(self, word: str, titles: Sequence[str], columns: Sequence[int]) -> None:
        in_full = "\n".join(titles[column] for column in columns)
        value = columns_text(titles, columns) if columns else ""
        self._show(word, value, in_full, is_column=True, is_open=False)

    def _show(self, word: str, value: str, in_full: str, *, is_column: bool, is_open: bool) -> None:
        self.setVisible(bool(value))
        self.word.setVisible(bool(value and word))
        self.word.setText(word)
        if (in_full, is_column, is_open) != (self._in_full, self._is_column, self.is_open):
            self.value, self._in_full = value, in_full
            self._is_column, self.is_open = is_column, is_open
            self.setText(literal(value))
            self.setAccessibleDescription(value)
            self.setToolTip(plain_tip(f"{self.accessibleName()}:\n{in_full}"))
            self.updateGeometry()
            self.update()

    def sizeHint(self) -> QSize:
        metrics = QFontMetrics(self._font)
        width = metrics.horizontalAdvance(self.value[:200]) + 2 * _PADDING + _ARROW
        return QSize(min(width, _WIDEST), self.fontMetrics().height() + 10)

    def minimumSizeHint(self) -> QSize:
        """Only a column's name gives way, since the other parts are short."""
        hint = self.sizeHint()
        return hint.boundedTo(QSize(_NARROWEST, hint.height())) if self._is_column else hint

    @guarded
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (*ENTER, Qt.Key.Key_Down):
            self.click()
        elif event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self.focusNextPrevChild(event.key() == Qt.Key.Key_Right)
        else:
            super().keyPressEvent(event)

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        theme, box = screen_theme(), QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
        rim = theme.warning if self.is_open else theme.faint if self.underMouse() else theme.line
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(pen(theme.accent if self.hasFocus() else rim))
            painter.setBrush(colour(theme.warning_fill if self.is_open else theme.card))
            painter.drawRoundedRect(box, 6, 6)
            painter.setFont(self._font)
            text = box.adjusted(_PADDING, 0, -_ARROW - _PADDING + 3, 0)
            ink = theme.warning if self.is_open else theme.text
            label(painter, text, self.value, ink)
            tip = QPointF(box.right() - 12, box.center().y() + 2)
            painter.setPen(pen(theme.warning if self.is_open else theme.muted, 1.3))
            painter.drawPolyline([tip + QPointF(-3.5, -3.5), tip, tip + QPointF(3.5, -3.5)])

    @property
    def _font(self) -> QFont:
        return bold(self.font()) if self._is_column else self.font()
