"""How far each average is pulled, against the number of ratings behind it."""

from collections.abc import Sequence
from math import ceil, floor, log10

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter

from bayesrank_gui.analysis.plot_data import MOST_CURVES, adjustment_sample, featured_items
from bayesrank_gui.analysis.results import Results
from bayesrank_gui.core.arrays import NO_ITEMS, Floats
from bayesrank_gui.render.marks import LEFT, dot, label, pen
from bayesrank_gui.render.plots.base import Plot
from bayesrank_gui.render.plots.geometry import Frame, RatingAxis
from bayesrank_gui.render.theme import bold, colour

_MOST_POINTS, _ROOMY_UP_TO, _NAMED_LEADERS = 1000, 150, 3
_REACH = 14


class _CountAxis(pg.AxisItem):  # type: ignore[misc]
    """Logarithmic, labelled with whole numbers."""

    def tickValues(self, low: float, high: float, size: float) -> list[tuple[float, list[float]]]:
        per_decade = size / max(high - low, 1e-9)
        steps = range(1, 10) if per_decade > 900 else (1, 2, 5) if per_decade > 170 else (1,)
        decades = range(max(floor(low), 0), min(ceil(high), 16) + 1, ceil(75 / max(per_decade, 1)))
        ticks = [decade + log10(step) for decade in decades for step in steps]
        return [(1.0, [tick for tick in ticks if low <= tick <= high])]

    def tickStrings(self, values: Sequence[float], scale: float, spacing: float) -> list[str]:
        return [f"{10**value:,.0f}" for value in values]


class AdjustmentPlot(Plot):
    name = "Adjustment"
    caption = (
        "Each line runs from an item's plain average to its adjusted rating. "
        "The fewer the ratings, the further it is pulled toward the starting assumption."
    )

    def __init__(self) -> None:
        super().__init__(_CountAxis("bottom"), RatingAxis("left"))
        self.points = self._named = NO_ITEMS
        self._counts = self._averages = self._estimates = np.empty(0)

    def prepare(self, results: Results) -> None:
        self._named = featured_items(results, self.selected, MOST_CURVES, _NAMED_LEADERS)
        self.points = np.concatenate([self._named, adjustment_sample(results, _MOST_POINTS)])
        self._counts = np.log10(results.values("ratings", self.points))
        self._averages = results.values("average", self.points)
        self._estimates = results.values("estimate", self.points)
        widest = results.scale.show(100 / results.scale.shown_factor, results.digits.scores + 1)
        self.set_margins(self.text_width(widest) + 12, 12, 24)
        ratings, scale = np.concatenate([self._averages, self._estimates]), results.scale
        slack = max(np.ptp(ratings) * 0.08, 10.0**-results.digits.usual / scale.shown_factor)
        lowest, highest = min(scale.low, ratings.min()), max(scale.high, ratings.max())
        self.view.setLimits(
            xMin=-0.2, xMax=self._counts.max() + 1, yMin=lowest - slack, yMax=highest + slack
        )
        if not self.is_zoomed:
            self.view.setRange(
                xRange=(self._counts.min() - 0.12, self._counts.max() + 0.2),
                yRange=(ratings.min() - slack, ratings.max() + slack),
                padding=0,
            )

    def paint_marks(self, painter: QPainter, frame: Frame, results: Results) -> None:
        prior, theme = results.prior, self.theme
        typical = results.scale.from_unit(prior.mean)
        has_prior = prior.curve is not None and bool(frame.bottom <= typical <= frame.top)
        key = [
            f"Number of {results.terms.units}",
            f"Ring: plain {results.terms.named('average')}",
            "Dot: adjusted rating",
        ]
        key.append("Dashed: the starting assumption" * has_prior)
        if len(results.rated) > _MOST_POINTS:
            key.append(f"A sample of {_MOST_POINTS:,}")
        self.axis_title(painter, frame, *key)
        painter.setClipRect(frame.box)
        if has_prior:
            painter.setPen(pen(theme.muted, dashed=True))
            painter.drawLine(
                QLineF(frame.box.left(), frame.y(typical), frame.box.right(), frame.y(typical))
            )
        places = np.column_stack(
            [frame.x(self._counts), frame.y(self._averages), frame.y(self._estimates)]
        )
        named = len(self._named)
        if len(places) > _ROOMY_UP_TO:
            self._paint_crowd(painter, places[named:])
        else:
            for place in places[named:].tolist():
                self._paint_pull(painter, place, theme.faint, 2.5)
        painter.setFont(bold(self.text_font))
        taken = [QRectF(x - 5, y - 5, 10, 10) for x, _, y in places[:named].tolist()]
        for item, place, ink in zip(
            self._named, places[:named].tolist(), self.inks(results, self._named), strict=True
        ):
            self._paint_pull(painter, place, ink, 4)
            self._paint_name(painter, frame, results.label(item), place, ink, taken)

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
        ink = colour(self.theme.muted, 0.6)
        for x, _, adjusted in rows:
            painter.fillRect(QRectF(x - 1, adjusted - 1, 3, 3), ink)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def _paint_name(
        self,
        painter: QPainter,
        frame: Frame,
        name: str,
        place: list[float],
        ink: str,
        taken: list[QRectF],
    ) -> None:
        """Beside its dot, in the first free spot."""
        x, _, y = place
        line, width = self.line_height, min(painter.fontMetrics().horizontalAdvance(name) + 4, 190)
        spots = (
            QRectF(left, y - line / 2 + step * line, width, line)
            for step in (0, -0.5, 0.5, 1, -1, 2, -2, 3, 4)
            for left in (x + 8, x - 8 - width, x + 22)
        )
        for box in spots:
            if frame.box.contains(box) and not any(map(box.intersects, taken)):
                taken.append(box)
                painter.fillRect(box.adjusted(-1, 2, 0, -1), colour(self.theme.card, 0.8))
                label(painter, box, name, ink, LEFT, is_name=True)
                return

    def item_at(self, point: QPointF, frame: Frame) -> int | None:
        ends = np.sort([frame.y(self._averages), frame.y(self._estimates)], axis=0)
        down = np.clip(point.y(), *ends) - point.y()
        distance = np.hypot(frame.x(self._counts) - point.x(), down)
        nearest = int((distance + 0.1 * np.abs(frame.y(self._estimates) - point.y())).argmin())
        return int(self.points[nearest]) if distance[nearest] <= _REACH else None
