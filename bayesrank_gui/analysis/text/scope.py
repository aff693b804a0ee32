"""Why a filter or the groups leave no ranking to show."""

import numpy as np

from bayesrank_gui.analysis.adjusting import weights_in
from bayesrank_gui.analysis.narrowing import row_conditions
from bayesrank_gui.analysis.pipeline import Analysis
from bayesrank_gui.analysis.text.filters import filter_text
from bayesrank_gui.analysis.text.words import counted, first_few
from bayesrank_gui.project.narrowing.filtering import (
    DayOrderUnknown,
    passing_rows,
    unreadable_example,
)
from bayesrank_gui.tables.categories import categories_of
from bayesrank_gui.tables.problems import quoted

_MOST_VALUES = 8


def scope_obstacle(analysis: Analysis) -> tuple[str, str] | None:
    """The cause and the cure."""
    narrowed, project = analysis.narrowed, analysis.project
    if isinstance(narrowed.trouble, DayOrderUnknown):
        return str(narrowed.trouble), "Say which comes first."
    if narrowed.trouble:
        return str(narrowed.trouble), "Change or remove that choice."
    whole, used = narrowed.whole.ratings, narrowed.reading.ratings
    if analysis.listing or project.questions or whole is None or used is None:
        return None
    if not whole.count.any():
        return None
    if used.count.any() and _has_no_weight(analysis):
        return "Only criteria with a weight of 0 have ratings here.", "Give one of them a weight."
    if used.count.any():  # Many groups take a while, and this is shown in the meantime.
        return f"Ranking {counted(len(narrowed.group_names), 'group')}…", ""
    said = filter_text(row_conditions(project), narrowed.whole.titles)
    cause = (
        "The rows that pass the filter have no ratings."
        if len(used)
        else "No row passes the filter."
    )
    cure = _values_met(analysis) or _unreadable(analysis) or "Widen the filter, or remove it."
    return cause, f"{said} {cure}"


def _unreadable(analysis: Analysis) -> str:
    """Where most of the rows that were in question have nothing for a range to go by."""
    project, whole = analysis.project, analysis.narrowed.whole
    assert whole.observations
    is_rated = np.zeros(project.sheet.height, np.bool_)
    is_rated[whole.observations.row] = True
    for column, rows in analysis.narrowed.unjudged.items():
        others = [each for each in row_conditions(project) if each.column != column]
        if 2 * len(rows) > (is_rated & passing_rows(project, others)).sum():
            title, example = quoted(whole.titles[column]), unreadable_example(project, column)
            return (
                f"{title} has no number or date in {counted(len(rows), 'row')}. {example}".strip()
            )
    return ""


def _has_no_weight(analysis: Analysis) -> bool:
    seen = analysis.reading.observations
    weights = np.array(weights_in(analysis.project.settings, analysis.reading))
    if not seen or seen.criterion is None or not len(weights):
        return False
    return not (weights[seen.criterion] * seen.count).any()


def _values_met(analysis: Analysis) -> str:
    """For a value that is in no row at all, which is likely misspelled."""
    project, start = analysis.project, analysis.project.layout.body_start
    for condition in row_conditions(project):
        if condition.test == "=" and not passing_rows(project, [condition])[start:].any():
            column = project.sheet.columns[condition.column]
            met = categories_of(column, start + np.flatnonzero(column.filled[start:]))
            commonest = met.names[np.argsort(-met.counts, kind="stable")[:_MOST_VALUES]]
            named = first_few([quoted(name) for name in commonest], len(met.names))
            return f"That column holds {named or 'nothing'}."
    return ""
