"""Turns the ratings, as the table has them, into the measure that the layout names."""

from collections.abc import Iterator
from dataclasses import replace
from math import isnan

from bayesrank_gui.core.measures import AVERAGE, CHOICES
from bayesrank_gui.core.measures.base import Measure
from bayesrank_gui.core.measures.choice import Given, MeasureChoice
from bayesrank_gui.core.observations import Observations
from bayesrank_gui.tables.cells.amounts import read_amount
from bayesrank_gui.tables.cells.answers import answer_key
from bayesrank_gui.tables.errors import TableError
from bayesrank_gui.tables.layout import Layout
from bayesrank_gui.tables.problems import quoted
from bayesrank_gui.tables.shapes.body import Unmeasurable
from bayesrank_gui.tables.shapes.criteria import Criteria


def given_in(layout: Layout, seen: Observations) -> Given:
    return Given(seen.measure, seen.squares is None, layout.good_from, layout.has_plain_numbers)


def measured(layout: Layout, seen: Observations) -> Observations:
    """A measure that these ratings cannot give is `Unmeasurable`."""
    measure = CHOICES[layout.measure or AVERAGE.id].measure(given_in(layout, seen))
    if isinstance(measure, str):
        raise Unmeasurable(measure, "Choose another measure.")
    if measure.bands:
        mean = measure.to_axis(measure.recoded(seen.measure.from_axis(seen.mean)))
        return replace(seen, measure=measure, mean=mean)
    return replace(seen, measure=measure)


def measured_criteria(layout: Layout, criteria: Criteria, measure: Measure) -> Criteria:
    """Each is recoded as the total is, at the same share of its own scale."""
    if not measure.bands:
        return criteria
    beside = measured(layout, criteria.beside) if criteria.beside else None
    return replace(criteria, scales=[measure] * len(criteria.scales), beside=beside)


def measures_on_offer(given: Given) -> Iterator[tuple[MeasureChoice, Given]]:
    for choice in CHOICES.values():
        for threshold in choice.thresholds(given.measure):
            if not isinstance(choice.measure(own := replace(given, threshold=threshold)), str):
                yield choice, own


def read_threshold(given: Given, typed: str) -> float:
    """A number, or one of the answers in words. Anything else is a `TableError`."""
    scale = given.measure
    if answer_key(typed) in (keys := list(map(answer_key, scale.words))):
        return scale.from_axis(keys.index(answer_key(typed)) * scale.step)
    if isnan(number := read_amount(typed.replace(",", "."), ".")):
        raise TableError(f"{quoted(typed)} is not one of the ratings.")
    return number
