"""From a file's bytes to a project, for the window and the command line alike."""

from dataclasses import dataclass, replace
from pathlib import Path

from bayesrank_gui.project.project import Project, Source
from bayesrank_gui.project.reading.interpret import swap_rows_and_columns, with_header_found
from bayesrank_gui.project.saving import saved_file
from bayesrank_gui.tables.guess.sheets import sheet_chances
from bayesrank_gui.tables.limits import MOST_BYTES, check_bytes
from bayesrank_gui.tables.sources.files import read_file

ANSWER, RANKING, PRIOR = "Answer", "Ranking", "Prior"
"""The first sheets of an exported workbook."""


@dataclass(frozen=True)
class Opened:
    project: Project
    is_saved: bool = False
    """If not, its columns have no roles yet, so that the caller can name some first."""
    sheet_names: tuple[str, ...] = ()
    encoding: str = ""
    """Of a text file."""


def read_bytes(path: Path) -> bytes:
    check_bytes(path.stat().st_size)
    with path.open("rb") as stream:
        return stream.read(MOST_BYTES + 1)


def open_data(
    data: bytes,
    name: str,
    sheet: str | None = None,
    encoding: str | None = None,
    *,
    turn: bool | None = None,
) -> Opened:
    """`turn` overrules the guess of whether the table runs across."""
    if name.lower().endswith(saved_file.SUFFIX) or saved_file.is_saved_project(data):
        saved = saved_file.decode(data)
        is_as_wanted = turn in (None, saved.source.is_turned)
        return Opened(saved if is_as_wanted else swap_rows_and_columns(saved), is_saved=True)
    table = read_file(data, sheet, encoding=encoding, chances=sheet_chances)
    is_our_own = table.sheet_names[:3] == (ANSWER, RANKING, PRIOR)
    if sheet is None and is_our_own and table.sheet_name == ANSWER:  # That has only some items.
        table = read_file(data, RANKING)
    first = table.first_column
    source = Source(
        columns=None if first is None else tuple(range(first, first + table.sheet.width)),
        name=name.encode(errors="replace").decode(),
        sheet=table.sheet_name if len(table.sheet_names) > 1 else "",
    )
    project = with_header_found(table.sheet, source, turn=turn)
    project = replace(project, other_sheets=table.other_sheets)
    return Opened(project, False, table.sheet_names, table.encoding)
