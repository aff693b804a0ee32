"""Tables in which each row sums up an item's ratings in two or three numbers."""

from dataclasses import replace

import numpy as np

from bayesrank_gui.core.arrays import Bools, Floats
from bayesrank_gui.core.measures.base import Measure
from bayesrank_gui.core.measures.scale import Scale
from bayesrank_gui.core.measures.share import YES_NO
from bayesrank_gui.core.observations import Observations
from bayesrank_gui.core.ratings import Ratings
from bayesrank_gui.tables.cells.cell import State, Unit
from bayesrank_gui.tables.cells.numbers import Numbers
from bayesrank_gui.tables.cells.packed import summaries_of, votes_of
from bayesrank_gui.tables.notes import Note, NoteKind
from bayesrank_gui.tables.problems import quoted
from bayesrank_gui.tables.roles import Role
from bayesrank_gui.tables.shapes.amounts import read_average_amounts
from bayesrank_gui.tables.shapes.body import NO_SCALE_YET, NOTHING, Body, Found
from bayesrank_gui.tables.shapes.items import items_of_rows

_WIDEST_DEVIATION = 0.75  # Of the scale: two ratings at its ends have 0.71.
_MOST_STARS, _LEAST_HALVES = 5, 4  # Fewer averages may all be halves by chance.


def read_yes_no(body: Body) -> Found:
    roles = body.layout.roles
    if Role.POSITIVE in roles and Role.NEGATIVE in roles:
        columns = [body.column(Role.POSITIVE), body.column(Role.NEGATIVE)]
        yes, no = body.counts_with_gaps(columns)
        _mention_gaps(body, columns, yes + no > 0)
        words = tuple(body.titles[column] for column in reversed(columns))
        return _from_counts(body, yes, yes + no, replace(YES_NO, words=words))
    role = Role.POSITIVE if Role.POSITIVE in roles else Role.NEGATIVE
    column, total_column = body.column(role), body.column(Role.COUNT)
    total = body.counts(total_column, needed=body.numbers(column).counts() > 0)
    part = body.counts(column, needed=total > 0)
    too_many = (part > total) & ~body.is_rejected(total_column)
    body.reject(column, too_many, f"is more than the total in {quoted(body.titles[total_column])}")
    return _from_counts(body, part if role is Role.POSITIVE else total - part, total)


def read_percent(body: Body) -> Found:
    column = body.column(Role.PERCENT)
    numbers = body.rating_cells(column)
    return _from_percentages(body, column, numbers, _counts_beside(body, [column]))


def read_average(body: Body) -> Found:
    if body.layout.holds_amounts:
        by_row = read_average_amounts(body)
        return _found(body, by_row.only(np.flatnonzero(~body.bad)))
    columns = body.layout.rated_columns
    cells = {column: body.rating_cells(column) for column in columns}
    return _from_averages(body, cells, _counts_beside(body, columns))


def read_summary(body: Body) -> Found:
    column, packing = body.column(Role.SUMMARY), body.layout.packing
    split = votes_of if packing == "votes" else summaries_of
    first, second = (side[body.rows] for side in split(body.sheet.columns[column]))
    has_both, out_of = second.are(State.NUMBER), first.field("out_of")
    if packing == "part":
        has_both = (out_of >= 0) & ~has_both & ~first.have(Unit.PERCENT)
    body.reject(column, ~has_both & ~first.are(*NOTHING), "does not hold both a rating and a count")
    if packing == "part":
        yes = np.nan_to_num(first.counts(body.layout.decimal))
        impossible = (yes > out_of) | (yes < 0) | (yes % 1 > 0) | (out_of % 1 > 0)
        body.reject(column, impossible, "is not a whole part of its total")
        return _from_counts(body, yes, np.where(has_both, out_of, 0))
    count = body.counts(column, needed=has_both, numbers=second)
    if packing == "votes":
        yes = body.counts(column, needed=has_both, numbers=first)
        return _from_counts(body, yes, yes + count)
    if packing == "percent":
        return _from_percentages(body, column, first, count)
    return _from_averages(body, {column: first}, count)


def _counts_beside(body: Body, columns: list[int]) -> Floats:
    """Zero in a row whose rating is a code for no answer."""
    has_rating = np.any([body.rating_cells(column).ratings() > 0 for column in columns], axis=0)
    count = body.counts(body.column(Role.COUNT), needed=has_rating)
    return np.where(np.all([body.is_coded(column) for column in columns], axis=0), 0.0, count)


def _mention_gaps(body: Body, columns: list[int], is_rated: Bools) -> None:
    """Pivot tables leave a count of zero empty, but so does someone who forgot it."""
    for column in columns:
        if len(empty := body.rows[body.numbers(column).are(State.BLANK) & is_rated]):
            body.notes.append(Note(NoteKind.EMPTY_COUNTS, (body.titles[column],), int(empty[0])))


def _found(body: Body, by_row: Ratings) -> Found:
    rows = body.rows[~body.bad]
    names, item = items_of_rows(body, rows)
    return Found(Observations.of_rows(by_row, rows, item, len(names)), names, rows, item)


def _from_counts(body: Body, yes: Floats, total: Floats, scale: Scale = YES_NO) -> Found:
    good = ~body.bad
    by_row = Ratings.from_shares(total[good], yes[good] / np.maximum(total[good], 1))
    return _found(body, replace(by_row, measure=scale))


def _from_percentages(body: Body, column: int, numbers: Numbers, count: Floats) -> Found:
    # Only a rate out of more than 1,000 can be in the thousands.
    as_numbers = numbers.counts if (body.layout.whole or 0) > 1000 else numbers.ratings
    values, signed = as_numbers(body.layout.decimal), numbers.have(Unit.PERCENT)
    body.require(column, numbers, values, needed=(count > 0) | numbers.are(State.TEXT))
    values = np.where(count > 0, values, np.nan)
    if body.layout.whole is None:
        unclear = ~signed & (values > 0) & (values <= 1)
        body.reject(column, unclear, "could be a fraction or a percentage: add a % sign")
    whole = np.where(signed, 100.0, body.layout.whole or 100.0)
    share = values / whole
    body.reject(column, (share < 0) | (share > 1), "is outside 0% to 100%")
    good = ~body.bad
    # A fraction shown as "1" or "0.9" is a percentage with its zeros dropped.
    step = np.minimum(numbers.steps() / whole, 0.01)
    return _found(body, Ratings.from_shares(count[good], share[good], step[good]))


def _from_averages(body: Body, cells: dict[int, Numbers], count: Floats) -> Found:
    """Several columns are criteria, of which a row with ratings needs at least one."""
    low, high = body.layout.scale or NO_SCALE_YET
    scale = Scale.stepped(low, high, 0.5 if low % 1 else 1)
    has_any = np.any([numbers.are(State.NUMBER) for numbers in cells.values()], axis=0)
    scales = {column: body.own_scale(column, scale) for column in cells}
    averages = {c: _averages(body, c, cells[c], count, scales[c], has_any) for c in cells}
    spread, good = _deviations(body, scale) / scale.width, ~body.bad
    parts = []
    for column, own in scales.items():
        given = np.where(np.isnan(averages[column]), 0, count)
        fields = (
            given,
            averages[column],
            _steps(cells[column], averages[column], count, own),
            spread * own.width,
        )
        parts.append(Ratings.from_averages(own, *(field[good] for field in fields)))
    found = _found(body, replace(parts[0], measure=scale))
    return found if len(parts) == 1 else replace(found, observations=_stacked(found, parts))


def _steps(numbers: Numbers, averages: Floats, count: Floats, scale: Measure) -> Floats:
    """Sites that draw stars round to halves, which are written as 4.5 and 5, or as 5.0."""
    is_telling = (count > 2) & ~np.isnan(averages)
    halves = averages[is_telling] * 2
    if len(halves) and (halves == 2 * scale.high).all():  # A sheet shows 5.0 as 5.
        return np.minimum(numbers.steps(), scale.width / 40)
    if scale.high > _MOST_STARS or (halves % 1).any() or not (halves % 2).any():
        return numbers.steps()
    return (
        np.full(len(count), 0.5)
        if len(halves) >= _LEAST_HALVES
        else np.minimum(numbers.steps(), 0.1)
    )


def _stacked(found: Found, parts: list[Ratings]) -> Observations:
    seen, size = found.observations, len(parts)
    fields = np.hstack([(each.count, each.mean, each.squares, each.rounding) for each in parts])
    by_row = Ratings(seen.measure, fields[0], fields[1], fields[2], fields[3])
    rows, items = np.tile(seen.row, size), np.tile(seen.item, size)
    stacked = Observations.of_rows(by_row, rows, items, seen.item_count)
    return replace(stacked, criterion=np.repeat(np.arange(size), len(seen.row)))


def _averages(
    body: Body, column: int, numbers: Numbers, count: Floats, scale: Measure, has_any: Bools
) -> Floats:
    values, is_skipped = numbers.ratings(body.layout.decimal), has_any & numbers.are(*NOTHING)
    body.require(column, numbers, values, ((count > 0) & ~is_skipped) | numbers.are(State.TEXT))
    if not numbers.mostly_have(Unit.PERCENT):
        body.reject(column, numbers.have(Unit.PERCENT), "is a percentage, not an average")
    values = np.where((count > 0) & ~body.is_rejected(column), values, np.nan)
    body.keep_on_scale(column, values, numbers.field("out_of"), scale)
    return np.where(body.is_rejected(column), np.nan, values)


def _deviations(body: Body, scale: Scale) -> Floats:
    column = body.layout.column(Role.SD)
    if column is None:
        return np.full(len(body.rows), np.nan)
    numbers = body.numbers(column)
    values = numbers.ratings(body.layout.decimal)
    # One rating has no deviation, which a spreadsheet shows as an error.
    body.require(column, numbers, values, needed=~numbers.are(*NOTHING, State.ERROR))
    impossible = (values < 0) | (values > _WIDEST_DEVIATION * scale.width)
    body.reject(column, impossible, "is not a possible standard deviation on this scale")
    return values
