"""Tables with one row for each item that give its ratings as two or three numbers."""

import re
from dataclasses import replace

import numpy as np

from bayesrank_gui.core.arrays import Bools, Floats
from bayesrank_gui.core.ratings import Ratings
from bayesrank_gui.core.scale import YES_NO, Scale
from bayesrank_gui.tables.cells.cell import State, Unit
from bayesrank_gui.tables.cells.numbers import Numbers, summaries_of
from bayesrank_gui.tables.layout import Role
from bayesrank_gui.tables.problems import Remark, quoted
from bayesrank_gui.tables.shapes.body import NOTHING, Body

_PERCENT_AS_UNIT = re.compile(r"[(\[]%[)\]]|\bin %")


def read_yes_no(body: Body) -> Ratings:
    roles = body.layout.roles
    if Role.POSITIVE in roles and Role.NEGATIVE in roles:
        columns = [body.column(Role.POSITIVE), body.column(Role.NEGATIVE)]
        yes, no = body.counts_with_gaps(columns)
        _mention_gaps(body, columns, yes + no > 0)
        words = tuple(body.titles[column] for column in reversed(columns))
        return replace(_from_counts(body, yes, yes + no), scale=replace(YES_NO, words=words))
    role = Role.POSITIVE if Role.POSITIVE in roles else Role.NEGATIVE
    column, total_column = body.column(role), body.column(Role.COUNT)
    total = body.counts(total_column, needed=body.numbers(column).counts() > 0)
    part = body.counts(column, needed=total > 0)
    too_many = (part > total) & ~body.is_rejected(total_column)
    body.reject(column, too_many, f"is more than the total in {quoted(body.titles[total_column])}")
    return _from_counts(body, part if role is Role.POSITIVE else total - part, total)


def read_percent(body: Body) -> Ratings:
    column = body.column(Role.PERCENT)
    numbers = body.numbers(column)
    count = body.counts(body.column(Role.COUNT), needed=numbers.ratings() > 0)
    return _from_percentages(body, column, numbers, count)


def read_average(body: Body) -> Ratings:
    column = body.column(Role.AVERAGE)
    numbers = body.numbers(column)
    count = body.counts(body.column(Role.COUNT), needed=numbers.ratings() > 0)
    return _from_averages(body, column, numbers, count)


def read_summary(body: Body) -> Ratings:
    column = body.column(Role.SUMMARY)
    rating, counted = (side[body.rows] for side in summaries_of(body.sheet.columns[column]))
    has_count, out_of = counted.are(State.NUMBER), rating.field("out_of")
    is_fraction = (out_of >= 0) & ~has_count & ~rating.have(Unit.PERCENT)
    fractions = is_fraction.sum() > has_count.sum()
    complete = (is_fraction if fractions else has_count) | rating.are(*NOTHING)
    body.reject(column, ~complete, "does not hold both a rating and a count")
    if fractions:
        yes = np.nan_to_num(rating.counts(body.layout.decimal))
        impossible = (yes > out_of) | (yes < 0) | (yes % 1 > 0) | (out_of % 1 > 0)
        body.reject(column, impossible, "is not a whole part of its total")
        return _from_counts(body, yes, np.where(is_fraction, out_of, 0))
    count = body.counts(column, needed=has_count, numbers=counted)
    if _mostly(rating.have(Unit.PERCENT), rating):
        return _from_percentages(body, column, rating, count)
    return _from_averages(body, column, rating, count)


def _mention_gaps(body: Body, columns: list[int], is_rated: Bools) -> None:
    """Pivot tables leave a count of zero empty, but so does someone who forgot it."""
    for column in columns:
        if len(empty := body.rows[body.numbers(column).are(State.BLANK) & is_rated]):
            text = f"Empty cells in {quoted(body.titles[column])} count as 0."
            body.remarks.append(Remark(text, int(empty[0])))


def _from_counts(body: Body, yes: Floats, total: Floats) -> Ratings:
    good = ~body.bad
    return Ratings.from_shares(total[good], yes[good] / np.maximum(total[good], 1))


def _from_percentages(body: Body, column: int, numbers: Numbers, count: Floats) -> Ratings:
    values, signed = numbers.ratings(body.layout.decimal), numbers.have(Unit.PERCENT)
    body.require(column, numbers, values, needed=(count > 0) | numbers.are(State.TEXT))
    values = np.where(count > 0, values, np.nan)
    bare = ~signed & ~np.isnan(values)
    if _mostly(signed, numbers):
        unclear = bare & (values > 0) & (values <= 1)
        body.reject(column, unclear, "could be a fraction or a percentage: add a % sign")
        hundredths = np.ones(len(values), np.bool_)
    else:
        hundredths = signed | _are_percentage_points(body, column, values[bare])
    whole = np.where(hundredths, 100.0, 1.0)
    share = values / whole
    body.reject(column, (share < 0) | (share > 1), "is outside 0% to 100%")
    good = ~body.bad
    # A fraction shown as "1" or "0.9" is a percentage with its zeros dropped.
    step = np.minimum(numbers.steps() / whole, 0.01)
    return Ratings.from_shares(count[good], share[good], step[good])


def _are_percentage_points(body: Body, column: int, values: Floats) -> bool:
    """Small numbers with no % sign are fractions, unless the header gives % as the unit."""
    if not len(values) or 3 * (values > 1).sum() > len(values):
        return True
    if not _PERCENT_AS_UNIT.search(body.titles[column]):
        return False
    are_points = bool(np.median(values) < 0.7 and (values.round(2) == values).all())
    reading = f"{values[0]:g}%" if are_points else f"{values[0] * 100:g}%"
    text = (
        f"{values[0]:g} in {quoted(body.titles[column])} is read as {reading}. If not, add % signs."
    )
    body.remarks.append(Remark(text))
    return are_points


def _from_averages(body: Body, column: int, numbers: Numbers, count: Floats) -> Ratings:
    values, out_of = numbers.ratings(body.layout.decimal), numbers.field("out_of")
    body.require(column, numbers, values, needed=(count > 0) | numbers.are(State.TEXT))
    if not _mostly(signed := numbers.have(Unit.PERCENT), numbers):
        body.reject(column, signed, "is a percentage, not an average")
    values = np.where((count > 0) & ~body.is_rejected(column), values, np.nan)
    low, high = body.scale_ends(column, values, out_of, single=False)
    scale = Scale.stepped(low, high, 0.5 if low % 1 else 1)
    body.keep_on_scale(column, values, out_of, scale)
    deviation = _deviations(body, scale)
    good = ~body.bad
    step = numbers.steps()
    return Ratings.from_averages(scale, count[good], values[good], step[good], deviation[good])


def _deviations(body: Body, scale: Scale) -> Floats:
    column = body.layout.column(Role.SD)
    if column is None:
        return np.full(len(body.rows), np.nan)
    numbers = body.numbers(column)
    values = numbers.ratings(body.layout.decimal)
    # One rating has no deviation, which a spreadsheet shows as an error.
    body.require(column, numbers, values, needed=~numbers.are(*NOTHING, State.ERROR))
    impossible = (values < 0) | (values > 0.75 * scale.width)
    body.reject(column, impossible, "is not a possible standard deviation on this scale")
    return values


def _mostly(chosen: Bools, numbers: Numbers) -> bool:
    return bool(2 * chosen.sum() > numbers.are(State.NUMBER).sum())
