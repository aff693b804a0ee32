"""The entries of a picker, and how they are painted."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter
from PySide6.QtWidgets import QListWidget, QStyledItemDelegate, QStyleOptionViewItem

from bayesrank_gui.analysis.asking.line import sample_text
from bayesrank_gui.models.table_base import Index
from bayesrank_gui.project.project import Project
from bayesrank_gui.render.guard import guarded
from bayesrank_gui.render.marks import label, pen
from bayesrank_gui.render.theme import bold, colour, screen_theme
from bayesrank_gui.tables.headers import column_titles

MARK_WIDTH = 30
_GAP, _WIDEST_TEXT, _WIDEST_DETAIL, _BOX = 18, 400, 340, 14


@dataclass(frozen=True)
class Entry:
    value: Any
    text: str
    detail: str = ""
    starts_group: bool = False


def column_entries(project: Project, without: Collection[int | None] = ()) -> list[Entry]:
    titles = enumerate(column_titles(project.sheet, project.layout))
    return [Entry(i, title, sample_text(project, i)) for i, title in titles if i not in without]


def grouped(first: Sequence[Entry], second: Sequence[Entry]) -> list[Entry]:
    """With a rule between them."""
    return [*first, *(replace(entry, starts_group=True) for entry in second[:1]), *second[1:]]


class EntryDelegate(QStyledItemDelegate):
    def __init__(self, view: QListWidget, entries: Sequence[Entry], in_use: Collection[Any]):
        super().__init__(view)
        self._view, self.entries, self._in_use = view, entries, in_use
        heavy, plain = QFontMetrics(bold(view.font())), view.fontMetrics()
        text = max(heavy.horizontalAdvance(entry.text[:200]) for entry in entries)
        detail = max(plain.horizontalAdvance(entry.detail) for entry in entries)
        self._text_width = min(text, _WIDEST_TEXT)
        width = self._text_width + (min(detail, _WIDEST_DETAIL) + _GAP if detail else 0)
        self.size = QSize(MARK_WIDTH + width + _GAP, plain.height() + 9)

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self.size

    @guarded
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        theme, entry, box = screen_theme(), self.entries[index.row()], QRectF(option.rect)
        is_in_use, font = entry.value in self._in_use, self._view.font()
        painter.save()
        if entry.starts_group:
            painter.fillRect(QRectF(box.left(), box.top(), box.width(), 1), colour(theme.line))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if index.row() == self._view.currentRow():
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour(theme.selection))
            painter.drawRoundedRect(box.adjusted(0, 1, 0, 0), 4, 4)
        self._paint_mark(painter, QPointF(box.left() + 15, box.center().y()), index, is_in_use)
        text = QRectF(box.left() + MARK_WIDTH, box.top(), self._text_width, box.height())
        painter.setFont(bold(font) if is_in_use else font)
        label(painter, text, entry.text, theme.text)
        painter.setFont(font)
        detail = box.adjusted(MARK_WIDTH + self._text_width + _GAP, 0, -6, 0)
        label(painter, detail, entry.detail, theme.muted)
        painter.restore()

    def _paint_mark(self, painter: QPainter, at: QPointF, index: Index, is_in_use: bool) -> None:
        theme, state = screen_theme(), index.data(Qt.ItemDataRole.CheckStateRole)
        has_tick, ink = is_in_use, theme.accent
        if state is not None:
            has_tick, ink = Qt.CheckState(state) == Qt.CheckState.Checked, theme.on_accent
            painter.setPen(pen(theme.accent if has_tick else theme.muted))
            painter.setBrush(colour(theme.accent if has_tick else theme.card))
            corner = QPointF(round(at.x() - _BOX / 2) + 0.5, round(at.y() - _BOX / 2) + 0.5)
            painter.drawRoundedRect(QRectF(corner.x(), corner.y(), _BOX - 1, _BOX - 1), 3, 3)
        if has_tick:
            painter.setPen(pen(ink, 1.8))
            painter.drawPolyline([at + QPointF(x, y) for x, y in ((-3.5, 0), (-1, 2.5), (3.5, -3))])
