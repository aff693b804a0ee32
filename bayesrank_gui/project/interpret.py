"""The first reading of a new sheet, and the user's answers and corrections to it."""

from collections.abc import Collection, Mapping
from dataclasses import replace

import numpy as np

from bayesrank_gui.project.project import Project, Source
from bayesrank_gui.project.scope import Scope
from bayesrank_gui.tables.copies import repeated_rows
from bayesrank_gui.tables.errors import TableError
from bayesrank_gui.tables.guess.columns import guess_columns
from bayesrank_gui.tables.guess.details import with_details, with_scale, without_details
from bayesrank_gui.tables.guess.direction import lower_is_better
from bayesrank_gui.tables.guess.doubts import DIRECTION, scale_doubt, total_doubt, whole_doubt
from bayesrank_gui.tables.guess.notes import note_rows
from bayesrank_gui.tables.guess.orientation import arranged, unassigned_layout
from bayesrank_gui.tables.guess.reversal import reversal_doubt
from bayesrank_gui.tables.guess.totals import find_totals
from bayesrank_gui.tables.layout import Layout
from bayesrank_gui.tables.questions import Choice, Question, Topic
from bayesrank_gui.tables.roles import SIDE, Role, Roles, what_is_missing, with_role
from bayesrank_gui.tables.shapes.body import Body
from bayesrank_gui.tables.sheet import Mark, Sheet

_BLANK_HEADERS = ["Item", "Rating", "Number of ratings"]


def blank_table() -> Project:
    sheet = Sheet.from_rows([_BLANK_HEADERS])
    roles = (Role.ITEM, Role.AVERAGE, Role.COUNT)
    return Project(sheet, Layout(roles=roles, body_start=1, header_rows=1))


def is_blank_table(project: Project) -> bool:
    """Whether it still has just the columns that one starts with."""
    return bool(project.sheet.height) and list(project.sheet.row(0)) == _BLANK_HEADERS


def with_header_found(sheet: Sheet, source: Source | None = None) -> Project:
    """A project whose columns have no roles yet."""
    sheet = arranged(sheet)
    return Project(sheet, unassigned_layout(sheet), source=source or Source())


def interpret(sheet: Sheet, source: Source | None = None) -> Project:
    return with_roles_guessed(with_header_found(sheet, source))


def with_roles_guessed(project: Project, given: Mapping[int, Role] | None = None) -> Project:
    """Details that the layout already holds are the user's, and are not asked about."""
    guess = guess_columns(project.sheet, project.layout, given)
    if guess.question or what_is_missing(guess.roles):
        layout = project.layout.changed(roles=guess.roles, settled=False)
        return replace(project, layout=layout, questions=_asked(guess.question))
    project = replace(project, layout=project.layout.changed(roles=guess.roles, settled=True))
    return _with_guesses(project, finds_totals=True)


def decide(project: Project, choice: Choice) -> Project:
    """Answers a question, or corrects a guess that was not asked about."""
    if choice.roles is not None:
        project = with_roles(project, choice.roles)
    sheet = project.sheet
    for rows, mark in ((choice.skipped_rows, Mark.TOTAL), (choice.kept_rows, Mark.NONE)):
        sheet = sheet.marked(np.array(rows, np.intp), mark) if rows else sheet
    if choice.drops_duplicates:
        sheet = sheet.marked(repeated_rows(sheet, Body(sheet, project.layout).rows), Mark.DUPLICATE)
    details = choice.model_dump(
        include={"pooled", "no_answers", "scale", "whole", "reversed_criteria"}, exclude_none=True
    )
    is_whole = not what_is_missing(project.layout.roles)
    layout = project.layout.changed(**details, settled=project.layout.settled or is_whole)
    settings = project.settings
    if choice.lower_is_better is not None:
        settings = settings.changed(lower_is_better=choice.lower_is_better)
    questions = tuple(each for each in project.questions if not each.is_settled_by(choice))
    return replace(project, sheet=sheet, layout=layout, settings=settings, questions=questions)


def with_roles(project: Project, roles: Roles) -> Project:
    """What was guessed about other columns of ratings is guessed afresh for these."""
    before, layout = project.layout, project.layout.changed(roles=roles, settled=True)
    if layout.column(Role.ITEM) != before.column(Role.ITEM):
        layout = layout.changed(names_carry_down=False, pooled=False)
    was_whole = not what_is_missing(before.roles)
    if was_whole and not what_is_missing(roles) and _measured(before) == _measured(layout):
        is_beside = all(a is b or {a, b} <= SIDE for a, b in zip(before.roles, roles, strict=True))
        return replace(project, layout=layout if is_beside else with_details(project.sheet, layout))
    layout = without_details(project.sheet, layout)
    return _with_guesses(replace(project, layout=layout), finds_totals=not was_whole)


def set_role(project: Project, columns: Collection[int], role: Role) -> Project:
    return with_roles(project, with_role(project.layout.roles, columns, role))


def guessed_again(project: Project) -> Project:
    """After an edit, for what is still open: a table being typed, or a question not answered."""
    if project.is_empty:
        return project
    if not project.layout.settled:
        return _with_open_roles(project)
    layout, topics = project.layout, {question.topic for question in project.questions}
    if topics & {Topic.SCALE, Topic.CODE}:
        layout = layout.changed(scale=None)
    layout = with_scale(project.sheet, layout)
    if not topics:
        return project if layout == project.layout else replace(project, layout=layout)
    if what_is_missing(layout.roles):
        return replace(project, layout=layout, questions=())
    body = Body(project.sheet, layout)
    questions = _asked(
        total_doubt(find_totals(body).doubtful) if Topic.TOTAL in topics else None,
        scale_doubt(body) if topics & {Topic.SCALE, Topic.CODE} else None,
        whole_doubt(body) if Topic.WHOLE in topics else None,
        DIRECTION if Topic.DIRECTION in topics else None,
        reversal_doubt(body) if Topic.REVERSAL in topics else None,
    )
    return replace(project, layout=layout, questions=questions)


def set_header(project: Project, last_row: int, rows: int = 1) -> Project:
    """`last_row` counts from 1, and 0 means that there is no header."""
    body_start = min(last_row, project.sheet.height)
    layout = project.layout.changed(body_start=body_start, header_rows=min(rows, body_start))
    guessed = np.flatnonzero(project.sheet.totals_and_notes)
    sheet = project.sheet.marked(guessed, Mark.NONE)
    fresh = with_roles_guessed(replace(project, sheet=sheet, layout=without_details(sheet, layout)))
    if fresh.layout.settled or what_is_missing(layout.roles):
        return fresh
    return guessed_again(replace(project, layout=layout))


def swap_rows_and_columns(project: Project) -> Project:
    top = project.layout.body_start - project.layout.header_rows
    if (project.sheet.marks[top:] == Mark.HIDDEN).any():
        raise TableError("Some rows were hidden in the workbook. Include or delete them first.")
    sheet = project.sheet.take(slice(top, None)).turned()
    turned = replace(project, sheet=sheet, layout=unassigned_layout(sheet), scope=Scope())
    return with_roles_guessed(turned)


def _with_open_roles(project: Project) -> Project:
    before, sheet = project.layout, project.sheet
    if what_is_missing(before.roles):
        return with_roles_guessed(replace(project, layout=without_details(sheet, before)))
    kept = {i: role for i, role in enumerate(before.roles) if role in (Role.ITEM, Role.SHOWN)}
    guess = guess_columns(sheet, before, kept)
    roles = before.roles if guess.question or what_is_missing(guess.roles) else guess.roles
    project = replace(project, layout=without_details(sheet, before.changed(roles=roles)))
    again = _with_guesses(project, finds_totals=False)
    return replace(again, settings=project.settings) if roles == before.roles else again


def _with_guesses(project: Project, *, finds_totals: bool) -> Project:
    """Totals are marked once, so that correcting a cell does not turn one into an item."""
    sheet, told = project.sheet, project.layout
    if what_is_missing(told.roles):
        return replace(project, questions=())
    doubtful: list[int] = []
    if finds_totals:
        sheet = sheet.marked(note_rows(sheet, told), Mark.NOTE)
        totals = find_totals(Body(sheet, told))
        sheet, doubtful = sheet.marked(np.array(totals.sure, np.intp), Mark.TOTAL), totals.doubtful
    body = Body(sheet, with_details(sheet, told))
    is_lower = False if told.answers else lower_is_better(body)
    questions = _asked(
        total_doubt(doubtful),
        None if told.scale else scale_doubt(body),
        None if told.whole else whole_doubt(body),
        DIRECTION if is_lower is None else None,
        None if told.reversed_criteria else reversal_doubt(body),
    )
    settings = project.settings.changed(lower_is_better=bool(is_lower))
    return replace(project, sheet=sheet, layout=body.layout, settings=settings, questions=questions)


def _measured(layout: Layout) -> list[tuple[int, Role]]:
    return [(column, layout.roles[column]) for column in layout.rated_columns]


def _asked(*questions: Question | None) -> tuple[Question, ...]:
    return tuple(question for question in questions if question)
