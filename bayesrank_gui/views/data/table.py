"""The editable table, with a spreadsheet's keys."""

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QLineEdit,
    QWidget,
)

from bayesrank_gui.core.arrays import NO_ITEMS, Ints
from bayesrank_gui.models.data_model import DataModel
from bayesrank_gui.models.document import Document
from bayesrank_gui.project.edits import Block
from bayesrank_gui.render.guard import guarded
from bayesrank_gui.tables.layout import Role, Shape
from bayesrank_gui.views.data.cell_delegate import ENTER, SIDEWAYS, TAB, VERTICAL, CellDelegate
from bayesrank_gui.views.data.column_widths import ColumnWidths
from bayesrank_gui.views.data.role_header import RoleHeader
from bayesrank_gui.views.widgets.tables import Table

_NO_HINT = QAbstractItemDelegate.EndEditHint.NoHint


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
        self.widths = ColumnWidths(self, self.header, self.data)
        self.setItemDelegate(CellDelegate(self))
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
        document.project_changed.connect(self.widths.fit)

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
        if key in ENTER:
            # As in a spreadsheet, Enter after a run of Tabs returns to the column where it began.
            step = -1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
            self.go_to(row + step, column if self._tabbed_from is None else self._tabbed_from)
            self._tabbed_from = None
        elif key in TAB:
            down, across = divmod(
                column + (1 if key == Qt.Key.Key_Tab else -1), self.data.columnCount()
            )
            started = column if self._tabbed_from is None else self._tabbed_from
            self._tabbed_from = None if down else started
            self.go_to(row + down, across)
        else:
            self.is_overtyping = event.text().isprintable() and bool(event.text())
            if key in (*VERTICAL, *SIDEWAYS):
                self._tabbed_from = None
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._tabbed_from = None
        super().mousePressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.widths.fill()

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
        rows = self.sheet_rows() if len(document.selection) else NO_ITEMS
        self.mirror_rows(rows - self.data.first_row, reveal=True)
        if layout.shape is Shape.SURVEY and len(document.selection):
            self.is_mirroring = True
            self.selectColumn(layout.columns(Role.ANSWERS)[document.selection[0]])
            self.is_mirroring = False

    def _follow_analysis(self) -> None:
        if self._document.selected_in is self:
            self._share_selection()
