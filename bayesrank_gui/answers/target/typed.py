"""A target as the user types it: for counted deaths, the most deaths that are acceptable."""

from math import isnan

from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.results.terms import why_target_unusable
from bayesrank_gui.analysis.words import capitalised
from bayesrank_gui.core.measures.amount import Duration
from bayesrank_gui.tables.cells.amounts import read_typed_rating
from bayesrank_gui.tables.cells.quantities import read_quantity
from bayesrank_gui.tables.errors import TableError
from bayesrank_gui.tables.problems import quoted


def target_prompt(results: Results) -> str:
    terms, is_limit = results.terms, results.settings.lower_is_better != bool(results.terms.bad)
    side = "at most" if is_limit else "at least"
    if terms.bad:
        return f"Share of {terms.units} with {terms.bad}: {side}"
    return f"{'Percentage' if results.measure.yes_no else capitalised(terms.rating)} of {side}"


def as_typed(results: Results, target: float, digits: int = 10) -> str:
    return results.measure.exact(1 - target if results.terms.bad else target, digits)


def read_target(results: Results, text: str) -> float:
    """In the user's scale. One that cannot be used is a `TableError`."""
    measure = results.measure
    number = read_typed_rating(text) if measure.is_bounded else read_quantity(text, measure)
    if isnan(number):
        wanted = "a time such as 0:04:31" if isinstance(measure, Duration) else "a number"
        raise TableError(f"{quoted(text)} is not {wanted}.")
    target = round(number / measure.shown_factor, 14)
    if results.terms.bad and measure.low <= target <= measure.high:
        target = round(1 - target, 14)
        if why_target_unusable(target, results.ratings, results.terms):
            raise TableError(f"That allows {results.terms.bad} in most {results.terms.units}.")
    if trouble := why_target_unusable(target, results.ratings, results.terms):
        raise TableError(trouble)
    return target
