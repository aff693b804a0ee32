"""What a paste means: one cell, a block, a first table, or a table over an existing one."""

from dataclasses import dataclass, replace

from bayesrank_gui.project.adding.addition import Addition, Growing
from bayesrank_gui.project.adding.updating import update_with
from bayesrank_gui.project.editing.edits import paste_block
from bayesrank_gui.project.project import Project
from bayesrank_gui.project.reading.interpret import interpret, with_details_afresh
from bayesrank_gui.project.reading.matching import by_header, by_role, missing_columns, read_as
from bayesrank_gui.tables.errors import TableError
from bayesrank_gui.tables.headers import column_titles
from bayesrank_gui.tables.questions import Topic
from bayesrank_gui.tables.roles import what_is_missing
from bayesrank_gui.tables.sheet import Sheet
from bayesrank_gui.tables.sources.clipboard import read_clipboard

Corner = tuple[int, int]
"""The row and column of the sheet at which cells would land."""


@dataclass(frozen=True)
class Combination:
    replaced: Project
    addition: Addition | None
    """None where the new table lacks a column that the old one is ranked by."""
    new_rows: int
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
    shared = len(by_header(old, new))
    return shared >= 2 or new.asks(Topic.COLUMNS) or not what_is_missing(new.layout.roles)


def combine(old: Project, new: Project) -> Combination:
    headed = by_header(old, new)
    moved = by_role(old, new, headed)
    place = headed | moved
    if missing_columns(old, place):
        rows = new.sheet.height - new.layout.body_start
        return Combination(replace(new, report=old.report), None, rows)
    settings = old.settings.changed(lower_is_better=new.settings.lower_is_better)
    replaced = replace(new, report=old.report, settings=settings)
    if not what_is_missing(old.layout.roles):
        replaced = read_as(old, replaced, place)
    addition = Growing.of(old).with_table(replaced, place).finished()
    addition = replace(addition, update=update_with(old, [new], reorders=True))
    if addition.other_scale:  # A scale that was typed for the old ratings cannot apply to these.
        chosen = replaced.chosen.saying("scale", range(new.sheet.width), None)
        replaced = with_details_afresh(replace(replaced, chosen=chosen))
    old_titles, new_titles = (column_titles(each.sheet, each.layout) for each in (old, new))
    renamed = tuple((new_titles[origin], old_titles[to]) for origin, to in moved.items())
    return Combination(replaced, addition, addition.new_rows, renamed)


@dataclass(frozen=True)
class Overwritten:
    """The project with a block of cells pasted into it."""

    project: Project


@dataclass(frozen=True)
class Pasted:
    content: str | Overwritten | Project | Combination
    """One cell's text, a block, a new table, or a table to combine with the old one."""
    remark: str = ""


def pasted_text(text: str, html: str, project: Project, corner: Corner) -> Pasted:
    sheet, remark = read_clipboard(text, html)
    table = sheet.trimmed()
    if project.sheet.height <= project.layout.body_start and (project.is_empty or table.height > 1):
        if not table.width:
            raise TableError("The copied cells are empty.")
        return Pasted(replace(interpret(table), report=project.report), remark)
    if table.height > 1 and is_whole_table(project, new := interpret(table)):
        return Pasted(combine(project, new), remark)
    if not html and "\t" not in text:
        sheet, _ = read_clipboard(text, "", split_commas=False)
    return replace(pasted_cells(sheet, project, corner), remark=remark)


def pasted_cells(cells: Sheet, project: Project, corner: Corner) -> Pasted:
    if (cells.height, cells.width) == (1, 1):
        return Pasted(cells.cell(0, 0))
    return Pasted(Overwritten(paste_block(project, *corner, cells)))
