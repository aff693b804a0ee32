"""Every page under the ranking, as a table. The tabs, "More" and the View menu follow it."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtWidgets import QWidget

from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.words import capitalised, plural
from bayesrank_gui.models.document import Document
from bayesrank_gui.models.jobs import Jobs
from bayesrank_gui.render.plots.adjustment import AdjustmentPlot
from bayesrank_gui.render.plots.funnel import FunnelPlot
from bayesrank_gui.render.plots.posterior import PosteriorPlot
from bayesrank_gui.render.plots.ranges import RangesPlot
from bayesrank_gui.render.plots.rank_chances import RankChancesPlot
from bayesrank_gui.render.plots.timeline import TimelinePlot
from bayesrank_gui.render.plots.value import ValuePlot
from bayesrank_gui.report.parts.rater_rows import fit_in
from bayesrank_gui.views.fairness.raters_page import RatersPage
from bayesrank_gui.views.fairness.switches import can_compare_periods, has_raters
from bayesrank_gui.views.fairness.time_page import TimePage
from bayesrank_gui.views.fairness.weights_page import WeightsPage, weighed_criteria
from bayesrank_gui.views.ranking.compare_page import ComparePage
from bayesrank_gui.views.ranking.notes_page import NotesPage, note_count
from bayesrank_gui.views.ranking.pairs_page import PairsPage
from bayesrank_gui.views.ranking.trial_page import MethodTestPage
from bayesrank_gui.views.ranking.value_page import ValuePage

TALL = 16


def always(document: Document) -> bool:
    return True


def never(document: Document) -> bool:
    return False


def _where(holds: Callable[[Results], bool]) -> Callable[[Document], bool]:
    return lambda document: bool(document.results and holds(document.results))


def _has_raters_to_show(document: Document) -> bool:
    fit = fit_in(document.analysis)
    return not fit or fit.finding != "once"


@dataclass(frozen=True)
class Page:
    id: str
    name: str
    tip: str
    """With the field's term for what the page shows."""
    build: Callable[[Document, Jobs], QWidget]
    """A `Plot`, or the first one inside the widget, is kept up to date, zoomed and saved.
    A widget's focus proxy gets the keyboard when its page is called for.
    Any widget in its `tools` stands beside the tabs while it is open."""
    keys: tuple[str, ...] = ()
    has_use: Callable[[Document], bool] = always
    """Without a use it is nowhere to be seen. Asked after each analysis, so it must be quick."""
    has_tab: Callable[[Document], bool] = always
    """Otherwise it is under "More", and has a tab only while it is open."""
    count: Callable[[Document], int] | None = None
    """Follows the name, unless it is zero."""
    lines: int = 10
    """The height that it needs, in lines of text. While it is open, the tables give way."""
    own_name: Callable[[Results], str] | None = None
    """In the table's own words."""


PAGES = (
    Page(
        "posterior",
        PosteriorPlot.name,
        f"The posterior distributions. {PosteriorPlot.caption}",
        lambda *_: PosteriorPlot(),
        ("Ctrl+1",),
    ),
    Page(
        "ranges",
        RangesPlot.name,
        f"The credible intervals. {RangesPlot.caption}",
        lambda *_: RangesPlot(),
        ("Ctrl+2",),
    ),
    Page(
        "adjustment",
        AdjustmentPlot.name,
        f"The shrinkage. {AdjustmentPlot.caption}",
        lambda *_: AdjustmentPlot(),
        ("Ctrl+3",),
        lines=TALL,
        has_tab=never,
    ),
    Page(
        "rank_chances",
        RankChancesPlot.name,
        f"The rank probabilities. {RankChancesPlot.caption}",
        lambda *_: RankChancesPlot(),
        ("Ctrl+4",),
        has_tab=never,
    ),
    Page(
        "compare",
        "Compare methods",
        "A sensitivity analysis: whether another method would give other ranks.",
        lambda document, _: ComparePage(document),
        ("Ctrl+5",),
        lines=TALL,
        has_tab=never,
    ),
    Page(
        "method_test",
        "Test methods",
        "A hold-out test: which method best predicts {units} that are hidden from it.",
        MethodTestPage,
        ("Ctrl+6",),
        lines=TALL,
        has_tab=never,
    ),
    Page(
        "pairs",
        "Play next",
        "The pairs whose meeting would tell most about first place, or the cut.",
        lambda document, _: PairsPage(document),
        has_use=_where(lambda results: bool(results.rivalry and results.question != "target")),
    ),
    Page(
        "funnel",
        FunnelPlot.name,
        f"Control limits. {FunnelPlot.caption}",
        lambda *_: FunnelPlot(),
        ("Ctrl+8",),
        has_use=_where(
            lambda results: (
                len(results.rated) > 1 and results.target is None and not results.rivalry
            )
        ),
        has_tab=_where(lambda results: results.question == "outliers"),
        lines=TALL,
    ),
    Page(
        "value",
        ValuePlot.name,
        f"The Pareto front. {ValuePlot.caption}",
        lambda document, _: ValuePage(document),
        ("Ctrl+9",),
        has_use=_where(lambda results: results.against is not None),
        has_tab=_where(lambda results: bool(results.against and results.against.is_telling)),
        lines=TALL,
    ),
    Page(
        "weights",
        "Weights",
        "How much each criterion counts in the total.",
        lambda document, _: WeightsPage(document),
        ("Ctrl+Shift+W",),
        has_use=lambda document: bool(weighed_criteria(document)),
        lines=11,
    ),
    Page(
        "raters",
        "Raters",
        "The rater effects: who is harsh, who is lenient, and who agrees with the rest.",
        lambda document, _: RatersPage(document),
        ("Ctrl+J",),
        has_use=has_raters,
        has_tab=_has_raters_to_show,
        lines=TALL,
        own_name=lambda results: capitalised(plural(results.terms.rater)),
    ),
    Page(
        "time",
        TimelinePlot.name,
        f"The time series. {TimelinePlot.caption}",
        lambda document, _: TimePage(document),
        ("Ctrl+Shift+D",),
        has_use=can_compare_periods,
        lines=TALL,
    ),
    Page(
        "notes",
        "Notes",
        "Cells that cannot be used, and rows that were skipped.",
        lambda document, _: NotesPage(document),
        ("Ctrl+7",),
        has_tab=lambda document: note_count(document) > 0,
        count=note_count,
    ),
)
