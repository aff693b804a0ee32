"""A few items' averages in each period, with their ranges."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.answers import level_in
from bayesrank_gui.core.arrays import NO_ITEMS, Floats
from bayesrank_gui.core.dated.timeline import Timeline
from bayesrank_gui.render.marks import CENTRE, dot, label, pen
from bayesrank_gui.render.plots.axes import NamedAxis, RatingAxis
from bayesrank_gui.render.plots.base import part_shown
from bayesrank_gui.render.plots.geometry import Frame, spread_apart
from bayesrank_gui.render.plots.points import PointPlot
from bayesrank_gui.render.theme import bold
from bayesrank_gui.report.parts.drawn import period_label, timeline_items

_WIDEST_NAME, _SIDE_BY_SIDE = 170, 5.0  # In pixels.
_STROKES = tuple(map(Qt.PenStyle, range(1, 6)))  # Solid, dashed and so on, for a print in grey.


class TimelinePlot(PointPlot):
    name = "Over time"
    caption = (
        "The {average} of each period, with its likely range. "
        "A rise or fall that stays within those ranges may be luck."
    )

    def __init__(self) -> None:
        super().__init__(NamedAxis("bottom"), RatingAxis("left"))
        self.view.setMouseEnabled(x=True, y=False)
        self.timeline: Timeline | None = None
        self.lines = self._row = self._period = NO_ITEMS
        """The item of each line, and the line and the period of each point."""
        self._labels: list[str] = []

    def prepare(self, results: Results) -> None:
        history = results.history
        self.lines = timeline_items(results, self.selected, self.is_from_bottom)
        self.timeline = line = history.timeline(self.lines, results.settings) if history else None
        self.points, self.xs, self.ys = NO_ITEMS, np.empty(0), np.empty(0)
        self.show_axes(line is not None)
        if not (line and history):
            return
        levels = list(filter(None, [level_in(results)]))
        labels = [*map(results.label, self.lines), *(level.label for level in levels)]
        names = max(map(self.text_width, labels))
        self.make_room_for_ratings(results, 10, right=min(names * 1.15, _WIDEST_NAME) + 24)
        middles, (self._row, self._period) = (line.starts + line.ends) / 2, np.nonzero(line.count)
        self.points, self.xs = self.lines[self._row], middles[self._period]
        self.ys = line.average[self._row, self._period]
        self._labels = [
            period_label(s, line.unit, is_numbered=history.has_periods) for s in line.starts
        ]
        # Any closer, and the view could fall between two periods' names.
        least = min(
            2 * np.diff(middles, prepend=line.starts[0]).max(), line.ends[-1] - line.starts[0]
        )
        self.view.setLimits(xMin=line.starts[0], xMax=line.ends[-1], minXRange=least)
        if not self.is_zoomed:
            self.view.setXRange(line.starts[0], line.ends[-1], padding=0)
        heights = [np.nanmin(line.low), np.nanmax(line.high), *(level.value for level in levels)]
        self.view.setYRange(min(heights), max(heights), padding=0.05)
        # A week is named after its first day, and its name stands there.
        self._set_ticks((line.starts if line.unit == "week" else middles).tolist())

    def paint_marks(self, painter: QPainter, frame: Frame, results: Results) -> None:
        line, theme = self.timeline, self.theme
        if not line or not results.history:
            text = "These have no dated ratings."
            if not results.history:
                text = "To see this, say whether the day or the month comes first: Compare periods."
            label(painter, QRectF(self.rect()), text, theme.muted, CENTRE)
            return
        average = "fair average" if results.adjustments.judged else results.terms.average
        unit = "period" if results.history.has_periods else line.unit
        key = f"Dot: the {average} of each {unit}", "Bar: likely range"
        part = part_shown(results, len(self.lines))
        self.axis_title(painter, frame, part, *key, self._paint_split(painter, frame, results))
        if level := level_in(results):
            self.paint_level_line(painter, frame, frame.y(level.value), theme.text)
        inks, places = self.inks(results, self.lines), self.places(frame)
        self._paint_names(painter, frame, results, inks)
        painter.setClipRect(frame.box)
        ends = [frame.y(end[self._row, self._period]) for end in (line.low, line.high)]
        for row, ink in enumerate(inks):
            own = np.flatnonzero(self._row == row)
            painter.setPen(pen(ink, 3, 0.3))
            painter.drawLines(
                [QLineF(places[i, 0], ends[0][i], places[i, 0], ends[1][i]) for i in own]
            )
            (stroke := pen(ink, 1.6)).setStyle(_STROKES[row % len(_STROKES)])
            painter.setPen(stroke)
            painter.drawPolyline(points := [QPointF(*places[i]) for i in own])
            for point in points:
                dot(painter, point, ink, theme.card, 4)

    def places(self, frame: Frame) -> Floats:
        """The lines stand a little apart, so that no bar hides another."""
        places = super().places(frame)
        if len(places):
            places[:, 0] += (self._row - (len(self.lines) - 1) / 2) * _SIDE_BY_SIDE
        return places

    def readout(self, point: QPointF, frame: Frame, results: Results) -> list[str]:
        if (at := self.nearest(point, frame)) is None or not (line := self.timeline):
            return []
        cell, write = (self._row[at], self._period[at]), results.digits.write
        average = results.terms.labelled(write(line.average[cell]))
        return [
            f"{results.label(self.points[at])}, {self._labels[cell[1]]}",
            f"{average} from {results.terms.count(line.count[cell])}",
            f"Likely {write(line.low[cell])} to {write(line.high[cell])}",
        ]

    def _set_ticks(self, middles: list[float]) -> None:
        (left, right), room = self.view.viewRange()[0], max(map(self.text_width, self._labels)) + 16
        least_gap = room * (right - left) / max(self.view.width(), 1)
        ticks: list[tuple[float, str]] = []
        for middle, text in zip(middles, self._labels, strict=True):
            if not ticks or middle - ticks[-1][0] >= least_gap:
                ticks.append((middle, text))
        self.axes["bottom"].named = ticks

    def _paint_split(self, painter: QPainter, frame: Frame, results: Results) -> str:
        periods = results.periods
        if not periods or not frame.left <= periods.split <= frame.right:
            return ""
        x = frame.x(periods.split)
        painter.setPen(pen(self.theme.muted, dashed=True))
        painter.drawLine(QLineF(x, frame.box.top(), x, frame.box.bottom()))
        return f"Upright line: from {periods.name} on"

    def _paint_names(
        self, painter: QPainter, frame: Frame, results: Results, inks: list[str]
    ) -> None:
        """The target's stands among them, since the lines often run along it."""
        rows, height = np.unique(self._row), self.line_height
        names = [(results.label(self.lines[row]), inks[row]) for row in rows]
        ends = self.ys[np.searchsorted(self._row, rows, "right") - 1]
        if level := level_in(results):
            names.append((level.label, self.theme.text))
            ends = np.append(ends, level.value)
        left, bottom = frame.box.right() + 8, frame.box.bottom() + height / 2
        ys = spread_apart(frame.y(ends), np.full(len(names), height), 0, bottom)
        painter.setFont(bold(self.text_font))
        for (name, ink), y in zip(names, ys.tolist(), strict=True):
            box = QRectF(left, y - height / 2, self.width() - left - 4, height)
            label(painter, box, name, ink)
        painter.setFont(self.text_font)
