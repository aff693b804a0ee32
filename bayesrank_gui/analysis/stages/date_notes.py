"""The cells of the date column that cannot be used, or that look mistyped."""

from dataclasses import replace

import numpy as np

from bayesrank_gui.core.arrays import Floats, Ints
from bayesrank_gui.project.narrowing.dating import has_periods, uses_dates, weighs_by_age
from bayesrank_gui.project.project import Project
from bayesrank_gui.tables.cells.dates import dates_of, has_written_dates, swapped_rows, written_day
from bayesrank_gui.tables.errors import TableError
from bayesrank_gui.tables.notes import Note, NoteKind
from bayesrank_gui.tables.problems import Fault, quoted
from bayesrank_gui.tables.reading import Reading
from bayesrank_gui.tables.roles import Role

_NEARLY_ALL = 0.99
_LEAST_GAP = 300  # Days. A slip in the year is at least about this far out.


def undated_rows(project: Project, whole: Reading, days: Floats) -> Ints:
    """Of the rows with ratings. While dates are in use, it is a `TableError` if all are."""
    is_rated = np.zeros(len(days), np.bool_)
    beside = whole.criteria.beside if whole.criteria else None
    for seen in filter(None, (whole.observations, beside)):
        is_rated[seen.row[seen.count > 0]] = True
    undated = np.flatnonzero(is_rated & np.isnan(days))
    if uses_dates(project) and 0 < len(undated) == is_rated.sum():
        title = quoted(whole.titles[project.layout.columns(Role.DATE)[0]])
        raise TableError(f"{title} was chosen for the dates, but gives no rating a date.")
    return undated


def with_dates_marked(project: Project, reading: Reading, days: Floats, undated: Ints) -> Reading:
    column, problems = project.layout.columns(Role.DATE)[0], reading.problems
    cells, notes = project.sheet.columns[column], reading.notes
    written, empty = undated[cells.filled[undated]], undated[~cells.filled[undated]]
    if has_periods(project):
        faults = [Fault(column, undated, "is not a period's number", costs_row=uses_dates(project))]
    elif uses_dates(project):
        faults = [
            Fault(column, written, "is not a date, and dates are in use"),
            Fault(column, empty, "is empty, and dates are in use"),
        ]
        if weighs_by_age(project) and (row := _stray_row(reading, days)) is not None:
            notes += (Note(NoteKind.STRAY_DATE, (cells.cell(row),), row),)
    else:
        reason = "is not a date, which matters only where dates are filtered by or in use"
        faults = [Fault(column, written, reason, costs_row=False)]
    for fault in faults:
        problems = problems.with_fault(fault) if len(fault.rows) else problems
    return replace(reading, problems=problems, notes=notes)


def with_swaps_noted(project: Project, reading: Reading, columns: list[int]) -> Reading:
    """`columns` are those whose dates may be in use."""
    for index in dict.fromkeys(columns):
        cells = project.sheet.columns[index]
        is_dated = project.layout.roles[index] is Role.DATE or has_written_dates(cells)
        if is_dated and len(rows := swapped_rows(cells)):
            values = len(rows), reading.titles[index], written_day(dates_of(cells, True)[rows[0]])
            note = Note(NoteKind.SWAPPED_DATES, values, int(rows[0]))
            reading = replace(reading, notes=(*reading.notes, note))
    return reading


def _stray_row(reading: Reading, days: Floats) -> int | None:
    """The last date, if it is further from nearly all the others than they are apart."""
    assert reading.observations
    rows = reading.observations.row[~np.isnan(days[reading.observations.row])]
    if len(rows) < 3:
        return None
    own = days[rows]
    usual = np.quantile(own, _NEARLY_ALL, method="lower")
    is_stray = own.max() - usual > max(usual - own.min(), _LEAST_GAP)
    return int(rows[own.argmax()]) if is_stray else None
