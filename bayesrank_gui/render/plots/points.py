"""What the plots with a point for each item share: names beside points, and the nearest point."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter

from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.core.arrays import NO_ITEMS, Floats
from bayesrank_gui.render.marks import dot, label, pen
from bayesrank_gui.render.plots.base import Plot
from bayesrank_gui.render.plots.geometry import Frame
from bayesrank_gui.render.plots.placing import DOT_ROOM, Room, pointer_to, spots_along, spots_around
from bayesrank_gui.render.theme import bold, colour

MOST_POINTS, ROOMY_UP_TO, REACH = 1000, 150, 14
_WIDEST_NAME = 190


class PointPlot(Plot):
    points = NO_ITEMS
    """The item at each of `xs` and `ys`."""
    xs = ys = np.empty(0)
    name_steps: tuple[float, ...] = (0, -0.5, 0.5, 1, -1, 1.5, -1.5, 2, -2, 3, -3, 4)
    """How many lines below its point a name is tried, in turn."""
    _rules: Sequence[float] = ()
    """The heights of the dashed lines so far in this painting."""

    def places(self, frame: Frame) -> Floats:
        return np.column_stack([frame.x(self.xs), frame.y(self.ys)])

    def marked_places(self, frame: Frame) -> Floats:
        """All that words should keep clear of."""
        return self.places(frame)

    def paint_layer(self, painter: QPainter) -> None:
        self._rules = ()
        super().paint_layer(painter)

    def item_at(self, point: QPointF, frame: Frame) -> int | None:
        return None if (at := self.nearest(point, frame)) is None else int(self.points[at])

    def nearest(self, point: QPointF, frame: Frame) -> int | None:
        """A place among the points."""
        distance = np.hypot(*(self.places(frame) - (point.x(), point.y())).T)
        is_near = len(distance) and distance.min() <= REACH
        return int(distance.argmin()) if is_near else None

    def make_room_for_ratings(self, results: Results, top: float, right: float = 24) -> None:
        measure = results.measure
        ends = [100 / measure.shown_factor, *measure.from_axis(np.arange(2.0)).tolist()]
        widest = max((measure.show(end, results.digits.usual + 1) for end in ends), key=len)
        self.set_margins(self.text_width(widest) + 12, top, right)

    def paint_points(self, painter: QPainter, places: Floats, ink: str) -> None:
        if len(self.points) <= ROOMY_UP_TO:
            for x, y in places.tolist():
                dot(painter, QPointF(x, y), ink, self.theme.card, 4)
            return
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for x, y in places.tolist():
            painter.fillRect(QRectF(x - 1, y - 1, 3, 3), colour(ink, 0.6))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def paint_level_line(self, painter: QPainter, frame: Frame, y: float, ink: str) -> None:
        painter.setPen(pen(ink, dashed=True))
        painter.drawLine(QLineF(frame.box.left(), y, frame.box.right(), y))
        self._rules = (*self._rules, y)

    def paint_levels(
        self,
        painter: QPainter,
        frame: Frame,
        levels: Sequence[tuple[float, str, str]],
        taken: Sequence[QRectF] = (),
    ) -> list[QRectF]:
        """One or two dashed lines, each a value, name and ink. Gives the room of the names."""
        shown = [each for each in levels if frame.bottom <= each[0] <= frame.top]
        for value, _, ink in shown:
            self.paint_level_line(painter, frame, frame.y(value), ink)
        room, boxes = Room(frame.box, self.marked_places(frame), taken, self._rules), []
        for value, name, ink in sorted(shown, reverse=True):
            size = self.text_width(name) + 4, self.line_height
            if box := room.claim(spots_along(frame.box, frame.y(value), *size)):
                label(painter, box, name, ink)
                boxes.append(box)
        return boxes

    def paint_names(
        self,
        painter: QPainter,
        frame: Frame,
        named: Sequence[tuple[str, Sequence[float], str]],
        taken: Sequence[QRectF] = (),
    ) -> None:
        """Each name, place and ink: beside its point in the first free spot, or not at all."""
        painter.setFont(bold(self.text_font))
        line, side = self.line_height, 2 * DOT_ROOM
        dots = [QRectF(x - DOT_ROOM, y - DOT_ROOM, side, side) for _, (x, y), _ in named]
        room = Room(frame.box, self.marked_places(frame), [*taken, *dots], self._rules)
        for name, (x, y), ink in named:
            width = min(painter.fontMetrics().horizontalAdvance(name) + 4, _WIDEST_NAME)
            spots = spots_around(point := QPointF(x, y), width, line, self.name_steps)
            if frame.box.contains(point) and (box := room.claim(spots, point)):
                if (pointer := pointer_to(point, box)) is not None:
                    painter.setPen(pen(ink, 1, 0.6))
                    painter.drawLine(pointer)
                painter.fillRect(box.adjusted(-1, 2, 0, -1), colour(self.theme.card, 0.8))
                label(painter, box, name, ink)
        painter.setFont(self.text_font)
