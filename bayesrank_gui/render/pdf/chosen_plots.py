"""Which plots a report shows."""

from collections.abc import Iterator

import numpy as np

from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.answers import answers_to, asked
from bayesrank_gui.core.arrays import NO_ITEMS, Ints
from bayesrank_gui.render.pdf.figures import TALLEST, Figure, Purpose
from bayesrank_gui.render.plots.adjustment import AdjustmentPlot
from bayesrank_gui.render.plots.base import Plot
from bayesrank_gui.render.plots.funnel import FunnelPlot
from bayesrank_gui.render.plots.posterior import PosteriorPlot
from bayesrank_gui.render.plots.ranges import RangesPlot
from bayesrank_gui.render.plots.rank_chances import RankChancesPlot
from bayesrank_gui.render.plots.slopes import SlopePlot
from bayesrank_gui.render.plots.timeline import TimelinePlot
from bayesrank_gui.render.plots.value import ValuePlot
from bayesrank_gui.report.parts.drawn import MOST_CURVES

_ROW, _AXIS, _MOST_RANGES = 17, 56, 14
_OF_ANSWERS: dict[str, tuple[str, type[Plot]]] = {
    "time": ("Over time", TimelinePlot),
    "funnel": ("Out of line, or luck?", FunnelPlot),
    "value": ("Value for money", ValuePlot),
    "ranges": ("Against the target", RangesPlot),
}


class _LowestRanges(RangesPlot):
    """Where not all have room, those that may miss a target matter most."""

    def __init__(self) -> None:
        super().__init__()
        self.is_from_bottom = True


def for_the_question(results: Results) -> Figure:
    helping = answers_to(results) if results.question == "pick" else []
    plots = (answer.plot(results) for answer in (asked(results), *helping))
    plot, ranked = next(filter(None, plots), ""), len(results.ranked)
    if plot == "ranges":
        title, kind = _OF_ANSWERS[plot]
        height = _AXIS + _ROW * min(ranked + 1, _MOST_RANGES)
        kind = _LowestRanges if ranked > _MOST_RANGES else kind
        return Figure(title, kind, Purpose.ANSWER, height)
    if plot or results.adjustments.fades:
        return Figure(*_OF_ANSWERS[plot or "time"], Purpose.ANSWER)
    return Figure(
        f"Where each true {results.terms.rating} may lie",
        PosteriorPlot,
        Purpose.SPARE,
        min(_AXIS + 30 * (ranked + 1), TALLEST + _ROW),
        _in_question(results),
    )


def appendix(results: Results) -> Iterator[Figure]:
    ranked, terms = len(results.ranked), results.terms
    subject = "cut" if results.asks_cut else "leaders"
    counts_differ = np.ptp(results.values("ratings", results.rated)) > 0
    for title, kind, height in (
        ("Chances of each rank", RankChancesPlot, _AXIS + _ROW * ranked),
        (f"The {subject} under other methods", SlopePlot, 60 + 22 * ranked),
        (f"From plain {terms.wording.average} to {terms.adjusted}", AdjustmentPlot, TALLEST),
    ):
        if kind is not AdjustmentPlot or counts_differ:  # Else its points are one upright heap.
            yield Figure(title, kind, Purpose.APPENDIX, min(height, TALLEST))


def _in_question(results: Results) -> Ints:
    """Those around the cut, or the last against a target. With none, a plot shows the leaders."""
    ranked = results.ranked
    ends = [end for answer in answers_to(results) if (end := answer.last_plotted(results))]
    if len(ranked) <= MOST_CURVES or not ends:
        return NO_ITEMS
    last = int(np.clip(min(ends), MOST_CURVES, len(ranked)))
    return ranked[last - MOST_CURVES : last]
