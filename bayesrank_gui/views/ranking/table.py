"""The ranking table: its sorting, its selection, and the way into a group."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QModelIndex, QRectF, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPainter, QPaintEvent, QResizeEvent

from bayesrank_gui.core.arrays import Ints
from bayesrank_gui.models.document import Document
from bayesrank_gui.models.ranking_model import RankingModel
from bayesrank_gui.render.guard import guarded
from bayesrank_gui.render.marks import CENTRE, label
from bayesrank_gui.render.theme import colour
from bayesrank_gui.views.ranking.header import RankingHeader
from bayesrank_gui.views.ranking.painting import RowPainter
from bayesrank_gui.views.ranking.widths import least_width, needed_widths, shared_widths
from bayesrank_gui.views.widgets.parts import ENTER
from bayesrank_gui.views.widgets.tables import Table

_AROUND = 20  # The rim of its card, and a bar to scroll down.


class RankingTable(Table):
    sorted = Signal()
    fitted = Signal()
    """The columns have come to need a bar to scroll sideways, or no longer do."""

    def __init__(self, document: Document) -> None:
        self.ranking = RankingModel(document)
        self._header = RankingHeader(self.ranking)
        super().__init__(self.ranking, "Ranking", self._header)
        self._document, self._painter = document, RowPainter(self, self.ranking, self._header)
        self._measured: object = None
        self._needed: list[int] = []
        self._fitted_to: int | None = None
        self._rows_shown: object = None
        self.overflows = self._is_comparing = False
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setSelectionBehavior(self.SelectionBehavior.SelectRows)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        self._header.sectionPressed.disconnect()  # A click sorts. It does not select the column.
        self._header.sectionClicked.connect(self.sort_by)
        self.selectionModel().selectionChanged.connect(self._share_selection)
        self.pressed.connect(self._share_selection)  # The row may be highlighted already.
        self.clicked.connect(self._open_heading)
        document.selection_changed.connect(self._mirror_selection)
        document.analysed.connect(self.refresh)

    @property
    def least_width(self) -> int:
        """Of its card, with every column in view."""
        return least_width(self.ranking, self._needed) + _AROUND if self.ranking.listing else 0

    def refresh(self) -> None:
        self._rearrange(self.ranking.refresh)
        self._fit()
        project = self._document.analysis.project
        shown = project.scope.filters, project.group_column, project.scope.opened
        if shown != self._rows_shown:
            self._rows_shown = shown
            self.scrollToTop()
            self.horizontalScrollBar().setValue(0)
        self._bring_changes_up()

    def _bring_changes_up(self) -> None:
        """When two periods are first compared, those that moved may be anywhere in the list."""
        listing, keys = self.ranking.listing, [column.key for column in self.ranking.columns]
        if not listing:
            return
        was_comparing, self._is_comparing = (
            self._is_comparing,
            listing.first.periods is not None,
        )
        if self._is_comparing and not was_comparing and len(listing.first.changed):
            self.sort_by(keys.index("movement"), descending=True)

    def search(self, text: str) -> None:
        self._rearrange(lambda: self.ranking.search(text))

    def sort_by(self, section: int, descending: bool | None = None) -> None:
        """Text, prices and ranks start ascending, the rest descending. A second call reverses."""
        model, column = self.ranking, self.ranking.columns[section]
        if descending is None:
            ascends = column.is_text or column.key in (
                "rank",
                "rank_before",
                "rank_low",
                "row",
                "to_tell",
            )
            ascends &= not column.tones
            descending = not model.is_descending if column.key == model.sort_key else not ascends
        order = Qt.SortOrder.DescendingOrder if descending else Qt.SortOrder.AscendingOrder
        self._rearrange(lambda: model.sort(section, order))
        self.scrollToTop()
        self._header.viewport().update()
        self._document.look_from_bottom(model.is_worst_first)
        self.sorted.emit()

    def forget_order(self) -> None:
        self.ranking.sort_key, self.ranking.is_descending = "rank", False
        self._is_comparing = False
        self._document.look_from_bottom(False)

    def turn_over(self) -> None:
        """Between best first and worst first."""
        self.sort_by(0, not self.ranking.is_worst_first)

    def selected_items(self, *, or_current: bool) -> Ints:
        """In the order shown."""
        return self.ranking.items_in(self.selected_rows(or_current=or_current))

    @guarded
    def keyPressEvent(self, event: QKeyEvent) -> None:
        listing, row = self.ranking.listing, self.currentIndex().row()
        if event.key() in ENTER and listing and listing.is_overview and row >= 0:
            headings = (self.ranking.caption(above) for above in range(row, -1, -1))
            self._document.open_group(next(h.group.name for h in headings if h and h.group))
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if not self._document.is_read:  # The data table may have moved on from what is shown here.
            self._share_selection()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        self.viewport().update()  # The bars' axis follows the rows, and captions stay in view.

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        model, whole = self.ranking, self.viewport().rect()
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), colour(self.theme.card))
            if model.listing and len(model.items):
                in_view = self._rows_between(whole.top(), whole.bottom())
                rows = self._rows_between(event.rect().top(), event.rect().bottom())
                items = model.items_in(slice(in_view.start, in_view.stop))
                self._painter.paint(painter, model.listing, rows, items)
            elif model.listing:
                label(
                    painter, QRectF(whole), "No name matches the search.", self.theme.muted, CENTRE
                )

    def _rows_between(self, top: int, bottom: int) -> range:
        first, last = self.rowAt(top), self.rowAt(bottom)
        return range(max(first, 0), len(self.ranking.items) if last < 0 else last + 1)

    def _open_heading(self, index: QModelIndex) -> None:
        if (caption := self.ranking.caption(index.row())) and caption.group:
            self._document.open_group(caption.group.name)

    def _rearrange(self, change: Callable[[], None]) -> None:
        self.is_mirroring = True
        change()
        self._show_selection(reveal=False)

    def _share_selection(self) -> None:
        if not self.is_mirroring:
            self._document.select(np.sort(self.selected_items(or_current=False)), self)

    def _mirror_selection(self) -> None:
        if self._document.selected_in is not self:
            self._show_selection(reveal=True)

    def _show_selection(self, *, reveal: bool) -> None:
        rows = np.flatnonzero(np.isin(self.ranking.items, self._document.selection))
        self.mirror_rows(rows, reveal=reveal)

    def _fit(self) -> None:
        model, room = self.ranking, self.viewport().width()
        if not (listing := model.listing):
            self._measured = None
            return
        content = model.labels, listing.digits, self._document.analysis.narrowed
        if self._measured != content:
            self._measured, self._fitted_to = content, None
            self._needed = needed_widths(model, self._header, self._painter)
        if self._fitted_to != room:
            self._fitted_to = room
            widths, self._painter.bar_width = shared_widths(model, self._needed, room)
            with QSignalBlocker(self._header):  # Told of it, Qt would paint again from a timer.
                for index, width in enumerate(widths):
                    self.setColumnHidden(index, not width)
                    self.setColumnWidth(index, width)
            if self.overflows != (sum(widths) > room):
                self.overflows = not self.overflows
                self.fitted.emit()
            self.doItemsLayout()
