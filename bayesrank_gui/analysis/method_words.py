"""Sentences about the method and the prior in use."""

import numpy as np

from bayesrank_gui.analysis.results.listing import Listing
from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.words import (
    capitalised,
    counted,
    ordinal,
    plural,
    roughly,
)
from bayesrank_gui.core.estimate.methods.base import Prior
from bayesrank_gui.core.estimate.model.lists import LEARNS_FROM
from bayesrank_gui.tables.problems import quoted


def method_name(results: Results) -> str:
    return results.settings.method.label.removesuffix(" (recommended)")


def score_label(results: Results) -> str | None:
    """What the list is sorted by, unless that is the adjusted rating."""
    settings = results.settings
    if settings.percentile is not None:
        return f"{'Cautious' if settings.percentile <= 50 else 'Hopeful'} {results.terms.rating}"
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
    if results.rivalry:
        basis = {"learned": f", learned from your {counted(prior.learned_from, results.noun)}"}
        basis |= {"borrowed": ", learned from these rows and your whole table"}
        worth = prior_worth(prior, results.terms.unit)
        return f"an even chance, worth {worth}{basis.get(prior.origin, '')}"
    if prior.origin == "normal":
        return f"{typical}, give or take {results.digits.gap(curve.deviation[0])}"
    worth = prior_worth(prior, results.terms.prior_unit)
    ends = "one good and one bad" if measure.yes_no else "one at each end of the scale"
    good = "rating" if results.terms.are_ratings else "outcome"
    items = counted(prior.learned_from, results.noun)
    return {
        "learned": f"{typical}, worth {worth}, learned from your {items}",
        "borrowed": f"{typical}, worth {worth}, learned from these rows and your whole table",
        "neutral": f"{typical}, worth {worth}, {ends}",
        "light": f"{typical}, worth {worth}, kept small as the ratings are much alike",
        "near_worst": f"{typical}, worth {worth}, as the table has almost no good {plural(good)}",
        "levels": f"{typical}, worth {worth}, spread evenly over the scale",
        "overall": f"{typical}, the overall {results.terms.average}, worth {worth}",
        "chosen": f"{typical}, worth {worth}, as chosen",
    }[prior.origin]


def prior_worth(prior: Prior, noun: str, weight: float | None = None) -> str:
    """ "2 ratings", "about 30 ratings". `weight` is one item's, in place of the usual."""
    weight = prior.weight if weight is None else weight
    shown = roughly(weight) if prior.is_fitted else f"{weight:,.10g}"
    if float(shown.replace(",", "")) < 1:
        return f"less than one {noun}" if prior.is_fitted else f"{shown} of one {noun}"
    worth = f"{shown} {noun if shown == '1' else plural(noun)}"
    return f"about {worth}" if prior.is_fitted else worth


def prior_text(results: Results) -> str:
    """The prior, with why not all of it was learned or why it does not decide the order."""
    text = f"{capitalised(prior_phrase(results))}."
    if results.prior.has_too_few:
        text += f" From {counted(LEARNS_FROM, results.noun)} up, your table sets it."
    text += _trend_text(results)
    if not results.prior_decides:
        text += " It affects the ranges and chances, but not the order."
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
    return f" Those with few {results.terms.units} start {side}, as they average {side} here."


def ranking_method(listing: Listing) -> str:
    if not listing.is_overview:
        return method_sentence(listing.first)
    results = listing.first
    by = "" if results.settings.percentile is None else f" at the {percentile_name(results)}"
    within = quoted(listing.group_title or "")
    return f"Ranked by {method_name(results)}{by}, within each group in {within}."
