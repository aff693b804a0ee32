"""The project as an export sees it: with numbers in place of the raters' names."""

from dataclasses import replace

import numpy as np

from bayesrank_gui.project.filtering import passing_rows
from bayesrank_gui.project.project import Project
from bayesrank_gui.project.scope import Condition
from bayesrank_gui.tables.names import name_keys
from bayesrank_gui.tables.roles import Role
from bayesrank_gui.tables.sheet import Column, Sheet, texts


def for_export(project: Project) -> Project:
    """Names could reach a report by a header, a filter or a note on a cell. This ends all three."""
    layout, columns = project.layout, list(project.sheet.columns)
    judges, rater = layout.columns(Role.JUDGE), layout.column(Role.RATER)
    if project.report.names_raters or not (rater is not None or (judges and layout.header_rows)):
        return project
    for number, index in enumerate(judges if layout.header_rows else (), 1):
        cells = columns[index].cells.copy()
        cells[layout.body_start - layout.header_rows : layout.body_start] = ""
        cells[layout.body_start - 1] = f"Judge {number}"
        columns[index] = Column(cells)
    scope = project.scope
    if rater is not None:
        columns[rater] = _numbered(columns[rater], layout.body_start)
        if own := scope.filters_on(rater):
            body = slice(layout.body_start, None)
            passes, cells = passing_rows(project, own)[body], columns[rater].cells[body]
            scope = scope.filtered(rater, _as_ticks(rater, set(cells[passes]), set(cells[~passes])))
    return replace(project, sheet=Sheet(tuple(columns), project.sheet.marks), scope=scope)


def _numbered(column: Column, body_start: int) -> Column:
    key_of, keys = column.cached(name_keys)
    numbers = texts(f"no. {number}" if key else "" for number, key in enumerate(keys))
    cells = numbers[key_of][column.distinct[0]]
    return Column(np.concatenate([column.cells[:body_start], cells[body_start:]]))


def _as_ticks(column: int, kept: set[str], dropped: set[str]) -> list[Condition]:
    if kept and len(kept) <= len(dropped):
        return [Condition(column=column, test="=", values=tuple(sorted(kept)))]
    return [Condition(column=column, test="!=", values=tuple(sorted(dropped)))] if dropped else []
