"""Finds text in the cells of the data."""

import numpy as np

from bayesrank_gui.project.project import Project


def next_cell(project: Project, text: str, after: tuple[int, int]) -> tuple[int, int] | None:
    """Row by row from this row and column of the sheet, and round again from the top."""
    sheet, start, wanted = project.sheet, project.layout.body_start, text.casefold()
    found = []
    for index, column in enumerate(sheet.columns if wanted else ()):
        codes, distinct = column.distinct
        matches = np.fromiter((wanted in each.casefold() for each in distinct), np.bool_)
        found.append((np.flatnonzero(matches[codes[start:]]) + start) * sheet.width + index)
    if not found or not len(cells := np.sort(np.concatenate(found))):
        return None
    here = after[0] * sheet.width + after[1]
    return divmod(int(cells[cells.searchsorted(here, "right") % len(cells)]), sheet.width)
