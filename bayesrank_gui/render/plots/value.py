"""The ratings against a price or another number, with the best value marked."""

from itertools import pairwise

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter

from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.results.value import Against
from bayesrank_gui.analysis.words import shortened
from bayesrank_gui.answers import level_in
from bayesrank_gui.answers.value import mixed_currencies
from bayesrank_gui.core.arrays import NO_ITEMS, Ints
from bayesrank_gui.render.marks import CENTRE, dot, label, pen
from bayesrank_gui.render.plots.axes import AmountAxis, RatingAxis
from bayesrank_gui.render.plots.base import part_shown, score_name
from bayesrank_gui.render.plots.geometry import Frame
from bayesrank_gui.render.plots.points import MOST_POINTS, PointPlot
from bayesrank_gui.render.theme import tint
from bayesrank_gui.report.parts.drawn import MOST_CURVES, evenly

_ALL_NAMED_UP_TO, _MOST_NAMED, _FEW = 8, 7, 14


class ValuePlot(PointPlot):
    name = "Value"
    caption = "What you get for what you pay."
    name_steps = (-0.7, -1.6, 0.7, 0, -1, 1, -2.5, 1.6, 2.5)  # Above the line there is most room.

    def __init__(self) -> None:
        self._axis = AmountAxis("bottom")
        super().__init__(self._axis, RatingAxis("left"))
        self._best = self._named = NO_ITEMS
        """Places among the points."""
        self._drawn_against: int | None = None

    def prepare(self, results: Results) -> None:
        against = results.comparable
        priced = results.ranked[~np.isnan(against.amounts[results.ranked])] if against else NO_ITEMS
        self.make_room_for_ratings(results, 10)
        self.points, self.xs, self.ys = NO_ITEMS, np.empty(0), np.empty(0)
        self.show_axes(bool(len(priced)))
        if not against or not len(priced):
            return
        chosen, best = priced[np.isin(priced, self.selected[:MOST_CURVES])], results.best_value
        self.points = np.unique(np.concatenate([chosen, best, evenly(priced, MOST_POINTS)]))
        self._best = np.searchsorted(self.points, best)
        amounts = against.amounts[self.points]
        self._axis.suit(amounts)
        self.xs, self.ys = self._axis.along(amounts), results.values("score", self.points)
        named = [np.searchsorted(self.points, chosen), self._spaced_best()]
        named += [np.arange(len(priced))] if len(priced) <= _ALL_NAMED_UP_TO else []
        self._named = np.array(list(dict.fromkeys(np.concatenate(named))))
        if not self.is_zoomed or self._drawn_against != against.carried.column:
            self._drawn_against = against.carried.column
            self._frame_all(results)

    def paint_marks(self, painter: QPainter, frame: Frame, results: Results) -> None:
        against, theme = results.against, self.theme
        if not against or not len(self.points):
            text = "Add a column of prices to see what is best for the money."
            text = mixed_currencies(against) if against and against.is_mixed else text
            label(painter, QRectF(self.rect()), text, theme.muted, CENTRE)
            return
        self.axis_title(painter, frame, *self._key(results, against))
        painter.setClipRect(frame.box)
        places, named = self.places(frame), self._named.tolist()
        ends = (frame.y(results.values(end, self.points[named])) for end in ("low", "high"))
        bars = [QLineF(x, a, x, b) for x, a, b in zip(places[named, 0], *ends, strict=True)]
        steps = [
            line
            for (x, y), (next_x, lower) in pairwise(places[self._best].tolist())
            for line in (QLineF(x, y, x, lower), QLineF(x, lower, next_x, lower))
        ]
        taken = list(map(_room_of, bars + steps))
        if level := level_in(results):
            target = level.value, level.label, theme.text
            taken += self.paint_levels(painter, frame, [target], taken)
        self.paint_points(painter, places, theme.faint)
        painter.setPen(pen(tint(theme.good, 0.7, theme.card), 1.3))
        painter.drawLines(steps)
        self.paint_points(painter, places[self._best], theme.good)
        names = []
        for at, bar in zip(named, bars, strict=True):
            ink = theme.good if at in self._best else theme.muted
            painter.setPen(pen(ink, 3, 0.35))
            painter.drawLine(bar)
            dot(painter, QPointF(*places[at]), ink, theme.card, 5)
            names.append((results.label(self.points[at]), places[at], ink))
        self.paint_names(painter, frame, names, taken)

    def _key(self, results: Results, against: Against) -> list[str]:
        less = "cheaper" if against.is_price else "with less"
        return [
            shortened(against.carried.title, 40),
            f"Up: {score_name(results)}",
            f"Green: nothing {'with more' if against.wants_more else less} ranks higher",
            "Bar: likely range",
            part_shown(results, len(self.points)),
        ]

    def readout(self, point: QPointF, frame: Frame, results: Results) -> list[str]:
        lines, item = super().readout(point, frame, results), self.item_at(point, frame)
        if results.against and item is not None:
            carried = results.against.carried
            lines.insert(1, f"{shortened(carried.title, 40)}: {shortened(carried.cells[item], 40)}")
        return lines

    def _spaced_best(self) -> Ints:
        """Those nearest to even steps along the axis, since names in a heap cannot be read."""
        if len(xs := self.xs[self._best]) <= _MOST_NAMED:
            return self._best
        steps = np.linspace(xs[0], xs[-1], _MOST_NAMED)
        spaced: Ints = self._best[np.abs(xs - steps[:, None]).argmin(axis=1)]
        return spaced

    def _frame_all(self, results: Results) -> None:
        named = self.points[self._named]
        ends = [results.values(end, named) for end in ("low", "high")]
        heights = np.concatenate([self.ys, *(ends if len(self.points) <= _FEW else [])])
        across, up = np.ptp(self.xs) * 0.06 or 1, max(np.ptp(heights), 1e-9) * 0.1
        self.view.setRange(
            xRange=(self.xs.min() - across, self.xs.max() + across),
            yRange=(heights.min() - up, heights.max() + 2 * up),
            padding=0,
        )


def _room_of(line: QLineF) -> QRectF:
    """Of a bar, or of a step between the best, which no name may cover."""
    return QRectF(line.p1(), line.p2()).normalized().adjusted(-2, -1, 2, 1)
