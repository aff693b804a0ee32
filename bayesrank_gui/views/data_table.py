"""The editable table, with a spreadsheet's keys."""

from functools import partial

import numpy as np
from PySide6.QtCore import QAbstractItemModel, QEvent, QObject, QPoint, QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QFontMetrics, QKeyEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from bayesrank_gui.core.arrays import Ints
from bayesrank_gui.models.data_model import DataModel
from bayesrank_gui.models.document import Document
from bayesrank_gui.models.table_base import EDIT, Index
from bayesrank_gui.project.edits import Block
from bayesrank_gui.render.guard import guarded
from bayesrank_gui.render.marks import label, pen
from bayesrank_gui.render.plots.base import NO_ITEMS
from bayesrank_gui.render.theme import bold, colour
from bayesrank_gui.tables.layout import Role, Shape
from bayesrank_gui.views.role_header import RoleHeader
from bayesrank_gui.views.tables import FOCUSED, SELECTED, Table

_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_TAB = (Qt.Key.Key_Tab, Qt.Key.Key_Backtab)
_VERTICAL = (Qt.Key.Key_Up, Qt.Key.Key_Down)
_SIDEWAYS = (Qt.Key.Key_Left, Qt.Key.Key_Right)
_FIT_ROWS, _WIDEST_NUMBERS = 40, 90
_WIDEST_COLUMNS = {
    Role.ITEM: 150,
    Role.SUMMARY: 170,
    Role.ANSWERS: 130,
    Role.RATING: 130,
    Role.IGNORED: 110,
}
_NO_HINT = QAbstractItemDelegate.EndEditHint.NoHint


class _CellDelegate(QStyledItemDelegate):
    def __init__(self, table: "DataTable") -> None:
        super().__init__(table)
        self._table = table

    @guarded
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        """Straight from the sheet: Qt's own delegate would ask the model seven questions."""
        table, data, theme = self._table, self._table.data, self._table.theme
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
            painter.setFont(table.struck_font if is_marked else table.font())
            label(painter, QRectF(rect).adjusted(4, 0, -4, 0), text, ink, data.alignments[column])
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
        return QLineEdit(parent)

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
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            sideways = event.key() in _SIDEWAYS and self._table.is_overtyping
            if sideways or event.key() in (*_ENTER, *_TAB, *_VERTICAL):
                self._table.finish_editing()
                self._table.keyPressEvent(event)
                return True
        return super().eventFilter(editor, event)


class DataTable(Table):
    def __init__(self, document: Document) -> None:
        self.data = DataModel(document)
        self.header = RoleHeader(self.data)
        super().__init__(self.data, "Your data", self.header)
        self._document = document
        self.struck_font = self.font()
        self.struck_font.setStrikeOut(True)
        self.is_overtyping = False
        self._tabbed_from: int | None = None
        self._fitted: tuple[list[str], tuple[Role, ...]] = [], ()
        self._stretch = 0, 0
        self.setItemDelegate(_CellDelegate(self))
        triggers = self.EditTrigger
        self.setEditTriggers(
            triggers.DoubleClicked | triggers.EditKeyPressed | triggers.AnyKeyPressed
        )
        self.setAccessibleDescription(
            "Type to edit. F6 leaves the table, Alt+Down sets a column's role."
        )
        self.selectionModel().selectionChanged.connect(self._share_selection)
        document.selection_changed.connect(self._mirror_selection)
        document.analysed.connect(self._follow_analysis)
        document.project_changed.connect(self._fit)

    def sheet_rows(self) -> Ints:
        """The selected rows as the sheet numbers them, wherever the selection was made."""
        document = self._document
        if document.selected_in is not self and len(document.selection):
            return np.flatnonzero(np.isin(document.reading().item_of_row, document.selection))
        rows = self.selected_rows() + self.data.first_row
        return rows[rows < self.data.sheet.height]

    def sheet_blocks(self) -> list[Block]:
        first, height = self.data.first_row, self.data.sheet.height
        blocks = self.selected_blocks()
        return [(range(r.start + first, min(r.stop + first, height)), c) for r, c in blocks]

    def selected_columns(self) -> list[int]:
        return sorted({column for _, columns in self.selected_blocks() for column in columns})

    def go_to(self, row: int, column: int | None = None) -> None:
        """`row` is the sheet's."""
        row = min(max(row - self.data.first_row, 0), self.data.rowCount() - 1)
        column = max(self.currentIndex().column(), 0) if column is None else column
        index = self.data.index(row, column)
        self.selectionModel().setCurrentIndex(
            index, self.selectionModel().SelectionFlag.ClearAndSelect
        )
        self.scrollTo(index)

    def under_header(self, column: int) -> QPoint:
        return self.viewport().mapToGlobal(QPoint(max(self.columnViewportPosition(column), 0), 0))

    def finish_editing(self) -> None:
        for editor in self.viewport().findChildren(QLineEdit):
            if editor.isVisible():
                self.commitData(editor)
                self.closeEditor(editor, _NO_HINT)
        self.is_overtyping = False

    @guarded
    def keyPressEvent(self, event: QKeyEvent) -> None:
        current, key = self.currentIndex(), event.key()
        if not current.isValid():
            self.go_to(0, 0)
            current = self.currentIndex()
        row, column = current.row() + self.data.first_row, current.column()
        if key in _ENTER:
            # As in a spreadsheet, Enter after a run of Tabs returns to the column where it began.
            step = -1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
            self.go_to(row + step, column if self._tabbed_from is None else self._tabbed_from)
            self._tabbed_from = None
        elif key in _TAB:
            down, across = divmod(
                column + (1 if key == Qt.Key.Key_Tab else -1), self.data.columnCount()
            )
            started = column if self._tabbed_from is None else self._tabbed_from
            self._tabbed_from = None if down else started
            self.go_to(row + down, across)
        else:
            self.is_overtyping = event.text().isprintable() and bool(event.text())
            if key in (*_VERTICAL, *_SIDEWAYS):
                self._tabbed_from = None
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fill_width()

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        self.is_overtyping = False
        super().closeEditor(editor, hint)

    def _share_selection(self) -> None:
        if self.is_mirroring:
            return
        document = self._document
        document.selected_in = self
        if not document.is_current:
            return
        layout, reading = document.project.layout, document.analysis.reading
        if not self.selectionModel().hasSelection():
            items = NO_ITEMS
        elif layout.shape is Shape.SURVEY and reading.ratings:
            items = np.flatnonzero(np.isin(layout.columns(Role.ANSWERS), self.selected_columns()))
        else:
            items = np.unique(reading.item_of_row[self.sheet_rows()])
        document.select(items[items >= 0], self)

    def _mirror_selection(self) -> None:
        document = self._document
        if document.selected_in is self or not document.is_current:
            return
        layout = document.project.layout
        self.mirror_rows(
            self.sheet_rows()[: None if len(document.selection) else 0] - self.data.first_row,
            reveal=True,
        )
        if layout.shape is Shape.SURVEY and len(document.selection):
            self.is_mirroring = True
            self.selectColumn(layout.columns(Role.ANSWERS)[document.selection[0]])
            self.is_mirroring = False

    def _follow_analysis(self) -> None:
        if self._document.selected_in is self:
            self._share_selection()

    def _fit(self) -> None:
        """Once for each new set of columns, from a sample."""
        data = self.data
        digits = self.fontMetrics().horizontalAdvance("0" * max(len(str(data.sheet.height + 1)), 2))
        self.verticalHeader().setFixedWidth(digits + 16)
        if self._fitted == (data.titles, data.roles):
            return
        self.verticalHeader().viewport().update()
        old_titles = self._fitted[0]
        is_new_table = old_titles != data.titles
        self._fitted = data.titles, data.roles
        self._stretch = (0, 0) if is_new_table else self._stretch
        plain, heavy = self.fontMetrics(), QFontMetrics(bold(self.font()))
        for index, column in enumerate(data.sheet.columns):
            cells = column.cells[data.first_row :][: _FIT_ROWS if index < 100 else 3]
            wanted = max((plain.horizontalAdvance(cell[:40]) + 4 for cell in cells), default=80)
            wanted = (
                max(wanted, min(heavy.horizontalAdvance(data.short_titles[index][:40]), 120)) + 10
            )
            widest = _WIDEST_COLUMNS.get(data.roles[index], _WIDEST_NUMBERS)
            width = min(wanted, widest) if is_new_table else self.columnWidth(index)
            self.setColumnWidth(index, max(width, self.header.chip_width(index)))
        self._fill_width()
        if set(data.titles).isdisjoint(old_titles):
            self._show_used_columns()

    def _show_used_columns(self) -> None:
        """A wide table opens on its names, or on its first ratings."""
        layout = self._document.project.layout
        used = layout.columns(Role.ITEM) or [
            c for c, role in enumerate(layout.roles) if role is not Role.IGNORED
        ]
        if used and not self.selectionModel().hasSelection():
            first = self.data.index(0, used[0])
            self.selectionModel().setCurrentIndex(
                first, self.selectionModel().SelectionFlag.NoUpdate
            )
            scroll = partial(
                self.horizontalScrollBar().setValue, self.header.sectionPosition(used[0])
            )
            QTimer.singleShot(0, self, scroll)  # Once the table has been laid out.

    def _fill_width(self) -> None:
        """Spare room goes to the names, which give it back when the table narrows."""
        names, lent = self._stretch
        self.setColumnWidth(names, self.columnWidth(names) - lent)
        self._stretch = 0, 0
        spare = self.viewport().width() - self.header.length()
        if spare > 0 and self.data.roles:
            names = self._document.project.layout.column(Role.ITEM) or 0
            self._stretch = names, spare
            self.setColumnWidth(names, self.columnWidth(names) + spare)
