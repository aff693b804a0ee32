"""Works out how to read a sheet. Each plausible reading is scored, and a toss-up is asked about."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from bayesrank_gui.core.arrays import Ints
from bayesrank_gui.core.progress import checkpoint
from bayesrank_gui.tables.guess import evidence
from bayesrank_gui.tables.guess.answer_candidates import review_candidates, survey_candidates
from bayesrank_gui.tables.guess.candidates import Candidate, shortlist, summary_candidates
from bayesrank_gui.tables.guess.header_rows import find_header
from bayesrank_gui.tables.guess.level_candidates import level_candidates
from bayesrank_gui.tables.guess.profiles import Profile
from bayesrank_gui.tables.headers import column_titles, header_parts
from bayesrank_gui.tables.layout import (
    Layout,
    Role,
    Shape,
    repeats_a_role,
    shape_of,
    what_is_missing,
)
from bayesrank_gui.tables.reading import Reading, read
from bayesrank_gui.tables.sheet import Mark, Sheet

Roles = tuple[Role, ...]
_CLEAR_LEAD = 0.75
_MOST_CHOICES = 4
_SAMPLE_CELLS, _SAMPLE_ROWS = 30_000, 300


@dataclass(frozen=True)
class Guess:
    roles: Roles
    """The best reading, or as much of one as is clear."""
    choices: tuple[Roles, ...] = ()
    """Readings that are equally good and give different rankings."""
    score: float = evidence.IMPOSSIBLE


def guess_roles(sheet: Sheet, layout: Layout, given: Mapping[int, Role] | None = None) -> Guess:
    """`layout` says where the header is, and `given` holds roles that the user has named."""
    given = given or {}
    rows = _sample_rows(sheet, layout)
    columns = _profiles(sheet, layout, rows)
    if given and not what_is_missing(list(given.values())):
        candidates = [Candidate(dict(given), 0)]
    else:
        found = _candidates(columns, given)
        candidates = sorted(found, key=lambda candidate: -candidate.score)
    if not candidates:
        return Guess(_spelled_out(_partial(columns, given), columns))
    best = candidates[0]
    close = [
        _spelled_out(c.roles, columns) for c in candidates if c.score > best.score - _CLEAR_LEAD
    ]
    sample = sheet.take(np.concatenate([np.arange(layout.body_start), rows]))
    choices = _different(close, sample, layout)
    if len(choices) == 1:
        return Guess(choices[0], score=best.score)
    agreed = (
        roles[0] if len(set(roles)) == 1 else Role.IGNORED for roles in zip(*choices, strict=True)
    )
    roles = tuple(agreed)
    if not what_is_missing(roles):
        roles = tuple(role if role is Role.ITEM else Role.IGNORED for role in roles)
    return Guess(roles, choices, best.score)


def unassigned_layout(sheet: Sheet) -> Layout:
    """With the header found, and no roles."""
    body_start, header_rows = find_header(sheet)
    roles = (Role.IGNORED,) * sheet.width
    return Layout(roles=roles, body_start=body_start, header_rows=header_rows)


def promise(sheet: Sheet) -> float:
    """How much a sheet looks like ratings."""
    return guess_roles(sheet, unassigned_layout(sheet)).score


def _sample_rows(sheet: Sheet, layout: Layout) -> Ints:
    """The first rows, and others from all the way down."""
    rows = np.flatnonzero(sheet.marks[layout.body_start :] == Mark.NONE) + layout.body_start
    half = max(20, min(_SAMPLE_ROWS, _SAMPLE_CELLS // max(sheet.width, 1)) // 2)
    if len(rows) > 2 * half:
        rows = rows[np.r_[:half, np.linspace(half, len(rows) - 1, half).astype(np.intp)]]
    return rows[np.array([any(map(str.strip, sheet.row(row))) for row in rows.tolist()], np.bool_)]


def _profiles(sheet: Sheet, layout: Layout, rows: Ints) -> list[Profile]:
    profiles = []
    parts = zip(column_titles(sheet, layout), header_parts(sheet, layout), strict=True)
    for index, (title, (question, label)) in enumerate(parts):
        checkpoint()
        profiles.append(
            Profile(index, title if label else "", question, sheet.columns[index], rows)
        )
    return profiles


def _candidates(columns: Sequence[Profile], given: Mapping[int, Role]) -> Iterator[Candidate]:
    free = [c for c in columns if given.get(c.index) not in (Role.IGNORED, Role.ITEM)]
    for candidate in (*summary_candidates(free), *level_candidates(free)):
        name = _name_column(columns, {**candidate.roles, **given})
        bonus = _one_row_per_item(candidate, name, columns)
        yield from _agreeing(Candidate(candidate.roles, candidate.score + bonus), given)
    for candidate in review_candidates([c for c in columns if given.get(c.index) != Role.IGNORED]):
        yield from _agreeing(candidate, given)
    for candidate in survey_candidates(free):
        yield from _agreeing(candidate, given)
    yield from _completions(columns, given)


def _one_row_per_item(
    candidate: Candidate, name: Profile | None, columns: Sequence[Profile]
) -> float:
    """Repeated names suggest single reviews, if the ratings are whole or the counts repeat too."""
    if name is None or name.uniqueness > 0.7:
        return 0 if name is None or name.is_label_number else 1.5
    used = {role: columns[index] for index, role in candidate.roles.items()}
    if Role.COUNT in used and len(
        set(zip(name.sample.cells, used[Role.COUNT].sample.cells, strict=True))
    ) <= len(name.answer_uses):
        return -4
    return -1.5 if Role.AVERAGE in used and used[Role.AVERAGE].is_discrete else 0.5


def _agreeing(candidate: Candidate, given: Mapping[int, Role]) -> Iterator[Candidate]:
    """The candidate with the given roles added, unless it contradicts them."""
    roles = {**candidate.roles, **given}
    beside = (Role.ITEM, Role.IGNORED, Role.SD)
    fits = all(
        candidate.roles.get(i, role if role in beside else None) is role
        for i, role in given.items()
    )
    if fits and not repeats_a_role(roles.values()) and shape_of(list(roles.values())):
        yield Candidate(roles, candidate.score)


def _completions(columns: Sequence[Profile], given: Mapping[int, Role]) -> Iterator[Candidate]:
    """Counts to go with a given column that would not have been guessed."""
    if what_is_missing(list(given.values())) == (Role.COUNT,):
        free = [column for column in columns if column.index not in given]
        for count, score in shortlist(free, evidence.as_count):
            yield Candidate({**given, count.index: Role.COUNT}, score - 5)


def _partial(columns: Sequence[Profile], given: Mapping[int, Role]) -> dict[int, Role]:
    """With no whole reading, the column of ratings at least, so that the gap can be named."""
    free = [column for column in columns if column.index not in given]
    judges = ((Role.AVERAGE, evidence.as_average), (Role.PERCENT, evidence.as_percent))
    found = [
        (s, c.size, c.index, role) for role, judge in judges for c, s in shortlist(free, judge)
    ]
    if not found or set(given.values()) - {Role.ITEM, Role.IGNORED}:
        return dict(given)
    _, _, index, role = max(found, key=lambda each: (round(each[0]), each[1]))
    return {**given, index: role}


def _name_column(columns: Sequence[Profile], roles: Mapping[int, Role]) -> Profile | None:
    if Role.ITEM in roles.values():
        return next(columns[index] for index, role in roles.items() if role is Role.ITEM)
    free = [column for column in columns if column.index not in roles]
    names = shortlist(free, lambda c: evidence.as_name(c) + 3 * c.uniqueness - 1.1)
    # Any text that tells the rows apart is a better name than "Row 1".
    texts = (c for c in free if not c.is_numeric and not c.is_dates and c.uniqueness > 0.9)
    return names[0][0] if names else next(texts, None)


def _spelled_out(roles: Mapping[int, Role], columns: Sequence[Profile]) -> Roles:
    """A role for every column, the names included."""
    if shape_of(list(roles.values())) is not Shape.SURVEY and (
        name := _name_column(columns, roles)
    ):
        roles = {**roles, name.index: Role.ITEM}
    return tuple(roles.get(column.index, Role.IGNORED) for column in columns)


def _different(readings: Sequence[Roles], sample: Sheet, layout: Layout) -> tuple[Roles, ...]:
    """Without those that only repeat a better one's result, as "48 of 50" repeats "96% of 50"."""
    if len(readings) == 1:
        return tuple(readings)
    kept: dict[Roles, Reading] = {}
    for roles in readings:
        reading = read(sample, layout.changed(roles=roles, scale=None))
        if not any(_same(reading, other) for other in kept.values()):
            kept.setdefault(roles, reading)
        if len(kept) == _MOST_CHOICES:
            break
    return tuple(kept)


def _same(one: Reading, other: Reading) -> bool:
    if one.ratings is None or other.ratings is None or len(one.names) != len(other.names):
        return False
    if not len(one.names):
        return True
    first, second = one.ratings, other.ratings
    if (one.item_of_row != other.item_of_row).any() or (one.item_of_row < 0).all():
        return False
    agree = (first.count == second.count) & (np.abs(first.mean - second.mean) < 0.0126)
    return bool(agree.mean() > 0.9)
