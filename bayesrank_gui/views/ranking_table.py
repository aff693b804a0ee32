"""The ranking table, with a range bar drawn in each row."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from bayesrank_gui.analysis.columns import ResultColumn, sorted_key
from bayesrank_gui.models.document import Document
from bayesrank_gui.models.ranking_model import RankingModel
from bayesrank_gui.models.table_base import Index
from bayesrank_gui.render.guard import guarded
from bayesrank_gui.render.marks import LEFT, RIGHT, label, range_bar
from bayesrank_gui.render.theme import bold, colour, scaled, screen_theme
from bayesrank_gui.views.tables import Table

_PADDING, _NARROWEST_NAME, _NARROWEST_BAR, _WIDEST_BAR = 6, 96, 44, 260
_SAMPLES = {"rank_low": "0–0", "p_best": ">99%", "p_top": ">99%"}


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
        side = Qt.AlignmentFlag.AlignLeft if column.key == "item" else Qt.AlignmentFlag.AlignRight
        box = rect.adjusted(_PADDING, 0, -_PADDING, -5)
        painter.drawText(
            box, side | Qt.AlignmentFlag.AlignBottom | Qt.TextFlag.TextDontClip, column.heading
        )
        if is_resorted:
            painter.setFont(scaled(self.font(), 0.6))
            arrow = "▼" if model.is_descending else "▲"
            painter.drawText(box, side | Qt.AlignmentFlag.AlignTop, arrow)


class _Delegate(QStyledItemDelegate):
    """Paints straight from the results: Qt's own delegate would ask the model seven questions."""

    def __init__(self, table: "RankingTable") -> None:
        super().__init__(table)
        self._table = table

    @guarded
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        table, model, rect = self._table, self._table.ranking, option.rect
        if not model.results or index.row() >= len(model.items):
            return
        column, item, theme = (
            model.columns[index.column()],
            int(model.items[index.row()]),
            table.theme,
        )
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(rect, colour(theme.selection))
        painter.fillRect(rect.left(), rect.bottom(), rect.width(), 1, colour(theme.grid))
        if index.column() == 0 and index.row() == table.currentIndex().row() and table.hasFocus():
            painter.fillRect(rect.left(), rect.top(), 3, rect.height(), colour(theme.accent))
        painter.setFont(table.heavy_font if column.key == table.score_key else table.font())
        box, text = QRectF(rect).adjusted(_PADDING, 0, -_PADDING, 0), model.text(column, item)
        ink = theme.muted if model.is_muted(column, item) else theme.text
        if column.key == "item":
            label(painter, box, text, ink, LEFT)
            return
        painter.setPen(colour(ink))
        painter.drawText(box, RIGHT, text)
        if column.key == "low":
            painter.save()
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            box.setRight(rect.right() - table.range_text_width)
            range_bar(painter, box, model.results, item, model.axis, theme)
            painter.restore()


class RankingTable(Table):
    def __init__(self, document: Document) -> None:
        self.ranking = RankingModel(document)
        self._header = _Header(self.ranking)
        super().__init__(self.ranking, "Ranking", self._header)
        self._document = document
        self.theme, self.heavy_font = screen_theme(), bold(self.font())
        self.score_key, self.range_text_width = "estimate", 0
        self.setItemDelegate(_Delegate(self))
        self.setSelectionBehavior(self.SelectionBehavior.SelectRows)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self._header.sectionPressed.disconnect()  # A click sorts. It does not select the column.
        self._header.sectionClicked.connect(self.sort_by)
        self.selectionModel().selectionChanged.connect(self._share_selection)
        document.selection_changed.connect(self._mirror_selection)
        document.analysed.connect(self.refresh)

    def refresh(self) -> None:
        self.theme = screen_theme()
        self._rearrange(self.ranking.refresh)
        self._fit()

    def search(self, text: str) -> None:
        self._rearrange(lambda: self.ranking.search(text))

    def sort_by(self, section: int, descending: bool | None = None) -> None:
        """Names and ranks start ascending and the rest descending. A second call reverses."""
        model, key = self.ranking, self.ranking.columns[section].key
        if descending is None:
            again = key == model.sort_key
            descending = (
                not model.is_descending if again else key not in ("rank", "item", "rank_low")
            )
        order = Qt.SortOrder.DescendingOrder if descending else Qt.SortOrder.AscendingOrder
        self._rearrange(lambda: model.sort(section, order))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _rearrange(self, change: Callable[[], None]) -> None:
        self.is_mirroring = True
        change()
        self._show_selection(reveal=False)

    def _share_selection(self) -> None:
        if not self.is_mirroring:
            self._document.select(np.sort(self.ranking.items[self.selected_rows()]), self)

    def _mirror_selection(self) -> None:
        if self._document.selected_in is not self:
            self._show_selection(reveal=True)

    def _show_selection(self, *, reveal: bool) -> None:
        rows = np.flatnonzero(np.isin(self.ranking.items, self._document.selection))
        self.mirror_rows(rows, reveal=reveal)

    def _fit(self) -> None:
        model = self.ranking
        if not model.results:
            return
        self.score_key = sorted_key(model.results)
        widths = {column.key: self._needed_width(column) for column in model.columns}
        self.range_text_width = widths["low"]
        spare = self.viewport().width() - sum(widths.values())
        names = model.results.names[model.results.ranking.order[:30]]
        longest = max(self.fontMetrics().horizontalAdvance(name[:60]) for name in names) + 26
        bar = int(np.clip(spare - max(longest, _NARROWEST_NAME), _NARROWEST_BAR, _WIDEST_BAR))
        bar = max(bar, min(spare // 3, 110))
        widths["item"], widths["low"] = max(spare - bar, _NARROWEST_NAME), widths["low"] + bar
        for index, width in enumerate(widths.values()):
            self.setColumnWidth(index, width)

    def _needed_width(self, column: ResultColumn) -> int:
        results = self.ranking.results
        if not results or column.key == "item":
            return 0
        if column.key in _SAMPLES:  # The same before and after the chances arrive.
            texts = [_SAMPLES[column.key].replace("0", f"{len(results.ranked):,}")]
        else:
            order = results.ranking.order
            most = int(results.ratings.count.argmax())
            last = int(order[max(len(results.ranked) - 1, 0)])
            texts = [self.ranking.text(column, item) for item in (int(order[0]), most, last)]
            texts = [text + "0" * (column.key == "low") for text in texts]
        font = self.heavy_font if column.key == self.score_key else self.font()
        small = (
            bold(self._header.small_font)
            if column.key == self.score_key
            else self._header.small_font
        )
        widest = max(map(QFontMetrics(font).horizontalAdvance, texts))
        return (
            max(widest, *map(QFontMetrics(small).horizontalAdvance, column.heading.split("\n")))
            + 2 * _PADDING
        )
