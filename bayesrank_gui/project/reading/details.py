"""The user's corrections to the details of a reading."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import get_args

from bayesrank_gui.project.chosen import Detail
from bayesrank_gui.project.project import Project
from bayesrank_gui.project.reading.interpret import (
    decide,
    guessed_again,
    with_direction_of,
    with_roles,
)
from bayesrank_gui.project.reading.keeping import has_chosen_scale, noting
from bayesrank_gui.project.reading.matching import with_choices_of
from bayesrank_gui.tables.cells.answers import answer_key
from bayesrank_gui.tables.guess.details.orders import likely_order
from bayesrank_gui.tables.layout import Layout
from bayesrank_gui.tables.questions import Choice
from bayesrank_gui.tables.reading import Reading
from bayesrank_gui.tables.roles import BESIDE, Role, Shape, what_is_missing


def with_detail(project: Project, **details: object) -> Project:
    """For the fields of a layout that no question is about."""
    if project.layout.changed(**details) == project.layout:
        return project
    project = decide(project, Choice())
    project = replace(project, layout=project.layout.changed(**details))
    return guessed_again(noting(project, *(each for each in get_args(Detail) if each in details)))


def with_carried_names(project: Project, carries: bool) -> Project:
    """Rows that come to share a name are one item, as they are where that is guessed."""
    return with_detail(project, names_carry_down=carries, pooled=carries or project.layout.pooled)


def side_roles(layout: Layout) -> list[Role]:
    """What a column could be beside the ranking, if the table has one to spare."""
    if what_is_missing(layout.roles):
        return []
    roles = [Role.DATE, Role.GROUP, Role.SHOWN]
    if layout.shape is Shape.GAMES and Role.BEAT not in layout.roles:
        roles += [Role.VENUE, Role.DRAWS] if Role.WINS in layout.roles else [Role.VENUE]
    if layout.is_contest:
        has_spare = not BESIDE.isdisjoint(layout.roles)
        return [role for role in roles if role in layout.roles or has_spare]
    if layout.shape in (Shape.REVIEWS, Shape.SURVEY) or Role.RATER in layout.roles:
        roles.append(Role.RATER)
    if Role.ITEM in layout.roles and Role.CRITERION not in layout.roles:
        roles.append(Role.CRITERION_NAME)
    if layout.shape is Shape.AVERAGE:
        roles.append(Role.SD)
    is_counted = layout.shape in (Shape.YES_NO, Shape.PERCENT, Shape.RATE)
    if is_counted or layout.is_either_or or Role.EXPECTED in layout.roles:
        roles.append(Role.EXPECTED)
    return [role for role in roles if role in layout.roles or not BESIDE.isdisjoint(layout.roles)]


def with_side_columns(project: Project, role: Role, columns: Collection[int]) -> Project:
    """Just these columns are the date, the group or the like."""
    freed = (Role.IGNORED if old is role else old for old in project.layout.roles)
    roles = tuple(role if index in columns else old for index, old in enumerate(freed))
    return with_roles(project, roles)


def codes_in(text: str, before: Sequence[str]) -> tuple[str, ...]:
    """A typed list. Semicolons part it where an answer has a comma of its own."""
    has_own_commas = ";" in text or text.strip() in before
    codes = (code.strip() for code in text.split(";" if has_own_commas else ","))
    return tuple(dict.fromkeys(filter(None, codes)))


def codes_text(codes: Sequence[str]) -> str:
    return ("; " if any("," in code for code in codes) else ", ").join(codes)


def with_no_answers(project: Project, codes: tuple[str, ...]) -> Project:
    """A scale that was only guessed is guessed again, since a code may have stretched it."""
    project = decide(project, Choice(no_answers=codes))
    if not has_chosen_scale(project):
        project = replace(project, layout=project.layout.changed(scale=None))
    return guessed_again(project)


def answers_best_first(project: Project, reading: Reading) -> list[str]:
    """To start from. Those that mean no answer come last."""
    skipped = set(map(answer_key, project.layout.no_answers))
    answers = [answer for answer in reading.answers if answer_key(answer) not in skipped]
    if reading.needs_order:
        answers = likely_order(answers, project.layout)
    if not project.settings.lower_is_better:
        answers.reverse()
    return answers + [answer for answer in reading.answers if answer_key(answer) in skipped]


def with_order(project: Project, best_first: Sequence[str], no_answers: Sequence[str]) -> Project:
    """Saying which answer is best also settles the direction."""
    is_lower = project.settings.lower_is_better
    levels = [[answer] for answer in (best_first if is_lower else reversed(best_first))]
    project = noting(replace(project, layout=project.layout.changed(answers=levels)), "answers")
    return decide(project, Choice(no_answers=tuple(no_answers), lower_is_better=is_lower))


def read_as_before(new: Project, old: Project) -> Project:
    """For the same file in another encoding, whose columns have not moved."""
    direction = {"lower_is_better": new.settings.lower_is_better}
    new = replace(new, report=old.report, settings=old.settings.changed(**direction))
    is_alike = (new.sheet.width, new.layout.body_start) == (old.sheet.width, old.layout.body_start)
    if not is_alike or what_is_missing(old.layout.roles):
        return new
    new = with_choices_of(old, new, {column: column for column in range(new.sheet.width)})
    # Highest first may have been a mere default, and the mended header may know better.
    return with_direction_of(old, new) if old.settings.lower_is_better else new


def with_measure(project: Project, measure: str, good_from: float | None = None) -> Project:
    """A target is in the old measure's units, so it goes, as does a prior's mean."""
    if (measure, good_from) == (project.layout.measure, project.layout.good_from):
        return project
    layout, settings = project.layout.changed(good_from=good_from), project.settings.without_units()
    project = noting(replace(project, layout=layout, settings=settings), "good_from")
    return decide(project, Choice(measure=measure))
