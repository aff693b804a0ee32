"""The data table's selection, kept in step with the items selected in the other views."""

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHeaderView

from bayesrank_gui.core.arrays import NO_ITEMS, Ints
from bayesrank_gui.models.data_model import DataModel
from bayesrank_gui.models.document import Document
from bayesrank_gui.project.editing.edits import Block
from bayesrank_gui.tables.roles import Role, Shape
from bayesrank_gui.views.widgets.tables import Table


class SelectingTable(Table):
    """After an edit, the ranking shows the old items for a while. Whatever is selected among them
    is highlighted here once the new ones are read, or as soon as a command asks for it.

    While the table is folded it has no cursor and no cells selected, so no command can change
    what is out of sight. Only the rows of items selected in another view can be acted on.
    """

    wanted = Signal()
    """Something is about to happen in it that the user must see."""

    def __init__(self, document: Document, data: DataModel, header: QHeaderView) -> None:
        super().__init__(data, "Your data", header)
        self._document, self.data = document, data
        self._is_behind = self.is_folded = False
        self.selectionModel().selectionChanged.connect(self._share_selection)
        document.items_changing.connect(self._fall_behind)
        document.selection_changed.connect(self._mirror_selection)
        document.analysed.connect(self._follow_analysis)

    @property
    def is_following(self) -> bool:
        """Whether the selection is one of items, made in another view."""
        return self._document.selected_in is not self and len(self._document.selection) > 0

    @property
    def shows_cursor(self) -> bool:
        return self.window().focusWidget() is self and not self.is_folded

    def set_folded(self, is_folded: bool) -> None:
        self.is_folded = is_folded
        if is_folded and not self.is_following:
            document = self._document
            self.mirror_rows(NO_ITEMS, reveal=False)
            document.select(document.selection if document.is_read else NO_ITEMS)

    def sheet_rows(self) -> Ints:
        """The selected rows as the sheet numbers them, wherever the selection was made."""
        if self.is_following:
            return self._rows_of(self._document.selected_now())
        rows = self.selected_rows(or_current=self.shows_cursor) + self.data.first_row
        return rows[rows < self.data.sheet.height]

    def sheet_blocks(self) -> list[Block]:
        if self.is_folded:
            return []
        self._catch_up()
        first, height = self.data.first_row, self.data.sheet.height
        blocks = self.selected_blocks(or_current=self.shows_cursor)
        return [(range(r.start + first, min(r.stop + first, height)), c) for r, c in blocks]

    def selected_columns(self) -> list[int]:
        return sorted({column for _, columns in self.sheet_blocks() for column in columns})

    def current_column(self) -> int:
        self._catch_up()
        return max(self.currentIndex().column(), 0)

    def hold_selection(self) -> None:
        """Keeps the highlighted cells selected, whatever becomes of their items."""
        self.wanted.emit()
        self._catch_up()
        self._document.selected_in = self

    def _rows_of(self, items: Ints) -> Ints:
        if not len(items):
            return NO_ITEMS
        reading = self._document.reading()
        if (seen := reading.observations) and seen.rival is not None:  # A game is both sides'.
            return np.unique(seen.row[np.isin(seen.item, items)])
        return np.flatnonzero(np.isin(reading.item_of_row, items))

    def _share_selection(self) -> None:
        if self.is_mirroring:
            return
        document = self._document
        document.selected_in, self._is_behind = self, False
        if not document.is_read:
            return
        layout, reading = document.project.layout, document.analysis.reading
        if not self.selectionModel().hasSelection():
            items = NO_ITEMS
        elif layout.shape is Shape.SURVEY and reading.ratings:
            chosen = np.isin(layout.columns(Role.ANSWERS), self.selected_columns())
            items = np.flatnonzero(chosen[document.analysis.narrowed.origin])
        else:
            items = np.unique(reading.item_of_row[self.sheet_rows()])
        document.select(items[items >= 0], self)

    def _mirror_selection(self) -> None:
        if self._document.selected_in is self:
            return
        if self._document.is_read or not self.is_following:
            self._highlight(reveal=True)
        else:
            self._fall_behind()

    def _fall_behind(self) -> None:
        if self.is_following:
            self.mirror_rows(NO_ITEMS, reveal=False)
            self._is_behind = True

    def _catch_up(self) -> None:
        if self._is_behind:
            self._highlight(reveal=False)

    def _highlight(self, *, reveal: bool) -> None:
        self._is_behind = False
        items, layout = self._document.selected_now(), self._document.project.layout
        self.mirror_rows(self._rows_of(items) - self.data.first_row, reveal=reveal)
        if layout.shape is Shape.SURVEY and len(items):
            self.is_mirroring = True
            self.selectColumn(layout.columns(Role.ANSWERS)[self._document.whole_items(items)[0]])
            self.is_mirroring = False

    def _follow_analysis(self) -> None:
        if self._document.selected_in is self:
            self._share_selection()
        elif self._document.is_read:
            self._catch_up()
