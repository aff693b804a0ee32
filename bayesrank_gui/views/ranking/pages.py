"""Every page under the ranking, as a table. The tabs, "More" and the View menu follow it."""

from collections.abc import Callable
from dataclasses import dataclass

from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.words import capitalised, plural
from bayesrank_gui.models.document import Document
from bayesrank_gui.report.parts.rater_rows import fit_in
from bayesrank_gui.views.fairness.switches import can_compare_periods, has_raters
from bayesrank_gui.views.fairness.weights_page import weighed_criteria
from bayesrank_gui.views.ranking.notes_page import note_count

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
        "How sure",
        "The posterior distributions.",
        ("Ctrl+1",),
    ),
    Page(
        "ranges",
        "Ranges",
        "The credible intervals.",
        ("Ctrl+2",),
    ),
    Page(
        "adjustment",
        "Adjustment",
        "The shrinkage.",
        ("Ctrl+3",),
        lines=TALL,
        has_tab=never,
    ),
    Page(
        "rank_chances",
        "Rank chances",
        "The rank probabilities.",
        ("Ctrl+4",),
        has_tab=never,
    ),
    Page(
        "compare",
        "Compare methods",
        "A sensitivity analysis: whether another method would give other ranks.",
        ("Ctrl+5",),
        lines=TALL,
        has_tab=never,
    ),
    Page(
        "method_test",
        "Test methods",
        "A hold-out test: which method best predicts {units} that are hidden from it.",
        ("Ctrl+6",),
        lines=TALL,
        has_tab=never,
    ),
    Page(
        "pairs",
        "Play next",
        "The pairs whose meeting would tell most about first place, or the cut.",
        has_use=_where(lambda results: bool(results.rivalry and results.question != "target")),
    ),
    Page(
        "funnel",
        "Funnel",
        "Control limits.",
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
        "Value",
        "The Pareto front.",
        ("Ctrl+9",),
        has_use=_where(lambda results: results.against is not None),
        has_tab=_where(lambda results: bool(results.against and results.against.is_telling)),
        lines=TALL,
    ),
    Page(
        "weights",
        "Weights",
        "How much each criterion counts in the total.",
        ("Ctrl+Shift+W",),
        has_use=lambda document: bool(weighed_criteria(document)),
        lines=11,
    ),
    Page(
        "raters",
        "Raters",
        "The rater effects: who is harsh, who is lenient, and who agrees with the rest.",
        ("Ctrl+J",),
        has_use=has_raters,
        has_tab=_has_raters_to_show,
        lines=TALL,
        own_name=lambda results: capitalised(plural(results.terms.rater)),
    ),
    Page(
        "time",
        "Over time",
        "The time series.",
        ("Ctrl+Shift+D",),
        has_use=can_compare_periods,
        lines=TALL,
    ),
    Page(
        "notes",
        "Notes",
        "Cells that cannot be used, and rows that were skipped.",
        ("Ctrl+7",),
        has_tab=lambda document: note_count(document) > 0,
        count=note_count,
    ),
)
