"""Which column to rank within, and which to carry along."""

from collections.abc import Collection
from dataclasses import replace

from bayesrank_gui.project.editing.edits import insert_columns, rename_column
from bayesrank_gui.project.narrowing.dating import uses_dates
from bayesrank_gui.project.project import Project
from bayesrank_gui.project.reading.details import with_side_columns
from bayesrank_gui.project.reading.interpret import with_roles
from bayesrank_gui.tables.roles import Role

SOURCE_ROW = -1
"""Stands for the row numbers among the carried columns."""


def spare_columns(project: Project) -> list[int]:
    """Those that can be a group or be carried, since no score depends on them."""
    spare = {Role.IGNORED, Role.GROUP, Role.SHOWN} | (set() if uses_dates(project) else {Role.DATE})
    return [column for column, role in enumerate(project.layout.roles) if role in spare]


def within(project: Project, column: int | None) -> Project:
    """None is one ranking of all."""
    if column is not None and project.layout.roles[column] is not Role.GROUP:
        project = with_side_columns(project, Role.GROUP, [column])
    return replace(project, scope=project.scope.changed(within=column is not None, opened=None))


def with_price_column(project: Project) -> Project:
    """An empty one at the end, to type in."""
    last = project.sheet.width
    project = rename_column(insert_columns(project, last, 1), last, "Price")
    roles = (*project.layout.roles[:last], Role.SHOWN)
    return replace(project, layout=project.layout.changed(roles=roles))


def carrying(project: Project, columns: Collection[int], before: Collection[int]) -> Project:
    """`before` holds those that were carried, among them any group column that came unasked."""
    roles = list(project.layout.roles)
    for column in ({*columns} ^ {*before}) - {SOURCE_ROW}:
        roles[column] = Role.SHOWN if column in columns else Role.IGNORED
    if tuple(roles) != project.layout.roles:
        project = with_roles(project, tuple(roles))
    return replace(project, scope=project.scope.changed(source_row=SOURCE_ROW in columns))
