"""The posterior curves of the selected items, or of the leaders."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from bayesrank_gui.analysis.plot_data import (
    LEADING_CURVES,
    MOST_CURVES,
    Curve,
    featured_items,
    posterior_curves,
)
from bayesrank_gui.analysis.results import Results
from bayesrank_gui.core.arrays import NO_ITEMS
from bayesrank_gui.render.marks import LEFT, RIGHT, dot, elided, label, pen
from bayesrank_gui.render.plots.base import Plot
from bayesrank_gui.render.plots.geometry import Frame, RatingAxis, spread_apart
from bayesrank_gui.render.theme import bold, colour

_CONTEXT_CURVES = 3
_LABEL_GAP, _WIDEST_LABEL = 16.0, 260


class PosteriorPlot(Plot):
    name = "Posterior"
    caption = (
        "Each curve shows where an item's true rating may lie: the narrower, the surer. "
        "The more two curves overlap, the less their order can be trusted."
    )

    def __init__(self) -> None:
        super().__init__(RatingAxis("bottom"))
        self.view.setMouseEnabled(x=True, y=False)
        self.curves: list[Curve] = []
        self._inks: list[str] = []
        self._labels: list[QRectF] = []
        self._lines = [pg.PlotCurveItem(antialias=True) for _ in range(MOST_CURVES + 1)]
        for line in reversed(self._lines):
            self.view.addItem(line, ignoreBounds=True)

    def prepare(self, results: Results) -> None:
        items = featured_items(results, self.selected, MOST_CURVES, LEADING_CURVES)
        featured = len(items)
        if featured == 1:  # One curve alone says little, so the leaders stand behind it in grey.
            leaders = featured_items(results, NO_ITEMS, 0, _CONTEXT_CURVES)
            items = np.concatenate([items, leaders[leaders != items[0]]])
        data = posterior_curves(results, items)
        self.curves = data.curves
        self._inks = [
            *self.inks(results, items[:featured]),
            *[self.theme.faint] * (len(items) - featured),
        ]
        for index, line in enumerate(self._lines[:-1]):
            line.setVisible(index < len(items))
            # Separate segments are quicker on a screen, and show their joints on paper.
            line.setSegmentedLineMode("off" if self.is_exporting else "on")
        self._lines[-1].setVisible(data.prior is not None)
        for line, curve, ink in zip(self._lines, self.curves, self._inks, strict=False):
            line.setData(
                curve.x,
                curve.y,
                pen=self._curve_pen(ink, 1.7),
                fillLevel=0,
                brush=colour(ink, 0.11 if len(items) <= 3 else 0.06),
            )
        if data.prior:
            dashes = self._curve_pen(self.theme.muted, 1)
            dashes.setDashPattern([5, 4])
            self._lines[-1].setData(*data.prior, pen=dashes)
        self.set_margins(24, self.line_height * 2 + 10, 24)
        slack = results.scale.width * 0.002
        self.view.setLimits(
            xMin=min(results.scale.low, data.left) - slack,
            xMax=max(results.scale.high, data.right) + slack,
        )
        if not self.is_zoomed:
            self.view.setRange(xRange=(data.left, data.right), yRange=(0, 1.03), padding=0.002)

    def _curve_pen(self, ink: str, width: float) -> QPen:
        """pyqtgraph's pens are in the screen's own pixels. Flat ends hide the segments' joints."""
        curve_pen = QPen(
            colour(ink), width * (1 if self.is_exporting else self.devicePixelRatioF())
        )
        curve_pen.setCosmetic(True)
        curve_pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        return curve_pen

    def paint_marks(self, painter: QPainter, frame: Frame, results: Results) -> None:
        has_prior = self._lines[-1].isVisible()
        dashed = "Dashed: the starting assumption" * has_prior
        title = f"Where the true {results.terms.named('rating')} may lie"
        self.axis_title(painter, frame, title, "Dot: the score", dashed)
        self._paint_names(painter, frame, results)
        for curve, ink in reversed(list(zip(self.curves, self._inks, strict=True))):
            score = results.value("score", curve.item)
            if frame.left <= score <= frame.right:
                x = frame.x(score)
                # On the curve, which ties it to its name without the help of colour.
                height = float(np.interp(score, curve.x, curve.y))
                dot(painter, QPointF(x, frame.y(height)), ink, self.theme.card, 4.5)

    def _paint_names(self, painter: QPainter, frame: Frame, results: Results) -> None:
        """In one row above the curves, each joined to its score."""
        painter.setFont(bold(self.text_font))
        metrics, line = painter.fontMetrics(), self.line_height
        texts = self._names_and_scores(painter, results)
        marks = frame.x(results.values("score", np.array([curve.item for curve in self.curves])))
        widths = (
            np.array([sum(map(metrics.horizontalAdvance, text)) for text in texts]) + _LABEL_GAP
        )
        centres = spread_apart(marks, widths, 4, self.width() - 4)
        self._labels = [QRectF(c - w / 2, 6, w, line) for c, w in zip(centres, widths, strict=True)]
        for box, text, ink, x in zip(self._labels, texts, self._inks, marks.tolist(), strict=True):
            for part, side in zip(text, (LEFT, RIGHT), strict=True):
                label(
                    painter,
                    box.adjusted(7, 0, -7, 0),
                    part,
                    self.theme.muted if ink == self.theme.faint else ink,
                    side,
                )
            if frame.box.left() <= x <= frame.box.right():
                knee = QPointF(x, frame.box.top() - 2)
                start = QPointF(min(max(x, box.left() + 10), box.right() - 10), box.bottom() + 1)
                painter.setPen(pen(ink, 1, 0.55))
                painter.drawPolyline([start, knee, QPointF(x, frame.y(0.0))])

    def _names_and_scores(self, painter: QPainter, results: Results) -> list[tuple[str, str]]:
        """Where the row is too short, the scores go first, and only then are names cut."""
        width_of = painter.fontMetrics().horizontalAdvance
        names = [results.label(curve.item) for curve in self.curves]
        scores = [f"  {results.show('score', curve.item)}" for curve in self.curves]
        spare = self.width() - 8 - _LABEL_GAP * len(names)
        widths = [min(width_of(name), _WIDEST_LABEL) for name in names]
        if sum(widths) + sum(map(width_of, scores)) > spare:
            scores = [""] * len(names)
        room = _WIDEST_LABEL if sum(widths) <= spare else min(spare / len(names), _WIDEST_LABEL)
        cut = (elided(painter, name, room, is_name=True) for name in names)
        return list(zip(cut, scores, strict=True))

    def item_at(self, point: QPointF, frame: Frame) -> int | None:
        for box, curve in zip(self._labels, self.curves, strict=False):
            if box.contains(point):
                return curve.item
        x, y = frame.value_at(point)
        heights = np.array([np.interp(x, c.x, c.y, left=-1, right=-1) for c in self.curves])
        misses = np.where(heights > y - 0.05, np.abs(heights - y), np.inf)
        near = frame.box.contains(point) and np.isfinite(misses.min())
        return self.curves[int(misses.argmin())].item if near else None

    def readout(self, point: QPointF, frame: Frame, results: Results) -> list[str]:
        here = [f"Pointer at {results.digits.writer('score')(frame.value_at(point)[0])}"]
        return super().readout(point, frame, results) + here * frame.box.contains(point)
