"""Sentences about the method and the prior in use."""

from collections.abc import Iterator

import numpy as np

from bayesrank_gui.analysis.listing import Listing
from bayesrank_gui.analysis.results import Results
from bayesrank_gui.analysis.text import change, criteria, raters, update
from bayesrank_gui.analysis.text.independence import (
    REPEATS_RULE,
    ROWS_RULE,
    repeats_text,
    rows_text,
)
from bayesrank_gui.analysis.text.labels import in_own_words
from bayesrank_gui.analysis.text.recency import recency_rule, recency_text
from bayesrank_gui.analysis.text.words import (
    capitalised,
    counted,
    ordinal,
    plural,
    roughly,
    short_name,
)
from bayesrank_gui.core.estimate.methods.base import Prior
from bayesrank_gui.core.estimate.model.lists import LEARNS_FROM
from bayesrank_gui.tables.problems import quoted

_MOST_FORMULAS = 100
_TARGET_RULE = (
    "Meeting or missing it takes the whole likely range on that side, with at least a 95% chance, "
    "and the item's own average on that side too. All others are unclear."
)
_SECOND_OPINION = (
    "With so few {items}, a call must also hold when the starting assumption is learned from them."
)
_CUT_RULE = "Safely in from a 90% chance of truly making it, likely out under 10%, else borderline."
_DISAGREEMENT = {
    "measured": "measured",
    "scatter": "judged from how close the averages lie, as the table shows no spread",
    "assumed": "assumed, as the table shows no spread",
}


def method_name(results: Results) -> str:
    return results.settings.method.label.removesuffix(" (recommended)")


def score_label(results: Results) -> str | None:
    """What the list is sorted by, unless that is the adjusted rating."""
    settings = results.settings
    if settings.percentile is not None:
        return "Cautious rating" if settings.percentile <= 50 else "Hopeful rating"
    return settings.method.score_label


def percentile_name(results: Results) -> str:
    settings = results.settings
    assert settings.percentile is not None
    share = 100 - settings.percentile if settings.lower_is_better else settings.percentile
    return f"{ordinal(share) if share % 1 == 0 else f'{share:g}th'} percentile"


def typical_rating(results: Results, count: float | None = None) -> str:
    """For an item with so many ratings, or else for a usual one."""
    typical = results.typical(None if count is None else np.array([count])).item()
    return results.terms.labelled(results.measure.with_unit(results.digits.short(typical)))


def prior_phrase(results: Results) -> str:
    """ "4.29 stars, worth about 30 ratings, learned from your 38 companies"."""
    prior, measure = results.prior, results.measure
    if not (curve := results.prior_curve):
        return f"none: only the actual {results.terms.units} count"
    typical = typical_rating(results)
    if prior.origin == "normal":
        return f"{typical}, give or take {results.digits.gap(curve.deviation[0])}"
    worth = prior_worth(prior, results.terms.unit)
    ends = "one good and one bad" if measure.yes_no else "one at each end of the scale"
    possible = f"{measure.levels} possible ones"
    good = "rating" if results.terms.are_ratings else "outcome"
    items = counted(prior.learned_from, results.noun)
    return {
        "learned": f"{typical}, worth {worth}, learned from your {items}",
        "borrowed": f"{typical}, worth {worth}, learned from these rows and your whole table",
        "neutral": f"{typical}, worth {worth}, {ends}",
        "light": f"{typical}, worth {worth}, kept light because the ratings lie close together",
        "near_worst": f"{typical}, worth {worth}, as the table has hardly a good {good}",
        "levels": f"{typical}, worth {worth}, shared evenly among the {possible}",
        "overall": f"{typical}, the average of all {results.terms.units}, worth {worth}",
        "chosen": f"{typical}, worth {worth}, as chosen",
    }[prior.origin]


def prior_worth(prior: Prior, noun: str, weight: float | None = None) -> str:
    """ "2 ratings", "about 30 ratings". `weight` is one item's, in place of the usual."""
    weight = prior.weight if weight is None else weight
    shown = roughly(weight) if prior.is_fitted else f"{weight:,.10g}"
    worth = f"{shown} {noun if shown == '1' else plural(noun)}"
    return f"about {worth}" if prior.is_fitted else worth


def prior_text(results: Results) -> str:
    """The prior, with why not all of it was learned or why it does not decide the order."""
    text = f"{capitalised(prior_phrase(results))}."
    if results.prior.has_too_few:
        text += f" Learning starts at {counted(LEARNS_FROM, results.noun)}."
    text += _trend_text(results)
    if not results.prior_decides:
        text += " This gives the ranges and chances, but not the ranks."
    return text


def method_sentence(results: Results) -> str:
    if not results.prior_decides:
        return (
            f"Ranked by {method_name(results)}, with ranges and chances from a starting "
            f"assumption of {prior_phrase(results)}."
        )
    by = "" if results.settings.percentile is None else f" at the {percentile_name(results)}"
    assumption = prior_phrase(results)
    text = f"Ranked by {method_name(results)}{by}. The starting assumption is {assumption}."
    return text + _trend_text(results)


def _trend_text(results: Results) -> str:
    """With a space before it. Empty where the typical rating does not depend on the count."""
    if not (trend := results.prior.shrinkage.trend):
        return ""
    side = "lower" if trend.slope > 0 else "higher"
    return f" It is {side} for those with few {results.terms.units}, as in your table."


def adjustments_text(listing: Listing) -> str:
    """Empty where there are none."""
    results, fit = listing.first, listing.first.fairness.fit
    allowed = raters.finding_text(fit, results) if fit and fit.finding != "once" else ""
    steps = criteria.weights_text(results), criteria.gaps_text(listing), repeats_text(results)
    return " ".join(filter(None, (*steps, allowed, rows_text(listing), recency_text(results))))


def ranking_method(listing: Listing) -> str:
    if not listing.is_overview:
        return method_sentence(listing.first)
    results = listing.first
    by = "" if results.settings.percentile is None else f" at the {percentile_name(results)}"
    within = quoted(listing.group_title or "")
    return f"Ranked by {method_name(results)}{by}, within each group in {within}."


def listing_facts(listing: Listing) -> Iterator[tuple[str, str]]:
    """Of an overview: the first group as an example, and then each group's own formula."""
    if not listing.is_overview:
        yield from method_facts(listing.first)
        return
    example = f"The facts below are those of {quoted(listing.groups[0].label)}."
    yield "Groups", f"{ranking_method(listing)} {example}"
    yield from method_facts(listing.first)
    for group in listing.groups[1:_MOST_FORMULAS]:
        yield short_name(group.label), group.results.formula
    if (more := len(listing.groups) - _MOST_FORMULAS) > 0:
        yield counted(more, "more group"), "Open a group to see its formula."


def method_facts(results: Results) -> Iterator[tuple[str, str]]:
    """Enough for a reader to redo a score in a spreadsheet."""
    settings, measure, terms = results.settings, results.measure, results.terms
    yield "Method", f"{method_name(results)}. {in_own_words(settings.method.explanation, results)}"
    yield "Starting assumption (prior)", prior_text(results)
    symbols = f"n is the number of {terms.units} and R {terms.definition or 'their average'}"
    yield from _fairness_facts(results)
    if results.ratings.plain:
        symbols = f"n is the effective number of {terms.units} and R their fair average"
    if measure.yes_no:
        symbols += " as a fraction of 1"
    if "s^2" in results.formula:
        symbols += "; s is their standard deviation"
    if results.prior.shrinkage.apart:
        symbols += (
            "; K nears 0 for a record that is too far from the others to be pulled toward them"
        )
    label = "Adjusted rating" if results.prior_decides else score_label(results) or "Score"
    yield label, f"{results.formula}, where {symbols}."
    if len(results.ranked):
        first = int(results.ranked[0])
        count, average = (results.value(k, first) for k in ("effective_ratings", "fair_average"))
        result = results.value("estimate" if results.prior_decides else "score", first)
        yield "For rank 1", f"n = {count:.15g} and R = {average:.10g}; the table has {result:.8g}."
    yield "Sorted by", f"{_sorted_by(results)}, {_order(results)}."
    if results.prior.origin in ("normal", "flat"):
        yield "Special cases", _normal_cases(results)
    if not measure.yes_no:
        phi, source = results.disagreement
        yield "Disagreement among raters (φ)", f"{phi:.6g}, {_DISAGREEMENT[source]}."
    if (step := results.numbers["rounding"].occurring.max()) > 0:
        shown = measure.exact(step, 3)
        yield "Rounding", f"An average may be any that rounds to it, in steps of up to {shown}."
    yield "Likely range", f"The central {settings.level * 100:g}% of each posterior distribution."
    if results.target is not None:
        yield "Target", _TARGET_RULE
    if results.has_cut:
        yield "The cut", _CUT_RULE
    if results.has_second_opinion and (results.target is not None or results.has_cut):
        yield "Calls", _SECOND_OPINION.format(items=plural(results.noun))
    if settings.min_ratings > 1:
        yield "Minimum to be ranked", f"{terms.count(settings.min_ratings)}."


def _fairness_facts(results: Results) -> Iterator[tuple[str, str]]:
    fairness = results.fairness
    if weights := criteria.weights_text(results):
        yield "Criteria", f"{weights} {criteria.RULE}"
    if fairness.repeats and fairness.discounts_repeats:
        rule = REPEATS_RULE.format(fairness.repeats.likeness)
        is_together = fairness.repeats.counting == "together"
        yield "Repeats", f"{repeats_text(results)} {rule}" if is_together else repeats_text(results)
    if fairness.discounts_rows:
        yield "Rows that are added up", ROWS_RULE
    if fairness.judged:
        yield f"Harsh and lenient {plural(fairness.rater_noun)}", raters.RULE
    if fairness.half_life is not None:
        yield "Age", recency_rule(results)
    if fairness.periods:
        yield f"Change from {fairness.periods.name} on", change.RULE
    elif results.since:
        yield "Change since the earlier table", f"{update.RULE} {change.RULE}"


def _order(results: Results) -> str:
    terms, ends = results.terms, ("highest", "lowest")
    first, other = ends[::-1] if results.settings.lower_is_better else ends
    if terms.bad:
        return (
            f"with the {first} share {terms.share} first: that is the {other} share of {terms.bad}"
        )
    return f"{first} first"


def _sorted_by(results: Results) -> str:
    label = score_label(results) or "Adjusted rating"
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
