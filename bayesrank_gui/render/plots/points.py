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
from bayesrank_gui.render.theme import bold, colour

MOST_POINTS, ROOMY_UP_TO, REACH = 1000, 150, 14
_WIDEST_NAME = 190


class PointPlot(Plot):
    points = NO_ITEMS
    """The item at each of `xs` and `ys`."""
    xs = ys = np.empty(0)
    name_steps: tuple[float, ...] = (0, -0.5, 0.5, 1, -1, 2, -2, 3, 4)
    """How many lines below its point a name is tried, in turn."""

    def places(self, frame: Frame) -> Floats:
        return np.column_stack([frame.x(self.xs), frame.y(self.ys)])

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
        widest = max((measure.show(end, results.digits.scores + 1) for end in ends), key=len)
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

    def paint_levels(
        self, painter: QPainter, frame: Frame, levels: Sequence[tuple[float, str, str]]
    ) -> list[QRectF]:
        """One or two dashed lines, each a value, name and ink. Gives the room of the names."""
        boxes: list[QRectF] = []
        for value, name, ink in sorted(levels, reverse=True):
            y = frame.y(value)
            self.paint_level_line(painter, frame, y, ink)
            box = QRectF(frame.box.left() + 6, y, self.text_width(name) + 4, self.line_height)
            if not boxes and y - box.height() > frame.box.top():
                box.moveBottom(y)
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
        line, used = self.line_height, list(taken)
        used += [QRectF(x - 5, y - 5, 10, 10) for _, (x, y), _ in named]
        others = self.places(frame).tolist() if len(self.points) <= ROOMY_UP_TO else []
        for name, (x, y), ink in named:
            width = min(painter.fontMetrics().horizontalAdvance(name) + 4, _WIDEST_NAME)
            spots = (
                QRectF(left, y - line / 2 + step * line, width, line)
                for step in self.name_steps
                for left in (x + 8, x - 8 - width, x + 22)
            )
            free = [b for b in spots if frame.box.contains(b) and not any(map(b.intersects, used))]
            clear = (b for b in free[:9] if not any(b.contains(*other) for other in others))
            if free and frame.box.contains(x, y):
                used.append(box := next(clear, free[0]))
                if abs(box.center().y() - y) > 0.6 * line:
                    edge = box.left() if box.left() > x else box.right()
                    painter.setPen(pen(ink, 1, 0.5))
                    painter.drawLine(QLineF(x, y, edge, box.center().y()))
                painter.fillRect(box.adjusted(-1, 2, 0, -1), colour(self.theme.card, 0.8))
                label(painter, box, name, ink, is_name=True)
        painter.setFont(self.text_font)
