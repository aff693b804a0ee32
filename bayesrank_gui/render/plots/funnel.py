"""Each item's average against its count, inside the limits that luck alone would keep to."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from bayesrank_gui.analysis.adjustments import adjusted_average
from bayesrank_gui.analysis.results.outliers import Outliers
from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.words import capitalised
from bayesrank_gui.answers.outliers import CALLS, TONES
from bayesrank_gui.core.arrays import NO_ITEMS, Floats
from bayesrank_gui.core.decide.funnel import WARNING
from bayesrank_gui.render.marks import dot, label, pen, word_ink
from bayesrank_gui.render.plots.axes import LogAxis, RatingAxis
from bayesrank_gui.render.plots.geometry import Frame
from bayesrank_gui.render.plots.points import MOST_POINTS, PointPlot
from bayesrank_gui.render.theme import DARK, colour
from bayesrank_gui.report.parts.drawn import MOST_CURVES, evenly

_CURVE_POINTS, _ALL_NAMED_UP_TO = 60, 12
_OPACITIES, _IN_THE_DARK = (0.08, 0.11), (0.15, 0.1)  # Of the outer band and the inner.


class FunnelPlot(PointPlot):
    name = "Funnel"
    caption = (
        "Luck keeps 19 in 20 inside the inner band, and nearly all inside the outer one. "
        "Only one outside both can be out of line."
    )

    def __init__(self) -> None:
        super().__init__(LogAxis("bottom"), RatingAxis("left"))
        self._drawn = self._named = NO_ITEMS
        """Places in the data, and places among the points."""

    def prepare(self, results: Results) -> None:
        data, rated = results.outliers, results.rated
        chosen = np.flatnonzero(np.isin(rated, self.selected[:MOST_CURVES]))
        called = np.flatnonzero(data.calls)
        called = called[np.lexsort((data.tails[called], data.calls[called]))]
        named = np.concatenate([chosen, called[~np.isin(called, chosen)]])
        named = named[: max(MOST_CURVES, len(chosen))]
        if len(rated) <= _ALL_NAMED_UP_TO:
            named = np.append(named, np.setdiff1d(np.arange(len(rated)), named))
        self._drawn = np.union1d(named, evenly(np.arange(len(rated)), MOST_POINTS))
        self._named, self.points = np.searchsorted(self._drawn, named), rated[self._drawn]
        self.xs, self.ys = np.log10(data.counts[self._drawn]), data.averages[self._drawn]
        self.make_room_for_ratings(results, self.line_height + 8)
        self.view.setLimits(xMin=min(self.xs.min() - 0.5, -0.2), xMax=self.xs.max() + 1)
        if not self.is_zoomed:
            usual = data.funnel.limits(np.quantile(data.counts, [0.3]), data.outer_tail)
            heights = np.concatenate([self.ys, *usual])
            slack = max(np.ptp(heights) * 0.08, 1e-9)
            self.view.setRange(
                xRange=(self.xs.min() - 0.1, self.xs.max() + 0.12),
                yRange=(heights.min() - slack, heights.max() + slack),
                padding=0,
            )

    def paint_marks(self, painter: QPainter, frame: Frame, results: Results) -> None:
        data, theme = results.outliers, self.theme
        sample = f"A sample of {MOST_POINTS:,}" if len(data.counts) > MOST_POINTS else ""
        number = (
            "Effective number" if results.ratings.plain or results.weighs_by_spread else "Number"
        )
        cause = "luck and the usual differences" if data.funnel.between else "luck"
        key = f"Bands: the limits of {cause}"
        terms = results.terms
        title = terms.count_heading if terms.unit == "unit" else f"{number} of {terms.units}"
        self.axis_title(painter, frame, title, key, sample)
        top = QRectF(12, 2, frame.box.right() - 12, self.line_height)
        label(painter, top, _height_name(results), theme.muted)
        painter.setClipRect(frame.box)
        self._paint_bands(painter, frame, data)
        overall, is_expected = data.funnel.centre, results.measure.reference is not None
        name = "As expected" if is_expected else f"Overall {results.digits.write(overall)}"
        taken = self.paint_levels(painter, frame, [(overall, name, theme.muted)])
        places, calls = self.places(frame), data.calls[self._drawn].tolist()
        inks = np.array([word_ink(TONES[call], theme) for call in calls])
        for ink in (theme.muted, theme.good, theme.warning, theme.error):
            self.paint_points(painter, places[inks == ink], ink)
        named = [(results.label(self.points[i]), places[i], str(inks[i])) for i in self._named]
        for _, (x, y), ink in named:
            dot(painter, QPointF(x, y), ink, theme.card, 5)
        self.paint_names(painter, frame, named, taken)

    def readout(self, point: QPointF, frame: Frame, results: Results) -> list[str]:
        if (item := self.item_at(point, frame)) is None:
            return []
        data, at = results.outliers, self._drawn[self.points == item].item()
        rate = f"{_height_name(results)}: {results.digits.short(data.averages[at])}"
        count = results.terms.count(results.value("ratings", item))
        verdict = f"Out of line: {CALLS[call]}" if (call := data.calls[at]) else "In line"
        return [results.label(item), f"{rate}, from {count}", verdict]

    def _paint_bands(self, painter: QPainter, frame: Frame, data: Outliers) -> None:
        xs: Floats = np.linspace(frame.left, frame.right, _CURVE_POINTS)
        opacities = _IN_THE_DARK if self.theme is DARK else _OPACITIES
        for tail, opacity in zip((data.outer_tail, WARNING), opacities, strict=True):
            low, high = (
                list(map(QPointF, frame.x(xs), frame.y(limit).clip(-1e4, 1e4)))
                for limit in data.funnel.limits(10**xs, tail)
            )
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour(self.theme.accent, opacity))
            painter.drawPolygon(low + high[::-1])
            painter.setPen(pen(self.theme.accent, 1, 0.4))
            painter.drawPolyline(low)
            painter.drawPolyline(high)


def _height_name(results: Results) -> str:
    terms = results.terms
    return capitalised(
        adjusted_average(results) or terms.definition.removeprefix("the ") or terms.average
    )
