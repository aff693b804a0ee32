"""What has happened since the table that an update replaced. It is ranked by the same choices."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from bayesrank_gui.analysis.plan import Plan
from bayesrank_gui.analysis.stages.adjusting import Adjusted, adjust
from bayesrank_gui.analysis.stages.narrowing import Narrowed, narrowed_for
from bayesrank_gui.core.arrays import Bools, Floats, Ints
from bayesrank_gui.core.dated.change import Change
from bayesrank_gui.core.dated.running_totals import States, change_by_added
from bayesrank_gui.core.progress import checkpoint
from bayesrank_gui.core.ranking import rank_items
from bayesrank_gui.core.ratings import Ratings
from bayesrank_gui.core.settings import Settings
from bayesrank_gui.project.adding.earlier import (
    earlier_project,
    found_again,
    identities,
    item_identities,
)
from bayesrank_gui.project.project import Project
from bayesrank_gui.tables.names import name_key
from bayesrank_gui.tables.sheet import factorize, texts


@dataclass(frozen=True, eq=False)
class Since:
    """An entry for each item of one ranking."""

    rank_before: Floats
    """NaN for an item that had none there."""
    is_new: Bools
    states: States
    is_unclear: Bools
    """It has no name, or shares it with rows that nothing tells it from."""
    change: Change


@dataclass(frozen=True, eq=False)
class Then:
    """The earlier table, and the later one beside it. What still holds is handed on."""

    plan: Plan
    narrowed: Narrowed
    adjusted: Adjusted | None
    """None where it has no rating in use."""
    ranks: Floats
    later: Adjusted
    rows: tuple[Ints, Ints]
    """Each row's identity, in the earlier table and in the later."""
    was: Ints
    """Each later item's number among the earlier ones, or -1."""
    moves: list[tuple[States, Change]]
    """For each later group, its two states and what they show."""


def look_back(project: Project, later: Adjusted, previous: Then | None) -> Then | None:
    if not (before := earlier_project(project)):
        return None
    plan = Plan.of(before)
    settings = plan.settings
    narrowed = narrowed_for(before, plan, (previous.plan, previous.narrowed) if previous else None)
    ratings, adjusted = narrowed.reading.ratings, None
    if not narrowed.trouble and ratings and ratings.count.any():
        adjusted = adjust(
            before,
            plan.adjusting(narrowed.whole),
            narrowed,
            previous.adjusted if previous else None,
        )
    if previous and (previous.adjusted is not adjusted or previous.narrowed is not narrowed):
        previous = None
    is_ranked = previous and previous.plan.settings == settings
    ranks = previous.ranks if previous and is_ranked else _ranks(adjusted, settings)
    if previous and previous.later is later and previous.plan.judging == plan.judging:
        return replace(previous, plan=plan, ranks=ranks)
    rows = identities(before, project)
    was = _in_same_group((narrowed, later.narrowed), rows)
    was = was if adjusted else np.full_like(was, -1)
    moves = list(_moves((adjusted or later).plain, later, was, settings))
    return Then(plan, narrowed, adjusted, ranks, later, rows, was, moves)


def since_by_group(then: Then) -> Iterator[Since]:
    narrowed = then.later.narrowed
    own = item_identities(narrowed.reading, then.rows[1])
    is_new = (own >= 0) & ~np.isin(own, then.rows[0])
    rank_before = np.append(then.ranks, np.nan)[then.was]
    for start, (states, change) in zip(narrowed.group_starts, then.moves, strict=True):
        items = slice(start, start + len(change.movement))
        yield Since(rank_before[items], is_new[items], states, own[items] < 0, change)


def vanished(then: Then) -> list[tuple[str, str]]:
    """The names and groups of those that the earlier ranking had, and no later row has."""
    if not then.adjusted:
        return []
    narrowed = then.narrowed
    own = item_identities(narrowed.reading, then.rows[0])
    gone = np.flatnonzero((own >= 0) & ~np.isin(own, then.rows[1]))
    groups = narrowed.group_names[narrowed.group_of[gone]]
    return list(zip(narrowed.reading.names[gone], groups, strict=True))


def _in_same_group(both: tuple[Narrowed, Narrowed], rows: tuple[Ints, Ints]) -> Ints:
    group = factorize(texts(name_key(name) for each in both for name in each.group_names))[0]
    keys = []
    for each, of_row, groups in zip(
        both, rows, np.split(group, [len(both[0].group_names)]), strict=True
    ):
        identity = item_identities(each.reading, of_row)
        keys.append(np.where(identity < 0, -1, identity * len(group) + groups[each.group_of]))
    return found_again(*keys)


def _moves(
    earlier: Ratings, later: Adjusted, was: Ints, settings: Settings
) -> Iterator[tuple[States, Change]]:
    starts = later.narrowed.group_starts
    for start, ratings in zip(starts, later.plain.split_at(starts), strict=True):
        states = States.of(earlier, ratings, was[start : start + len(ratings)])
        yield states, change_by_added(states, ratings, settings)


def _ranks(adjusted: Adjusted | None, settings: Settings) -> Floats:
    """NaN for an item that has none."""
    found = [np.zeros(0, np.intp)]
    for ratings in adjusted.lists if adjusted else ():
        checkpoint()
        own, is_rated = settings.suited_to(ratings.measure), ratings.count.any()
        found.append(
            rank_items(ratings, own).item_ranks if is_rated else np.zeros(len(ratings), np.intp)
        )
    ranks = np.concatenate(found)
    return np.where(ranks > 0, ranks, np.nan)
