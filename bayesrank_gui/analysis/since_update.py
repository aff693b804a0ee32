"""What has happened since the table that an update replaced. It is ranked by the same choices."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from bayesrank_gui.analysis.adjusting import Adjusted, adjust
from bayesrank_gui.analysis.narrowing import Narrowed, is_narrowed_alike, is_read_alike, narrow
from bayesrank_gui.core.arrays import Bools, Floats, Ints
from bayesrank_gui.core.dated.change import Change
from bayesrank_gui.core.dated.running_totals import States, change_by_added
from bayesrank_gui.core.progress import checkpoint
from bayesrank_gui.core.ranking import rank_items
from bayesrank_gui.core.ratings import Ratings
from bayesrank_gui.core.settings import Settings
from bayesrank_gui.project.earlier import earlier_project, found_again, identities, item_identities
from bayesrank_gui.project.project import Project
from bayesrank_gui.tables.names import name_key
from bayesrank_gui.tables.numbering import factorize
from bayesrank_gui.tables.reading import Reading, read
from bayesrank_gui.tables.sheet import texts


@dataclass(frozen=True, eq=False)
class Since:
    """An entry for each item of one ranking."""

    rank_before: Floats
    """NaN for an item that had none there."""
    is_new: Bools
    added: Floats
    """How many more ratings it has. NaN unless it was in the earlier ranking."""
    is_unclear: Bools
    """It has no name, or shares it with rows that nothing tells it from."""
    change: Change


@dataclass(frozen=True, eq=False)
class Then:
    """The earlier table, as far as it is worked out. What still holds is handed on."""

    project: Project
    narrowed: Narrowed
    adjusted: Adjusted | None
    later: Reading
    """The whole reading that `rows` was found for."""
    rows: tuple[Ints, Ints]
    """Each row's identity, in the earlier table and in the later."""


def look_back(project: Project, narrowed: Narrowed, previous: Then | None) -> Then | None:
    if not (before := earlier_project(project)):
        return None
    if previous and is_narrowed_alike(previous.project, before):
        own = previous.narrowed
    elif previous and is_read_alike(previous.project, before):
        own = narrow(before, previous.narrowed.whole)
    else:
        own = narrow(before, read(before.sheet, before.layout))
    is_same = previous and previous.narrowed.whole is own.whole and previous.later is narrowed.whole
    rows = previous.rows if previous and is_same else identities(before, project)
    has_ratings = not own.trouble and own.reading.ratings and own.reading.ratings.count.any()
    adjusted = adjust(before, own, previous.adjusted if previous else None) if has_ratings else None
    return Then(before, own, adjusted, narrowed.whole, rows)


def since_by_group(then: Then, adjusted: Adjusted, settings: Settings) -> Iterator[Since]:
    narrowed, starts = adjusted.narrowed, adjusted.narrowed.group_starts
    own = item_identities(narrowed.reading, then.rows[1])
    is_new = (own >= 0) & ~np.isin(own, then.rows[0])
    was, ranks = np.full(len(own), -1), np.zeros(1)
    if then.adjusted:
        was = _in_same_group(then, narrowed, own)
        parts = then.adjusted.ratings.split_at(then.narrowed.group_starts)
        ranks = np.concatenate([*(_ranks(each, settings) for each in parts), [0]])
    rank_before = np.where(ranks[was] > 0, ranks[was], np.nan)
    earlier = (then.adjusted or adjusted).plain
    for start, later in zip(starts, adjusted.plain.split_at(starts), strict=True):
        items = slice(start, start + len(later))
        states = States.of(earlier, later, was[items])
        change = change_by_added(states, later, settings)
        yield Since(rank_before[items], is_new[items], states.added, own[items] < 0, change)


def vanished(then: Then) -> tuple[str, ...]:
    """The names that the earlier ranking had, and no row of the later table has."""
    if not then.adjusted:
        return ()
    own = item_identities(then.narrowed.reading, then.rows[0])
    gone = np.flatnonzero((own >= 0) & ~np.isin(own, then.rows[1]))
    return tuple(then.narrowed.reading.names[gone[np.unique(own[gone], return_index=True)[1]]])


def _in_same_group(then: Then, narrowed: Narrowed, own: Ints) -> Ints:
    both = then.narrowed, narrowed
    group = factorize(texts(name_key(name) for each in both for name in each.group_names))[0]
    groups = np.split(group, [len(then.narrowed.group_names)])
    keys = [
        np.where(identity < 0, -1, identity * len(group) + numbers[each.group_of])
        for identity, numbers, each in zip(
            (item_identities(then.narrowed.reading, then.rows[0]), own), groups, both, strict=True
        )
    ]
    return found_again(*keys)


def _ranks(ratings: Ratings, settings: Settings) -> Ints:
    checkpoint()
    return (
        rank_items(ratings, settings).item_ranks
        if ratings.count.any()
        else np.zeros(len(ratings), np.intp)
    )
