"""The widget of each of `PAGES`. It loads pyqtgraph, so the window is shown without it.

A `Plot`, or the first one inside a widget, is kept up to date, zoomed and saved. A widget's focus
proxy gets the keyboard when its page is called for, and its `tools` stand beside the tabs.
"""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from bayesrank_gui.models.document import Document
from bayesrank_gui.models.jobs import Jobs
from bayesrank_gui.render.plots.adjustment import AdjustmentPlot
from bayesrank_gui.render.plots.base import Plot
from bayesrank_gui.render.plots.funnel import FunnelPlot
from bayesrank_gui.render.plots.posterior import PosteriorPlot
from bayesrank_gui.render.plots.ranges import RangesPlot
from bayesrank_gui.render.plots.rank_chances import RankChancesPlot
from bayesrank_gui.views.fairness.raters_page import RatersPage
from bayesrank_gui.views.fairness.time_page import TimePage
from bayesrank_gui.views.fairness.weights_page import WeightsPage
from bayesrank_gui.views.ranking.compare_page import ComparePage
from bayesrank_gui.views.ranking.notes_page import NotesPage
from bayesrank_gui.views.ranking.pairs_page import PairsPage
from bayesrank_gui.views.ranking.trial_page import MethodTestPage
from bayesrank_gui.views.ranking.value_page import ValuePage

BUILDERS: dict[str, Callable[[Document, Jobs], QWidget]] = {
    "posterior": lambda *_: PosteriorPlot(),
    "ranges": lambda *_: RangesPlot(),
    "adjustment": lambda *_: AdjustmentPlot(),
    "rank_chances": lambda *_: RankChancesPlot(),
    "compare": lambda document, _: ComparePage(document),
    "method_test": MethodTestPage,
    "pairs": lambda document, _: PairsPage(document),
    "funnel": lambda *_: FunnelPlot(),
    "value": lambda document, _: ValuePage(document),
    "weights": lambda document, _: WeightsPage(document),
    "raters": lambda document, _: RatersPage(document),
    "time": lambda document, _: TimePage(document),
    "notes": lambda document, _: NotesPage(document),
}


def plot_in(page: QWidget) -> Plot | None:
    return page if isinstance(page, Plot) else next(iter(page.findChildren(Plot)), None)
