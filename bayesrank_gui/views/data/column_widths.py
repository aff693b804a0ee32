"""Sizes the data table's columns from a sample of their cells."""

from functools import partial

from PySide6.QtCore import QItemSelectionModel, QTimer
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QTableView

from bayesrank_gui.models.data_model import DataModel
from bayesrank_gui.render.theme import bold
from bayesrank_gui.tables.roles import BESIDE, NAMING, Role
from bayesrank_gui.views.data.role_header import RoleHeader

_SAMPLE_CELLS, _SAMPLE_ROWS, _SAMPLE_CHARACTERS = 4000, 40, 40
_EMPTY_WIDTH, _WIDEST_NUMBERS, _PADDING = 80, 90, 10
_WIDEST = {
    **dict.fromkeys(NAMING, 150),
    Role.OUTCOME: 130,
    Role.SUMMARY: 170,
    Role.ANSWERS: 130,
    Role.RATING: 130,
    Role.IGNORED: 110,
}


class ColumnWidths:
    def __init__(self, table: QTableView, header: RoleHeader, data: DataModel) -> None:
        self._table, self._header, self._data = table, header, data
        self._titles: list[str] = []
        self._roles: tuple[Role, ...] = ()
        self._stretched, self._lent = 0, 0

    def fit(self) -> None:
        """Only for a new set of columns, so that widths the user has dragged stay."""
        table, data = self._table, self._data
        digits = "0" * max(len(str(data.sheet.height + 1)), 2)
        table.verticalHeader().setFixedWidth(table.fontMetrics().horizontalAdvance(digits) + 16)
        if (self._titles, self._roles) == (data.titles, data.roles):
            return
        old_titles, self._titles, self._roles = self._titles, data.titles, data.roles
        are_new = old_titles != data.titles
        self._lent *= not are_new
        for index in range(data.sheet.width):
            width = self._wanted(index) if are_new else table.columnWidth(index)
            table.setColumnWidth(index, max(width, self._header.chip_width(index)))
        self.fill()
        if set(data.titles).isdisjoint(old_titles):
            self._show_used_columns()

    def fill(self) -> None:
        """Spare room goes to the names, which give it back when the table narrows."""
        table = self._table
        table.setColumnWidth(self._stretched, table.columnWidth(self._stretched) - self._lent)
        self._stretched = self._roles.index(Role.ITEM) if Role.ITEM in self._roles else 0
        self._lent = max(table.viewport().width() - self._header.length(), 0) if self._roles else 0
        table.setColumnWidth(self._stretched, table.columnWidth(self._stretched) + self._lent)

    def reveal_reading(self) -> None:
        """Scrolls to its columns, unless one is in view, where the user may be at work."""
        table = self._table
        used = (index for index, role in enumerate(self._roles) if role not in BESIDE)
        if not any(0 <= table.columnViewportPosition(i) < table.viewport().width() for i in used):
            self._show_used_columns()

    def natural_width(self) -> int:
        """Of the whole table, with no column stretched."""
        frame = (
            self._table.verticalHeader().width()
            + self._table.verticalScrollBar().sizeHint().width()
        )
        return frame + self._header.length() - self._lent

    def _wanted(self, index: int) -> int:
        data, plain = self._data, self._table.fontMetrics()
        rows = min(_SAMPLE_ROWS, _SAMPLE_CELLS // data.sheet.width)
        cells = data.sheet.columns[index].at(slice(data.first_row, data.first_row + rows))
        widths = (plain.horizontalAdvance(cell[:_SAMPLE_CHARACTERS]) + 4 for cell in cells if cell)
        title = data.short_titles[index][:_SAMPLE_CHARACTERS]
        title_width = QFontMetrics(bold(self._table.font())).horizontalAdvance(title)
        wanted = max(max(widths, default=_EMPTY_WIDTH), title_width) + _PADDING
        return min(wanted, _WIDEST.get(self._roles[index], _WIDEST_NUMBERS))

    def _show_used_columns(self) -> None:
        """A wide table opens on its names, or on its first ratings."""
        table, roles = self._table, self._roles
        used = [index for index, role in enumerate(roles) if role not in BESIDE]
        if used and not table.selectionModel().hasSelection():
            first = roles.index(Role.ITEM) if Role.ITEM in roles else used[0]
            no_update = QItemSelectionModel.SelectionFlag.NoUpdate
            table.selectionModel().setCurrentIndex(self._data.index(0, first), no_update)
            QTimer.singleShot(0, table, partial(self._scroll_to, first))  # Once it is laid out.

    def _scroll_to(self, index: int) -> None:
        self._table.horizontalScrollBar().setValue(self._header.sectionPosition(index))
