"""Which plots a report has, for the question that was asked. GUI thread only, to record them."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import TYPE_CHECKING

from PySide6.QtGui import QPicture

from bayesrank_gui.analysis.results.listing import Listing
from bayesrank_gui.core.arrays import NO_ITEMS, Ints
from bayesrank_gui.render.pdf.flow import text_area
from bayesrank_gui.render.plots.images import record_for_paper
from bayesrank_gui.report.outline import Outline

if TYPE_CHECKING:
    from bayesrank_gui.render.plots.base import Plot

TALLEST = 200


class Purpose(Enum):
    ANSWER = auto()
    SPARE = auto()
    """It only illustrates the table, and is not worth a page."""
    APPENDIX = auto()


@dataclass(frozen=True, eq=False)
class Figure:
    title: str
    kind: "type[Plot]"
    purpose: Purpose
    height: int = TALLEST
    selected: Ints = field(default_factory=lambda: NO_ITEMS)
    picture: QPicture | None = None
    """None where the pages are only counted."""


def planned_figures(outline: Outline) -> list[Figure]:
    from bayesrank_gui.render.pdf import chosen_plots  # Late: pyqtgraph loads after the window.

    if outline.listing.is_overview:
        return []
    results = outline.listing.first
    has_appendix = outline.has_appendix and can_have_appendix(outline.listing)
    more = chosen_plots.appendix(results) if has_appendix else ()
    return [chosen_plots.for_the_question(results), *more]


def can_have_appendix(listing: Listing) -> bool:
    return not listing.is_overview and listing.ranked_count > 1


def record_figures(outline: Outline) -> Iterator[Figure]:
    results = outline.listing.first
    for figure in planned_figures(outline):
        size = int(text_area().width()), figure.height
        yield replace(
            figure, picture=record_for_paper(figure.kind, results, figure.selected, *size)
        )
