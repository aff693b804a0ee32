"""What the tables share. Selections are handled as ranges, never cell by cell."""

import numpy as np
from PySide6.QtCore import QAbstractItemModel, QItemSelection, QItemSelectionModel, Qt
from PySide6.QtWidgets import QHeaderView, QStyle, QTableView, QTableWidget

from bayesrank_gui.core.arrays import Ints
from bayesrank_gui.project.editing.edits import Block
from bayesrank_gui.render.theme import screen_theme

SELECTED = QStyle.StateFlag.State_Selected.value
FOCUSED = QStyle.StateFlag.State_HasFocus.value
_MOST_MIRRORED_RUNS = 200


class Table(QTableView):
    def __init__(
        self, model: QAbstractItemModel, name: str, header: QHeaderView | None = None
    ) -> None:
        super().__init__()
        if header:
            self.setHorizontalHeader(header)
        self.setModel(model)
        self.setAccessibleName(name)
        self.setWordWrap(False)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        for side in (self.horizontalHeader(), self.verticalHeader()):
            # Sharing the table's, a header asks every cell for its flags on Select All.
            side.setSelectionModel(QItemSelectionModel(model, side))
            side.setHighlightSections(False)
        self.theme = screen_theme()
        self.is_mirroring = False

    def selected_blocks(self, *, or_current: bool = True) -> list[Block]:
        """A command with nothing selected applies to the current cell."""
        selection = self.selectionModel().selection()
        parts = (selection.at(index) for index in range(selection.count()))
        blocks = [(range(p.top(), p.bottom() + 1), range(p.left(), p.right() + 1)) for p in parts]
        if not blocks and or_current and (current := self.currentIndex()).isValid():
            return [
                (
                    range(current.row(), current.row() + 1),
                    range(current.column(), current.column() + 1),
                )
            ]
        return blocks

    def selected_rows(self, *, or_current: bool = True) -> Ints:
        chosen = np.zeros(self.model().rowCount(), np.bool_)
        for rows, _ in self.selected_blocks(or_current=or_current):
            chosen[rows.start : rows.stop] = True
        return np.flatnonzero(chosen)

    def mirror_rows(self, rows: Ints, *, reveal: bool) -> None:
        """Shows a selection that was made elsewhere. `rows` are in ascending order."""
        model, selection = self.model(), QItemSelection()
        breaks = np.flatnonzero(np.diff(rows) > 1)
        starts, ends = np.append(rows[:1], rows[breaks + 1]), np.append(rows[breaks], rows[-1:])
        for start, end in list(zip(starts.tolist(), ends.tolist(), strict=True))[
            :_MOST_MIRRORED_RUNS
        ]:
            selection.select(model.index(start, 0), model.index(end, model.columnCount() - 1))
        self.is_mirroring = True
        self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        if len(rows) and (reveal or self.currentIndex().row() not in rows):
            first = model.index(int(rows[0]), max(self.currentIndex().column(), 0))
            self.setAutoScroll(reveal)
            self.selectionModel().setCurrentIndex(first, QItemSelectionModel.SelectionFlag.NoUpdate)
            self.setAutoScroll(True)
        self.is_mirroring = False


def small_table(name: str) -> QTableWidget:
    """For a handful of read-only rows."""
    make_plain(table := QTableWidget(), name)
    return table


def make_plain(table: QTableView, name: str) -> None:
    """Read-only, with nothing to select."""
    table.setAccessibleName(name)
    table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
    table.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
    table.setTabKeyNavigation(False)
    table.setShowGrid(False)
    table.setWordWrap(False)
    table.verticalHeader().hide()
    table.verticalHeader().setDefaultSectionSize(table.fontMetrics().height() + 4)
    table.horizontalHeader().setDefaultAlignment(
        Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom
    )
