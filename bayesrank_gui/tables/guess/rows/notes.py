"""Finds the notes at the foot of a table."""

import re

import numpy as np

from bayesrank_gui.core.arrays import Ints
from bayesrank_gui.tables.cells.answers import answer_key, known_scale
from bayesrank_gui.tables.cells.cell import State, read_cell
from bayesrank_gui.tables.cells.rating_and_count import split_summary
from bayesrank_gui.tables.guess.details.workings import find_workings
from bayesrank_gui.tables.layout import Layout
from bayesrank_gui.tables.roles import MEASURES, Role
from bayesrank_gui.tables.sheet import Sheet
from bayesrank_gui.tables.vocabulary import fold, words

_TAIL = 12


def note_rows(sheet: Sheet, layout: Layout) -> Ints:
    """Lone texts at the foot that follow an empty row or read like a note, and scraps."""
    notes: list[int] = []
    pending: list[int] = []
    starts = re.compile(rf"(?:{'|'.join(map(re.escape, words('note')))})(?:(?<=\W)|\b)")
    for row in range(sheet.height - 1, max(layout.body_start, sheet.height - _TAIL), -1):
        cells = sheet.row(row)
        text = fold(" ".join(cells))
        reads_like_note = starts.match(text) or not any(map(str.isalnum, text))
        if not text or (reads_like_note and not _is_rated(sheet, layout, row)):
            notes += [*pending, row] if text else pending
            pending = []
        elif sum(map(bool, map(str.strip, cells))) == 1 and cells[0].strip() and sheet.width > 1:
            (notes if text.count(" ") >= 5 else pending).append(row)
        else:
            break
    return np.array(sorted({*notes, *find_workings(sheet, layout.body_start).scraps}), np.intp)


def _is_rated(sheet: Sheet, layout: Layout, row: int) -> bool:
    """Whether a cell after the first, where a note would start, holds a rating or a count."""
    for column, role in enumerate(layout.roles[1:], 1):
        cell = sheet.cell(row, column)
        if role not in MEASURES | {Role.COUNT} or not cell.strip():
            continue
        if (
            cell.strip()[0].isdigit()
            or read_cell(cell).state is State.NUMBER
            or split_summary(cell)
        ):
            return True
        if role in (Role.RATING, Role.ANSWERS, Role.JUDGE, Role.CRITERION) and (
            known_scale({answer_key(cell): 1})
            or cell in sheet.columns[column].cells[layout.body_start : row]
        ):
            return True
    return False
