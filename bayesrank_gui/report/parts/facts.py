"""Enough about the method for a reader to redo the calculation."""

from collections.abc import Iterator

from bayesrank_gui.analysis.adjustments import ADJUSTMENTS
from bayesrank_gui.analysis.method_words import (
    method_name,
    percentile_name,
    prior_text,
    ranking_method,
    score_label,
)
from bayesrank_gui.analysis.results.listing import Listing
from bayesrank_gui.analysis.results.ranking import Results, in_own_words
from bayesrank_gui.analysis.words import capitalised, counted, plural, short_name
from bayesrank_gui.answers import answers_to
from bayesrank_gui.core.measures.amount import Duration
from bayesrank_gui.tables.problems import quoted

_MOST_FORMULAS = 100
_SECOND_OPINION = (
    "With so few {items}, a call must also hold when the starting assumption is learned from them."
)
_OF_GAMES = (
    "The mean of 1/(1 + EXP(-strength)) over the posterior, with the strengths centred on 0. "
    "All are fitted at once, so no formula gives one from its own row."
)
_DISAGREEMENT = {
    "measured": "measured",
    "scatter": "judged from how close the averages lie, as the table shows no spread",
    "assumed": "assumed, as the table shows no spread",
}


def listing_facts(listing: Listing) -> Iterator[tuple[str, str]]:
    """Of an overview: the first group as an example, and then each group's own formula."""
    if not listing.is_overview:
        yield from method_facts(listing.first)
        return
    example = f"The facts below are those of {quoted(listing.groups[0].label)}."
    yield "Groups", f"{ranking_method(listing)} {example}"
    yield from method_facts(listing.first)
    if listing.first.rivalry:
        return
    for group in listing.groups[1:_MOST_FORMULAS]:
        yield short_name(group.label), group.results.formula
    if (more := len(listing.groups) - _MOST_FORMULAS) > 0:
        yield counted(more, "more group"), "Open a group to see its formula."


def method_facts(results: Results) -> Iterator[tuple[str, str]]:
    """Enough for a reader to redo a score in a spreadsheet."""
    settings, measure, terms = results.settings, results.measure, results.terms
    explanation = in_own_words(settings.method.explained_for(measure), results)
    yield "Method", f"{method_name(results)}. {explanation}"
    yield "Starting assumption (prior)", prior_text(results)
    yield from (fact for each in ADJUSTMENTS for fact in each.facts(results))
    if results.rivalry:
        yield capitalised(terms.adjusted), _OF_GAMES
    else:
        yield from _formula_facts(results)
    end = "lowest" if settings.lower_is_better else "highest"
    yield "Sorted by", f"{_sorted_by(results)}, {end} first."
    if not results.rivalry:
        yield from _spread_facts(results)
    yield "Likely range", f"The central {settings.level * 100:g}% of each posterior distribution."
    yield from (fact for answer in answers_to(results) for fact in answer.facts(results))
    if results.has_second_opinion and any(each.line(results) for each in answers_to(results)):
        yield "Calls", _SECOND_OPINION.format(items=plural(results.noun))
    if settings.min_ratings > 1:
        yield "Minimum to be ranked", f"{terms.count(settings.min_ratings)}."


def _formula_facts(results: Results) -> Iterator[tuple[str, str]]:
    measure, terms = results.measure, results.terms
    symbols = f"n is the number of {terms.units} and R {terms.definition or 'their average'}"
    if results.ratings.plain or results.weighs_by_spread:
        symbols = f"n is the effective number of {terms.units} and R their fair average"
    if terms.per:
        symbols = symbols.partition(" and R ")[0] + f" and R the {terms.events} for each"
    if measure.yes_no:
        symbols += " as a fraction of 1"
    if isinstance(measure, Duration):
        symbols += " in seconds"
    if "s^2" in results.formula:
        symbols += "; s is their standard deviation"
    if results.prior.shrinkage.apart:
        symbols += (
            "; K nears 0 for a record that is too far from the others to be pulled toward them"
        )
    label = (
        capitalised(results.terms.adjusted)
        if results.prior_decides
        else score_label(results) or "Score"
    )
    yield label, f"{results.formula}, where {symbols}."
    if len(results.ranked):
        first = int(results.ranked[0])
        count, average = (results.value(k, first) for k in ("effective_ratings", "fair_average"))
        result = results.value("estimate" if results.prior_decides else "score", first)
        yield "For rank 1", f"n = {count:.12g} and R = {average:.10g}; the table has {result:.8g}."


def _spread_facts(results: Results) -> Iterator[tuple[str, str]]:
    measure, terms = results.measure, results.terms
    if results.prior.origin in ("normal", "flat"):
        yield "Special cases", _normal_cases(results)
    phi, source = results.disagreement
    if measure.known_phi:
        if phi < 1 and terms.per:
            yield "Steadier than Poisson (φ)", f"{phi:.6g}, as many cases have a high chance."
    elif not measure.is_bounded:
        yield (
            "Typical standard deviation",
            f"{measure.show(measure.width * phi**0.5)}, within one {results.noun}.",
        )
    else:
        yield "Disagreement among raters (φ)", f"{phi:.6g}, {_DISAGREEMENT[source]}."
    if (step := results.numbers["rounding"].occurring.max()) > 0:
        shown = measure.exact(step, 3)
        yield "Rounding", f"An average may be any that rounds to it, in steps of up to {shown}."


def _sorted_by(results: Results) -> str:
    label = score_label(results) or capitalised(results.terms.adjusted)
    if results.settings.percentile is None:
        return label
    text = f"{label}: the {percentile_name(results)} of each posterior distribution"
    if results.prior.origin == "flat":
        share = results.settings.percentile / 100
        share = 1 - share if results.settings.lower_is_better else share
        text += f", which is R + NORM.S.INV({share:g})*s/SQRT(n) for standard deviation s"
    return text


def _normal_cases(results: Results) -> str:
    low, high, phi = results.measure.low, results.measure.high, results.disagreement[0]
    width, text = results.measure.width, "Where s is zero or unknown, it is "
    if results.measure.is_bounded:
        text = (
            f"A result is cut off at {low:g} and {high:g}. {text}{width:g}*SQRT({phi:.10g}*t*"
            f"(1 - t)), with t = (n*(R - {low:g})/{width:g} + 1) / (n + 2)."
        )
    else:
        text += f"{width * phi**0.5:.10g}."
    if results.numbers["rounding"].occurring.any():
        text += " Where rounding an average to a step h hides its total, h^2/12 joins the variance."
    return text


def adjustments_text(listing: Listing) -> str:
    """Empty where there are none."""
    return " ".join(filter(None, (each.summary(listing) for each in ADJUSTMENTS)))
