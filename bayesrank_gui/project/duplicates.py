"""Rows that repeat an earlier one in every cell, as overlapping exports leave them."""

from dataclasses import replace

import numpy as np

from bayesrank_gui.core.arrays import Ints
from bayesrank_gui.project.edits import with_names_written
from bayesrank_gui.project.interpret import guessed_again
from bayesrank_gui.project.project import Project
from bayesrank_gui.tables.copies import repeated_rows
from bayesrank_gui.tables.shapes.body import Body
from bayesrank_gui.tables.sheet import Mark


def duplicate_rows(project: Project) -> Ints:
    sheet = with_names_written(project).sheet
    return repeated_rows(sheet, Body(sheet, project.layout).rows)


def drop_duplicates(project: Project, dropped: bool = True) -> Project:
    """They are left out, not deleted, so that they can be listed and brought back."""
    if dropped:
        rows, mark = duplicate_rows(project), Mark.DUPLICATE
    else:
        rows, mark = np.flatnonzero(project.sheet.marks == Mark.DUPLICATE), Mark.NONE
    return replace(project, sheet=project.sheet.marked(rows, mark)) if len(rows) else project


def toggle_duplicates(project: Project) -> Project:
    """Leaves them out, or brings them back if all are left out already."""
    if (changed := drop_duplicates(project)) is project:
        changed = drop_duplicates(project, dropped=False)
    return project if changed is project else guessed_again(changed)
