"""Paints rows of the ranking column by column, which is three times faster than cell by cell."""

from collections.abc import Callable, Container

from PySide6.QtCore import QRectF
from PySide6.QtGui import QFont, QFontMetricsF, QPainter

from bayesrank_gui.analysis.columns import ResultColumn
from bayesrank_gui.analysis.results.listing import Listing
from bayesrank_gui.core.arrays import Ints
from bayesrank_gui.models.ranking_model import RankingModel
from bayesrank_gui.render.captions import paint_caption
from bayesrank_gui.render.marks import LEFT, RIGHT, label, range_bar, word_ink
from bayesrank_gui.render.theme import bold, colour
from bayesrank_gui.report.parts.drawn import RangeBars
from bayesrank_gui.views.ranking.header import PADDING, RankingHeader
from bayesrank_gui.views.widgets.tables import Table

_Tops = dict[int, int]
"""Where each item's row starts."""
_Items = Container[int]


class RowPainter:
    def __init__(self, table: Table, model: RankingModel, header: RankingHeader) -> None:
        self._table, self._model, self._header = table, model, header
        self.bar_width = 0

    def paint(self, painter: QPainter, listing: Listing, rows: range, in_view: Ints) -> None:
        """The bars share an axis that fits the items `in_view`, or the leaders' would be dots."""
        table, model = self._table, self._model
        height = table.verticalHeader().defaultSectionSize()
        tops = {row: table.rowViewportPosition(row) for row in rows}
        for row, top in tops.items():
            self._paint_ground(painter, row, QRectF(0, top, table.viewport().width(), height))
        tops = {model.items.item(row): top for row, top in tops.items() if model.items[row] >= 0}
        unranked = {item for item in tops if not listing.value("rank", item) > 0}
        bars = RangeBars(listing, in_view)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for index, column in enumerate(model.columns):
            left, width = table.columnViewportPosition(index), table.columnWidth(index)
            if not width or not -width < left < table.viewport().width():
                continue
            box = QRectF(left + PADDING, 0, width - 2 * PADDING, height - 1)
            is_minor = column.key in ("rank", "rank_before", "low", "row")
            self._paint_cells(painter, box, column, tops, tops.keys() if is_minor else unranked)
            if column.key == "low":
                box.setRight(left + self.bar_width)
                for item, top in tops.items():
                    box.moveTop(top)
                    range_bar(painter, box, bars.shares(item), table.theme, bars.level)

    def ruler(self, column: ResultColumn) -> Callable[[str], float]:
        """Gives the width of a cell's text as it is painted."""
        return QFontMetricsF(self._font_of(column)).horizontalAdvance

    def _font_of(self, column: ResultColumn) -> QFont:
        return bold(self._table.font()) if self._header.is_score(column) else self._table.font()

    def _paint_ground(self, painter: QPainter, row: int, box: QRectF) -> None:
        table, theme = self._table, self._table.theme
        if caption := self._model.caption(row):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            paint_caption(painter, box, caption, table.font(), theme)
            if caption.group:
                painter.setFont(table.font())
                label(painter, box.adjusted(0, 0, -2 * PADDING, 0), "Open ›", theme.accent, RIGHT)
        elif table.selectionModel().isSelected(self._model.index(row, 0)):
            painter.fillRect(box, colour(theme.selection))
        if row == table.currentIndex().row() and table.hasFocus():
            painter.fillRect(QRectF(0, box.top(), 3, box.height()), colour(theme.accent))
        painter.fillRect(QRectF(0, box.bottom() - 1, box.width(), 1), colour(theme.grid))

    def _paint_cells(
        self, painter: QPainter, box: QRectF, column: ResultColumn, tops: _Tops, minor: _Items
    ) -> None:
        theme, side = self._table.theme, LEFT if column.starts_left else RIGHT
        box = box.adjusted(PADDING if column.starts_left else 0, 0, 0, 0)
        painter.setFont(self._font_of(column))
        for item, top in tops.items():
            text = self._model.text(column, item)
            ink = theme.muted if item in minor else word_ink(column.tones.get(text), theme)
            box.moveTop(top)
            label(painter, box, text, ink, side)
