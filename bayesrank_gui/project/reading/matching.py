"""Which column of a new table is which of an old one."""

import re
from collections.abc import Mapping
from dataclasses import replace

from bayesrank_gui.project.moving import with_columns_followed
from bayesrank_gui.project.project import Project
from bayesrank_gui.project.reading.games import with_rules_of
from bayesrank_gui.project.reading.interpret import with_direction_of, with_roles_guessed
from bayesrank_gui.tables.headers import column_titles
from bayesrank_gui.tables.layout import Layout
from bayesrank_gui.tables.questions import Topic
from bayesrank_gui.tables.roles import BESIDE, Role, spread_over, what_is_missing
from bayesrank_gui.tables.vocabulary import fold

Place = dict[int, int]
"""From new column to old."""
_KEPT = {
    "measure",
    "good_from",
    "answers",
    "no_answers",
    "pooled",
    "names_carry_down",
    "decimal",
    "day_first",
    "reversed_criteria",
}


def header_key(title: str) -> str:
    return re.sub(r"[ _]", "", fold(title))


def by_header(old: Project, new: Project) -> Place:
    """Headers that are written alike are paired before those that differ in case or spacing."""
    old_titles, new_titles = (column_titles(each.sheet, each.layout) for each in (old, new))
    place: Place = {}
    for key in (str.strip, header_key):
        taken = set(place.values())
        free = {key(title): to for to, title in enumerate(old_titles) if to not in taken}
        for column, title in enumerate(new_titles):
            if column not in place and key(title) in free:
                place[column] = free.pop(key(title))
    return place


def by_role(old: Project, new: Project, headed: Place) -> Place:
    """The other columns, where each has a role that only one column has."""
    place: Place = {}
    for column, role in enumerate(new.layout.roles):
        twins = old.layout.columns(role)
        is_unique = role is not Role.IGNORED and len(twins) == len(new.layout.columns(role)) == 1
        if is_unique and column not in headed and twins[0] not in headed.values():
            place[column] = twins[0]
    return place


def missing_columns(old: Project, place: Place) -> list[int]:
    """Those that the old table is ranked by. While that is open, any may yet be one."""
    roles, found = old.layout.roles, set(place.values())
    is_open = bool(what_is_missing(roles))
    return [i for i, role in enumerate(roles) if i not in found and (is_open or role not in BESIDE)]


def read_as(old: Project, new: Project, place: Place) -> Project:
    """The new table with the old one's roles and choices, and its own totals."""
    roles = dict.fromkeys(range(new.sheet.width), Role.IGNORED) | _more_of_a_kind(old, new, place)
    new = with_choices_of(old, new, place, roles)
    return new if old.asks(Topic.DIRECTION) else with_direction_of(old, new)


def with_choices_of(
    old: Project, new: Project, place: Place, others: Mapping[int, Role] | None = None
) -> Project:
    """`others` has the roles of the columns that the old table lacks."""
    roles = {**(others or {}), **{column: old.layout.roles[to] for column, to in place.items()}}
    header = new.layout.model_dump(include={"body_start", "header_rows"})
    kept = old.layout.model_dump(include=_KEPT)
    layout = Layout(roles=spread_over(roles, new.sheet.width), **header, **kept)
    new = replace(new, layout=layout, settings=old.settings, report=old.report)
    new = with_columns_followed(old, new, {to: column for column, to in place.items()})
    return with_rules_of(old, with_roles_guessed(new, roles), place)


def _more_of_a_kind(old: Project, new: Project, place: Place) -> dict[int, Role]:
    """Another judge, another thing in a survey, or a star that nobody gave the first time."""
    kinds = {Role.JUDGE, Role.ANSWERS, Role.LEVEL, Role.PLACE, Role.CHOICE, Role.BEAT} & set(
        old.layout.roles
    )
    if not kinds or len(place) == new.sheet.width:
        return {}
    own = new if new.layout.settled else with_roles_guessed(new)
    return {column: role for column, role in enumerate(own.layout.roles) if role in kinds}
