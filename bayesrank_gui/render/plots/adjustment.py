"""How far each average is pulled, against the number of ratings behind it."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QPainter

from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.core.arrays import NO_ITEMS, Floats
from bayesrank_gui.render.marks import dot, pen
from bayesrank_gui.render.plots.axes import LogAxis, RatingAxis
from bayesrank_gui.render.plots.geometry import Frame
from bayesrank_gui.render.plots.points import MOST_POINTS, REACH, ROOMY_UP_TO, PointPlot
from bayesrank_gui.report.parts.drawn import evenly, featured_items

_NAMED_LEADERS = 3

_CURVE_POINTS = 60


class AdjustmentPlot(PointPlot):
    name = "Adjustment"
    caption = (
        "How far each plain {average} was moved to give the adjusted {rating}. "
        "One with few {units} usually moves the most."
    )

    def __init__(self) -> None:
        super().__init__(LogAxis("bottom"), RatingAxis("left"))
        self._named = NO_ITEMS
        self._averages = np.empty(0)

    def prepare(self, results: Results) -> None:
        self._named = featured_items(results, self.selected, _NAMED_LEADERS, self.is_from_bottom)
        self.points = np.concatenate([self._named, evenly(results.rated, MOST_POINTS)])
        self.xs = np.log10(results.values("ratings", self.points))
        self._averages = results.values("average", self.points)
        self.ys = results.values("estimate", self.points)
        self.make_room_for_ratings(results, 12)
        ratings, measure = np.concatenate([self._averages, self.ys]), results.measure
        slack = max(np.ptp(ratings) * 0.08, 10.0**-results.digits.usual / measure.shown_factor)
        self.view.setLimits(xMin=-0.2, xMax=self.xs.max() + 1)
        if not self.is_zoomed:
            self.view.setRange(
                xRange=(self.xs.min() - 0.12, self.xs.max() + 0.2),
                yRange=(ratings.min() - slack, ratings.max() + slack),
                padding=0,
            )

    def paint_marks(self, painter: QPainter, frame: Frame, results: Results) -> None:
        prior, theme = results.prior, self.theme
        xs = np.linspace(frame.left, frame.right, _CURVE_POINTS)
        ys = frame.y(results.typical(10**xs)).clip(-1e4, 1e4)
        is_in_view = (frame.box.top() <= ys) & (ys <= frame.box.bottom())
        has_prior = prior.curve is not None and bool(is_in_view.any())
        places = np.column_stack([frame.x(self.xs), frame.y(self._averages), frame.y(self.ys)])
        named, is_crowded = len(self._named), len(places) > ROOMY_UP_TO
        ringed = places[:named] if is_crowded else places
        has_rings = (abs(ringed[:, 1] - ringed[:, 2]) > 1).any()  # Any nearer, the dots hide them.
        key = [
            f"Number of {results.terms.units}",
            f"Ring: plain {results.terms.average}" if has_rings else "",
            f"Dot: {results.terms.adjusted}",
        ]
        if has_prior:
            key.append("Dashed: the starting assumption")
        if len(results.rated) > MOST_POINTS:
            key.append(f"A sample of {MOST_POINTS:,}")
        self.axis_title(painter, frame, *key)
        painter.setClipRect(frame.box)
        if has_prior:
            painter.setPen(pen(theme.muted, dashed=True))
            painter.drawPolyline(list(map(QPointF, frame.x(xs), ys)))
        if is_crowded:
            self._paint_crowd(painter, places[named:])
        else:
            for place in places[named:].tolist():
                self._paint_pull(painter, place, theme.faint, 2.5)
        names = []
        for item, place, ink in zip(
            self._named, places[:named].tolist(), self.inks(results, self._named), strict=True
        ):
            self._paint_pull(painter, place, ink, 4)
            names.append((results.label(item), place[::2], ink))
        self.paint_names(painter, frame, names)

    def marked_places(self, frame: Frame) -> Floats:
        rings = np.column_stack([frame.x(self.xs), frame.y(self._averages)])
        return np.concatenate([self.places(frame), rings])

    def _paint_pull(self, painter: QPainter, place: list[float], ink: str, radius: float) -> None:
        x, raw, adjusted = place
        painter.setPen(pen(ink, radius / 2.5))
        painter.drawLine(QLineF(x, raw, x, adjusted))
        dot(painter, QPointF(x, raw), self.theme.card, ink, radius)
        dot(painter, QPointF(x, adjusted), ink, ink, radius)

    def _paint_crowd(self, painter: QPainter, places: Floats) -> None:
        rows = places.tolist()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(pen(self.theme.faint, 1, 0.3))
        painter.drawLines([QLineF(x, raw, x, adjusted) for x, raw, adjusted in rows])
        self.paint_points(painter, places[:, ::2], self.theme.muted)

    def item_at(self, point: QPointF, frame: Frame) -> int | None:
        ends = np.sort([frame.y(self._averages), frame.y(self.ys)], axis=0)
        down = np.clip(point.y(), *ends) - point.y()
        distance = np.hypot(frame.x(self.xs) - point.x(), down)
        nearest = int((distance + 0.1 * np.abs(frame.y(self.ys) - point.y())).argmin())
        return int(self.points[nearest]) if distance[nearest] <= REACH else None
