"""A target as the user types it."""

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
    terms, side = results.terms, "at most" if results.settings.lower_is_better else "at least"
    if terms.label:
        return f"{capitalised(terms.definition.removeprefix('the '))}: {side}"
    if terms.wording.estimate:
        return f"{capitalised(terms.guess.removeprefix('the '))}: {side}"
    return f"{'Percentage' if results.measure.yes_no else capitalised(terms.rating)} of {side}"


def read_target(results: Results, text: str) -> float:
    """In the user's scale. One that cannot be used is a `TableError`."""
    measure = results.measure
    number = read_typed_rating(text) if measure.is_bounded else read_quantity(text, measure)
    if isnan(number):
        wanted = "a time such as 0:04:31" if isinstance(measure, Duration) else "a number"
        raise TableError(f"{quoted(text)} is not {wanted}.")
    target = float(f"{number / measure.shown_factor:.14g}")
    if trouble := why_target_unusable(target, results.ratings, results.terms):
        raise TableError(trouble)
    return target
