"""The editable table, with a spreadsheet's keys."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QLineEdit,
    QWidget,
)

from bayesrank_gui.models.data_model import DataModel
from bayesrank_gui.models.document import Document
from bayesrank_gui.render.guard import guarded
from bayesrank_gui.views.data.cell_delegate import CellDelegate
from bayesrank_gui.views.data.column_widths import ColumnWidths
from bayesrank_gui.views.data.role_header import RoleHeader
from bayesrank_gui.views.data.selecting import SelectingTable
from bayesrank_gui.views.widgets.parts import ENTER

_NO_HINT = QAbstractItemDelegate.EndEditHint.NoHint
TAB = (Qt.Key.Key_Tab, Qt.Key.Key_Backtab)
VERTICAL = (Qt.Key.Key_Up, Qt.Key.Key_Down)
SIDEWAYS = (Qt.Key.Key_Left, Qt.Key.Key_Right)


class DataTable(SelectingTable):
    def __init__(self, document: Document) -> None:
        data = DataModel(document)
        self.header = RoleHeader(data)
        super().__init__(document, data, self.header)
        self.is_overtyping = False
        self._tabbed_from: int | None = None
        self.widths = ColumnWidths(self, self.header, data)
        self.setItemDelegate(CellDelegate(self, data, self._take_editors_key))
        triggers = self.EditTrigger
        self.setEditTriggers(
            triggers.DoubleClicked | triggers.EditKeyPressed | triggers.AnyKeyPressed
        )
        self.setAccessibleDescription(
            "Type to edit. F6 leaves the table, Alt+Down says what a column holds."
        )
        for side in (self.header, self.verticalHeader()):
            side.sectionPressed.connect(self.wanted)
        document.project_changed.connect(self.widths.fit)

    @property
    def is_typing(self) -> bool:
        return self.state() == self.State.EditingState

    def go_to(self, row: int, column: int | None = None) -> None:
        """`row` is the sheet's."""
        self.wanted.emit()
        row = min(max(row - self.data.first_row, 0), self.data.rowCount() - 1)
        column = max(self.currentIndex().column(), 0) if column is None else column
        index = self.data.index(row, column)
        self.selectionModel().setCurrentIndex(
            index, self.selectionModel().SelectionFlag.ClearAndSelect
        )
        self.scrollTo(index)

    def type_at(self, row: int, column: int) -> None:
        """Readies this cell for what is typed next."""
        self._tabbed_from = None
        self.go_to(row, column)
        self.setFocus()
        self.hold_selection()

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
        self._catch_up()  # Typing goes to the selected item's row, wherever that is now.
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
            if self.is_typing:
                self.wanted.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._tabbed_from = None
        self.wanted.emit()
        super().mousePressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.widths.fill()

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        self.is_overtyping = False
        super().closeEditor(editor, hint)

    def _take_editors_key(self, event: QKeyEvent) -> bool:
        sideways = event.key() in SIDEWAYS and self.is_overtyping
        if not (sideways or event.key() in (*ENTER, *TAB, *VERTICAL)):
            return False
        self.finish_editing()
        self.keyPressEvent(event)
        return True
