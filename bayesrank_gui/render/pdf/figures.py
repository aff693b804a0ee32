"""Which plots a report has, for the question that was asked. GUI thread only, to record them."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np
from PySide6.QtGui import QPicture

from bayesrank_gui.analysis.results.listing import Listing
from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.answers import answers_to, looks_past_leaders
from bayesrank_gui.core.arrays import NO_ITEMS, Ints
from bayesrank_gui.render.pdf.flow import text_area
from bayesrank_gui.render.plots.adjustment import AdjustmentPlot
from bayesrank_gui.render.plots.base import Plot
from bayesrank_gui.render.plots.funnel import FunnelPlot
from bayesrank_gui.render.plots.images import record_for_paper
from bayesrank_gui.render.plots.posterior import PosteriorPlot
from bayesrank_gui.render.plots.ranges import RangesPlot
from bayesrank_gui.render.plots.rank_chances import RankChancesPlot
from bayesrank_gui.render.plots.slopes import SlopePlot
from bayesrank_gui.render.plots.timeline import TimelinePlot
from bayesrank_gui.render.plots.value import ValuePlot
from bayesrank_gui.report.parts.drawn import MOST_CURVES

# With its heading a figure is under a third of a page, so the gap that one leaves is too.
_TALLEST = 228
_OF_ANSWERS: dict[str, tuple[str, type[Plot]]] = {
    "time": ("Over time", TimelinePlot),
    "ranges": ("Against the target", RangesPlot),
    "funnel": ("Out of line, or luck?", FunnelPlot),
    "value": ("Value for money", ValuePlot),
}
_ROW, _AXIS, _UNEVEN_COUNTS = 17, 56, 3


@dataclass(frozen=True, eq=False)
class Figure:
    title: str
    kind: type[Plot]
    height: int = _TALLEST
    selected: Ints = field(default_factory=lambda: NO_ITEMS)
    picture: QPicture | None = None
    """None where the pages are only counted."""


def planned_figures(listing: Listing) -> list[Figure]:
    return [] if listing.is_overview else list(_for_the_question(listing.first))


def record_figures(listing: Listing) -> Iterator[Figure]:
    for figure in planned_figures(listing):
        size = int(text_area().width()), figure.height
        yield replace(
            figure, picture=record_for_paper(figure.kind, listing.first, figure.selected, *size)
        )


def _for_the_question(results: Results) -> Iterator[Figure]:
    ranked, wanted = len(results.ranked), {answer.plot(results) for answer in answers_to(results)}
    if results.adjustments.fades:
        wanted.add("time")
    yield from (Figure(*figure) for plot, figure in _OF_ANSWERS.items() if plot in wanted)
    height = min(_AXIS + 34 * (ranked + 1), _TALLEST)
    yield Figure(
        f"Where each true {results.terms.rating} may lie",
        PosteriorPlot,
        height,
        _in_question(results),
    )
    if ranked < 2 or looks_past_leaders(results):
        return
    counts = results.values("ratings", results.ranked)
    if counts.max() >= _UNEVEN_COUNTS * counts.min():
        yield Figure(
            f"From plain {results.terms.wording.average} to {results.terms.adjusted}",
            AdjustmentPlot,
            200,
        )
    if not results.has_cut:
        yield Figure("Chances of each rank", RankChancesPlot, min(_AXIS + _ROW * ranked, _TALLEST))
    yield Figure("The leaders under other methods", SlopePlot, min(60 + 22 * ranked, _TALLEST))


def _in_question(results: Results) -> Ints:
    """Those around the cut, or the last against a target. With none, a plot shows the leaders."""
    ranked = results.ranked
    ends = [end for answer in answers_to(results) if (end := answer.last_plotted(results))]
    if len(ranked) <= MOST_CURVES or not ends:
        return NO_ITEMS
    last = int(np.clip(min(ends), MOST_CURVES, len(ranked)))
    return ranked[last - MOST_CURVES : last]
