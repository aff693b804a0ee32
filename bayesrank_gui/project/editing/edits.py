"""Edits to the sheet, each a function from one project to the next. Rows are the sheet's own."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bayesrank_gui.core.arrays import Ints, Texts
from bayesrank_gui.project.moving import (
    questions_moved,
    with_columns_followed,
    with_criteria_followed,
)
from bayesrank_gui.project.project import Project
from bayesrank_gui.project.reading.interpret import with_details_afresh
from bayesrank_gui.tables.cells.numbers import numbers_of
from bayesrank_gui.tables.guess.details.spelling import names_carry_down
from bayesrank_gui.tables.layout import Layout
from bayesrank_gui.tables.limits import check_shape
from bayesrank_gui.tables.names import naming_rows
from bayesrank_gui.tables.roles import Role, spread_over, what_is_missing
from bayesrank_gui.tables.shapes.body import Body
from bayesrank_gui.tables.sheet import Column, Mark, Sheet, blank_texts, name_order

_MOST_COMPARED = 1000  # Larger blocks count as a change unseen, which is quicker.
_WITH_DECIMALS = {Role.AVERAGE, Role.PERCENT, Role.SD, Role.RATING, Role.JUDGE, Role.CRITERION}
_WITH_DECIMALS |= {Role.EXPOSURE, Role.EXPECTED}
Block = tuple[range, range]
"""Rows and columns."""


def set_cell(project: Project, row: int, column: int, text: str) -> Project:
    return paste_block(project, row, column, Sheet.from_rows([[text]]))


def paste_block(project: Project, row: int, column: int, block: Sheet) -> Project:
    """Overwrites from this cell on, and grows the table as needed."""
    sheet = project.sheet
    check_shape(max(sheet.height, row + block.height), max(sheet.width, column + block.width))
    if not _only_respells(project, row, column, block):
        project = with_names_written(project)
    project = insert_rows(project, sheet.height, row + block.height - sheet.height)
    project = insert_columns(project, sheet.width, column + block.width - sheet.width)
    columns = list(project.sheet.columns)
    for index, pasted in enumerate(block.columns, column):
        columns[index] = _overwritten(columns[index], slice(row, row + block.height), pasted.cells)
    return with_criteria_followed(project, _with_columns(project, columns))


def fill(project: Project, blocks: Collection[Block], text: str = "") -> Project:
    project = with_names_written(project)
    columns = list(project.sheet.columns)
    for rows, across in blocks:
        for index in across:
            columns[index] = _overwritten(columns[index], slice(rows.start, rows.stop), text)
    return with_criteria_followed(project, _with_columns(project, columns))


def insert_rows(project: Project, before: int, count: int) -> Project:
    if count <= 0:
        return project
    sheet = project.sheet
    check_shape(sheet.height + count, sheet.width)
    columns = tuple(Column(_spliced(c.cells, before, blank_texts(count))) for c in sheet.columns)
    marks = _spliced(sheet.marks, before, np.zeros(count, np.uint8))
    return replace(project, sheet=Sheet(columns, marks))


def delete_rows(project: Project, rows: Ints) -> Project:
    kept = np.delete(np.arange(project.sheet.height), rows)
    return replace(project, sheet=with_names_written(project).sheet.take(kept))


def insert_columns(project: Project, before: int, count: int) -> Project:
    if count <= 0:
        return project
    width = project.sheet.width
    check_shape(project.sheet.height, width + count)
    place = {index: index + count if index >= before else index for index in range(width)}
    return _rearranged(project, place, width + count)


def delete_columns(project: Project, doomed: Collection[int]) -> Project:
    kept = [index for index in range(project.sheet.width) if index not in doomed]
    if not kept:
        return Project(settings=project.settings, report=project.report)
    after = _rearranged(project, {old: new for new, old in enumerate(kept)}, len(kept))
    is_left_alone = len(after.layout.rated_columns) == 1 < len(project.layout.rated_columns)
    return with_details_afresh(after) if is_left_alone else after


def _rearranged(project: Project, place: Mapping[int, int], width: int) -> Project:
    """From old column to new. The others are empty."""
    roles = spread_over({to: project.layout.roles[old] for old, to in place.items()}, width)
    source, origin = project.source, {to: old for old, to in place.items()}
    typed = tuple(c for c in range(width) if c not in origin or origin[c] in source.typed)
    source, earlier = source.changed(typed=typed), project.earlier
    if known := source.columns:
        source = source.changed(
            columns=tuple(known[origin[c]] if c in origin else None for c in range(width))
        )
    after = replace(
        project,
        source=source,
        earlier=earlier and replace(earlier, rows=earlier.rows.rearranged(place, width)),
        sheet=project.sheet.rearranged(place, width),
        layout=project.layout.changed(roles=roles),
        questions=questions_moved(project, place, width),
    )
    return with_columns_followed(project, after, place)


def rename_column(project: Project, column: int, title: str) -> Project:
    """A table with no header gains one."""
    headed, layout = project, project.layout
    if not layout.header_rows:
        headed = insert_rows(project, layout.body_start, 1)
        headed = replace(
            headed, source=project.source.changed(columns=None)
        )  # Its rows have moved.
        layout = layout.changed(body_start=layout.body_start + 1, header_rows=1)
    if layout.roles[column] is Role.LEVEL:  # Its header says which level it counts.
        layout = layout.changed(scale=None)
    renamed = set_cell(replace(headed, layout=layout), layout.body_start - 1, column, title)
    return with_columns_followed(project, renamed)


def leave_out(project: Project, rows: Ints, left_out: bool) -> Project:
    mark = Mark.LEFT_OUT if left_out else Mark.NONE
    return replace(project, sheet=project.sheet.marked(rows, mark))


def sort_rows(project: Project, column: int, *, descending: bool) -> Project:
    """Numbers, then text, then empty cells. Totals and notes stay at the foot."""
    sheet, layout = with_names_written(project).sheet, project.layout
    cells, start = sheet.columns[column], layout.body_start
    codes, distinct = cells.distinct
    key = np.full(sheet.height, np.nan)
    if layout.roles[column] is not Role.ITEM or all(map(str.isdecimal, cells.cells[start:][:50])):
        is_rating = layout.roles[column] in _WITH_DECIMALS
        numbers = numbers_of(cells)
        key = (numbers.ratings if is_rating else numbers.counts)(layout.decimal)
    is_text = np.isnan(key)
    if (is_text & cells.filled)[start:].any():
        key = np.where(is_text, name_order(distinct)[codes], key)
    group = is_text + 2 * ~cells.filled + 4 * sheet.totals_and_notes
    key = np.where(group >= 2, 0, -key if descending else key)
    order = np.lexsort((key[start:], group[start:])) + start
    return replace(project, sheet=sheet.take(np.concatenate([np.arange(start), order])))


def with_names_written(project: Project) -> Project:
    """Puts a name that carries down into each of its rows, before an edit can part them."""
    if not (layout := _carrying_layout(project)):
        return project
    sheet, columns = project.sheet, list(project.sheet.columns)
    is_used = np.any([column.filled for column in columns], axis=0) & ~sheet.totals_and_notes
    own = np.arange(sheet.height)
    for index in layout.columns(Role.ITEM):
        source = np.where(is_used, naming_rows(sheet, layout, index), own)
        if (source != own).any():
            columns[index] = Column(columns[index].cells[source])
    return _with_columns(project, columns)


def _carrying_layout(project: Project) -> Layout | None:
    """The layout under which names carry down. While the columns are open, any that is on offer."""
    layout = project.layout
    if layout.names_carry_down:
        return layout if Role.ITEM in layout.roles else None
    if not what_is_missing(layout.roles):
        return None
    offered = [c.roles for question in project.questions for c in question.choices if c.roles]
    for roles in (*offered, layout.roles):
        if names_carry_down(Body(project.sheet, layout.changed(roles=roles))):
            return layout.changed(roles=roles, names_carry_down=True)
    return None


def _only_respells(project: Project, row: int, column: int, block: Sheet) -> bool:
    """Whether the block leaves a name in the rows that have one, and in no others."""
    if not (layout := _carrying_layout(project)):
        return True
    for index in set(layout.columns(Role.ITEM)) & set(range(column, column + block.width)):
        before = project.sheet.columns[index].filled[row : row + block.height]
        if not np.array_equal(before, block.columns[index - column].filled[: len(before)]):
            return False
    return True


def _spliced(values: NDArray[Any], before: int, new: NDArray[Any]) -> NDArray[Any]:
    return np.concatenate([values[:before], new, values[before:]])


def _overwritten(column: Column, rows: slice, new: Texts | str) -> Column:
    old = column.cells[rows]
    if len(old) <= _MOST_COMPARED and (old == new).all():
        return column
    cells = column.cells.copy()
    cells[rows] = new
    return Column(cells)


def _with_columns(project: Project, columns: list[Column]) -> Project:
    if tuple(columns) == project.sheet.columns:
        return project
    return replace(project, sheet=Sheet(tuple(columns), project.sheet.marks))
