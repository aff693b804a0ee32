"""A plot with one named row for each item, from the top of the ranking down."""

from math import ceil, floor

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.core.arrays import NO_ITEMS, Ints
from bayesrank_gui.render.marks import RIGHT, label
from bayesrank_gui.render.plots.axes import Axis
from bayesrank_gui.render.plots.base import Plot, part_shown
from bayesrank_gui.render.plots.geometry import Frame
from bayesrank_gui.render.theme import colour


class RowPlot(Plot):
    def __init__(self, axis: Axis) -> None:
        super().__init__(axis)
        self.items_in_rows = NO_ITEMS
        self._rank_width = 0.0
        self.view.invertY(True)
        self.view.setMouseEnabled(x=False, y=True)

    def arrange_rows(self, results: Results, items: Ints, middle: int = 0) -> None:
        """As many rows as have room for a name, around the first selected one or else `middle`."""
        self.items_in_rows = items
        self.view.setLimits(yMin=-0.6, yMax=len(items) - 0.4, minYRange=min(len(items), 2))
        if not self.is_zoomed:
            room = self.height() - self.line_height * 2.5 - 8
            fitting = min(len(items), max(2, int(room / (self.line_height + 1))))
            chosen = np.flatnonzero(np.isin(items, self.selected[:50]))
            wanted = chosen[0] if len(chosen) else middle
            first = min(wanted - fitting // 2 if wanted >= fitting else 0, len(items) - fitting)
            self.view.setYRange(first - 0.6, first + fitting - 0.4, padding=0)
        shown = items[self.visible_rows(40)].tolist()
        widest = max((self.text_width(results.label(item)) for item in shown), default=0)
        last = len(items) if self.is_from_bottom else self.view.viewRange()[1][1] + 1
        self._rank_width = self.text_width(f"{last:,.0f}") + 4
        self.set_margins(min(widest + self._rank_width + 34, self.width() * 0.33), 8, 24)

    def visible_rows(self, most: int) -> Ints:
        top, bottom = self.view.viewRange()[1]
        first, last = max(ceil(top), 0), min(floor(bottom), len(self.items_in_rows) - 1)
        return np.arange(first, last + 1, max(1, ceil((last - first + 1) / max(most, 1))))

    def rows_shown(self, results: Results) -> str:
        return part_shown(results, len(self.visible_rows(len(self.items_in_rows))))

    def paint_rows(self, painter: QPainter, frame: Frame, results: Results) -> None:
        line = self.line_height
        rows = self.visible_rows(int(frame.box.height() / line))
        items = self.items_in_rows[rows]
        for row, item, chosen in zip(
            rows, items.tolist(), np.isin(items, self.selected), strict=True
        ):
            box = QRectF(8, frame.y(float(row)) - line / 2, frame.box.left() - 20, line)
            if chosen:
                band = QRectF(4, box.top() - 1, self.band_end(frame) - 4, line + 2)
                painter.fillRect(band, colour(self.theme.accent, 0.14))
            if (rank := results.value("rank", item)) > 0:
                number = QRectF(box.left(), box.top(), self._rank_width, line)
                label(painter, number, f"{rank:,.0f}", self.theme.muted, RIGHT)
            label(
                painter,
                box.adjusted(self._rank_width + 8, 0, 0, 0),
                results.label(item),
                self.theme.text,
            )

    def band_end(self, frame: Frame) -> float:
        """How far the band behind a selected row reaches."""
        return frame.box.right() + 10

    def item_at(self, point: QPointF, frame: Frame) -> int | None:
        row = round(frame.value_at(point)[1])
        inside = frame.box.top() <= point.y() <= frame.box.bottom()
        return (
            int(self.items_in_rows[row]) if inside and 0 <= row < len(self.items_in_rows) else None
        )
