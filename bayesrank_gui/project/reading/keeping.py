"""Notes the user's choices, and puts them back over whatever is guessed afresh."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from bayesrank_gui.project.chosen import Detail
from bayesrank_gui.project.project import Project
from bayesrank_gui.project.reading.parts import OF_CONTESTS
from bayesrank_gui.tables.cells.answers import AnswerScale
from bayesrank_gui.tables.guess.details.filling import with_details, with_scale, with_step
from bayesrank_gui.tables.headers import column_titles
from bayesrank_gui.tables.layout import Layout, Levels
from bayesrank_gui.tables.roles import MEASURES, Role, Roles, Shape, rated_columns
from bayesrank_gui.tables.shapes.answer_cells import answers_met
from bayesrank_gui.tables.shapes.body import Body
from bayesrank_gui.tables.shapes.level_rows import level_key, level_titles

_OUTCOMES = {Role.POSITIVE, Role.NEGATIVE}
_OF_NAMES: tuple[Detail, ...] = ("pooled", "names_carry_down")


def chosen_detail(project: Project, detail: Detail) -> Any:
    """For the columns that are in use. None where it is left to the guesser."""
    return project.chosen.latest(detail, _concerned(project.layout, detail))


def noting(project: Project, *details: Detail) -> Project:
    """These details, as they now stand, are the user's own."""
    for detail in details:
        layout, columns = project.layout, _concerned(project.layout, detail)
        value: object
        if detail == "lower_is_better":
            value = layout.games.lower_wins or project.settings.lower_is_better
            project = _without_lone_reversal(project)
        elif detail == "scale":
            value = layout.scale
            project, columns = _sharing_the_scale(project)
        else:
            value = getattr(layout, detail)
        project = replace(project, chosen=project.chosen.saying(detail, columns, value))
    return project


def noting_kind(project: Project, roles: Roles) -> Project:
    """The user has said what the rated columns among these roles hold."""
    rated = rated_columns(roles)
    kind = roles[rated[0]] if rated else None
    return replace(project, chosen=project.chosen.saying("holds", rated, kind))


def has_chosen_scale(project: Project) -> bool:
    is_own = _lone_name(project) in project.chosen.criterion_scales
    return is_own or chosen_detail(project, "scale") is not None


def with_reversals(project: Project, reversals: Mapping[str, bool]) -> Project:
    """By name, whether each of these criteria counts the other way. The rest stay as they are."""
    said = dict.fromkeys(project.chosen.upright, False)
    said |= dict.fromkeys(project.layout.reversed_criteria, True) | dict(reversals)
    return replace(
        project,
        layout=project.layout.changed(reversed_criteria=[name for name in said if said[name]]),
        chosen=project.chosen.changed(upright=[name for name in said if not said[name]]),
    )


def without_stale_direction(project: Project, before: Layout) -> Project:
    """Saying that a column holds good outcomes, wins or places also says which way is better."""
    pairs = enumerate(zip(before.roles, project.layout.roles, strict=True))
    turned = [
        column
        for column, (old, new) in pairs
        if old is not new
        if ({old, new} <= MEASURES and _OUTCOMES & {old, new}) or {old, new} & {*OF_CONTESTS}
    ]
    return replace(project, chosen=project.chosen.saying("lower_is_better", turned, None))


def detailed_layout(project: Project) -> Layout:
    """What the layout leaves open is as the user chose it, or else as it is guessed."""
    sheet, layout = project.sheet, project.layout
    if (answers := chosen_detail(project, "answers")) and _uses_words(Body(sheet, layout), answers):
        layout = layout.changed(answers=answers)
    details: tuple[Detail, ...] = (
        "no_answers",
        "whole",
        "unsigned",
        "measure",
        "good_from",
        *_OF_NAMES,
    )
    told = {each: value for each in details if (value := chosen_detail(project, each)) is not None}
    guessed = with_details(sheet, layout.changed(**told))
    if guessed.no_answers != told.get("no_answers", guessed.no_answers):
        guessed = with_scale(sheet, guessed.changed(**told, scale=layout.scale))
    guessed = guessed.changed(**told)
    return guessed if layout.scale else with_chosen_scales(replace(project, layout=guessed))


def with_chosen_scales(project: Project) -> Layout:
    """Over a layout whose scales have just been guessed."""
    layout, chosen = project.layout, project.chosen
    if not layout.scale or layout.holds_amounts:
        return layout
    titles, own = column_titles(project.sheet, layout), dict(layout.criterion_scales)
    scale = chosen_detail(project, "scale") or layout.scale
    scale = chosen.criterion_scales.get(_lone_name(project), scale)
    if layout.naming_column is None:
        columns = {titles[c]: c for c in (*layout.rated_columns, *layout.columns(Role.CRITERION))}
        guessed = {name: own.get(name, layout.scale) for name in columns}
        typed = {n: ends for n, c in columns.items() if (ends := chosen.latest("scale", [c]))}
        # A criterion that looks like one with a typed scale is on that scale too.
        instead = {guessed[name]: ends for name, ends in typed.items()}
        own = {
            name: typed.get(name) or instead.get(guessed[name], guessed[name])
            for name, column in columns.items()
            if layout.roles[column] is Role.CRITERION
        }
    own |= chosen.criterion_scales
    own.pop(_lone_name(project), None)
    scaled = layout.changed(
        scale=scale, criterion_scales={n: e for n, e in own.items() if e != scale}
    )
    return scaled if scale == layout.scale else with_step(project.sheet, scaled)


def chosen_direction(project: Project) -> bool | None:
    """Whether lower is better. A reversed criterion still is reversed when it is ranked alone."""
    is_lower: bool | None = chosen_detail(project, "lower_is_better")
    return not is_lower if _lone_name(project) in project.layout.reversed_criteria else is_lower


def _concerned(layout: Layout, detail: Detail) -> list[int]:
    return layout.columns(Role.ITEM) if detail in _OF_NAMES else layout.rated_columns


def _lone_name(project: Project) -> str:
    """The header of the one column of ratings, which may have been a criterion among others."""
    rated = project.layout.rated_columns
    return column_titles(project.sheet, project.layout)[rated[0]] if len(rated) == 1 else ""


def _without_lone_reversal(project: Project) -> Project:
    if (lone := _lone_name(project)) in project.layout.reversed_criteria:
        return with_reversals(project, {lone: False})
    return project


def _sharing_the_scale(project: Project) -> tuple[Project, list[int]]:
    """The columns that are on the table's scale, which then have none of their own."""
    layout, titles = project.layout, column_titles(project.sheet, project.layout)
    columns = sorted({*layout.rated_columns, *layout.columns(Role.CRITERION)})
    columns = [column for column in columns if titles[column] not in layout.criterion_scales]
    shared = {titles[column] for column in columns}
    own = {name: e for name, e in project.chosen.criterion_scales.items() if name not in shared}
    return replace(project, chosen=project.chosen.changed(criterion_scales=own)), columns


def _uses_words(body: Body, answers: Levels) -> bool:
    shape, known = body.layout.shape, AnswerScale.of(answers, level_key).level_of
    if shape is Shape.LEVELS:
        return any(level_key(title) in known for title in level_titles(body).values())
    is_single = shape is not None and shape.has_single_ratings
    return is_single and any(level_key(answer) in known for answer in answers_met(body))
