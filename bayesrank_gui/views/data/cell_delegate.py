"""Paints and edits one cell of the data table."""

from collections.abc import Callable

from PySide6.QtCore import QAbstractItemModel, QEvent, QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from bayesrank_gui.models.data_model import DataModel
from bayesrank_gui.models.table_base import EDIT, Index
from bayesrank_gui.render.guard import guarded
from bayesrank_gui.render.marks import label, pen
from bayesrank_gui.render.theme import colour
from bayesrank_gui.tables.roles import Role
from bayesrank_gui.views.widgets.tables import FOCUSED, SELECTED, Table

_ANY_LENGTH = 2**31 - 1  # Qt's own limit cuts a text to 32,767 characters.


def cell_editor(parent: QWidget | None = None) -> QLineEdit:
    return QLineEdit(parent, maxLength=_ANY_LENGTH)


class CellDelegate(QStyledItemDelegate):
    def __init__(
        self, table: Table, data: DataModel, take_key: Callable[[QKeyEvent], bool]
    ) -> None:
        """`take_key` is offered each key before the editor, and says whether it has used it."""
        super().__init__(table)
        self._table, self._data, self._take_key = table, data, take_key
        self._struck_font = table.font()
        self._struck_font.setStrikeOut(True)
        self._carried_font = table.font()
        self._carried_font.setItalic(True)

    @guarded
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        """Straight from the sheet: Qt's own delegate would ask the model seven questions."""
        table, data, theme = self._table, self._data, self._table.theme
        rect, state = option.rect, option.state.value
        row, column = index.row() + data.first_row, index.column()
        has_problem = data.has_problem(row, column)
        if state & SELECTED or has_problem:
            painter.fillRect(
                rect, colour(theme.selection if state & SELECTED else theme.error_fill)
            )
        if row < data.sheet.height and (text := data.sheet.cell(row, column)):
            is_marked = data.sheet.marks[row]
            is_idle = is_marked or data.roles[column] is Role.IGNORED
            ink = theme.muted if is_idle else theme.error if has_problem else theme.text
            ink = theme.faint if data.is_filtered_out(row) else ink
            painter.setFont(self._struck_font if is_marked else table.font())
            label(painter, QRectF(rect).adjusted(4, 0, -4, 0), text, ink, data.alignments[column])
        elif row < data.sheet.height and (name := data.carried_name(row, column)):
            painter.setFont(self._carried_font)
            label(painter, QRectF(rect).adjusted(4, 0, -4, 0), name, theme.muted)
        if has_problem:
            # A flag in the corner, so that colour is not the only sign.
            corner = QPointF(rect.left(), rect.top())
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour(theme.error))
            painter.drawPolygon([corner, corner + QPointF(8, 0), corner + QPointF(0, 8)])
        if state & FOCUSED:
            painter.setPen(pen(theme.accent, 2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(rect.adjusted(1, 1, -1, -1))

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        return cell_editor(parent)

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        # Only once: Qt asks again whenever a result arrives, which would wipe out the typing.
        if isinstance(editor, QLineEdit) and editor.property("original") is None:
            editor.setText(index.data(EDIT))
            editor.setProperty("original", editor.text())

    @guarded
    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if isinstance(editor, QLineEdit) and editor.text() != editor.property("original"):
            editor.setProperty("original", editor.text())
            model.setData(index, editor.text())

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        is_press = event.type() == QEvent.Type.KeyPress
        if is_press and isinstance(event, QKeyEvent) and self._take_key(event):
            return True
        return super().eventFilter(editor, event)
