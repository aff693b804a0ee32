"""The reading narrowed to the rows that pass the filter, and cut into its groups."""

from dataclasses import dataclass, field, replace

import numpy as np

from bayesrank_gui.analysis.carried import Carried, carried_columns
from bayesrank_gui.core.adjust.criteria import combine_criteria
from bayesrank_gui.core.arrays import Bools, Ints, Texts
from bayesrank_gui.core.observations import ratings_of
from bayesrank_gui.project.filtering import passing_rows
from bayesrank_gui.project.project import Project
from bayesrank_gui.project.scope import Condition
from bayesrank_gui.tables.categories import categories_of
from bayesrank_gui.tables.errors import TableError
from bayesrank_gui.tables.problems import quoted
from bayesrank_gui.tables.reading import Reading
from bayesrank_gui.tables.roles import Role
from bayesrank_gui.tables.sheet import texts

MOST_GROUPS = 5000  # Each takes about five milliseconds.


@dataclass(frozen=True, eq=False)
class Narrowed:
    whole: Reading
    reading: Reading
    """With an item for each group that a name has rows in, numbered group by group."""
    origin: Ints
    """What `whole` numbers each item."""
    passes: Bools | None = None
    """For each row of the sheet. None without a filter."""
    group_names: Texts = field(default_factory=lambda: texts([""]))
    group_starts: Ints = field(default_factory=lambda: np.zeros(1, np.intp))
    """Each group's first item."""
    carried: tuple[Carried, ...] = ()
    trouble: TableError | None = None
    """Why the filter or the groups cannot be used."""


def row_conditions(project: Project) -> list[Condition]:
    """The filter, and the group that is open."""
    conditions, column = list(project.scope.filters), project.group_column
    if column is not None and project.scope.opened is not None:
        conditions.append(Condition(column=column, test="=", values=(project.scope.opened,)))
    return conditions


def narrow(project: Project, whole: Reading) -> Narrowed:
    narrowed = Narrowed(whole, whole, np.arange(len(whole.names)))
    if whole.observations is None or project.questions:
        return narrowed
    conditions = row_conditions(project)
    try:
        if conditions or project.group_column is not None:
            narrowed = _by_group(project, whole, passing_rows(project, conditions))
    except TableError as error:
        return replace(narrowed, trouble=error)
    carried = carried_columns(project, narrowed.reading)
    return replace(narrowed, passes=narrowed.passes if conditions else None, carried=carried)


def _by_group(project: Project, whole: Reading, passes: Bools) -> Narrowed:
    assert whole.observations
    seen, size = whole.observations, max(len(whole.names), 1)
    seen = seen[passes[seen.row]]
    named = np.flatnonzero(passes & (whole.item_of_row >= 0))
    group_names, group = _groups(project, whole, np.union1d(named, seen.row))
    rows, items = np.append(named, seen.row), np.append(whole.item_of_row[named], seen.item)
    pairs, number = np.unique(group[rows] * size + items, return_inverse=True)
    item_of_row = np.full(len(passes), -1)
    item_of_row[named] = number[: len(named)]
    seen, origin = replace(seen, item=number[len(named) :], item_count=len(pairs)), pairs % size
    reading = replace(
        whole,
        item_of_row=item_of_row,
        observations=seen,
        ratings=ratings_of(combine_criteria(seen)),
        names=whole.names[origin],
    )
    starts = np.searchsorted(pairs, np.arange(len(group_names)) * size)
    return Narrowed(whole, reading, origin, passes, group_names, starts)


def _groups(project: Project, whole: Reading, rows: Ints) -> tuple[Texts, Ints]:
    """Their names, and the group of each row of the sheet."""
    if (column := project.group_column) is None:
        return texts([""]), np.zeros(project.sheet.height, np.intp)
    groups = categories_of(project.sheet.columns[column], rows)
    if len(groups.names) > MOST_GROUPS:
        raise TableError(
            f"{quoted(whole.titles[column])} has {len(groups.names):,} different values, which is "
            f"past the limit of {MOST_GROUPS:,} groups."
        )
    return groups.names, groups.of_row


def is_read_alike(one: Project, other: Project) -> bool:
    """Whether one reading serves both. It does not look at groups or carried columns."""

    def as_read(project: Project) -> dict[str, object]:
        unread = (Role.GROUP, Role.SHOWN)
        roles = [Role.IGNORED if role in unread else role for role in project.layout.roles]
        return {**dict(project.layout), "roles": roles, "day_first": None}

    return one.sheet is other.sheet and as_read(one) == as_read(other)


def is_narrowed_alike(one: Project, other: Project) -> bool:
    def choices(project: Project) -> object:
        rows = row_conditions(project), project.group_column
        return project.layout, rows, bool(project.questions)

    return one.sheet is other.sheet and choices(one) == choices(other)
