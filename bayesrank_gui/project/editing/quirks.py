"""What a table has that calls for a control of its own. This reads whole columns."""

from dataclasses import dataclass

import numpy as np

from bayesrank_gui.project.editing.copies import duplicate_rows
from bayesrank_gui.project.project import Project
from bayesrank_gui.project.reading.case_columns import case_columns
from bayesrank_gui.tables.cells.numbers import numbers_of
from bayesrank_gui.tables.guess.details.spelling import COUNTED, bare_shares
from bayesrank_gui.tables.names import row_keys, whole_names
from bayesrank_gui.tables.roles import BESIDE, Role, Roles, Shape, what_is_missing
from bayesrank_gui.tables.shapes.body import Body
from bayesrank_gui.tables.sheet import Column, Mark

_SAMPLE_ROWS = 40


@dataclass(frozen=True)
class Quirks:
    repeats: int = 0
    """Rows of summed-up ratings that have the name of an earlier row."""
    duplicates: int = 0
    """Those among them that repeat a row in every cell."""
    dropped: int = 0
    """Rows that are left out as duplicates."""
    has_nameless_rows: bool = False
    signed: Roles = ()
    """Counts that have a minus sign somewhere."""
    has_bare_shares: bool = False
    """Percentages with no % sign."""
    has_spare_counts: bool = False
    """Whether a column that is not ranked by holds whole numbers."""
    case_columns: tuple[int, ...] = ()
    """Those that may be worth allowing for."""


def quirks_of(project: Project) -> Quirks:
    sheet, layout = project.sheet, project.layout
    if what_is_missing(layout.roles):
        return Quirks()
    if layout.is_contest and Role.ITEM not in layout.roles:
        return Quirks(dropped=int((sheet.marks == Mark.DUPLICATE).sum()))
    body, names = Body(sheet, layout), layout.column(Role.ITEM)
    repeats = _repeats(body)
    spare = (c for c, role in zip(sheet.columns, layout.roles, strict=True) if role in BESIDE)
    return Quirks(
        repeats,
        len(duplicate_rows(project)) if repeats else 0,
        int((sheet.marks == Mark.DUPLICATE).sum()),
        names is not None and not sheet.columns[names].filled[body.rows].all(),
        tuple(role for role in COUNTED if _is_signed(body, role)),
        _has_bare_shares(body),
        any(column.cached(_starts_with_counts, layout.body_start) for column in spare),
        tuple(case_columns(project)),
    )


def _repeats(body: Body) -> int:
    layout = body.layout
    if Role.ITEM not in layout.roles or not (layout.shape and layout.shape.has_row_per_item):
        return 0
    column = whole_names(body.sheet, layout)
    keys = row_keys(column)[body.rows[column.filled[body.rows]]]
    return len(keys) - int(np.count_nonzero(np.bincount(keys)))


def _is_signed(body: Body, role: Role) -> bool:
    columns = (body.sheet.columns[index] for index in body.layout.columns(role))
    return any((numbers_of(column)[body.rows].counts() < 0).any() for column in columns)


def _has_bare_shares(body: Body) -> bool:
    layout = body.layout
    is_shares = layout.shape in (Shape.PERCENT, Shape.LEVELS) and Role.COUNT in layout.roles
    return is_shares and len(bare_shares(body.rating_cells(layout.rated_columns[0]), body)) > 0


def _starts_with_counts(column: Column, body_start: int) -> bool:
    sample = Column(column.at(slice(body_start, body_start + _SAMPLE_ROWS)))
    return bool(2 * (numbers_of(sample).counts() % 1 == 0).sum() > sample.filled.sum())
