"""From a sheet and its layout to named ratings. Bad cells are part of the result, not errors."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

import numpy as np

from bayesrank_gui.core.arrays import Ints, Texts
from bayesrank_gui.core.progress import chunks
from bayesrank_gui.core.ratings import Ratings
from bayesrank_gui.tables.headers import short_names
from bayesrank_gui.tables.layout import Layout, Role, Shape, what_is_missing
from bayesrank_gui.tables.problems import Problems, Remark, quoted
from bayesrank_gui.tables.shapes import item_rows
from bayesrank_gui.tables.shapes.answer_cells import read_reviews, read_survey
from bayesrank_gui.tables.shapes.body import Body, NeedsOrder
from bayesrank_gui.tables.shapes.level_rows import read_levels
from bayesrank_gui.tables.sheet import Mark, Sheet, texts
from bayesrank_gui.tables.vocabulary import fold, meaning, noun_for, words

_ROW_READERS: dict[Shape | None, Callable[[Body], Ratings]] = {
    Shape.YES_NO: item_rows.read_yes_no,
    Shape.PERCENT: item_rows.read_percent,
    Shape.AVERAGE: item_rows.read_average,
    Shape.SUMMARY: item_rows.read_summary,
    Shape.LEVELS: read_levels,
}
WHY_MARKED = {
    Mark.LEFT_OUT: "Left out by choice",
    Mark.TOTAL: "Skipped as a total",
    Mark.NOTE: "Skipped as a note",
    Mark.HIDDEN: "Left out as hidden in the workbook",
    Mark.DUPLICATE: "Left out as a duplicate",
}
_MOST_LISTED = 200
_MOST_SHARED_NAMES = 20


@dataclass(frozen=True, eq=False)
class Reading:
    titles: list[str]
    item_of_row: Ints
    """For each row of the sheet, or -1."""
    ratings: Ratings | None = None
    """None while a role is missing or the answers need an order."""
    names: Texts = field(default_factory=lambda: texts(()))
    noun: str = "item"
    problems: Problems = field(default_factory=Problems)
    remarks: tuple[Remark, ...] = ()
    answers: tuple[str, ...] = ()
    needs_order: bool = False


def read(sheet: Sheet, layout: Layout) -> Reading:
    body = Body(sheet, layout)
    item_of_row = np.full(sheet.height, -1)
    skipped = tuple(_skipped_rows(sheet, layout))
    if what_is_missing(layout.roles):
        return Reading(body.titles, item_of_row, remarks=skipped)
    try:
        if layout.shape is Shape.SURVEY:
            ratings = read_survey(body)
            names = texts(short_names([body.titles[c] for c in layout.columns(Role.ANSWERS)]))
        elif layout.shape is Shape.REVIEWS:
            ratings, names, item_of_row[body.rows] = read_reviews(body)
        else:
            ratings = _ROW_READERS[layout.shape](body)
            names = _row_names(body)
            item_of_row[body.rows[~body.bad]] = np.arange(len(names))
    except NeedsOrder:
        answers = tuple(body.answers)
        return Reading(body.titles, item_of_row, remarks=skipped, answers=answers, needs_order=True)
    name_column = layout.column(Role.ITEM)
    return Reading(
        body.titles,
        item_of_row,
        ratings,
        names,
        "item" if name_column is None else noun_for(body.titles[name_column]),
        Problems(body.faults),
        (*skipped, *body.remarks, *_doubtful_count(body)),
        tuple(body.answers),
    )


def _row_names(body: Body) -> Texts:
    rows, index = body.rows[~body.bad], body.layout.column(Role.ITEM)
    if index is None:
        numbers = rows - body.layout.body_start + 1
        return texts(f"Row {n}" for part in chunks(len(rows), 5000) for n in numbers[part].tolist())
    column = body.sheet.columns[index]
    names, named = column.cells[rows], column.filled[rows]
    names[~named] = [f"Row {row + 1}" for row in rows[~named].tolist()]
    body.remarks += _shared_names(column.distinct, rows[named])
    if len(rows) and fold(names[-1]) in words("maybe_total"):
        text = f"{quoted(names[-1])} counts as an item, since it is not the sum of the other rows."
        body.remarks.append(Remark(text, int(rows[-1])))
    return names


def _shared_names(distinct: tuple[Ints, Texts], rows: Ints) -> Iterator[Remark]:
    codes, names = distinct[0][rows], distinct[1]
    uses = np.bincount(codes)
    shared = np.flatnonzero(uses > 1)
    for code in shared[:_MOST_SHARED_NAMES]:
        text = f"{uses[code]:,} rows are named {quoted(names[code])}. They are ranked separately."
        yield Remark(text, int(rows[np.argmax(codes == code)]))
    if (more := len(shared) - _MOST_SHARED_NAMES) > 0:
        yield Remark(f"{more:,} more names are shared by several rows.")


def _skipped_rows(sheet: Sheet, layout: Layout) -> Iterator[Remark]:
    def gist(row: int) -> str:
        return next(filter(str.strip, sheet.row(row)), "")

    for row in range(min(layout.body_start - layout.header_rows, _MOST_LISTED)):
        if text := gist(row):
            yield Remark(f"Skipped as a title: {quoted(text)}.", row)
    marked = np.flatnonzero(sheet.marks[layout.body_start :]) + layout.body_start
    for row in marked[:_MOST_LISTED].tolist():
        yield Remark(f"{WHY_MARKED[Mark(sheet.marks[row])]}: {quoted(gist(row))}.", row)
    if (more := len(marked) - _MOST_LISTED) > 0:
        yield Remark(f"{more:,} more rows are left out.")


def _doubtful_count(body: Body) -> Iterator[Remark]:
    column = body.layout.column(Role.COUNT)
    if column is not None and not meaning(title := body.titles[column]).concepts:
        yield Remark(f"{quoted(title)} is taken to be the number of ratings.")
