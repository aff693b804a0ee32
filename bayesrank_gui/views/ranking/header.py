"""The header of the ranking table."""

from functools import lru_cache

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QHeaderView

from bayesrank_gui.analysis.columns import ResultColumn
from bayesrank_gui.models.ranking_model import RankingModel
from bayesrank_gui.render.guard import guarded
from bayesrank_gui.render.theme import bold, colour, scaled, screen_theme
from bayesrank_gui.report.parts.columns import sorted_key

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
        width = _heading_width(column.heading, self.font(), self.is_score(column))
        return width + (2 + column.starts_left) * PADDING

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
        painter.setFont(_heading_font(self.font(), self.is_score(column)))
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


@lru_cache(maxsize=4)
def _heading_font(font: QFont, is_score: bool) -> QFont:
    small = scaled(font, 0.92)
    return bold(small) if is_score else small


@lru_cache(maxsize=200)  # Most headings stay from one answer to the next.
def _heading_width(heading: str, font: QFont, is_score: bool) -> int:
    measure = QFontMetrics(_heading_font(font, is_score)).horizontalAdvance
    return max(map(measure, heading.split("\n")))
