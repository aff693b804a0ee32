"""Ranks each group exactly as a filter to it would."""

from itertools import repeat

import numpy as np

from bayesrank_gui.analysis.mirroring import settings_in_force
from bayesrank_gui.analysis.results.adjustments import adjustments_by_group
from bayesrank_gui.analysis.results.facets import (
    criteria_by_group,
    history_by_group,
    periods_by_group,
)
from bayesrank_gui.analysis.results.filters import filter_text, unjudged_text
from bayesrank_gui.analysis.results.listing import Group, Listing
from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.results.terms import terms_for, why_target_unusable
from bayesrank_gui.analysis.results.value import chosen_against
from bayesrank_gui.analysis.stages.adjusting import Adjusted
from bayesrank_gui.analysis.stages.carried import source_rows
from bayesrank_gui.analysis.stages.narrowing import Narrowed
from bayesrank_gui.analysis.stages.since_update import Then, since_by_group, vanished
from bayesrank_gui.core.progress import checkpoint
from bayesrank_gui.core.ranking import rank_items
from bayesrank_gui.core.settings import Ask, Settings
from bayesrank_gui.project.narrowing.dating import compares_periods
from bayesrank_gui.project.project import Project
from bayesrank_gui.project.scope import Condition

_LEAST_FOR_OUTLIERS = 4  # Two or three defect rates are offers to choose between.


def rank_groups(project: Project, adjusted: Adjusted, then: Then | None = None) -> Listing | None:
    narrowed, every = adjusted.narrowed, adjusted.ratings
    reading, column, scope = narrowed.reading, project.group_column, project.scope
    if not every.count.any():
        return None
    settings = settings_in_force(project).suited_to(every.measure)
    terms = terms_for(project.layout, reading, is_lower_better=settings.lower_is_better)
    against = chosen_against(narrowed.carried, scope)
    target = settings.target
    trouble = "" if target is None else why_target_unusable(target, every, terms)

    question = _question(project, settings, narrowed, has_target=target is not None and not trouble)

    def rows_in(group: str) -> str:
        own = [] if column is None else [Condition(column=column, test="=", values=(group,))]
        return filter_text([*scope.filters, *own], reading.titles)

    groups = []
    facets = zip(
        adjustments_by_group(adjusted, settings),
        criteria_by_group(adjusted, settings),
        periods_by_group(project, adjusted),
        history_by_group(project, adjusted),
        since_by_group(then) if then else repeat(None),
        strict=False,
    )
    lists = zip(narrowed.group_names, narrowed.group_starts, adjusted.lists, facets, strict=True)
    for name, start, ratings, (adjustments, criteria, periods, history, update) in lists:
        checkpoint()
        if ratings.count.any():
            items = slice(start, start + len(ratings))
            results = Results(
                ratings,
                rank_items(ratings, settings),
                target=None if trouble else target,
                target_trouble=trouble,
                names=reading.names[items],
                noun=reading.noun,
                terms=terms,
                question=question,
                against=against and against[items],
                filter_text=rows_in(name),
                adjustments=adjustments,
                criteria=criteria,
                periods=periods,
                history=history,
                since=update,
            )
            groups.append(Group(name, int(start), results))
    is_overview = column is not None and scope.opened is None
    return Listing(
        tuple(groups),
        reading.names,
        None if column is None else reading.titles[column],
        is_overview,
        is_overview and len(np.unique(narrowed.origin)) < len(narrowed.origin),
        narrowed.carried,
        source_rows(reading) if _carries_rows(project, narrowed) else None,
        _shows_rows(project),
        filter_text(scope.filters, reading.titles)
        if is_overview
        else groups[0].results.filter_text,
        unjudged_text({reading.titles[c]: len(rows) for c, rows in narrowed.unjudged.items()}),
        project.earlier.name if project.earlier else "",
        vanished(then) if then else (),
    )


def _shows_rows(project: Project) -> bool:
    """Unasked where items are only numbered, since nothing else would lead back to the sheet."""
    chosen = project.scope.source_row
    return bool(project.layout.names_lag_rows_by if chosen is None else chosen)


def _carries_rows(project: Project, narrowed: Narrowed) -> bool:
    """An item that is made of many rows has no row of its own."""
    if project.scope.source_row is not None or _shows_rows(project):
        return _shows_rows(project)
    rows = np.count_nonzero(narrowed.reading.item_of_row >= 0)
    return bool(narrowed.carried) and rows == len(narrowed.reading.names)


def _question(project: Project, settings: Settings, narrowed: Narrowed, *, has_target: bool) -> Ask:
    """The table suggests one as a whole, so that every filter and group gets the same."""
    if has_target:
        return "target"
    if settings.top is not None:
        return "cut"
    if narrowed.whole.ratings and narrowed.whole.ratings.games:
        return "pick"
    if compares_periods(project) or (project.earlier and settings.ask in (None, "change")):
        return "change"
    if settings.ask in ("pick", "outliers"):
        return settings.ask
    whole = narrowed.whole.ratings
    is_bad_rate = whole and whole.measure.known_phi and settings.lower_is_better
    return (
        "outliers" if is_bad_rate and len(narrowed.whole.names) >= _LEAST_FOR_OUTLIERS else "pick"
    )
