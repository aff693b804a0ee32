"""What is said of a column, or of a criterion by its name, follows it through an edit."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

import numpy as np

from bayesrank_gui.project.project import Project
from bayesrank_gui.tables.headers import column_titles
from bayesrank_gui.tables.names import categories_of
from bayesrank_gui.tables.questions import Choice, Question
from bayesrank_gui.tables.roles import Role, spread_over, what_is_missing

T = TypeVar("T")


def with_columns_followed(
    before: Project, after: Project, place: Mapping[int, int] | None = None
) -> Project:
    """`after` still has the choices of `before`. Any `place` leads from old column to new."""
    if place is None:
        place = {column: column for column in range(before.sheet.width)}
    after = replace(after, scope=before.scope.moved(place), chosen=before.chosen.moved(place))
    group = before.layout.column(Role.GROUP)
    after = with_group_checked(after, None if group is None else place.get(group))
    old, new = (column_titles(each.sheet, each.layout) for each in (before, after))
    return _renamed(after, {old[origin]: new[to] for origin, to in place.items()})


def with_group_checked(project: Project, earlier_column: int | None) -> Project:
    """The open group is a value of one column, and means nothing in another."""
    is_same = earlier_column is not None and project.layout.column(Role.GROUP) == earlier_column
    if is_same or project.scope.opened is None:
        return project
    return replace(project, scope=project.scope.changed(opened=None))


def with_criteria_followed(before: Project, after: Project) -> Project:
    """Where a column names the criteria, one is renamed by overwriting all of its cells."""
    index, start = after.layout.naming_column, before.layout.body_start
    if index is None or before.sheet.columns[index] is after.sheet.columns[index]:
        return after
    old, new = (
        categories_of(each.sheet.columns[index], np.arange(start, each.sheet.height))
        for each in (before, after)
    )
    known, renames = _names_in_choices(after), {}
    for number, name in enumerate(old.names.tolist()):
        if name in known and name not in new.names:
            heirs = set(new.names[new.of_row[np.flatnonzero(old.of_row == number)]])
            if len(heirs) == 1 and heirs.isdisjoint({"", *known}):
                renames[name] = heirs.pop()
    return _renamed(after, renames)


def questions_moved(project: Project, place: Mapping[int, int], width: int) -> tuple[Question, ...]:
    """A reading that has lost a column is no longer on offer."""

    def moved(choice: Choice) -> Choice:
        if choice.roles is None:
            return choice
        roles = spread_over({to: choice.roles[origin] for origin, to in place.items()}, width)
        return choice.model_copy(update={"roles": roles})

    questions = []
    for question in project.questions:
        kept = [
            c for c in map(moved, question.choices) if not (c.roles and what_is_missing(c.roles))
        ]
        questions += [Question(topic=question.topic, choices=tuple(kept))] if kept else []
    return tuple(questions)


def _names_in_choices(project: Project) -> set[str]:
    layout = project.layout
    weighed = {*project.settings.weights, *layout.criterion_scales}
    return weighed | {*layout.reversed_criteria, *project.chosen.upright}


def _renamed(project: Project, names: Mapping[str, str]) -> Project:
    known = _names_in_choices(project) | project.chosen.criterion_scales.keys()
    names = {old: new for old, new in names.items() if old != new and old in known}
    if not names:
        return project

    def moved(by_name: Mapping[str, T]) -> dict[str, T]:
        kept = {name: value for name, value in by_name.items() if name not in names.values()}
        kept = {name: value for name, value in kept.items() if name not in names}
        return kept | {new: by_name[old] for old, new in names.items() if old in by_name}

    layout, chosen = project.layout, project.chosen
    return replace(
        project,
        layout=layout.changed(
            criterion_scales=moved(layout.criterion_scales),
            reversed_criteria=list(moved(dict.fromkeys(layout.reversed_criteria))),
        ),
        chosen=chosen.changed(
            criterion_scales=moved(chosen.criterion_scales),
            upright=list(moved(dict.fromkeys(chosen.upright))),
        ),
        settings=project.settings.changed(weights=moved(project.settings.weights)),
    )
