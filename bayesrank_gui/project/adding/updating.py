"""A newer state of a summary takes the open one's place, with every choice kept."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from bayesrank_gui.core.arrays import Ints
from bayesrank_gui.core.dated.running_totals import States
from bayesrank_gui.project.adding.earlier import (
    can_follow,
    earlier_project,
    found_again,
    identities,
    item_identities,
    rows_of,
)
from bayesrank_gui.project.adding.joint_scale import other_scale
from bayesrank_gui.project.adding.respelling import respelled
from bayesrank_gui.project.editing.copies import drop_duplicates
from bayesrank_gui.project.editing.edits import insert_columns, rename_column, with_names_written
from bayesrank_gui.project.narrowing.periods import period_column
from bayesrank_gui.project.project import Earlier, Project
from bayesrank_gui.project.reading.interpret import with_roles, with_roles_guessed
from bayesrank_gui.project.reading.matching import (
    Place,
    by_header,
    by_role,
    missing_columns,
    read_as,
)
from bayesrank_gui.tables.guess.details.filling import without_details
from bayesrank_gui.tables.headers import column_titles
from bayesrank_gui.tables.questions import Topic
from bayesrank_gui.tables.reading import read
from bayesrank_gui.tables.roles import Role, what_is_missing
from bayesrank_gui.tables.sheet import Column, Mark, Sheet

_SHARED_AT_LEAST = 0.1  # Of the shorter table. Fewer may be namesakes, a page apart.


@dataclass(frozen=True)
class Unmatched:
    """The headers of the columns that only one of two tables has."""

    kept: tuple[str, ...]
    """Earlier ones in which each item keeps its cell."""
    emptied: tuple[str, ...]
    unused: tuple[str, ...]
    """Later ones."""


@dataclass(frozen=True, eq=False)
class Update:
    project: Project
    is_likely: bool
    """Whether the tables look like running totals, which must not be added up."""
    shared: int
    """Items that are also in the table before, summed over the new tables."""
    has_grown: bool
    newest: int
    """Which of the new tables is ranked, or -1 for the open one."""
    unmatched: Unmatched


@dataclass(frozen=True, eq=False)
class _Step:
    project: Project
    states: States
    overlap: float
    """The share of the shorter table's items that the other has too."""
    unmatched: Unmatched

    @property
    def growth(self) -> float:
        before, after = self.states.count[:, self.states.shared].sum(axis=1)
        return float(after / before)


def update_with(
    old: Project, tables: Sequence[Project], *, reorders: bool = False
) -> Update | None:
    """None where they cannot be states of the open table. Each has its ranked columns.

    With `reorders`, running totals are taken from the oldest to the newest, however they came.
    """
    if what_is_missing(old.layout.roles):
        return _while_open(old, tables, reorders)
    if not can_follow(old) or not (steps := _chain(old, tables)):
        return None
    update = _outcome(steps, len(tables) - 1)
    may_be = all(s.states.are_running_totals or s.states.reversed.are_running_totals for s in steps)
    if update.is_likely or not (reorders and may_be):
        return update
    sizes, every = np.cumprod([1, *(step.growth for step in steps)]), [old, *tables]
    order = np.argsort(sizes, kind="stable").tolist()
    sorted_steps = _chain(old, [every[place] for place in order])[1:]
    other = _outcome(sorted_steps, order[-1] - 1) if sorted_steps else update
    return other if other.is_likely else update


def _while_open(old: Project, tables: Sequence[Project], reorders: bool) -> Update | None:
    """Judged by the likeliest reading, which is then still to be confirmed."""
    if not (old.asks(Topic.COLUMNS) and (roles := old.questions[0].choices[0].roles)):
        return None
    if not (update := update_with(with_roles(old, roles), tables, reorders=reorders)):
        return None
    bare = without_details(update.project.sheet, update.project.layout)
    return replace(update, project=with_roles_guessed(replace(update.project, layout=bare)))


def _chain(old: Project, tables: Sequence[Project]) -> list[_Step]:
    """Empty unless every one can be taken."""
    steps: list[_Step] = []
    for table in tables:
        if not (step := _step(steps[-1].project if steps else old, table)):
            return []
        steps.append(step)
    return steps


def _outcome(steps: list[_Step], newest: int) -> Update:
    is_likely = all(s.overlap >= _SHARED_AT_LEAST and s.states.are_running_totals for s in steps)
    shared = sum(int(step.states.shared.sum()) for step in steps)
    has_grown = any((step.states.added > 0).any() for step in steps)
    return Update(steps[-1].project, is_likely, shared, has_grown, newest, steps[-1].unmatched)


def _step(old: Project, table: Project) -> _Step | None:
    old, place = with_names_written(old), by_header(old, table)
    place |= by_role(old, table, place)
    lacking = [c for c in _columns_in_use(old) if c not in place.values()]
    if missing_columns(old, place) or period_column(old) in lacking:
        return None
    titles = column_titles(old.sheet, old.layout)
    added = dict(enumerate(lacking, table.sheet.width))
    table = insert_columns(table, table.sheet.width, len(lacking))
    for column, origin in added.items() if table.layout.header_rows else ():
        table = rename_column(table, column, titles[origin])
    # Last month's prices must not pass for today's, but nothing else supplies what was typed in.
    kept = [c for c in added if added[c] in (*old.source.typed, *old.layout.columns(Role.GROUP))]
    source = table.source.changed(is_update=True, typed=tuple(kept))
    if not (new := _in_place_of(old, replace(table, source=source), place := place | added)):
        return None
    if not (before := earlier_project(new)):
        return None
    then, now = identities(before, new)
    new = _with_rows_followed(before, new, then, now, kept)
    earlier, later = (read(each.sheet, each.layout) for each in (before, new))
    if earlier.ratings is None or later.ratings is None:
        return None
    was = found_again(item_identities(earlier, then), item_identities(later, now))
    states = States.of(earlier.ratings, later.ratings, was)
    overlap = states.shared.sum() / max(min(len(earlier.names), len(later.names)), 1)
    unused = [c for c in new.layout.columns(Role.IGNORED) if c not in place]
    parts = kept, [c for c in added if c not in kept], unused
    unmatched = Unmatched(*(tuple(later.titles[column] for column in each) for each in parts))
    return _Step(new, states, float(overlap), unmatched)


def _columns_in_use(project: Project) -> list[int]:
    given = (column for column, role in enumerate(project.layout.roles) if role is not Role.IGNORED)
    return sorted({*given, *project.scope.columns, *project.source.typed})


def _in_place_of(old: Project, table: Project, place: Place) -> Project | None:
    """Both states are read by one layout, so the old cells are spelled as the new ones are."""
    new = read_as(old, table, place)
    if other_scale(old, new):
        return None
    layout, back = new.layout, {to: column for column, to in place.items()}
    if (ours := old.layout.scale) and (theirs := layout.scale):
        layout = layout.changed(scale=(min(ours[0], theirs[0]), max(ours[1], theirs[1])))
    layout = layout.changed(unsigned=tuple(dict.fromkeys([*old.layout.unsigned, *layout.unsigned])))
    new = replace(new, layout=layout)
    rows = rows_of(respelled(new, old, back)).rearranged(back, new.sheet.width)
    is_named = not old.source.added and old.source.name != new.source.name
    new = replace(new, earlier=Earlier(rows, old.source.name if is_named else ""))
    return drop_duplicates(new) if (old.sheet.marks == Mark.DUPLICATE).any() else new


def _with_rows_followed(
    before: Project, new: Project, then: Ints, now: Ints, kept: list[int]
) -> Project:
    """An item that was left out still is, and keeps its cells in the `kept` columns."""
    was, columns = found_again(then, now), list(new.sheet.columns)
    rows = np.flatnonzero(was >= 0)
    for index in kept:
        cells = columns[index].cells.copy()
        cells[rows] = before.sheet.columns[index].at(was[rows])
        columns[index] = Column(cells)
    is_out = before.sheet.marks == Mark.LEFT_OUT
    left_out = rows[np.isin(now[rows], np.setdiff1d(then[is_out], then[~is_out]))]
    return replace(
        new, sheet=Sheet(tuple(columns), new.sheet.marks).marked(left_out, Mark.LEFT_OUT)
    )
