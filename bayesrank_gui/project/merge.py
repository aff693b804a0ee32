"""Merges rows that name the same item into one row with all their ratings."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from bayesrank_gui.core.arrays import Floats, Ints
from bayesrank_gui.core.ratings import Ratings
from bayesrank_gui.project.edits import delete_rows, with_names_written
from bayesrank_gui.project.project import Project
from bayesrank_gui.tables.cells.numbers import numbers_of
from bayesrank_gui.tables.errors import TableError
from bayesrank_gui.tables.names import name_keys
from bayesrank_gui.tables.reading import Reading
from bayesrank_gui.tables.roles import Role, Shape
from bayesrank_gui.tables.sheet import Column, Sheet


def namesakes(project: Project, reading: Reading) -> list[Ints]:
    """Groups of usable rows whose names differ at most in case or spacing."""
    index, shape = project.layout.column(Role.ITEM), project.layout.shape
    if index is None or shape is None or not shape.has_row_per_item or project.layout.pooled:
        return []
    column = project.sheet.columns[index]
    rows = np.flatnonzero((reading.item_of_row >= 0) & column.filled)
    keys = column.cached(name_keys)[0][column.distinct[0][rows]]
    shared = np.bincount(keys)[keys] > 1
    rows, keys = rows[shared], keys[shared]
    order = np.argsort(keys, kind="stable")
    return np.split(rows[order], np.flatnonzero(np.diff(keys[order])) + 1) if len(rows) else []


def merge_rows(project: Project, reading: Reading, groups: Sequence[Ints]) -> Project:
    """The first row of each group takes the ratings of the rest, which go.

    Where rows with one name are one item, nothing goes: they all take the first one's name.
    """
    assert reading.ratings is not None
    project, layout = with_names_written(project), project.layout
    cells = [column.cells.copy() for column in project.sheet.columns]
    if layout.pooled or layout.shape in (Shape.REVIEWS, Shape.PANEL):
        if Role.ITEM not in layout.roles:
            raise TableError("Judges' scores are merged by name, and this table has no names.")
        for items in (reading.item_of_row[rows] for rows in groups):
            renamed = np.isin(reading.item_of_row, items)
            cells[project.layout.columns(Role.ITEM)[0]][renamed] = reading.names[items[0]]
        sheet = Sheet(tuple(map(Column, cells)), project.sheet.marks)
        return replace(
            project, sheet=sheet, layout=layout.changed(pooled=layout.shape is not Shape.REVIEWS)
        )
    for rows in groups:
        for column, text in _pooled(project, reading.ratings, rows, reading.item_of_row[rows]):
            cells[column][rows[0]] = text.replace(".", project.layout.decimal or ".")
    merged = replace(project, sheet=Sheet(tuple(map(Column, cells)), project.sheet.marks))
    return delete_rows(merged, np.concatenate([rows[1:] for rows in groups]))


def _pooled(
    project: Project, ratings: Ratings, rows: Ints, items: Ints
) -> Iterator[tuple[int, str]]:
    layout, scale = project.layout, ratings.scale
    counts, means = ratings.count[items], ratings.mean[items]
    if not (count := counts.sum()):
        return
    mean = (counts * means).sum() / count
    squares = (ratings.squares[items] + counts * (means - mean) ** 2)[counts > 0].sum()
    shown = f"{mean * 100:.8g}%" if scale.yes_no else f"{scale.from_unit(mean):.8g}"

    def cells(column: int) -> Floats:
        numbers = numbers_of(project.sheet.columns[column])[rows]
        is_share = layout.shape is Shape.LEVELS and Role.COUNT in layout.roles
        return np.nan_to_num((numbers.ratings if is_share else numbers.counts)(layout.decimal))

    levels = layout.columns(Role.LEVEL)
    for column, role in enumerate(layout.roles):
        if role is Role.COUNT:
            yield column, f"{count:.0f}"
        elif role is Role.LEVEL and Role.COUNT in layout.roles:
            wholes = np.sum([cells(level) for level in levels], axis=0)
            share = (cells(column) / wholes.clip(1e-12) * counts).sum() / count
            yield column, f"{share * (layout.whole or 100):.8f}"
        elif role in (Role.POSITIVE, Role.NEGATIVE, Role.LEVEL):
            yield column, f"{cells(column).sum():.0f}"
        elif role in (Role.AVERAGE, Role.PERCENT):
            yield column, shown
        elif role is Role.CRITERION:
            averages = numbers_of(project.sheet.columns[column])[rows].ratings(layout.decimal)
            yield column, f"{np.nansum(averages * counts) / count:.8g}"
        elif role is Role.SUMMARY:
            yes = round(mean * count)
            packed = {"part": f"{yes}/{count:.0f}", "votes": f"+{yes} / -{count - yes:.0f}"}
            yield column, packed.get(layout.packing or "", f"{shown} ({count:.0f})")
        elif role is Role.SD:
            deviation = np.sqrt(squares / max(count - 1, 1)) * scale.width
            yield column, "" if np.isnan(deviation) else f"{deviation:.8g}"
