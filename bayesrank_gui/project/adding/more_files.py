"""Files added to an open table, for the window and the command line alike."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from bayesrank_gui.project.adding.addition import Addition, Growing
from bayesrank_gui.project.adding.updating import Update, update_with
from bayesrank_gui.project.project import Project, Source
from bayesrank_gui.project.reading.interpret import with_roles_guessed
from bayesrank_gui.project.reading.matching import by_header, header_key, missing_columns, read_as
from bayesrank_gui.project.saving.opening import open_data
from bayesrank_gui.tables.errors import TableError
from bayesrank_gui.tables.headers import column_titles
from bayesrank_gui.tables.problems import quoted
from bayesrank_gui.tables.roles import what_is_missing

_HEADER_WITHIN = 30
_MOST_NAMED = 12


def add_files(
    old: Project,
    files: Iterable[tuple[str, bytes]],
    encoding: str | None = None,
    *,
    may_update: bool = True,
) -> Addition:
    """Each file is a name and its bytes. If one does not fit, none is added."""
    growing, tables = Growing.of(old), []
    for name, data in files:
        with _naming(name):
            tables.append(_fitting(growing.project, name, data, encoding))
            growing = _grown(growing, tables[-1])
    added = (Source(name=each.source.name, sheet=each.source.sheet) for each in tables)
    source = growing.project.source.changed(added=(*old.source.added, *added))
    addition = replace(growing, project=replace(growing.project, source=source)).finished()
    return replace(addition, update=update_with(old, tables, reorders=True) if may_update else None)


def update_from_files(
    old: Project, files: Iterable[tuple[str, bytes]], encoding: str | None = None
) -> Update:
    """They are later and later states of the open table."""
    tables = []
    for name, data in files:
        with _naming(name):
            tables.append(_fitting(old, name, data, encoding))
    if not (update := update_with(old, tables)):
        raise TableError(
            "Only a summary with a named row for each item can be updated, and only by a table on "
            "the same scale."
        )
    return update


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except TableError as error:
        raise TableError(f"Could not add {quoted(name)}. {error}") from error


def _fitting(old: Project, name: str, data: bytes, encoding: str | None) -> Project:
    new = _opened(old, name, data, encoding)
    if new.source.is_turned != old.source.is_turned and missing_columns(old, by_header(old, new)):
        with suppress(TableError):  # One that cannot be turned is refused for its headers.
            alike = _opened(old, name, data, encoding, turn=old.source.is_turned)
            new = new if missing_columns(old, by_header(old, alike)) else alike
    if missing := missing_columns(old, by_header(old, new)):
        titles = column_titles(old.sheet, old.layout)
        raise TableError(
            f"It has no column headed {_named([titles[column] for column in missing], 'or')}. "
            f"Its columns are {_named(column_titles(new.sheet, new.layout), 'and')}."
        )
    if new.sheet.height <= new.layout.body_start:
        raise TableError("It has no rows under its header.")
    return new


def _opened(
    old: Project, name: str, data: bytes, encoding: str | None, *, turn: bool | None = None
) -> Project:
    """Of a workbook: the sheet named like the old one, or else the likeliest that fits."""
    first = open_data(data, name, encoding=encoding, turn=turn)
    if first.is_saved:
        return replace(first.project, source=Source(name=name.encode(errors="replace").decode()))
    likeliest = _with_header_like(old, first.project)
    own = likeliest.source.sheet
    names = first.sheet_names if own else ()
    for sheet in sorted(names, key=lambda each: (each != old.source.sheet, each != own)):
        try:
            new = likeliest if sheet == own else open_data(data, name, sheet, turn=turn).project
        except TableError:  # An empty sheet.
            continue
        new = _with_header_like(old, new)
        if not missing_columns(old, by_header(old, new)):
            return new
    return likeliest


def _with_header_like(old: Project, new: Project) -> Project:
    """The old table's headers show where the new one's are, if they were not found."""
    rows = old.layout.header_rows
    if not rows or not missing_columns(old, by_header(old, new)):
        return new
    wanted = set(map(header_key, old.sheet.row(old.layout.body_start - 1))) - {""}
    for row in range(rows - 1, min(new.sheet.height, _HEADER_WITHIN)):
        if not wanted.isdisjoint(map(header_key, new.sheet.row(row))):
            moved = replace(new, layout=new.layout.changed(body_start=row + 1, header_rows=rows))
            if not missing_columns(old, by_header(old, moved)):
                return moved
    return new


def _grown(growing: Growing, new: Project) -> Growing:
    old = growing.project
    place, is_open = by_header(old, new), what_is_missing(old.layout.roles)
    return growing.with_table(
        with_roles_guessed(new) if is_open else read_as(old, new, place), place
    )


def _named(titles: list[str], joint: str) -> str:
    *names, last = map(quoted, titles)
    if len(names) > _MOST_NAMED:
        names, last = names[:_MOST_NAMED], f"{len(titles) - _MOST_NAMED:,} more"
    return f"{', '.join(names)} {joint} {last}" if names else last
