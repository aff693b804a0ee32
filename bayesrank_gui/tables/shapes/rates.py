"""Events over exposure, and events against the number that was expected."""

from dataclasses import replace

import numpy as np

from bayesrank_gui.core.arrays import Bools, Floats, Ints, ratio
from bayesrank_gui.core.measures.rate import Rate, Ratio
from bayesrank_gui.core.observations import Observations
from bayesrank_gui.tables.cells.cell import State, Unit
from bayesrank_gui.tables.cells.numbers import DecimalMark, Numbers
from bayesrank_gui.tables.outcomes import counts_mishaps
from bayesrank_gui.tables.problems import quoted
from bayesrank_gui.tables.roles import Role, Shape
from bayesrank_gui.tables.shapes.body import NOTHING, Body, Found, Unmeasurable
from bayesrank_gui.tables.shapes.items import items_of_rows

_LARGEST = 1e18
_LEAST_CHANCE = 1e-6  # A chance that is written as 0.00 was only rounded to that.
_POISSON_ENOUGH = 0.85  # Of its variance. Down to this, the published limits are kept.
_FAR_OFF, _ENOUGH_TO_TELL = 20, 10


def read_rates(body: Body) -> Found:
    """With no exposure each row is one unit of it, until its expected count takes over."""
    column, exposed = body.column(Role.EVENTS), body.layout.column(Role.EXPOSURE)
    if exposed is None:
        exposure: Floats = np.where(body.numbers(column).are(*NOTHING), 0.0, 1.0)
        events = body.counts(column, needed=~body.numbers(body.column(Role.EXPECTED)).are(*NOTHING))
    else:
        happened = body.numbers(column).counts() > 0
        values = exposures(body.numbers(exposed), body.layout.decimal)
        exposure = _checked(body, exposed, values, happened)
        body.reject(exposed, body.numbers(exposed).have(Unit.PERCENT), "is a percentage")
        body.reject(exposed, happened & (exposure == 0), _none_but_events(body))
        events = body.counts(column, needed=exposure > 0)
    rows, events, exposure = body.rows[~body.bad], events[~body.bad], exposure[~body.bad]
    names, item = items_of_rows(body, rows)
    seen = Observations(
        Rate.near(events.sum(), exposure.sum()), len(names), rows, item, events, events
    )
    return Found(_of_events(seen, events, exposure), names, rows, item)


def exposures(numbers: Numbers, decimal: DecimalMark | None) -> Floats:
    """ "1,234" is a thousand or more, unless other cells use that mark for decimals."""
    marks = numbers.field("mark")
    plain = set(marks[(marks > 0) & np.isnan(numbers.field("thousands"))].tolist())
    if decimal is None and len(plain) == 1:
        decimal = "." if plain == {ord(".")} else ","
    return numbers.counts(decimal) if decimal is None else numbers.ratings(decimal)


def against_expected(body: Body, seen: Observations) -> Observations:
    """A table with no such column stays as it is."""
    layout = body.layout
    if (column := layout.column(Role.EXPECTED)) is None:
        return seen
    title = quoted(body.titles[column])
    if not counts_events(seen):
        cause = f"{title} can be set only against events, or against outcomes of yes or no."
        raise Unmeasurable(cause, "Set that column aside, or allow for it.")
    place, (size, events) = np.searchsorted(body.rows, seen.row), sizes_and_events(body, seen)
    is_rated, happened = (_rows_with(body, place, each > 0) for each in (size, events))
    stated = stated_expectations(body, layout.expected_per, events.sum())
    expected = _checked(body, column, stated, is_rated)
    is_chance = layout.expected_per is not None and seen.measure.yes_no
    if is_chance:
        body.reject(column, expected > 1, "is more than 100%, which a chance cannot be")
        expected = (1 - expected if layout.expects_the_rest else expected).clip(_LEAST_CHANCE, 1)
    body.reject(column, happened & (expected == 0), _none_but_events(body))
    size = np.where(body.is_rejected(column)[place], 0, size)
    expected = expected[place] * (size if layout.expected_per else size > 0)
    _check_totals(title, events[size > 0].sum(), expected.sum())
    phi = 1.0
    if seen.measure.yes_no and expected.any():
        usual_chance = expected @ ratio(expected, size).clip(0, 1) / expected.sum()
        phi = min(max(round((1 - usual_chance) / _POISSON_ENOUGH, 2), 0.05), 1)
    return _of_events(replace(seen, measure=Ratio(phi=phi), rater=None), events, expected)


def counts_events(seen: Observations) -> bool:
    return (seen.measure.yes_no or isinstance(seen.measure, Rate)) and seen.criterion is None


def sizes_and_events(body: Body, seen: Observations) -> tuple[Floats, Floats]:
    """For each observation: its cases or its exposure, and how many had the counted outcome."""
    mean = 1 - seen.mean if counts_mishaps(body.layout, body.titles) else seen.mean
    return seen.count / seen.measure.count_scale, (seen.count * mean).round(9)


def stated_expectations(body: Body, per: int | None, observed: float) -> Floats:
    """For each row of the body: a count, or what one case or one unit of exposure should bring."""
    layout, numbers = body.layout, body.numbers(body.column(Role.EXPECTED))
    values = numbers.ratings(layout.decimal)
    if per:
        return values / np.where(numbers.have(Unit.PERCENT), 100, per)
    # "6.635" is either, and the two are a thousand times apart, so the events tell which.
    both = values, numbers.counts(layout.decimal)
    return min(both, key=lambda each: mismatch(observed, float(np.nansum(each))))


def mismatch(observed: float, expected: float) -> float:
    """How many times one total is the other."""
    more, less = sorted((observed + 1, max(expected, 0) + 1), reverse=True)
    return more / less


def _check_totals(title: str, observed: float, expected: float) -> None:
    if mismatch(observed, expected) > _FAR_OFF and max(observed, expected) > _ENOUGH_TO_TELL:
        raise Unmeasurable(
            f"{title} comes to {expected:,.1f} in all, but the table counts {observed:,.0f}, "
            "so it cannot be what was expected of these.",
            "Choose another column for what was expected, or none.",
        )


def _rows_with(body: Body, place: Ints, holds: Bools) -> Bools:
    return np.bincount(place[holds], minlength=len(body.rows)) > 0


def _checked(body: Body, column: int, values: Floats, needed: Bools) -> Floats:
    """Zero where one is absent or wrong."""
    numbers = body.numbers(column)
    body.require(column, numbers, values, needed | numbers.are(State.TEXT))
    body.reject(column, values < 0, "is negative")
    body.reject(column, values > _LARGEST, "is too large")
    return np.where(body.is_rejected(column), 0, np.nan_to_num(values))


def _none_but_events(body: Body) -> str:
    is_counted = body.layout.shape in (Shape.RATE, Shape.YES_NO)
    title = quoted(body.titles[body.layout.rated_columns[0]]) if is_counted else "the outcome"
    return f"cannot be, since {title} is not 0 in this row"


def _of_events(seen: Observations, events: Floats, exposure: Floats) -> Observations:
    count = exposure * seen.measure.count_scale
    unknown, exact = np.full(len(count), np.nan), np.zeros(len(count))
    return replace(seen, count=count, mean=ratio(events, count), squares=unknown, rounding=exact)
