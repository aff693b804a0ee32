"""What the table models share."""

from html import escape

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from bayesrank_gui.tables.display import legible

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
# Looked up once: finding them on `Qt` inside `data()` makes a repaint four times slower.
DISPLAY = Qt.ItemDataRole.DisplayRole.value
EDIT = Qt.ItemDataRole.EditRole.value
TOOLTIP = Qt.ItemDataRole.ToolTipRole.value
ALIGNMENT = Qt.ItemDataRole.TextAlignmentRole.value
FOREGROUND = Qt.ItemDataRole.ForegroundRole.value
HORIZONTAL = Qt.Orientation.Horizontal
_LONGEST_TIP = 1000


def plain_tip(text: str) -> str:
    """Qt takes a tooltip for markup if it looks like markup, so it is always made markup."""
    return f"<qt>{escape(legible(text[:_LONGEST_TIP])).replace(chr(10), '<br>')}</qt>"


class ResizingModel(QAbstractTableModel):
    """Grows and shrinks at its ends, where a reset would lose the scroll position and editor."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._rows = self._columns = 0

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self._rows

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self._columns

    def show_size(self, rows: int, columns: int, *, same_headers: bool = False) -> None:
        """Call once `data()` answers from the new content, and tolerates cells beyond it."""
        if rows < self._rows:
            self.beginRemoveRows(ROOT, rows, self._rows - 1)
            self._rows = rows
            self.endRemoveRows()
        if columns < self._columns:
            self.beginRemoveColumns(ROOT, columns, self._columns - 1)
            self._columns = columns
            self.endRemoveColumns()
        if columns > self._columns:
            self.beginInsertColumns(ROOT, self._columns, columns - 1)
            self._columns = columns
            self.endInsertColumns()
        if rows > self._rows:
            self.beginInsertRows(ROOT, self._rows, rows - 1)
            self._rows = rows
            self.endInsertRows()
        if rows and columns:
            self.dataChanged.emit(self.index(0, 0), self.index(rows - 1, columns - 1))
        if columns and not same_headers:
            self.headerDataChanged.emit(HORIZONTAL, 0, columns - 1)
