"""Edits to how a sheet is read, and the first reading of a new one."""

from collections.abc import Collection, Mapping
from dataclasses import replace

import numpy as np

from bayesrank_gui.project.project import Project, Source
from bayesrank_gui.tables.guess import Roles, guess_roles, promise, unassigned_layout
from bayesrank_gui.tables.guess.extra_rows import mark_extra_rows
from bayesrank_gui.tables.guess.orientation import lower_seems_better, may_run_across
from bayesrank_gui.tables.layout import Layout, Role, Shape, what_is_missing
from bayesrank_gui.tables.reading import Reading
from bayesrank_gui.tables.sheet import Mark, Sheet

_NAMES_AND_COUNTS = (Role.IGNORED, Role.ITEM, Role.COUNT, Role.SD)


def blank_table() -> Project:
    sheet = Sheet.from_rows([["Item", "Rating", "Number of ratings"]])
    roles = (Role.ITEM, Role.AVERAGE, Role.COUNT)
    return Project(sheet, Layout(roles=roles, body_start=1, header_rows=1))


def with_header_found(sheet: Sheet, source: Source | None = None) -> Project:
    """A project whose columns have no roles yet. A table whose items run across is turned."""
    if may_run_across(sheet) and promise(turned := sheet.turned()) > max(promise(sheet), 4):
        sheet = turned
    return Project(sheet, unassigned_layout(sheet), source=source or Source())


def interpret(sheet: Sheet, source: Source | None = None) -> Project:
    return with_roles_guessed(with_header_found(sheet, source))


def with_roles_guessed(project: Project, given: Mapping[int, Role] | None = None) -> Project:
    guess = guess_roles(project.sheet, project.layout, given)
    if guess.choices or what_is_missing(guess.roles):
        layout = project.layout.changed(roles=guess.roles, settled=False)
        return replace(project, layout=layout, choices=guess.choices)
    return choose_reading(project, guess.roles)


def choose_reading(project: Project, roles: Roles) -> Project:
    layout = project.layout.changed(roles=roles, settled=True)
    sheet = mark_extra_rows(project.sheet, layout)
    project = replace(project, sheet=sheet, layout=layout, choices=())
    if lower_seems_better(sheet, layout):
        return replace(project, settings=project.settings.changed(lower_is_better=True))
    return project


def guessed_again(project: Project) -> Project:
    """After an edit to a table whose roles are still open, such as one being typed."""
    if project.layout.settled or project.is_empty:
        return project
    names = dict.fromkeys(project.layout.columns(Role.ITEM), Role.ITEM)
    guess = guess_roles(project.sheet, project.layout, {} if project.choices else names)
    if not guess.choices and what_is_missing(guess.roles):
        return replace(project, choices=())
    return replace(project, layout=project.layout.changed(roles=guess.roles), choices=guess.choices)


def set_role(project: Project, columns: Collection[int], role: Role) -> Project:
    layout = project.layout.with_role(columns, role).changed(settled=True)
    if role not in _NAMES_AND_COUNTS:
        layout = layout.changed(scale=None)
    sheet = project.sheet
    if what_is_missing(project.layout.roles) and not what_is_missing(layout.roles):
        sheet = mark_extra_rows(sheet, layout)
    return replace(project, sheet=sheet, layout=layout, choices=())


def set_header(project: Project, last_row: int, rows: int = 1) -> Project:
    """`last_row` counts from 1, and 0 means that there is no header."""
    body_start = min(last_row, project.sheet.height)
    layout = project.layout.changed(body_start=body_start, header_rows=min(rows, body_start))
    guessed = np.flatnonzero(project.sheet.marks > Mark.LEFT_OUT)
    fresh = replace(project, sheet=project.sheet.marked(guessed, Mark.NONE), layout=layout)
    fresh = with_roles_guessed(replace(fresh, layout=layout.changed(scale=None)))
    if fresh.layout.settled or what_is_missing(layout.roles):
        return fresh
    return replace(project, layout=layout)


def swap_rows_and_columns(project: Project) -> Project:
    sheet = project.sheet.take(
        slice(project.layout.body_start - project.layout.header_rows, None)
    ).turned()
    return with_roles_guessed(replace(project, sheet=sheet, layout=unassigned_layout(sheet)))


def with_scale_fixed(project: Project, reading: Reading) -> Project:
    """Keep the guessed scale, so that a mistyped cell is marked and does not stretch it."""
    layout, ratings = project.layout, reading.ratings
    if layout.scale or not layout.settled or layout.shape is Shape.LEVELS or reading.answers:
        return project
    if ratings is None or ratings.scale.yes_no or not ratings.count.any():
        return project
    return replace(project, layout=layout.changed(scale=(ratings.scale.low, ratings.scale.high)))
