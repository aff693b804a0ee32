"""The user changes one part of the reading. That part is obeyed, and the others follow.

`shown` is the reading as it stood before the user. These can take a moment on a large table.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from bayesrank_gui.project.project import Project
from bayesrank_gui.project.reading import contests
from bayesrank_gui.project.reading.interpret import with_direction_of, with_roles
from bayesrank_gui.project.reading.keeping import chosen_detail, chosen_direction
from bayesrank_gui.project.reading.likely_parts import likeliest
from bayesrank_gui.project.reading.parts import (
    OF_CONTESTS,
    OF_GAMES,
    OPPOSITE,
    Parts,
    kinds_for,
    parts_of,
)
from bayesrank_gui.tables.guess.columns.table import ProfiledTable
from bayesrank_gui.tables.guess.readings.namings import REPEATS_TO_POOL
from bayesrank_gui.tables.guess.readings.search import guess_columns
from bayesrank_gui.tables.names import written_names
from bayesrank_gui.tables.questions import Topic
from bayesrank_gui.tables.roles import (
    BESIDE,
    Role,
    Roles,
    Shape,
    shape_of,
    spread_over,
    what_is_missing,
)


def rank_names(project: Project, shown: Parts, columns: Collection[int]) -> Project:
    names = tuple(sorted(columns))
    if project.layout.is_contest:
        parts = contests.with_names(shown, names)
        return _read_as(project, parts) if parts else _asked_about(project, Parts(names))
    rated = tuple(each for each in shown.rated if each not in names)
    if shown.holds is Role.ANSWERS and rated == shown.rated and len(rated) > 1:
        kinds = (Role.JUDGE, Role.CRITERION)
        return _finished(project, Parts(names, shown.rated), kinds, Parts())
    if not rated:
        return _asked_about(project, Parts(names))
    if rated != shown.rated or shown.partner in names or shown.holds is Role.ANSWERS:
        return _finished(project, Parts(names, rated), _named_kinds(rated), shown)
    return _read_as(project, replace(shown, names=names))


def rank_rows(project: Project, shown: Parts) -> Project:
    """Each row is an item of its own, with no name."""
    shown = Parts((), shown.rated) if shown.is_contest else shown
    if (nameless := replace(shown, names=())).ranks_rows:
        return _read_as(project, nameless)
    said = Parts((), shown.rated)
    return _read_as(project, likeliest(_profiled(project), said, _row_kinds(shown.rated), shown))


def rank_columns(project: Project, columns: Collection[int]) -> Project:
    """As in a survey, where each row is one person's answers."""
    return _read_as(project, Parts((), tuple(sorted(columns)), Role.ANSWERS))


def rank_by(project: Project, shown: Parts, columns: Collection[int]) -> Project:
    rated = tuple(sorted(columns))
    if project.layout.is_contest:
        if parts := contests.with_rated(shown, rated):
            return _read_as(project, parts)
        shown = _as_ratings(shown)
    said = Parts(tuple(each for each in shown.names if each not in rated), rated)
    kind = project.chosen.latest("holds", rated)
    if kind is Role.PLACE and said.names:
        return _read_as(project, replace(said, holds=kind))
    if kind in _named_kinds(rated):
        is_like_shown = kind is shown.holds and not set(rated).isdisjoint(shown.rated)
        if is_like_shown and {*shown.names, shown.partner}.isdisjoint(rated):
            return _read_as(project, replace(shown, rated=rated))
        return _finished(project, said, (kind,), shown)
    kinds = _named_kinds(rated) if said.names else kinds_for(rated)
    return _finished(project, said, kinds, shown)


def hold(project: Project, shown: Parts, kind: Role) -> Project:
    """Says what the rated columns hold."""
    project = replace(project, chosen=project.chosen.saying("holds", shown.rated, kind))
    if kind in OF_CONTESTS:
        return _read_as(project, contests.holding(shown, kind))
    shown = _as_ratings(shown) if shown.is_contest else shown
    if kind is Role.ANSWERS:
        return rank_columns(project, shown.rated)
    if kind in OPPOSITE and shown.holds in OPPOSITE and shown.partner is not None:
        return _read_as(project, replace(shown, holds=kind))
    return _finished(project, Parts(shown.names, shown.rated), (kind,), shown)


def pair_with(project: Project, shown: Parts, column: int | None, *, against: bool) -> Project:
    """Names the column that counts the ratings, or that the outcomes are out of or against."""
    return _read_as(project, replace(shown, partner=column, is_against=against))


def toggle_own_rows(project: Project, shown: Parts) -> Project:
    """From a row for each game to a row for each side of it, or back."""
    return _read_as(project, replace(shown, own=shown.names[0] if shown.own is None else None))


def _as_ratings(shown: Parts) -> Parts:
    """Of two sides, only one can name what was rated."""
    names = shown.names[:1] if shown.holds in OF_GAMES else shown.names
    return Parts(names if shown.own is None else (shown.own,), shown.rated)


def _finished(project: Project, said: Parts, kinds: Sequence[Role], shown: Parts) -> Project:
    table = _profiled(project)
    parts = likeliest(table, said, kinds, shown)
    if not parts.names and parts.needs_names:
        return _asked_about(project, parts)
    if parts.ranks_rows and not shown.ranks_rows and (names := table.names(parts.roles)):
        parts = replace(parts, names=(names.index,))
    return _read_as(project, parts)


def _asked_about(project: Project, said: Parts) -> Project:
    """What is ranked, or by what, is still open. It is asked unless it has just one answer."""
    guess = guess_columns(project.sheet, project.layout, said.roles)
    question, roles = guess.question, guess.roles
    if question and question.topic is Topic.COLUMNS and len(question.choices) == 1:
        roles, question = question.choices[0].roles or roles, None
    if not question and not what_is_missing(roles):
        is_contest = parts_of(roles).is_contest
        return with_roles(project, roles) if is_contest else _read_as(project, parts_of(roles))
    return replace(_read_as(project, said), questions=(question,) if question else ())


def _read_as(project: Project, parts: Parts) -> Project:
    roles = _with_other_columns(project, parts)
    after = with_roles(project, roles)
    if _starts_pooled(project, roles) and chosen_detail(after, "pooled") is None:
        after = replace(after, layout=after.layout.changed(pooled=True))
    if chosen_direction(after) is None and _keeps_direction(project, after, parts):
        return with_direction_of(project, after)
    return after


def _keeps_direction(before: Project, after: Project, parts: Parts) -> bool:
    """Which end of a column is the good one does not depend on how its numbers are counted."""
    old = parts_of(before.layout.roles, parts.rated)
    was_open = what_is_missing(before.layout.roles) or before.asks(Topic.DIRECTION)
    if old.rated != parts.rated or was_open or old.is_contest or parts.is_contest:
        return False
    if old.holds in OPPOSITE or parts.holds in OPPOSITE:
        return old.holds is parts.holds
    # Highest first may have been a mere default, which a new doubt overrules.
    return before.settings.lower_is_better or not after.asks(Topic.DIRECTION)


def _with_other_columns(project: Project, parts: Parts) -> Roles:
    """Dates and the like stay. A table that is read for the first time has them guessed."""
    layout, said = project.layout, parts.roles
    is_same = parts_of(layout.roles, parts.rated).rated == parts.rated
    stays = set(BESIDE) - {Role.IGNORED} - (set() if is_same else {Role.EXPECTED})
    if is_same and parts.holds in (Role.RATING, Role.AVERAGE):
        stays |= {Role.CRITERION, Role.SD} if parts.holds is Role.AVERAGE else {Role.CRITERION}
    if parts.holds in OF_GAMES and layout.shape is Shape.GAMES:
        stays |= {Role.VENUE, Role.DRAWS} if parts.holds is Role.WINS else {Role.VENUE}
    if parts.holds is Role.WINNER and Role.WINNER in layout.roles:
        stays |= {Role.POINTS, Role.OUTCOME}
    kept = {column: role for column, role in enumerate(layout.roles) if role in stays} | said
    if what_is_missing(layout.roles) and not what_is_missing(list(kept.values())):
        guessed = guess_columns(project.sheet, layout, kept).roles
        # Where an expected count would have done, the user has chosen an exposure instead.
        beside = BESIDE.difference(what_is_missing(layout.roles))
        kept = {column: role for column, role in enumerate(guessed) if role in beside} | kept
    return spread_over(kept, project.sheet.width)


def _starts_pooled(project: Project, roles: Roles) -> bool:
    """Someone who ranks a column of a few cuisines means one rank for each cuisine."""
    before, shape, parts = project.layout, shape_of(roles), parts_of(roles)
    if not (parts.names and parts.rated and shape and shape.has_row_per_item):
        return False
    had_rows = before.rated_columns and before.shape and before.shape.has_row_per_item
    if had_rows and tuple(before.columns(Role.ITEM)) == parts.names:
        return False
    column = written_names(project.sheet, before.changed(roles=roles))
    body = slice(before.body_start, None)
    codes = column.distinct[0][body][column.filled[body]]
    return len(codes) - len(np.unique(codes)) >= REPEATS_TO_POOL * max(len(codes), 1)


def _profiled(project: Project) -> ProfiledTable:
    return ProfiledTable(project.sheet, project.layout, {})


def _named_kinds(rated: Sequence[int]) -> list[Role]:
    return [kind for kind in kinds_for(rated) if kind is not Role.ANSWERS]


def _row_kinds(rated: Sequence[int]) -> list[Role]:
    return [kind for kind in _named_kinds(rated) if kind not in (Role.RATING, Role.CRITERION)]
