"""Summary rows that share a name because they come from several tables."""

from dataclasses import dataclass, field, replace

import numpy as np

from bayesrank_gui.core.arrays import NO_ITEMS, Ints
from bayesrank_gui.project.project import Project
from bayesrank_gui.tables.guess.columns import REPEATS_TO_POOL
from bayesrank_gui.tables.names import name_keys
from bayesrank_gui.tables.roles import Role, what_is_missing
from bayesrank_gui.tables.shapes.body import Body

# Even where no table repeats a name, fewer may be chance: a film and its remake, a page apart.
_SHARED_AMONG_UNIQUE = 0.1


@dataclass(frozen=True, eq=False)
class Joined:
    project: Project
    table: Ints = field(default_factory=lambda: NO_ITEMS)
    """Which of the tables each row is from, counted from 0."""
    shared_names: int = 0
    """Names with a summary row in more than one of the tables, which would be ranked apart."""
    are_same_items: bool = False
    """Whether those are more likely one item each than namesakes."""

    @property
    def added_up(self) -> Project:
        return replace(self.project, layout=self.project.layout.changed(pooled=True))


def with_names_compared(project: Project, table: Ints) -> Joined:
    index = project.layout.column(Role.ITEM)
    if index is None or project.layout.pooled or not has_summary_rows(project):
        return Joined(project, table)
    column, rows = project.sheet.columns[index], Body(project.sheet, project.layout).rows
    rows = rows[column.filled[rows]]
    name = column.cached(name_keys)[0][column.distinct[0][rows]]
    tables = table.max() + 1
    named, in_table = np.divmod(np.unique(name * tables + table[rows]), tables)
    is_shared = np.bincount(named) > 1
    if not is_shared.any():
        return Joined(project, table)
    shared, shortest = int(is_shared.sum()), min(filter(None, np.bincount(in_table)))
    least = _SHARED_AMONG_UNIQUE if len(named) == len(rows) else REPEATS_TO_POOL
    return Joined(project, table, shared, bool(shared >= least * shortest))


def has_summary_rows(project: Project) -> bool:
    shape = project.layout.shape
    return bool(shape and shape.has_row_per_item and not what_is_missing(project.layout.roles))
