"""The table before an update, read as the project is, and which of its rows are which."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from bayesrank_gui.core.arrays import Bools, Ints, pairs, renumbered
from bayesrank_gui.project.editing.copies import has_summary_rows
from bayesrank_gui.project.project import Earlier, Project
from bayesrank_gui.tables.names import name_keys, row_keys, whole_names
from bayesrank_gui.tables.reading import Reading
from bayesrank_gui.tables.roles import BESIDE, Role
from bayesrank_gui.tables.sheet import Column, Mark, Sheet, factorize, texts

_MOSTLY_REPEATED = 0.4  # From this share, a name alone tells no row, not even a lone one.
_MOST_TELLING_COLUMNS = 3


def can_follow(project: Project) -> bool:
    """Whether its items can be found again in a later state of it."""
    return has_summary_rows(project) and Role.ITEM in project.layout.roles


def earlier_project(project: Project) -> Project | None:
    if not project.earlier or not can_follow(project):
        return None
    head = tuple(tuple(project.sheet.row(row)) for row in range(project.layout.body_start))
    settings = project.settings.changed(change_at=None)
    return replace(project, sheet=_headed(project.earlier, head), settings=settings, earlier=None)


def rows_of(project: Project) -> Sheet:
    return project.sheet.take(slice(project.layout.body_start, None))


def identities(earlier: Project, later: Project) -> tuple[Ints, Ints]:
    """For each row of each a number that one item keeps, or -1. Both have the same columns.

    Rows that share a name, and are ranked apart, are told apart by the other columns or not at all.
    """
    layout, both = later.layout, (earlier, later)
    names = [whole_names(each.sheet, each.layout) for each in both]
    rows = list(map(_named_rows, both, names))
    is_later = np.repeat([False, True], list(map(len, rows)))

    def keys_in(then: Column, now: Column) -> Ints:
        joint = _joint_keys(then, now)
        return np.concatenate([joint[0][rows[0]], joint[1][rows[1]]])

    identity = keys_in(*names)
    if not layout.pools_rows and _is_repeated(identity, is_later).any():
        beside = sorted(
            (i for i, role in enumerate(layout.roles) if role in BESIDE),
            key=lambda i: layout.roles[i] is not Role.GROUP,
        )
        keys = [keys_in(earlier.sheet.columns[i], later.sheet.columns[i]) for i in beside]
        identity = _told_apart(identity, is_later, keys)
    found = np.full(earlier.sheet.height, -1), np.full(later.sheet.height, -1)
    found[0][rows[0]], found[1][rows[1]] = identity[~is_later], identity[is_later]
    return found


def item_identities(reading: Reading, of_row: Ints) -> Ints:
    rows, found = np.flatnonzero(reading.item_of_row >= 0), np.full(len(reading.names), -1)
    found[reading.item_of_row[rows]] = of_row[rows]
    return found


def found_again(earlier: Ints, later: Ints) -> Ints:
    """The place of each later number among the earlier ones, or -1. Negative ones match none."""
    kinds, number = renumbered(np.concatenate([earlier, later]) + 1)
    place = np.full(len(kinds), -1)
    place[number[: len(earlier)]] = np.arange(len(earlier))
    return np.where(later < 0, -1, place[number[len(earlier) :]])


@lru_cache(maxsize=1)  # One sheet serves every analysis, which then need not read it again.
def _headed(earlier: Earlier, head: tuple[tuple[str, ...], ...]) -> Sheet:
    columns = (
        Column(np.concatenate([texts(row[index] for row in head), column.cells]))
        for index, column in enumerate(earlier.rows.columns)
    )
    return Sheet(tuple(columns), np.append(np.zeros(len(head), np.uint8), earlier.rows.marks))


@lru_cache(maxsize=1)  # Most edits touch no name.
def _joint_keys(earlier: Column, later: Column) -> tuple[Ints, Ints]:
    """For each row of each, a number that is shared by the cells that say the same."""
    old, new = (each.cached(name_keys)[1] for each in (earlier, later))
    joint = factorize(np.concatenate([old, new]))[0]
    return joint[: len(old)][row_keys(earlier)], joint[len(old) :][row_keys(later)]


def _named_rows(project: Project, names: Column) -> Ints:
    """One that is left out or cannot be used is still there."""
    sheet = project.sheet
    rows = np.flatnonzero(names.filled & ~sheet.totals_and_notes & (sheet.marks != Mark.DUPLICATE))
    return rows[rows >= project.layout.body_start]


def _uses(identity: Ints, is_later: Bools) -> Ints:
    """For each table and each of the rows, how many rows have its number."""
    size = identity.max(initial=0) + 1
    return np.array(
        [np.bincount(identity[s], minlength=size)[identity] for s in (~is_later, is_later)]
    )


def _is_repeated(identity: Ints, is_later: Bools) -> Bools:
    repeated: Bools = _uses(identity, is_later).max(axis=0) > 1
    return repeated


def _told_apart(identity: Ints, is_later: Bools, columns: list[Ints]) -> Ints:
    def matches(tried: Ints) -> int:
        return int((_uses(tried, is_later) == 1).all(axis=0).sum())

    for _ in range(_MOST_TELLING_COLUMNS):
        repeated = _is_repeated(identity, is_later)
        split = repeated | (repeated.mean() >= _MOSTLY_REPEATED)
        tried = (pairs(identity, np.where(split, keys, 0))[2] for keys in columns)
        better = max((identity, *tried), key=matches)
        if better is identity:
            break
        identity = better
    return np.where(_is_repeated(identity, is_later), -1, identity)
