"""The PDF report. Its figures are recorded on the GUI thread; the rest may run on any thread."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication

from bayesrank_gui.analysis.funnel_data import suits_funnel
from bayesrank_gui.analysis.listing import Listing
from bayesrank_gui.analysis.pipeline import Analysis
from bayesrank_gui.core.chances import LEADERS
from bayesrank_gui.project.storage import replacing
from bayesrank_gui.render.pdf.flow import render_pdf, text_area
from bayesrank_gui.render.pdf.pages import Figure, report_blocks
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
from bayesrank_gui.report.summary import report_title
from bayesrank_gui.tables.errors import TableError

_ROW, _AXIS, _MOST_RANGES = 18, 56, 15


def record_figures(listing: Listing) -> Iterator[Figure]:
    if listing.is_overview:
        return
    results = listing.first
    ranked = len(results.ranked)
    plots: list[tuple[str, type[Plot], int]] = [
        ("Where the true ratings may lie", PosteriorPlot, 220),
        ("Likely ranges", RangesPlot, _AXIS + _ROW * min(ranked, _MOST_RANGES)),
        ("From average to adjusted rating", AdjustmentPlot, 220),
        ("Chances of each rank", RankChancesPlot, _AXIS + _ROW * min(ranked, LEADERS)),
        ("Ranks under other methods", SlopePlot, 60 + 22 * min(ranked, 9)),
    ]
    if ranked > 1 and results.weighs_value:
        plots.insert(0, ("Value for money", ValuePlot, 280))
    if ranked > 1 and suits_funnel(results):
        plots.insert(0, ("Out of line, or luck?", FunnelPlot, 280))
    if ranked > 1 and (results.fairness.periods or results.fairness.half_life):
        plots.insert(0, ("Over time", TimelinePlot, 240))
    for title, kind, height in plots if ranked > 1 else plots[:1]:
        picture = record_for_paper(kind, results, int(text_area().width()), height)
        yield Figure(title, kind.caption, picture, height)


def write_pdf(analysis: Analysis, listing: Listing, figures: Sequence[Figure], path: Path) -> None:
    data = render_pdf(report_blocks(analysis, listing, figures), report_title(analysis))
    with replacing(path) as stream:
        stream.write(data)


def write_pdf_without_window(analysis: Analysis, listing: Listing, path: Path) -> None:
    if QApplication.instance() is None:
        # Qt's offscreen platform finds no fonts on Windows, where a display is always there.
        QApplication(
            ["bayesrank", *([] if sys.platform == "win32" else ["-platform", "offscreen"])]
        )
    if not QFontDatabase.families():
        raise TableError(
            "A PDF needs a font, and none is installed. Install one, such as Noto Sans."
        )
    write_pdf(analysis, listing, list(record_figures(listing)), path)
