"""Each item's average against its count, inside the limits that luck alone would keep to."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.answers import level_in
from bayesrank_gui.answers.outliers.funnel import FunnelData
from bayesrank_gui.core.arrays import NO_ITEMS, Floats
from bayesrank_gui.core.decide.funnel import WARNING
from bayesrank_gui.render.marks import RIGHT, dot, label, pen
from bayesrank_gui.render.plots.axes import LogAxis, RatingAxis
from bayesrank_gui.render.plots.geometry import Frame
from bayesrank_gui.render.plots.points import MOST_POINTS, PointPlot
from bayesrank_gui.render.theme import colour
from bayesrank_gui.report.parts.drawn import MOST_CURVES, evenly

_CURVE_POINTS, _ALL_NAMED_UP_TO = 60, 12
_OPACITIES = 0.07, 0.11
_VERDICTS = ("Within the usual limits", "Worth a look", "Out of line")


class FunnelPlot(PointPlot):
    name = "Funnel"
    caption = (
        "Of ordinary ones, 95% stay inside the inner band and hardly any leave the outer one. "
        "One in the outer band is worth a look, and one outside both is out of line unless its "
        "likely range reaches the middle."
    )

    def __init__(self) -> None:
        super().__init__(LogAxis("bottom"), RatingAxis("left"))
        self.data: FunnelData | None = None
        self._drawn = self._named = NO_ITEMS
        """Places in the data, and places among the points."""

    def prepare(self, results: Results) -> None:
        if not self.data or self.data.results is not results:
            self.data = FunnelData(results)
        data, rated = self.data, results.rated
        chosen = np.flatnonzero(np.isin(rated, self.selected[:MOST_CURVES]))
        named = np.concatenate([chosen, data.outliers[~np.isin(data.outliers, chosen)]])
        named = named[: max(MOST_CURVES, len(chosen))]
        if len(rated) <= _ALL_NAMED_UP_TO:
            named = np.append(named, np.setdiff1d(np.arange(len(rated)), named))
        self._drawn = np.union1d(named, evenly(np.arange(len(rated)), MOST_POINTS))
        self._named, self.points = np.searchsorted(self._drawn, named), rated[self._drawn]
        self.xs, self.ys = np.log10(data.counts[self._drawn]), data.heights[self._drawn]
        self.make_room_for_ratings(results, self.line_height + 8)
        self.view.setLimits(xMin=min(self.xs.min() - 0.5, -0.2), xMax=self.xs.max() + 1)
        if not self.is_zoomed:
            usual = data.limits(np.quantile(data.counts, [0.3]), data.outer_tail)
            heights = np.concatenate([self.ys, *usual, self._targets(results, data)])
            slack = max(np.ptp(heights) * 0.08, 1e-9)
            self.view.setRange(
                xRange=(self.xs.min() - 0.1, self.xs.max() + 0.12),
                yRange=(heights.min() - slack, heights.max() + slack),
                padding=0,
            )

    def paint_marks(self, painter: QPainter, frame: Frame, results: Results) -> None:
        assert self.data
        data, theme = self.data, self.theme
        sample = f"A sample of {MOST_POINTS:,}" if len(data.counts) > MOST_POINTS else ""
        number = (
            "Effective number" if results.ratings.plain or results.weighs_by_spread else "Number"
        )
        around = f"the {level.kind}" if (level := level_in(results)) else "the overall average"
        cause = "luck and the usual differences" if data.funnel.between else "luck"
        key = f"Bands: limits of {cause} around {around}"
        self.axis_title(painter, frame, f"{number} of {results.terms.units}", key, sample)
        top = QRectF(12, 2, frame.box.right() - 12, self.line_height)
        label(painter, top, data.height_name, theme.muted)
        top.setLeft(top.left() + self.text_width(data.height_name) + 20)
        label(painter, top, data.finding, theme.text, RIGHT)
        painter.setClipRect(frame.box)
        self._paint_bands(painter, frame, data)
        overall = data.height(results.overall_average)
        levels = [(overall, "Overall", theme.muted)]
        levels += [(target, "Target", theme.text) for target in self._targets(results, data)]
        named_levels = [(y, f"{name} {results.digits.short(y)}", ink) for y, name, ink in levels]
        taken = self.paint_levels(painter, frame, named_levels)
        places, alarms = self.places(frame), data.alarms[self._drawn]
        inks = np.where(data.is_good[self._drawn], theme.good, theme.error)
        inks = np.where(alarms > 0, inks, theme.muted)
        for ink in (theme.muted, theme.good, theme.error):
            self.paint_points(painter, places[inks == ink], ink)
        named = [(results.label(self.points[i]), places[i], str(inks[i])) for i in self._named]
        for _, (x, y), ink in named:
            dot(painter, QPointF(x, y), ink, theme.card, 5)
        self.paint_names(painter, frame, named, taken)

    def readout(self, point: QPointF, frame: Frame, results: Results) -> list[str]:
        if (item := self.item_at(point, frame)) is None or not self.data:
            return []
        at = self._drawn[self.points == item].item()
        rate = f"{self.data.height_name}: {results.digits.short(self.data.heights[at])}"
        count = results.terms.count(results.value("ratings", item))
        return [results.label(item), f"{rate}, from {count}", _VERDICTS[self.data.alarms[at]]]

    def _targets(self, results: Results, data: FunnelData) -> list[float]:
        return [data.height(level.value)] if (level := level_in(results)) else []

    def _paint_bands(self, painter: QPainter, frame: Frame, data: FunnelData) -> None:
        xs: Floats = np.linspace(frame.left, frame.right, _CURVE_POINTS)
        for tail, opacity in zip((data.outer_tail, WARNING), _OPACITIES, strict=True):
            low, high = (
                list(map(QPointF, frame.x(xs), frame.y(limit).clip(-1e4, 1e4)))
                for limit in data.limits(10**xs, tail)
            )
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour(self.theme.accent, opacity))
            painter.drawPolygon(low + high[::-1])
            painter.setPen(pen(self.theme.accent, 1, 4 * opacity))
            painter.drawPolyline(low)
            painter.drawPolyline(high)
