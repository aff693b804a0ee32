"""Small widgets that the panels share."""

from collections.abc import Callable

from numpy import format_float_positional
from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QValidator
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QComboBox,
    QDoubleSpinBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMessageBox,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from bayesrank_gui.render.theme import bold, scaled

_DEEPEST_LAYOUT = 8
ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)

Part = QWidget | QLayout | None
"""None is stretch."""


def text_label(text: str = "", *, muted: bool = False, wraps: bool = True) -> QLabel:
    """Always plain text, since it may come to hold the user's."""
    label = QLabel(text, wordWrap=wraps, textFormat=Qt.TextFormat.PlainText)
    label.setProperty("tone", "muted" if muted else "")
    return label


class Paragraph(QLabel):
    """Plain text that changes often, in a pane that sets its width.

    Qt would lay each new text out five more times, in search of a pleasing shape. The pane
    asks only for its height at that width.
    """

    def __init__(self) -> None:
        super().__init__(wordWrap=True, textFormat=Qt.TextFormat.PlainText)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height())


def heading(text: str, size: float = 1.0, *, wraps: bool = False) -> QLabel:
    label = text_label(text, wraps=wraps)
    label.setFont(bold(scaled(label.font(), size)))
    return label


def button(text: str, action: Callable[[], object], tone: str = "") -> QPushButton:
    made = QPushButton(text)
    made.setProperty("tone", tone)
    made.setCursor(Qt.CursorShape.PointingHandCursor)
    made.clicked.connect(lambda: action())
    return made


def literal(text: str) -> str:
    """For a button or a menu, where & marks a shortcut."""
    return text.replace("&", "&&")


def set_tone(widget: QWidget, tone: str) -> None:
    if widget.property("tone") != tone:
        widget.setProperty("tone", tone)
        widget.style().polish(widget)


def row(*parts: Part, spacing: int = 8, margins: tuple[int, ...] = (0, 0, 0, 0)) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, spacing, margins)


def column(*parts: Part, spacing: int = 6, margins: tuple[int, ...] = (0, 0, 0, 0)) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, spacing, margins)


def holder(layout: QLayout, name: str = "sheet") -> QFrame:
    frame = QFrame()
    frame.setObjectName(name)
    frame.setLayout(layout)
    return frame


def card(layout: QLayout) -> QFrame:
    return holder(layout, "card")


def titled(title: str, tool: QWidget, table: QWidget) -> QWidget:
    return topped(holder(row(heading(title), None, tool, margins=(10, 0, 6, 0))), table)


def topped(top: QWidget, table: QWidget) -> QWidget:
    top.setFixedHeight(top.fontMetrics().height() + 20)
    return card(column(top, table, spacing=0, margins=(2, 1, 2, 5)))


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setWidget(content)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    content.setAutoFillBackground(False)
    return area


class _WheelGuard(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Wheel:
            event.ignore()
            return True
        return False


def ignore_wheel(control: QWidget) -> None:
    """Scrolling a panel must not change the controls that pass under the pointer."""
    control.installEventFilter(_WheelGuard(control))
    control.setFocusPolicy(Qt.FocusPolicy.StrongFocus)


def choice_box(name: str) -> QComboBox:
    box = QComboBox(maxVisibleItems=20, minimumContentsLength=8)
    ignore_wheel(box)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setAccessibleName(name)
    return box


def fitted_box(name: str, entries: list[str]) -> QComboBox:
    box = choice_box(name)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
    box.addItems(entries)
    return box


def labelled(text: str, *widgets: QWidget) -> QWidget:
    return holder(row(text_label(text, muted=True, wraps=False), *widgets, spacing=6))


_COMMAND_KEYS = Qt.Key.Key_E, Qt.Key.Key_K  # On Linux a field takes these to move and to delete.


class _UndoGuard(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            keys = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)
            is_control = event.modifiers() == Qt.KeyboardModifier.ControlModifier
            return any(map(event.matches, keys)) or (is_control and event.key() in _COMMAND_KEYS)
        return False


def leave_undo_to_document(field: QWidget) -> None:
    """A field would take Undo, Redo and the keys of some commands for its own text."""
    field.installEventFilter(_UndoGuard(field))


def message_box(parent: QWidget | None, icon: QMessageBox.Icon, text: str) -> QMessageBox:
    box = QMessageBox(icon, "BayesRank", text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box


def ask(
    parent: QWidget, text: str, answers: list[str], *, prefers_cancel: bool = False
) -> int | None:
    """The index of the answer chosen, or None for Cancel. The first answer is the default."""
    box = message_box(parent, QMessageBox.Icon.NoIcon, text)
    chosen: list[int] = []
    for index, answer in enumerate(answers):
        made = box.addButton(answer, QMessageBox.ButtonRole.AcceptRole)
        made.pressed.connect(lambda index=index: chosen.append(index))
        if not index:
            box.setDefaultButton(made)
    cancel = box.addButton(QMessageBox.StandardButton.Cancel)
    if prefers_cancel:
        box.setDefaultButton(cancel)
    return chosen[-1] if box.exec() != QMessageBox.StandardButton.Cancel and chosen else None


class NumberField(QDoubleSpinBox):
    """Takes either decimal mark, shows no trailing zeros, and reports a value once it is typed."""

    def __init__(self, name: str, low: float, high: float, decimals: int) -> None:
        super().__init__()
        self.setDecimals(decimals)
        self.setRange(low, high)
        self.setKeyboardTracking(False)
        self.setButtonSymbols(QDoubleSpinBox.ButtonSymbols.NoButtons)
        self.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.setAccessibleName(name)
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * 8) + 18)
        leave_undo_to_document(self.lineEdit())
        leave_undo_to_document(self)
        ignore_wheel(self)

    def show_value(self, value: float) -> None:
        """Without reporting it, and without disturbing what is being typed."""
        if self.value() != round(value, self.decimals()):
            blocked = self.blockSignals(True)
            self.setValue(value)
            self.blockSignals(blocked)

    def textFromValue(self, value: float) -> str:
        return format_float_positional(value, self.decimals(), trim="-")

    def valueFromText(self, text: str) -> float:
        number = self._number(text)
        return self.value() if number is None else min(max(number, self.minimum()), self.maximum())

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        if self._number(text) is None:
            return QValidator.State.Intermediate, text, position
        return QValidator.State.Acceptable, text, position

    def _number(self, text: str) -> float | None:
        text = text.removesuffix(self.suffix()).strip()
        text = text.replace(",", ".") if self.decimals() else text.replace(",", "").replace(".", "")
        return float(text) if text.removeprefix("-").replace(".", "", 1).isdecimal() else None


def _filled(
    layout: QBoxLayout, parts: tuple[Part, ...], spacing: int, margins: tuple[int, ...]
) -> QBoxLayout:
    layout.setSpacing(spacing)
    layout.setContentsMargins(*margins)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QWidget):
            layout.addWidget(part)
        else:
            layout.addLayout(part)
    return layout


def settle_layouts() -> None:
    """Qt takes a turn of its loop for each layout that holds a changed one, and paints between."""
    for _ in range(_DEEPEST_LAYOUT):
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
