"""The ranking table, with a range bar drawn in each row."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QFocusEvent, QFontMetrics, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QHeaderView

from bayesrank_gui.analysis.columns import ResultColumn, sorted_key
from bayesrank_gui.analysis.plot_data import range_shares
from bayesrank_gui.models.document import Document
from bayesrank_gui.models.ranking_model import RankingModel
from bayesrank_gui.render.guard import guarded
from bayesrank_gui.render.marks import CENTRE, LEFT, RIGHT, label, range_bar
from bayesrank_gui.render.theme import bold, colour, scaled, screen_theme
from bayesrank_gui.views.widgets.tables import Table

_PADDING, _NAME_BEFORE_BAR = 6, 210
_NARROWEST_BAR, _USUAL_BAR, _WIDEST_BAR = 44, 100, 260
_NUMBER_FLAGS = int(RIGHT | Qt.TextFlag.TextDontClip)
_WIDEST_TEXT = 160


class _Header(QHeaderView):
    def __init__(self, model: RankingModel) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._ranking = model
        self.small_font = scaled(self.font(), 0.92)
        self.setSectionsClickable(True)

    def sizeHint(self) -> QSize:
        return QSize(0, 2 * self.fontMetrics().height() + 13)

    @guarded
    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        model, theme = self._ranking, screen_theme()
        if not model.results or section >= len(model.columns):
            return
        column = model.columns[section]
        painter.fillRect(rect, colour(theme.card))
        painter.fillRect(rect.left(), rect.bottom(), rect.width(), 1, colour(theme.line))
        is_score = column.key == sorted_key(model.results)
        is_resorted = column.key == model.sort_key and (column.key != "rank" or model.is_descending)
        painter.setFont(bold(self.small_font) if is_score else self.small_font)
        painter.setPen(
            colour(theme.accent if is_resorted else theme.text if is_score else theme.muted)
        )
        side = Qt.AlignmentFlag.AlignLeft if column.is_text else Qt.AlignmentFlag.AlignRight
        box = rect.adjusted(_PADDING, 0, -_PADDING, -5)
        painter.drawText(
            box, side | Qt.AlignmentFlag.AlignBottom | Qt.TextFlag.TextDontClip, column.heading
        )
        if is_resorted:
            painter.setFont(scaled(self.font(), 0.6))
            arrow = "▼" if model.is_descending else "▲"
            painter.drawText(box, side | Qt.AlignmentFlag.AlignTop, arrow)


class RankingTable(Table):
    def __init__(self, document: Document) -> None:
        self.ranking = RankingModel(document)
        self._header = _Header(self.ranking)
        super().__init__(self.ranking, "Ranking", self._header)
        self._document = document
        self._fitted_to: object = None
        self._heavy_font = bold(self.font())
        self._score_key, self._range_text_width = "estimate", 0
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setSelectionBehavior(self.SelectionBehavior.SelectRows)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self._header.sectionPressed.disconnect()  # A click sorts. It does not select the column.
        self._header.sectionClicked.connect(self.sort_by)
        self.selectionModel().selectionChanged.connect(self._share_selection)
        self.pressed.connect(self._share_selection)  # The row may be highlighted already.
        document.selection_changed.connect(self._mirror_selection)
        document.analysed.connect(self.refresh)

    def refresh(self) -> None:
        self._rearrange(self.ranking.refresh)
        self._fit()

    def search(self, text: str) -> None:
        self._rearrange(lambda: self.ranking.search(text))

    def sort_by(self, section: int, descending: bool | None = None) -> None:
        """Text and ranks start ascending and the rest descending. A second call reverses."""
        model, column = self.ranking, self.ranking.columns[section]
        if descending is None:
            ascends = column.is_text or column.key in ("rank", "rank_low")
            descending = not model.is_descending if column.key == model.sort_key else not ascends
        order = Qt.SortOrder.DescendingOrder if descending else Qt.SortOrder.AscendingOrder
        self._rearrange(lambda: model.sort(section, order))
        self._header.viewport().update()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if not self._document.is_read:  # The data table may have moved on from what is shown here.
            self._share_selection()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        """Column by column from the results, which is three times faster than cell by cell."""
        model, theme, area = self.ranking, self.theme, event.rect()
        first, height = max(self.rowAt(area.top()), 0), self.verticalHeader().defaultSectionSize()
        rows = range(first, min(first + area.height() // height + 2, len(model.items)))
        tops = {row: self.rowViewportPosition(row) for row in rows}
        with QPainter(self.viewport()) as painter:
            painter.fillRect(area, colour(theme.card))
            if not model.results:
                return
            if not len(model.items):
                label(
                    painter,
                    QRectF(self.viewport().rect()),
                    "No name matches the search.",
                    theme.muted,
                    CENTRE,
                )
            bars = range_shares(model.results, model.items[first : rows.stop], model.axis)
            for row, top in tops.items():
                if self.selectionModel().isSelected(model.index(row, 0)):
                    painter.fillRect(0, top, self.width(), height, colour(theme.selection))
                if row == self.currentIndex().row() and self.hasFocus():
                    painter.fillRect(0, top, 3, height, colour(theme.accent))
                painter.fillRect(0, top + height - 1, self.width(), 1, colour(theme.grid))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, column in enumerate(model.columns):
                left, width = self.columnViewportPosition(index), self.columnWidth(index)
                painter.setFont(self._heavy_font if column.key == self._score_key else self.font())
                for row, top in tops.items():
                    box = QRectF(left + _PADDING, top, width - 2 * _PADDING, height - 1)
                    self._paint_cell(painter, box, column, model.items.item(row))
                    if column.key == "low":
                        box.setRight(left + width - self._range_text_width)
                        range_bar(painter, box, bars[row - first], theme)

    def _paint_cell(self, painter: QPainter, box: QRectF, column: ResultColumn, item: int) -> None:
        model, theme, key = self.ranking, self.theme, column.key
        assert model.results
        is_minor = key in ("rank", "low") or not model.results.value("rank", item) > 0
        ink = theme.muted if is_minor else theme.text
        if column.is_text:
            label(painter, box, model.text(column, item), ink, LEFT, is_name=True)
        else:
            painter.setPen(colour(ink))
            painter.drawText(box, _NUMBER_FLAGS, model.text(column, item))

    def _rearrange(self, change: Callable[[], None]) -> None:
        self.is_mirroring = True
        change()
        self._show_selection(reveal=False)

    def _share_selection(self) -> None:
        if not self.is_mirroring:
            self._document.select(
                np.sort(self.ranking.items[self.selected_rows(or_current=False)]), self
            )

    def _mirror_selection(self) -> None:
        if self._document.selected_in is not self:
            self._show_selection(reveal=True)

    def _show_selection(self, *, reveal: bool) -> None:
        rows = np.flatnonzero(np.isin(self.ranking.items, self._document.selection))
        self.mirror_rows(rows, reveal=reveal)

    def _fit(self) -> None:
        model = self.ranking
        if not model.results:
            self._fitted_to = None
            return
        results = model.results
        sizes = (
            len(results.names),
            len(f"{results.ratings.count.max():.0f}"),
            self.viewport().width(),
        )
        if self._fitted_to == (fitted_to := (model.labels, results.digits, sizes)):
            return
        self._fitted_to, self._score_key = fitted_to, sorted_key(results)
        widths = {column.key: self._needed_width(column) for column in model.columns}
        self._range_text_width = widths["low"]
        spare = self.viewport().width() - sum(widths.values())
        names = results.names[results.order[:15]]
        longest = max(self.fontMetrics().horizontalAdvance(name[:60]) for name in names) + 24
        longest = max(longest, self._heading_width(model.columns[list(widths).index("item")]))
        # Names come first. If need be, the last columns are scrolled to.
        name = min(longest, _NAME_BEFORE_BAR)
        bar = int(
            np.clip(
                spare - longest, max(min(spare - name, _USUAL_BAR), _NARROWEST_BAR), _WIDEST_BAR
            )
        )
        widths["item"], widths["low"] = max(spare - bar, name), widths["low"] + bar
        for index, width in enumerate(widths.values()):
            self.setColumnWidth(index, width)

    def _needed_width(self, column: ResultColumn) -> int:
        results = self.ranking.results
        if not results or column.key == "item":
            return 0
        most = int(results.ratings.count.argmax())
        last = int(results.order[max(len(results.ranked) - 1, 0)])
        items = (*results.order[: 15 if column.is_text else 1].tolist(), most, last)
        texts = [column.widest, *(self.ranking.text(column, item) for item in items)]
        font = self._heavy_font if column.key == self._score_key else self.font()
        widest = max(map(QFontMetrics(font).horizontalAdvance, texts))
        if column.is_text:
            widest = min(widest, _WIDEST_TEXT)
        return max(widest + 2 * _PADDING, self._heading_width(column))

    def _heading_width(self, column: ResultColumn) -> int:
        small = self._header.small_font
        metrics = QFontMetrics(bold(small) if column.key == self._score_key else small)
        return max(map(metrics.horizontalAdvance, column.heading.split("\n"))) + 2 * _PADDING
