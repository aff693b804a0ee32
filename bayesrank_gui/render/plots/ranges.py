"""A dot and an interval for each item in rank order, with its plain average."""

import numpy as np
from PySide6.QtCore import QLineF
from PySide6.QtGui import QPainter

from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.answers.target import STANDING_TONES
from bayesrank_gui.render.marks import interval, pen, word_ink
from bayesrank_gui.render.plots.axes import RatingAxis
from bayesrank_gui.render.plots.geometry import Frame
from bayesrank_gui.render.plots.rows import RowPlot
from bayesrank_gui.report.parts.drawn import range_axis

_MOST_ROWS = 200


class RangesPlot(RowPlot):
    name = "Ranges"
    caption = (
        "Each bar is the range in which the truth likely lies. "
        "Where bars overlap, the order is uncertain."
    )

    def __init__(self) -> None:
        super().__init__(RatingAxis("bottom"))

    def prepare(self, results: Results) -> None:
        has_last = self.is_from_bottom and len(results.ranked)
        items = results.ranked[::-1] if has_last else results.rated
        self.arrange_rows(results, items, 0 if has_last else self._row_after_cut(results) or 0)
        shown = self.items_in_rows[self.visible_rows(_MOST_ROWS)]
        self.view.setXRange(*range_axis(results, shown), padding=0.02)

    def paint_marks(self, painter: QPainter, frame: Frame, results: Results) -> None:
        level = f"{results.settings.level * 100:g}%"
        key = (
            f"Dot: {results.terms.adjusted}",
            f"Bar: likely range ({level})",
            f"Ring: plain {results.terms.average}",
        )
        self.axis_title(
            painter,
            frame,
            self.rows_shown(results),
            *key,
            self.paint_upright_level(painter, frame, results),
            self._paint_cut(painter, frame, results),
        )
        self.paint_rows(painter, frame, results)
        rows = self.visible_rows(_MOST_ROWS)
        keys = ("low", "high", "estimate", "average")
        xs = np.column_stack(
            [frame.x(results.values(key, self.items_in_rows[rows])) for key in keys]
        )
        inks = [self._ink(results, item) for item in self.items_in_rows[rows].tolist()]
        crowded = len(rows) * 7 > frame.box.height()
        ys = frame.y(rows.astype(float)).tolist()
        for y, marks, ink in zip(ys, xs.tolist(), inks, strict=True):
            if crowded:
                painter.setPen(pen(ink, 1, 0.4))
                painter.drawLine(QLineF(marks[0], y, marks[1], y))
                painter.setPen(pen(ink, 2.5))
                painter.drawLine(QLineF(marks[2], y, marks[2] + 0.1, y))
            else:
                painter.setPen(pen(self.theme.grid))
                painter.drawLine(QLineF(frame.box.left(), y, frame.box.right(), y))
                interval(painter, y, marks, ink, self.theme)

    def _row_after_cut(self, results: Results) -> int | None:
        if not results.asks_cut:
            return None
        return len(results.ranked) - results.top if self.is_from_bottom else results.top

    def _paint_cut(self, painter: QPainter, frame: Frame, results: Results) -> str:
        """Gives its words for the key, if it is in view."""
        row = self._row_after_cut(results)
        if row is None or not frame.box.top() < (y := frame.y(row - 0.5)) < frame.box.bottom():
            return ""
        painter.setPen(pen(self.theme.text, 1, 0.7, dashed=True))
        painter.drawLine(QLineF(frame.box.left(), y, frame.box.right(), y))
        return "Dashed: the cut"

    def _ink(self, results: Results, item: int) -> str:
        """Against a target, each has the colour of its word in the table."""
        if results.target is None:
            return self.theme.accent
        return word_ink(STANDING_TONES.get(results.value("standing", item), "faint"), self.theme)
