"""The header of the ranking table."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QHeaderView

from bayesrank_gui.analysis.columns import sorted_key
from bayesrank_gui.analysis.fields import ResultColumn
from bayesrank_gui.models.ranking_model import RankingModel
from bayesrank_gui.render.guard import guarded
from bayesrank_gui.render.theme import bold, colour, scaled, screen_theme

PADDING = 6


class RankingHeader(QHeaderView):
    def __init__(self, model: RankingModel) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._ranking = model
        self.setSectionsClickable(True)

    def sizeHint(self) -> QSize:
        return QSize(0, 2 * self.fontMetrics().height() + 7)

    def is_score(self, column: ResultColumn) -> bool:
        listing = self._ranking.listing
        return bool(listing and column.key == sorted_key(listing.first))

    def needed_width(self, column: ResultColumn) -> int:
        measure = QFontMetrics(self._font(column)).horizontalAdvance
        return max(map(measure, column.heading.split("\n"))) + (2 + column.starts_left) * PADDING

    @guarded
    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        model, theme = self._ranking, screen_theme()
        if section >= len(model.columns):
            return
        column = model.columns[section]
        painter.fillRect(rect, colour(theme.card))
        painter.fillRect(rect.left(), rect.bottom(), rect.width(), 1, colour(theme.line))
        is_resorted = column.key == model.sort_key and (column.key != "rank" or model.is_descending)
        ink = theme.text if self.is_score(column) else theme.muted
        painter.setFont(self._font(column))
        painter.setPen(colour(theme.accent if is_resorted else ink))
        side = Qt.AlignmentFlag.AlignLeft if column.starts_left else Qt.AlignmentFlag.AlignRight
        box = rect.adjusted(2 * PADDING if column.starts_left else PADDING, 0, -PADDING, -4)
        flags = side | Qt.AlignmentFlag.AlignBottom | Qt.TextFlag.TextDontClip
        painter.drawText(box, flags, column.heading)
        if is_resorted:
            painter.setFont(scaled(self.font(), 0.55))
            arrow = "▼" if model.is_descending else "▲"
            top = box.adjusted(0, -2, 0, 0)
            painter.drawText(
                top, side | Qt.AlignmentFlag.AlignTop | Qt.TextFlag.TextDontClip, arrow
            )

    def _font(self, column: ResultColumn) -> QFont:
        small = scaled(self.font(), 0.92)
        return bold(small) if self.is_score(column) else small
