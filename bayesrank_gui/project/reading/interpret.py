"""The first reading of a new sheet, and the user's answers and corrections to it."""

from collections.abc import Collection, Mapping
from dataclasses import replace

import numpy as np

from bayesrank_gui.project.chosen import Chosen, Detail
from bayesrank_gui.project.moving import with_columns_followed, with_group_checked
from bayesrank_gui.project.project import Project, Source
from bayesrank_gui.project.reading.games import with_rules, with_rules_settled
from bayesrank_gui.project.reading.keeping import (
    chosen_detail,
    chosen_direction,
    detailed_layout,
    has_chosen_scale,
    noting,
    noting_kind,
    with_chosen_scales,
    with_reversals,
    without_stale_direction,
)
from bayesrank_gui.project.scope import Scope
from bayesrank_gui.tables.copies import repeated_rows
from bayesrank_gui.tables.errors import TableError
from bayesrank_gui.tables.game_rules import GameRules
from bayesrank_gui.tables.guess.details.direction import lower_is_better
from bayesrank_gui.tables.guess.details.doubts import (
    direction_doubt,
    scale_doubt,
    total_doubt,
    whole_doubt,
)
from bayesrank_gui.tables.guess.details.filling import with_scale, with_step, without_details
from bayesrank_gui.tables.guess.details.measure import measure_doubt
from bayesrank_gui.tables.guess.details.reversal import reversal_doubt
from bayesrank_gui.tables.guess.details.spelling import names_carry_down
from bayesrank_gui.tables.guess.orientation import arranged, unassigned_layout
from bayesrank_gui.tables.guess.readings.search import guess_columns
from bayesrank_gui.tables.guess.rows.maxima import maxima_rows
from bayesrank_gui.tables.guess.rows.notes import note_rows
from bayesrank_gui.tables.guess.rows.repeats import repeated_headers
from bayesrank_gui.tables.guess.rows.totals import find_totals
from bayesrank_gui.tables.layout import Layout
from bayesrank_gui.tables.questions import Choice, Question, Topic
from bayesrank_gui.tables.roles import (
    BESIDE,
    MEASURES,
    Role,
    Roles,
    Shape,
    what_is_missing,
    with_role,
)
from bayesrank_gui.tables.shapes.body import Body
from bayesrank_gui.tables.shapes.games.sides import side_columns
from bayesrank_gui.tables.sheet import Mark, Sheet

_BLANK_HEADERS = ["Item", "Rating", "Number of ratings"]
_CHOSEN_DETAILS: tuple[Detail, ...] = (
    "pooled",
    "no_answers",
    "scale",
    "whole",
    "measure",
    "good_from",
    "lower_is_better",
)


def blank_table() -> Project:
    sheet = Sheet.from_rows([_BLANK_HEADERS])
    roles = (Role.ITEM, Role.AVERAGE, Role.COUNT)
    return Project(sheet, Layout(roles=roles, body_start=1, header_rows=1))


def is_blank_table(project: Project) -> bool:
    """Whether it still has just the columns that one starts with."""
    return bool(project.sheet.height) and list(project.sheet.row(0)) == _BLANK_HEADERS


def with_header_found(
    sheet: Sheet, source: Source | None = None, *, turn: bool | None = None
) -> Project:
    """A project whose columns have no roles yet. Whether to `turn` it is guessed unless given."""
    sheet, is_turned = arranged(sheet, may_turn=turn is not False)
    source = _turned(source or Source()) if is_turned else source or Source()
    project = Project(sheet, unassigned_layout(sheet), source=source)
    return _turned_round(project) if turn and not is_turned else project


def _turned(source: Source) -> Source:
    return source.changed(columns=None, typed=(), is_turned=not source.is_turned)


def interpret(sheet: Sheet, source: Source | None = None) -> Project:
    return with_roles_guessed(with_header_found(sheet, source))


def with_roles_guessed(project: Project, given: Mapping[int, Role] | None = None) -> Project:
    """Details that the layout already holds are the user's, and are not asked about."""
    before = project.layout
    guess = guess_columns(project.sheet, before, given, project.other_sheets)
    is_sure = not (guess.question or what_is_missing(guess.roles))
    project = replace(
        project,
        layout=before.changed(
            roles=guess.roles,
            settled=is_sure,
            pooled=before.pooled or guess.pooled,
            games=GameRules(),
        ),
    )
    project = with_group_checked(project, before.column(Role.GROUP))
    if is_sure:
        return _with_guesses(project, finds_totals=True)
    return replace(project, questions=_asked(guess.question))


def decide(project: Project, choice: Choice) -> Project:
    """Answers a question, or corrects a guess that was not asked about."""
    if choice.only_names:
        return with_roles_guessed(project, choice.naming | _side_roles(project))
    if choice.roles is not None:
        project = with_roles(noting_kind(project, choice.roles), choice.roles)
    sheet, had_amounts = project.sheet, project.layout.holds_amounts
    for rows, mark in ((choice.skipped_rows, Mark.TOTAL), (choice.kept_rows, Mark.NONE)):
        sheet = sheet.marked(np.array(rows, np.intp), mark) if rows else sheet
    if choice.drops_duplicates:
        sheet = sheet.marked(repeated_rows(sheet, Body(sheet, project.layout).rows), Mark.DUPLICATE)
    said = [detail for detail in _CHOSEN_DETAILS if getattr(choice, detail) is not None]
    details = {detail: getattr(choice, detail) for detail in said}
    settings = project.settings
    is_lower = details.pop("lower_is_better", None)
    if project.layout.shape is Shape.GAMES:  # There, the direction says who won.
        is_lower = bool(is_lower) if choice.code else is_lower  # A code is meant as it is said.
        rules = {"lower_wins": is_lower, "code": choice.code, "crossed": choice.crossed}
        project = with_rules(project, **{k: v for k, v in rules.items() if v is not None})
    elif is_lower is not None:
        settings = settings.changed(lower_is_better=is_lower)
    is_whole = not what_is_missing(project.layout.roles)
    layout = project.layout.changed(**details, settled=project.layout.settled or is_whole)
    layout = with_step(sheet, layout) if choice.scale else layout
    if choice.no_answers and choice.scale:  # That scale is only a guess that follows from the code.
        said.remove("scale")
    answered = [each for each in project.questions if each.is_settled_by(choice)]
    questions = tuple(each for each in project.questions if each not in answered)
    doubted = [name for each in answered for name in each.choices[0].reversed_criteria or ()]
    project = replace(project, sheet=sheet, layout=layout, settings=settings, questions=questions)
    reversals = dict.fromkeys(doubted, False) | dict.fromkeys(choice.reversed_criteria or (), True)
    project = noting(with_reversals(project, reversals), *said)
    return project if layout.holds_amounts == had_amounts else with_details_afresh(project)


def _side_roles(project: Project) -> dict[int, Role]:
    """Those that stand beside any ranking."""
    return {
        i: role for i, role in enumerate(project.layout.roles) if role in BESIDE - {Role.IGNORED}
    }


def with_direction_of(old: Project, project: Project) -> Project:
    """It is not asked about again, though it may have been only a guess."""
    if project.layout.shape is Shape.GAMES:
        return project
    questions = tuple(each for each in project.questions if each.topic is not Topic.DIRECTION)
    settings = project.settings.changed(lower_is_better=old.settings.lower_is_better)
    return replace(project, settings=settings, questions=questions)


def toggle_reversal(project: Project, name: str) -> Project:
    is_reversed = name in project.layout.reversed_criteria
    return with_reversals(decide(project, Choice(reversed_criteria=())), {name: not is_reversed})


def with_roles(project: Project, roles: Roles) -> Project:
    """What was guessed about other columns of ratings is guessed afresh. What was chosen stays."""
    before, layout = project.layout, project.layout.changed(roles=roles, settled=True)
    if layout.columns(Role.ITEM) != before.columns(Role.ITEM):
        layout = layout.changed(names_carry_down=False, pooled=False)
    has_other_sides = _sides(before) != _sides(layout)
    layout = layout.changed(games=GameRules()) if has_other_sides else layout
    questions = tuple(each for each in project.questions if not each.topic.is_about_columns)
    project = replace(project, layout=layout, questions=questions)
    project = without_stale_direction(
        with_group_checked(project, before.column(Role.GROUP)), before
    )
    was_whole = not what_is_missing(before.roles)
    expects_anew = layout.column(Role.EXPECTED) != before.column(Role.EXPECTED)
    if was_whole and (Role.EXPECTED in roles) != (Role.EXPECTED in before.roles):
        project = replace(project, settings=project.settings.without_units())
    if was_whole and layout.is_contest != before.is_contest:
        project = replace(project, settings=project.settings.without_units())
    is_alike = _measured(before) == _measured(layout) and not has_other_sides
    if was_whole and not what_is_missing(roles) and is_alike:
        if layout.is_contest:
            return project
        is_beside = all(
            a is b or {a, b} <= BESIDE for a, b in zip(before.roles, roles, strict=True)
        )
        is_beside = is_beside and not expects_anew
        return project if is_beside else replace(project, layout=detailed_layout(project))
    return with_details_afresh(project, finds_totals=not was_whole)


def with_details_afresh(project: Project, *, finds_totals: bool = False) -> Project:
    rules = GameRules(right_is_home=project.layout.games.right_is_home)
    bare = without_details(project.sheet, project.layout).changed(games=rules)
    return _with_guesses(replace(project, layout=bare), finds_totals=finds_totals)


def set_role(project: Project, columns: Collection[int], role: Role) -> Project:
    roles = with_role(project.layout.roles, columns, role)
    return with_roles(noting_kind(project, roles) if role in MEASURES else project, roles)


def guessed_again(project: Project) -> Project:
    """After an edit, for what is still open: a table being typed, or a question not answered."""
    if project.is_empty:
        return project
    if not project.layout.settled:
        return _with_open_roles(project)
    if project.layout.is_contest:
        return with_rules_settled(project) if project.asks(Topic.RESULT) else project
    layout, topics = project.layout, {question.topic for question in project.questions}
    if topics & {Topic.SCALE, Topic.CODE}:
        layout = layout.changed(scale=None)
    if not layout.scale:
        layout = with_chosen_scales(replace(project, layout=with_scale(project.sheet, layout)))
    if not topics:
        return project if layout == project.layout else replace(project, layout=layout)
    if what_is_missing(layout.roles):
        return replace(project, layout=layout, questions=())
    body = Body(project.sheet, layout)
    questions = _asked(
        total_doubt(find_totals(body).doubtful) if Topic.TOTAL in topics else None,
        scale_doubt(body) if topics & {Topic.SCALE, Topic.CODE} else None,
        whole_doubt(body) if Topic.WHOLE in topics else None,
        measure_doubt(body) if Topic.MEASURE in topics else None,
        direction_doubt(body) if Topic.DIRECTION in topics else None,
        reversal_doubt(body, project.chosen.upright) if Topic.REVERSAL in topics else None,
    )
    return replace(project, layout=layout, questions=questions)


def set_header(project: Project, last_row: int, rows: int = 1) -> Project:
    """`last_row` counts from 1, and 0 means that there is no header."""
    body_start = min(last_row, project.sheet.height)
    layout = project.layout.changed(body_start=body_start, header_rows=min(rows, body_start))
    moved = with_columns_followed(project, replace(project, layout=layout))
    is_whole = not what_is_missing(layout.roles)
    given = dict(enumerate(layout.roles)) if is_whole and chosen_detail(moved, "holds") else None
    sheet = project.sheet.marked(np.flatnonzero(project.sheet.totals_and_notes), Mark.NONE)
    bare = replace(moved, sheet=sheet, layout=without_details(sheet, moved.layout))
    fresh = with_roles_guessed(bare, given)
    return fresh if fresh.layout.settled or not is_whole else guessed_again(moved)


def swap_rows_and_columns(project: Project) -> Project:
    return with_roles_guessed(_turned_round(project))


def _turned_round(project: Project) -> Project:
    """A title is dropped, unless it was a column that is now to be one again."""
    top = 0 if project.source.is_turned else project.layout.body_start - project.layout.header_rows
    if (project.sheet.marks[top:] == Mark.HIDDEN).any():
        raise TableError("Some rows were hidden in the workbook. Include or delete them first.")
    sheet = project.sheet.take(slice(top, None)).turned()
    layout, chosen = unassigned_layout(sheet), Chosen()
    rated = project.layout.rated_columns
    # It is the same grid of ratings, also where it is turned back with its columns still open.
    if project.layout.shape in (Shape.PANEL, Shape.SURVEY) or (
        project.source.is_turned and not rated
    ):
        for detail in ("scale", "answers", "no_answers", "lower_is_better"):
            said = project.chosen.latest(detail, rated or range(project.sheet.width))
            chosen = chosen.saying(detail, range(sheet.width), said)
    return replace(
        project,
        sheet=sheet,
        layout=layout,
        scope=Scope(),
        chosen=chosen,
        source=_turned(project.source),
        earlier=None,
    )


def _with_open_roles(project: Project) -> Project:
    before, sheet = project.layout, project.sheet
    if what_is_missing(before.roles):
        bare = replace(project, layout=without_details(sheet, before))
        return with_roles_guessed(bare, _side_roles(project))
    kept = {i: role for i, role in enumerate(before.roles) if role in (Role.ITEM, Role.SHOWN)}
    guess = guess_columns(sheet, before, kept)
    roles = before.roles if guess.question or what_is_missing(guess.roles) else guess.roles
    project = replace(project, layout=before.changed(roles=roles))
    again = with_details_afresh(with_group_checked(project, before.column(Role.GROUP)))
    return replace(again, settings=project.settings) if roles == before.roles else again


def _with_guesses(project: Project, *, finds_totals: bool) -> Project:
    """Totals are marked once, so that correcting a cell does not turn one into an item."""
    sheet, told = project.sheet, project.layout
    if what_is_missing(told.roles):
        return replace(project, questions=())
    if told.is_contest:
        return _with_contest_guesses(project, finds_notes=finds_totals)
    doubtful: list[int] = []
    if finds_totals:
        sheet = sheet.marked(note_rows(sheet, told), Mark.NOTE)
        sheet = sheet.marked(repeated_headers(sheet, told), Mark.HEADER)
        sheet = sheet.marked(np.array(maxima_rows(Body(sheet, told))[0], np.intp), Mark.MAXIMA)
        totals = find_totals(Body(sheet, told))
        sheet, doubtful = sheet.marked(np.array(totals.sure, np.intp), Mark.TOTAL), totals.doubtful
    body = Body(sheet, detailed_layout(replace(project, sheet=sheet)))
    if (is_lower := chosen_direction(project)) is None:
        is_lower = False if told.answers else lower_is_better(body)
    questions = _asked(
        total_doubt(doubtful),
        None if told.scale or has_chosen_scale(project) else scale_doubt(body),
        None if told.whole or chosen_detail(project, "whole") else whole_doubt(body),
        None
        if told.measure or told.scale or chosen_detail(project, "measure")
        else measure_doubt(body),
        direction_doubt(body) if is_lower is None else None,
        reversal_doubt(body, project.chosen.upright),
    )
    settings = project.settings.changed(lower_is_better=bool(is_lower))
    return replace(project, sheet=sheet, layout=body.layout, settings=settings, questions=questions)


def _with_contest_guesses(project: Project, *, finds_notes: bool) -> Project:
    """Results have no scale, and no row sums them up."""
    sheet, layout = project.sheet, project.layout
    if finds_notes:
        sheet = sheet.marked(note_rows(sheet, layout), Mark.NOTE)
        sheet = sheet.marked(repeated_headers(sheet, layout), Mark.HEADER)
    settings = project.settings.changed(lower_is_better=chosen_direction(project) is not False)
    if Role.ITEM in layout.roles and chosen_detail(project, "names_carry_down") is None:
        layout = layout.changed(names_carry_down=names_carry_down(Body(sheet, layout)))
    project = replace(project, sheet=sheet, layout=layout, settings=settings, questions=())
    return with_rules_settled(project)


def _sides(layout: Layout) -> list[tuple[int, Role]]:
    columns = side_columns(layout) if layout.shape is Shape.GAMES else []
    return [(column, layout.roles[column]) for column in columns]


def _measured(layout: Layout) -> list[tuple[int, Role]]:
    return [(column, layout.roles[column]) for column in layout.rated_columns]


def _asked(*questions: Question | None) -> tuple[Question, ...]:
    return tuple(question for question in questions if question)
