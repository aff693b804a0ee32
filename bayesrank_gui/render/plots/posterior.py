"""The posteriors of the selected items, or of the leaders, as ridges: one named row each."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPen

from bayesrank_gui.analysis.results.ranking import Results, rated_thing
from bayesrank_gui.core.arrays import NO_ITEMS, Floats, Ints
from bayesrank_gui.render.marks import RIGHT, dot, label, pen
from bayesrank_gui.render.plots.axes import RatingAxis
from bayesrank_gui.render.plots.base import Plot, part_shown, score_name
from bayesrank_gui.render.plots.geometry import Frame
from bayesrank_gui.render.theme import bold, colour, scaled
from bayesrank_gui.report.parts.drawn import (
    Curve,
    PosteriorCurves,
    posterior_curves,
    ridge_items,
)

_PRIOR_NAME = "Starting assumption"
_PEAK = 0.88  # Of a row, so that no ridge touches the one above.
_PRIOR_ROW = 0.5  # Of an item's row, where that leaves room for its name.
_EDGE, _GAP, _WIDEST_NAMES, _SMALLEST_TEXT = 12, 10, 0.36, 0.7


class PosteriorPlot(Plot):
    name = "How sure"
    caption = (
        "A narrow curve means that the {rating} is well known. "
        "Where curves overlap, the order could be the other way round."
    )

    def __init__(self) -> None:
        super().__init__(RatingAxis("bottom"))
        self.view.setMouseEnabled(x=True, y=False)
        self.curves: list[Curve] = []
        """From the top row down. A row is one unit high, and the last item's stands on 0."""
        self._data: PosteriorCurves | None = None
        """Kept through a resize or a zoom."""
        self._inks: list[str] = []
        self._prior_row = self._rank_width = self._score_width = 0.0

    def show_results(self, results: Results | None, selected: Ints = NO_ITEMS) -> None:
        self._data = None
        super().show_results(results, selected)

    def prepare(self, results: Results) -> None:
        items, is_featured = ridge_items(results, self.selected, self.is_from_bottom)
        data = self._data = self._data or posterior_curves(results, items)
        self.curves = data.curves
        inks = iter(self.inks(results, items[is_featured]))
        self._inks = [next(inks) if each else self.theme.faint for each in is_featured]
        self._make_room_for_names(results)
        least_row = (self.line_height + 4) * (len(items) + 1) / max(self.view.height(), 1)
        self._prior_row = min(max(_PRIOR_ROW, least_row), 1) if data.prior else 0
        slack, (low, high) = (
            results.measure.width * 0.002,
            results.measure.from_axis(np.arange(2.0)),
        )
        self.view.setLimits(
            xMin=min(low, data.left) - slack,
            xMax=max(high, data.right) + slack,
        )
        self.view.setYRange(-self._prior_row, len(items), padding=0)
        if not self.is_zoomed:
            self.view.setXRange(data.left, data.right, padding=0.002)

    def paint_marks(self, painter: QPainter, frame: Frame, results: Results) -> None:
        part = part_shown(results, len(self.curves))
        title = f"Where the true {rated_thing(results)} may lie"
        scores = (results.value("score", curve.item) for curve in self.curves)
        has_dots = any(frame.left <= score <= frame.right for score in scores)
        self.axis_title(
            painter,
            frame,
            title,
            part,
            f"Dot: {score_name(results)}" if has_dots else "",
            self.paint_upright_level(painter, frame, results),
        )
        for row, (curve, ink) in enumerate(zip(self.curves, self._inks, strict=True)):
            floor, item = frame.y(self._floor(row)), curve.item
            self._paint_ridge(painter, frame, row, ink)
            rank, value = results.value("rank", item), results.value("score", item)
            texts = f"{rank:,.0f}" if rank > 0 else "", results.label(item)
            self._paint_row(painter, frame, floor, (*texts, results.show("score", item)), ink)
            if frame.left <= value <= frame.right:
                height = float(np.interp(value, curve.x, curve.y, left=0, right=0)) * _PEAK
                x, top = frame.x(value), frame.y(self._floor(row) + height)
                painter.setPen(pen(ink, 1, 0.7))
                painter.drawLine(QLineF(x, top, x, floor))
                dot(painter, QPointF(x, floor), ink, self.theme.card, 4)
        if self._data and self._data.prior:
            along, density = self._data.prior
            dashes = _flat_pen(self.theme.muted, 1)
            dashes.setDashPattern([5, 4])
            line = _in_view(frame, along, (density * _PEAK - 1) * self._prior_row)
            painter.strokePath(pg.arrayToQPath(*line), dashes)
            mean = results.digits.short(results.prior_mean)
            texts_of_prior = "", _PRIOR_NAME, mean
            self._paint_row(painter, frame, frame.box.bottom(), texts_of_prior, self.theme.faint)

    def item_at(self, point: QPointF, frame: Frame) -> int | None:
        row = int(np.floor(len(self.curves) - frame.value_at(point)[1]))
        return self.curves[row].item if 0 <= row < len(self.curves) else None

    def readout(self, point: QPointF, frame: Frame, results: Results) -> list[str]:
        lines = super().readout(point, frame, results)
        value, measure = frame.value_at(point)[0], results.measure
        if frame.box.contains(point) and measure.low <= value <= measure.high:
            lines.append(f"Pointer at {results.digits.write(value)}")
        return lines

    def _floor(self, row: int) -> float:
        return float(len(self.curves) - 1 - row)

    def _make_room_for_names(self, results: Results) -> None:
        items = [curve.item for curve in self.curves]
        heavy = QFontMetricsF(bold(self.text_font))
        last_rank = np.nan_to_num(results.values("rank", np.array(items))).max()
        self._rank_width = self.text_width(f"{last_rank:,.0f}")
        # With a digit to spare, for the starting assumption's value.
        self._score_width = max(
            heavy.horizontalAdvance(f"0{results.show('score', i)}") for i in items
        )
        names = max(map(self.text_width, [_PRIOR_NAME, *map(results.label, items)]))
        names = min(names + 2, self.width() * _WIDEST_NAMES - self._score_width)
        left = _EDGE + self._rank_width + names + self._score_width + 3 * _GAP
        self.set_margins(round(left), 6, 24)

    def _paint_row(
        self, painter: QPainter, frame: Frame, floor: float, texts: tuple[str, str, str], ink: str
    ) -> None:
        """The rank, name and score stand on the same rule as their ridge."""
        (rank, name, score), theme = texts, self.theme
        height = frame.y(0.0) - frame.y(1.0)
        line = min(self.line_height, height)
        font = scaled(self.text_font, max(line / self.line_height, _SMALLEST_TEXT))
        painter.setFont(font)
        painter.setPen(pen(theme.line, 1, 0.7))
        painter.drawLine(QLineF(_EDGE, floor, frame.box.right(), floor))
        lift = min((height - line) / 2, 3)
        box = QRectF(_EDGE, floor - line - lift, frame.box.left() - _EDGE - _GAP, line)
        is_minor = ink == theme.faint
        label(painter, QRectF(_EDGE, box.top(), self._rank_width, line), rank, theme.muted, RIGHT)
        room = box.adjusted(self._rank_width + _GAP, 0, -self._score_width - _GAP, 0)
        label(painter, room, name, theme.muted if is_minor else theme.text)
        painter.setFont(font if is_minor else bold(font))
        label(painter, box, score, theme.muted if is_minor else ink, RIGHT)

    def _paint_ridge(self, painter: QPainter, frame: Frame, row: int, ink: str) -> None:
        """A screen takes two short cuts, each ten times as quick, which would show on paper."""
        curve, floor = self.curves[row], self._floor(row)
        if curve.x[-1] < frame.left or curve.x[0] > frame.right:
            return
        x, y = _in_view(frame, curve.x, floor + curve.y * _PEAK)
        body = pg.arrayToQPath(x, y)
        body.lineTo(x[-1], frame.y(floor))
        body.lineTo(x[0], frame.y(floor))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, self.is_exporting)
        painter.fillPath(body, colour(ink, 0.22))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(_flat_pen(ink, 1.5))
        if self.is_exporting:
            painter.strokePath(pg.arrayToQPath(x, y), painter.pen())
        else:
            across, down = x.tolist(), y.tolist()
            painter.drawLines(list(map(QLineF, across, down, across[1:], down[1:])))


def _in_view(frame: Frame, x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """The part of a curve that the frame holds, in pixels."""
    seen = x.clip(frame.left, frame.right)
    return frame.x(seen), frame.y(np.interp(seen, x, y))


def _flat_pen(ink: str, width: float) -> QPen:
    """Flat ends hide the joints between segments."""
    return QPen(colour(ink), width, c=Qt.PenCapStyle.FlatCap)
