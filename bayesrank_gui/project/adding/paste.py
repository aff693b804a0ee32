"""What a paste means: one cell, a block of cells, a first table, or a table beside the old one."""

from dataclasses import dataclass, replace

from bayesrank_gui.project.adding.combine import Combination, combine, is_whole_table
from bayesrank_gui.project.editing.edits import paste_block
from bayesrank_gui.project.project import Project
from bayesrank_gui.project.reading.interpret import interpret
from bayesrank_gui.tables.errors import TableError
from bayesrank_gui.tables.sheet import Sheet
from bayesrank_gui.tables.sources.clipboard import read_clipboard

Corner = tuple[int, int]
"""The row and column of the sheet at which cells would land."""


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
