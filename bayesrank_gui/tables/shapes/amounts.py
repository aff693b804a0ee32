"""Amounts with no scale: one in each cell, or an average of so many in each row."""

from dataclasses import replace
from math import inf

import numpy as np

from bayesrank_gui.core.adjust.wild import tamed_values, with_wild_tamed
from bayesrank_gui.core.arrays import Floats, ratio
from bayesrank_gui.core.estimate.normal.spread import learn_spread
from bayesrank_gui.core.measures.amount import Amount
from bayesrank_gui.core.observations import Observations, ratings_of
from bayesrank_gui.core.ratings import Ratings
from bayesrank_gui.tables.cells.amounts import currency_in, currency_sign
from bayesrank_gui.tables.cells.cell import State
from bayesrank_gui.tables.cells.quantities import quantities_of
from bayesrank_gui.tables.problems import quoted
from bayesrank_gui.tables.roles import Role, Shape
from bayesrank_gui.tables.shapes.answer_cells import Answers, mention_gaps
from bayesrank_gui.tables.shapes.body import NOTHING, Body, Unmeasurable

_NO_SPREAD = "Without a spread, a real lead cannot be told from luck."


def read_single_amounts(body: Body) -> Answers:
    columns = body.layout.rated_columns
    values = np.array([_amounts(body, column) for column in columns])
    column, place = np.nonzero(~np.isnan(values))
    measure = _measure(body, values[column, place])
    mention_gaps(
        body,
        int((np.isnan(values) & ~np.array([*map(body.is_rejected, columns)])).sum()),
        values.size,
    )
    return Answers(measure, place, column, measure.to_axis(values[column, place]))


def read_average_amounts(body: Body) -> Ratings:
    """An entry for each row of the body."""
    column, sd = body.layout.rated_columns[0], body.layout.column(Role.SD)
    average = _amounts(body, column)
    count = body.counts(body.column(Role.COUNT), needed=~np.isnan(average))
    is_missing = (count > 0) & np.isnan(average)
    body.reject(column, is_missing & body.numbers(column).are(State.BLANK), "is empty")
    deviation = np.full(len(count), np.nan) if sd is None else _amounts(body, sd, may_be_error=True)
    if sd is not None:
        body.reject(sd, deviation < 0, "is negative, which a standard deviation cannot be")
    count = np.where(is_missing, 0, count)
    used = ~body.bad & (count > 0)
    ends = [(average + side * np.nan_to_num(deviation))[used] for side in (-1, 0, 1)]
    measure = _measure(body, np.concatenate(ends))
    measure = replace(measure, low=0 if (average[used] >= 0).all() else -inf)
    mean = np.where(count > 0, measure.to_axis(average), 0)
    squares = np.maximum(count - 1, 0) * (deviation / measure.width) ** 2
    rounding = np.where(count > 1, measure.step, 0)
    return Ratings(measure, count, mean, np.where(count > 1, squares, 0), rounding)


def with_spread(body: Body, seen: Observations) -> Observations:
    """Amounts with no spread to be had are `Unmeasurable`."""
    assert isinstance(seen.measure, Amount)
    if not seen.count.any():
        return seen
    if seen.squares is None:
        seen = replace(seen, tamed=tamed_values(seen.item, seen.mean))
    elif np.isnan(seen.squares).any():
        seen = _with_spread_of_rows(seen, seen.squares)
    tamed = with_wild_tamed(seen)
    ratings = ratings_of(replace(tamed, weight=np.ones(len(seen.item))))
    if not (ratings.squares > 0).any():
        has_repeats = ((ratings.squares == 0) & (ratings.count > 1)).any()
        raise Unmeasurable(*_what_is_missing(body, has_repeats=bool(has_repeats)))
    spread = learn_spread(tamed, ratings)
    assert isinstance(seen.measure, Amount)
    return replace(seen, measure=replace(seen.measure, spread=spread))


def _amounts(body: Body, column: int, *, may_be_error: bool = False) -> Floats:
    found, cells = (
        quantities_of(body.sheet.columns[column], body.layout.decimal),
        body.rating_cells(column),
    )
    is_nothing = cells.are(*NOTHING) | (cells.are(State.ERROR) & may_be_error)
    body.reject(
        column, found.is_in_other_units[body.rows] & ~is_nothing, "is in other units than most"
    )
    values = found.values[body.rows]
    body.require(column, cells, values, needed=~is_nothing)
    return np.where(body.is_rejected(column) | is_nothing, np.nan, values)


def _measure(body: Body, values: Floats) -> Amount:
    column = body.layout.rated_columns[0]
    measure = quantities_of(body.sheet.columns[column], body.layout.decimal).measure
    if type(measure) is Amount and not (measure.prefix or measure.suffix):
        sign = currency_sign(currency_in(body.titles[column]))
        measure = replace(measure, prefix="" if sign[-1:].isalpha() else sign)
    return measure.spanning(values) if len(values) else measure


def _with_spread_of_rows(seen: Observations, squares: Floats) -> Observations:
    """With no deviations at all, an item's several averages still show how its values vary."""
    is_rated, total = seen.count > 0, seen.item_sums
    freedom = is_rated.sum() - np.count_nonzero(total(seen.count))
    if (squares > 0).any() or not freedom:
        return seen
    mean = ratio(total(seen.count * seen.mean), total(seen.count))
    variance = seen.count @ (seen.mean - mean[seen.item]) ** 2 / freedom
    return replace(seen, squares=np.maximum(seen.count - 1, 0) * variance)


def _what_is_missing(body: Body, *, has_repeats: bool) -> tuple[str, str]:
    title = quoted(body.titles[body.layout.rated_columns[0]])
    if has_repeats:
        cause = f"{title} is the same in all the rows of each name."
        return f"{cause} {_NO_SPREAD}", "Choose a column whose values vary."
    if body.layout.shape is Shape.AVERAGE:
        cause = f"{title} holds averages, but no column gives their standard deviations."
        return f"{cause} {_NO_SPREAD}", "Add that column, or give each value a row of its own."
    cure = "Give several rows for each, or add the count and the standard deviation."
    return f"{title} has only one value for each name. {_NO_SPREAD}", cure
