"""A slope chart of the leaders' ranks under every suitable method and under other priors."""

from itertools import product

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.words import ordinal, plural
from bayesrank_gui.core.arrays import NO_ITEMS, Floats, Ints
from bayesrank_gui.core.decide.alternatives import LESS_CAUTIOUS, MORE_CAUTIOUS
from bayesrank_gui.render.marks import CENTRE, RIGHT, label, pen
from bayesrank_gui.render.plots.base import Plot
from bayesrank_gui.render.plots.geometry import Frame, spread_apart
from bayesrank_gui.render.theme import bold, colour, scaled
from bayesrank_gui.report.parts.drawn import compared_items
from bayesrank_gui.report.parts.trust import uneven_raters

_EVEN_RANKS, _PILL = 8, 14


class SlopePlot(Plot):
    name = "Compare methods"
    caption = (
        "Each column ranks the same {units} in another way. "
        f"“{LESS_CAUTIOUS}” and “{MORE_CAUTIOUS}” change how far a few {{units}} are trusted."
    )

    def __init__(self) -> None:
        super().__init__()
        self.view.invertY(True)
        self.view.setMouseEnabled(x=False, y=True)
        self.compared = NO_ITEMS
        self.ranks: Ints = np.empty((0, 0), np.intp)

    def prepare(self, results: Results) -> None:
        self.compared = compared_items(results, self.selected)
        self.ranks = results.ranks_by_method(self.compared)
        if not self.ranks.size:
            return
        widest = max(self.text_width(results.label(item)) for item in self.compared)
        top = self.line_height * (2 + results.ignores_raters.any()) + 4
        self.set_margins(min(widest * 1.1 + 14, self.width() * 0.24), top, 4)
        self.view.setXRange(-0.5, self.ranks.shape[1] - 0.5, padding=0)
        if not self.is_zoomed:
            self.view.setYRange(0.4, self._heights().max() + 0.7, padding=0)

    def _heights(self) -> Floats:
        """The first ranks are evenly spaced, and those far down are squeezed together."""
        beyond = np.maximum(self.ranks - _EVEN_RANKS, 0)
        squeezed = np.log1p(beyond) * min(1, 4 / np.log1p(max(beyond.max(), 1)))
        heights: Floats = np.minimum(self.ranks, _EVEN_RANKS) + squeezed
        return heights

    def _places(self, frame: Frame) -> Floats:
        """In pixels, with ties and squeezed ranks moved apart so that each can be read."""
        sizes = np.full(len(self.ranks), _PILL + 1.0)
        top, bottom = frame.y(0.4), max(frame.box.bottom(), frame.y(self._heights().max() + 0.7))
        columns = frame.y(self._heights()).T
        return np.column_stack([spread_apart(column, sizes, top, bottom) for column in columns])

    def paint_marks(self, painter: QPainter, frame: Frame, results: Results) -> None:
        if not self.ranks.size:
            return
        line, theme = self.line_height, self.theme
        xs, ys = frame.x(np.arange(self.ranks.shape[1], dtype=float)), self._places(frame)
        self._paint_columns(painter, frame, results)
        inks = self.inks(results, self.compared)
        painter.setFont(bold(self.text_font))
        centres = spread_apart(ys[:, 0], np.full(len(ys), line - 2), frame.box.top(), self.height())
        for item, y, ink in zip(self.compared, centres.tolist(), inks, strict=True):
            label(
                painter,
                QRectF(6, y - line / 2, frame.box.left() - 4, line),
                results.label(item),
                ink,
                RIGHT,
            )
        painter.setClipRect(frame.box)
        for row, item in reversed(list(enumerate(self.compared))):
            painter.setPen(pen(inks[row], 3.2 if item in self.selected else 1.6, 0.85))
            painter.drawPolyline([QPointF(x, y) for x, y in zip(xs, ys[row], strict=True)])
        painter.setFont(bold(scaled(self.text_font, 0.8)))
        for row, column in product(reversed(range(len(ys))), range(len(xs))):
            text = f"{self.ranks[row, column]:,}"
            box = QRectF(0, 0, max(painter.fontMetrics().horizontalAdvance(text) + 8, _PILL), _PILL)
            box.moveCenter(QPointF(xs[column], ys[row][column]))
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour(inks[row]))
            painter.drawRoundedRect(box, 7, 7)
            label(painter, box, text, theme.card, CENTRE)

    def _paint_columns(self, painter: QPainter, frame: Frame, results: Results) -> None:
        theme, box, width = self.theme, frame.box, frame.x(1.0) - frame.x(0.0)
        line, small = self.line_height * 0.9, scaled(self.text_font, 0.85)
        if len(ignoring := np.flatnonzero(results.ignores_raters)):
            left = frame.x(ignoring[0] - 0.5)
            shade = QRectF(left, 1, len(ignoring) * width, box.bottom() - 1)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour(theme.warning_fill))
            painter.drawRoundedRect(shade, 6, 6)
            painter.setFont(small)
            text = f"These ignore {uneven_raters(results)}"
            if painter.fontMetrics().horizontalAdvance(text) > shade.width():
                text = f"Ignoring who the {plural(results.terms.rater)} were"
            label(painter, QRectF(left, 3, shade.width(), line), text, theme.warning, CENTRE)
        for index, name in enumerate(results.alternatives):
            x, words = frame.x(float(index)), name.split() if index else [name, "(yours)"]
            painter.setFont(small if index else bold(small))
            for above, word in enumerate(reversed(words), 1):
                room = QRectF(x - width / 2, box.top() - 3 - above * line, width, line)
                label(painter, room, word, theme.muted if index else theme.text, CENTRE)
            painter.setPen(pen(theme.grid))
            painter.drawLine(QLineF(x, box.top(), x, box.bottom()))

    def item_at(self, point: QPointF, frame: Frame) -> int | None:
        if not self.ranks.size:
            return None
        columns, across = np.arange(self.ranks.shape[1]), frame.value_at(point)[0]
        misses = [abs(np.interp(across, columns, row) - point.y()) for row in self._places(frame)]
        return int(self.compared[np.argmin(misses)]) if min(misses) <= 9 else None

    def readout(self, point: QPointF, frame: Frame, results: Results) -> list[str]:
        if (item := self.item_at(point, frame)) is None:
            return []
        ranks = self.ranks[self.compared == item][0]
        best, worst = ordinal(ranks.min()), ordinal(ranks.max())
        span = f"Always {best}" if best == worst else f"Between {best} and {worst}"
        return [results.label(item), span]
