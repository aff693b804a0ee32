"""Which column holds what was expected, and in which unit."""

from collections.abc import Iterator
from typing import get_args

import numpy as np

from bayesrank_gui.tables.cells.cell import State, Unit
from bayesrank_gui.tables.layout import Whole
from bayesrank_gui.tables.reading import read
from bayesrank_gui.tables.roles import Role, Shape
from bayesrank_gui.tables.shapes.body import Body
from bayesrank_gui.tables.shapes.rates import (
    counts_events,
    mismatch,
    sizes_and_events,
    stated_expectations,
)
from bayesrank_gui.tables.vocabulary import meaning, tokens, words

NEARLY_EXPECTED = 3.0  # Times the events, or a third of them.
_CLOSE = 1.25  # A plainer unit that fits this nearly as well is taken.


def says_expected(header: str) -> bool:
    """ "Expected deaths", but not "Observed/expected" or the lower limit of a prediction."""
    said = set(tokens(header))
    return not said.isdisjoint(words("expected")) and said.isdisjoint(words("beside_expected"))


def expectation_details(body: Body) -> dict[str, object]:
    if Role.EXPECTED not in body.layout.roles:
        return {}
    _, per, is_rest = best_fit(body)
    return {"expected_per": per, "expects_the_rest": is_rest}


def best_fit(body: Body) -> tuple[float, Whole | None, bool]:
    """How far the totals are apart, in the unit that brings them closest."""
    fits = list(_fits(body))
    least = min((off for off, _, _ in fits), default=np.inf)
    return next((each for each in fits if each[0] <= least * _CLOSE), (np.inf, None, False))


def _fits(body: Body) -> Iterator[tuple[float, Whole | None, bool]]:
    """The plainest first."""
    layout, column = body.layout, body.column(Role.EXPECTED)
    if layout.shape is Shape.RATE and Role.EXPOSURE not in layout.roles:
        events = body.numbers(body.column(Role.EVENTS)).counts()
        observed = float(np.nansum(events[body.numbers(column).are(State.NUMBER)]))
        yield (
            mismatch(observed, float(np.nansum(stated_expectations(body, None, observed)))),
            None,
            False,
        )
        return
    seen = read(body.sheet, layout.without(Role.EXPECTED)).observations
    if seen is None or not counts_events(seen):
        return
    place, (size, events) = np.searchsorted(body.rows, seen.row), sizes_and_events(body, seen)
    is_known = body.numbers(column).are(State.NUMBER)[place] & (size > 0)
    if not is_known.any():
        return
    place, size, observed = place[is_known], size[is_known], float(events[is_known].sum())
    says_rate = not meaning(body.titles[column]).concepts.isdisjoint({"rate", "percent"})
    is_single = layout.shape is not None and layout.shape.has_single_ratings
    units: list[Whole | None] = [*get_args(Whole)]
    if not body.numbers(column).mostly_have(Unit.PERCENT):
        units.insert(len(units) if says_rate or is_single else 0, None)
    for per in units:
        values = np.nan_to_num(stated_expectations(body, per, observed)[place])
        is_possible = not (per and seen.measure.yes_no and np.mean(values > 1) > 0.1)
        if is_possible:
            yield mismatch(observed, float(values @ size if per else values.sum())), per, False
    for per in (1, 100) if seen.measure.yes_no else ():
        values = np.nan_to_num(stated_expectations(body, per, observed)[place])
        if np.mean(values > 1) <= 0.1 and values.mean() > 0.5:
            yield mismatch(observed, float((1 - values) @ size)) * _CLOSE, per, True
