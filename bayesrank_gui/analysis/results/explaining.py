"""Whether allowing for one of the table's own columns would take a claim away."""

from dataclasses import replace

import numpy as np

from bayesrank_gui.analysis.results.listing import Listing
from bayesrank_gui.analysis.results.outliers import BETTER, WORSE, Outliers
from bayesrank_gui.analysis.results.ranking import Explained, Results
from bayesrank_gui.analysis.stages.adjusting import Adjusted, mixing_of
from bayesrank_gui.core.arrays import NO_ITEMS, Floats, Ints
from bayesrank_gui.core.progress import checkpoint
from bayesrank_gui.core.ranking import rank_items
from bayesrank_gui.core.standings import Standings
from bayesrank_gui.project.project import Project
from bayesrank_gui.project.reading.case_columns import case_columns

_WORTH_A_LOOK = 0.5  # In standard errors. A smaller move only tips a claim that was borderline.
_RIVALS_WITHIN = 4.0


def with_explanations(project: Project, adjusted: Adjusted, listing: Listing) -> Listing:
    """The listing has its chances. The column that takes the most claims away is the one named."""
    claims = [_claims(group.results) for group in listing.groups]
    if adjusted.mixing or not any(map(len, claims)):
        return listing
    best: list[Explained | None] = []
    for column in case_columns(project):
        checkpoint()
        mixing = mixing_of(project, adjusted, column)
        if not mixing.follows_the_ratings:
            found = _taken_away(replace(adjusted, mixing=mixing), column, listing, claims)
            best = max(best, found, key=lambda each: sum(len(e.items) for e in each if e))
    groups = [
        replace(group, results=replace(group.results, explained=each)) if each else group
        for group, each in zip(listing.groups, best, strict=False)
    ]
    return replace(listing, groups=tuple(groups)) if groups else listing


def _claims(results: Results) -> Ints:
    if results.question == "outliers" and len(results.ranked) > 1:
        return results.outliers.called(WORSE, BETTER)
    return results.ranked[:1] if results.question == "pick" and results.leads_clearly else NO_ITEMS


def _taken_away(
    allowed: Adjusted, column: int, listing: Listing, claims: list[Ints]
) -> list[Explained | None]:
    if not (allowed.mixing and (mixed := allowed.mixed)):
        return []
    moves = (mixed.means[1] - mixed.means[0]) * mixed.seen.measure.width
    found: list[Explained | None] = []
    for group, claimed in zip(listing.groups, claims, strict=True):
        results, lost, leader = group.results, NO_ITEMS, 0
        if len(claimed) and len(moved := _moved_much(results, claimed, moves[group.items])):
            ratings = allowed.lists[allowed.narrowed.group_of[group.start]]
            fair = Standings(ratings, rank_items(ratings, results.settings))
            lost, leader = moved[~np.isin(moved, _upheld(results, fair))], int(fair.order[0])
        found.append(Explained(column, allowed.mixing.title, lost, leader) if len(lost) else None)
    return found


def _moved_much(results: Results, claimed: Ints, moves: Floats) -> Ints:
    """Those whose claim is much weakened."""
    items = claimed if results.question == "outliers" else results.ranked
    estimate, error = results.values("estimate", items), results.curves(items).deviation
    if results.question == "outliers":
        away = np.sign(results.values("fair_average", items) - results.outliers.funnel.centre)
        return claimed[-away * moves[items] > _WORTH_A_LOOK * error]
    sign = -1 if results.settings.lower_is_better else 1
    gap, closed = sign * (estimate[0] - estimate), sign * (moves[items] - moves[items[0]])
    both = np.hypot(error, error[0])
    is_rival = (closed > _WORTH_A_LOOK * both) & (gap - closed < _RIVALS_WITHIN * both)
    return claimed if is_rival.any() else NO_ITEMS


def _upheld(results: Results, fair: Standings) -> Ints:
    if results.question == "pick":
        return fair.ranked[:1] if fair.with_chances().leads_clearly else NO_ITEMS
    size = len(results.names)
    return np.flatnonzero(Outliers.of(fair).by_item(size) == results.outliers.by_item(size))
