"""A whole table pasted over an existing one: it replaces the data or adds to it."""

from dataclasses import dataclass, replace

import numpy as np

from bayesrank_gui.core.progress import chunks
from bayesrank_gui.project.edits import insert_columns, paste_block, with_names_written
from bayesrank_gui.project.interpret import decide, guessed_again, with_roles_guessed
from bayesrank_gui.project.project import Project
from bayesrank_gui.tables.headers import column_titles
from bayesrank_gui.tables.layout import Layout
from bayesrank_gui.tables.questions import Choice, Topic
from bayesrank_gui.tables.roles import SIDE, Role, what_is_missing
from bayesrank_gui.tables.sheet import Sheet, blank_texts
from bayesrank_gui.tables.vocabulary import fold


@dataclass(frozen=True)
class Combination:
    replaced: Project
    added: Project | None
    """None where the new table lacks a column that the old one is ranked by."""
    new_rows: int
    repeated_rows: int
    """New rows that the old table already has, cell for cell."""
    added_without_repeats: Project | None
    renamed: tuple[tuple[str, str], ...] = ()
    """New and old headers of the columns that are matched by their role alone."""


def is_whole_table(old: Project, new: Project) -> bool:
    """Whether pasted cells start with a header, rather than being data for the current cell."""
    if (
        not new.layout.header_rows
        or new.sheet.width < 2
        or new.sheet.height <= new.layout.body_start
    ):
        return False
    shared = set(_keys(old)) & set(_keys(new))
    return len(shared) >= 2 or new.asks(Topic.COLUMNS) or not what_is_missing(new.layout.roles)


def combine(old: Project, new: Project) -> Combination:
    place = _matching_columns(old, new)
    rows = new.sheet.height - new.layout.body_start
    used = {column for column, role in enumerate(old.layout.roles) if role not in SIDE}
    if what_is_missing(old.layout.roles):  # Any of its columns may yet be the one to rank by.
        used = set(range(old.sheet.width))
    if not used <= set(place.values()):
        replaced = replace(new, report=old.report)
        return Combination(replaced, None, rows, 0, None)
    settings = old.settings.changed(lower_is_better=new.settings.lower_is_better)
    replaced = replace(new, report=old.report, settings=settings)
    if not what_is_missing(old.layout.roles):
        replaced = _read_as(old, replaced, place)
    body = with_names_written(replaced).sheet.take(slice(new.layout.body_start, None))
    known = set(_row_texts(with_names_written(old).sheet, list(place.values())))
    repeated = np.array([any(row) and row in known for row in _row_texts(body, list(place))])
    added = _append(old, new, body, place)
    fresh = (
        _append(old, new, body.take(np.flatnonzero(~repeated)), place) if repeated.any() else None
    )
    old_titles, new_titles = (column_titles(each.sheet, each.layout) for each in (old, new))
    pairs = ((new_titles[origin], old_titles[to]) for origin, to in place.items())
    renamed = tuple(pair for pair in pairs if fold(pair[0]) != fold(pair[1]))
    return Combination(replaced, added, rows, int(repeated.sum()), fresh, renamed)


def _read_as(old: Project, new: Project, place: dict[int, int]) -> Project:
    """The new table with the old one's roles and choices."""
    roles = dict.fromkeys(range(new.sheet.width), Role.IGNORED)
    roles |= {column: old.layout.roles[to] for column, to in place.items()}
    kept = old.layout.model_dump(include={"answers", "no_answers", "decimal", "pooled"})
    header = new.layout.model_dump(include={"roles", "body_start", "header_rows"})
    new = with_roles_guessed(replace(new, layout=Layout(**header, **kept)), roles)
    if not old.asks(Topic.DIRECTION):
        new = decide(new, Choice(lower_is_better=old.settings.lower_is_better))
    return replace(new, settings=old.settings)


def _keys(project: Project) -> list[str]:
    return [fold(title) for title in column_titles(project.sheet, project.layout)]


def _matching_columns(old: Project, new: Project) -> dict[int, int]:
    """From new column to old: by header, or else by a role that only one column has."""
    old_keys, place = _keys(old), dict[int, int]()
    for column, key in enumerate(_keys(new)):
        if key in old_keys:
            place[column] = old_keys.index(key)
    for column, role in enumerate(new.layout.roles):
        twins = old.layout.columns(role)
        is_unique = role is not Role.IGNORED and len(twins) == len(new.layout.columns(role)) == 1
        if is_unique and column not in place and twins[0] not in place.values():
            place[column] = twins[0]
    return place


def _row_texts(sheet: Sheet, columns: list[int]) -> list[tuple[str, ...]]:
    return [
        row
        for part in chunks(sheet.height)
        for row in zip(*(sheet.columns[column].cells[part] for column in columns), strict=True)
    ]


def _append(old: Project, new: Project, body: Sheet, place: dict[int, int]) -> Project:
    """Columns that the old table lacks are added to it, so that no pasted cell is lost."""
    extra = [column for column in range(new.sheet.width) if column not in place]
    project = insert_columns(old, old.sheet.width, len(extra))
    if extra and old.layout.header_rows:
        titles = column_titles(new.sheet, new.layout)
        header = Sheet.from_rows([[titles[column] for column in extra]])
        project = paste_block(project, old.layout.body_start - 1, old.sheet.width, header)
    source = {to: origin for origin, to in place.items()} | dict(enumerate(extra, old.sheet.width))
    block = Sheet.from_columns(
        body.columns[source[column]].cells if column in source else blank_texts(body.height)
        for column in range(project.sheet.width)
    )
    project = paste_block(project, old.sheet.height, 0, block)
    marks = np.concatenate([old.sheet.marks, body.marks])
    project = replace(project, sheet=Sheet(project.sheet.columns, marks))
    return guessed_again(project) if project.questions else project
