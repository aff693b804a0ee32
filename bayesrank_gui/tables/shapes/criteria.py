"""A table's criteria: columns of their own, or the values of a column that names them."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from bayesrank_gui.core.arrays import Ints, pairs
from bayesrank_gui.core.measures.base import Measure
from bayesrank_gui.core.observations import Observations
from bayesrank_gui.tables.headers import short_names
from bayesrank_gui.tables.names import categories_of
from bayesrank_gui.tables.notes import Note, NoteKind
from bayesrank_gui.tables.roles import Role
from bayesrank_gui.tables.shapes.body import Body, Found, NeedsOrder
from bayesrank_gui.tables.vocabulary import fold, words

MOST_CRITERIA = 50


@dataclass(frozen=True, eq=False)
class Criteria:
    names: list[str]
    """The headers, or the values of the column that names them."""
    scales: list[Measure]
    beside: Observations | None = None
    """Where the table has an overall rating. Otherwise the criteria make up the total."""
    reversed: frozenset[str] = frozenset()
    """The observations of these are turned over."""

    @property
    def labels(self) -> list[str]:
        """Without a question that all the headers share."""
        return short_names(self.names)


def with_criteria(
    body: Body, found: Found, reader: Callable[[Body], Found]
) -> tuple[Found, Criteria | None]:
    found, criteria = _as_written(body, found, reader)
    seen, turned = found.observations, frozenset(body.layout.reversed_criteria)
    if not criteria or criteria.beside or seen.criterion is None or not turned:
        return found, criteria
    is_turned = np.array([name in turned for name in criteria.names])[seen.criterion]
    seen = replace(seen, mean=np.where(is_turned, 1 - seen.mean, seen.mean).round(14))
    return replace(found, observations=seen), replace(criteria, reversed=turned)


def _as_written(
    body: Body, found: Found, reader: Callable[[Body], Found]
) -> tuple[Found, Criteria | None]:
    layout, columns = body.layout, body.layout.columns(Role.CRITERION)
    if layout.naming_column is not None:
        return _named(body, found, layout.naming_column)
    if (naming := layout.column(Role.CRITERION_NAME)) is not None:
        body.notes.append(Note(NoteKind.CRITERIA_ARE_COLUMNS, (body.titles[naming],)))
    if not columns or layout.rated_columns == columns[:1]:
        return found, None
    scale = found.observations.measure
    scales = [body.own_scale(column, scale) for column in columns]
    criteria = Criteria([body.titles[column] for column in columns], scales)
    if layout.rated_columns == columns:
        return found, criteria
    beside = _beside_overall(body, found, reader)
    return found, replace(criteria, beside=beside) if beside else None


def _beside_overall(
    body: Body, found: Found, reader: Callable[[Body], Found]
) -> Observations | None:
    """A bad cell among them costs only itself."""
    overall = (Role.RATING, Role.AVERAGE, Role.SD)
    roles = [Role.IGNORED if role in overall else role for role in body.layout.roles]
    own = Body(body.sheet, body.layout.changed(roles=roles), spares_rows=True)
    try:
        seen = reader(own).observations
    except NeedsOrder:
        return None
    body.faults += [
        replace(fault, costs_row=False)
        for fault in own.faults
        if roles[fault.column] is Role.CRITERION
    ]
    item_of_row = np.full(body.sheet.height, -1)
    item_of_row[found.observations.row] = found.observations.item
    criterion = np.zeros(len(seen.row), np.intp) if seen.criterion is None else seen.criterion
    seen = replace(
        seen, item=item_of_row[seen.row], item_count=len(found.names), criterion=criterion
    )
    return seen[seen.item >= 0]


def _named(body: Body, found: Found, column: int) -> tuple[Found, Criteria | None]:
    cells, seen = body.sheet.columns[column], found.observations
    named = categories_of(cells, seen.row[cells.filled[seen.row]])
    if len(named.names) > MOST_CRITERIA:
        body.notes.append(Note(NoteKind.TOO_MANY_CRITERIA, (body.titles[column], MOST_CRITERIA)))
    if not 1 < len(named.names) <= MOST_CRITERIA:
        return found, None
    is_nameless = ~cells.filled[body.rows] & np.isin(body.rows, seen.row[seen.count > 0])
    body.reject(column, is_nameless, "should name the criterion")
    seen = seen[cells.filled[seen.row]]
    scales = [body.criterion_scale(name, seen.measure) for name in named.names]
    seen = _on_own_scales(body, seen, named.of_row[seen.row], scales)
    by_first_use = named.of_row[np.sort(np.unique(named.of_row, return_index=True)[1])]
    order = by_first_use[by_first_use >= 0].tolist()
    overall = [each for each in order if fold(named.names[each]) in words("overall")]
    order = [each for each in order if overall != [each]]
    place = np.full(len(named.names), -1)
    place[order] = np.arange(len(order))
    criterion = place[named.of_row[seen.row]]
    criteria = Criteria(named.names[order].tolist(), [scales[each] for each in order])
    if len(overall) == 1:
        beside = replace(seen, criterion=criterion)[criterion >= 0]
        seen = replace(seen[criterion < 0], measure=scales[overall[0]])
        return replace(found, observations=seen), replace(criteria, beside=beside)
    seen = replace(seen, criterion=criterion, review=_reviews(body, seen, criterion))
    return replace(found, observations=seen), criteria


def _on_own_scales(
    body: Body, seen: Observations, criterion: Ints, scales: list[Measure]
) -> Observations:
    """The column was read on one scale, which holds those of all its criteria."""
    if set(scales) == {seen.measure}:
        return seen
    low, width = np.array([(each.low, each.width) for each in scales])[criterion].T
    mean = ((seen.measure.from_axis(seen.mean) - low) / width).round(14)
    is_off, stretch = ((mean < 0) | (mean > 1)) & (seen.count > 0), seen.measure.width / width
    if is_off.any():
        rows = np.unique(seen.row[is_off])
        column = body.layout.rated_columns[0]
        if len(body.layout.rated_columns) > 1:  # Which of the judges it was is not known here.
            column = body.column(Role.CRITERION_NAME)
        body.reject(column, np.isin(body.rows, rows), "does not fit the scale of its criterion")
    if seen.squares is not None and seen.rounding is not None:
        seen = replace(seen, squares=seen.squares * stretch**2, rounding=seen.rounding * stretch)
    return replace(seen, mean=mean.clip(0, 1))[~np.isin(seen.row, seen.row[is_off])]


def _reviews(body: Body, seen: Observations, criterion: Ints) -> Ints:
    """A rater's nth rating of each criterion is one review. Rows that sum up go by their date."""
    date = body.layout.column(Role.DATE)
    when = seen.row * 0 if date is None else body.sheet.columns[date].distinct[0][seen.row]
    who = seen.item if seen.rater is None else pairs(seen.item, seen.rater + 1)[2]
    dated = pairs(who, when)[2]
    if seen.squares is not None or (seen.count != 1).any():
        return dated
    # A skip must not pull a later rating into an earlier review. But some stamp each criterion.
    if 2 * (np.bincount(pairs(dated, criterion)[0])[dated] > 1).sum() > len(dated):
        who = dated
    cell = pairs(who, criterion)[2]
    order, sizes = np.argsort(cell, kind="stable"), np.bincount(cell)
    turn = np.empty(len(cell), np.intp)
    turn[order] = np.arange(len(cell)) - (np.cumsum(sizes) - sizes)[cell[order]]
    return pairs(who, turn)[2]
