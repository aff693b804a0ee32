"""Sentences about the method and the prior in use."""

from collections.abc import Iterator

import numpy as np

from bayesrank_gui.analysis.columns import percentile_name, score_label
from bayesrank_gui.analysis.pipeline import Results
from bayesrank_gui.analysis.text.words import capitalised, counted, roughly
from bayesrank_gui.core.methods.bayes import LEARN_FROM_ITEMS

CAVEAT = (
    "The ratings are taken at face value. Fake or self-selected reviews are not corrected, "
    "and the ranges cover only the doubt that comes from having few ratings."
)


def method_name(results: Results) -> str:
    return results.ranking.settings.method.label.removesuffix(" (recommended)")


def typical_rating(results: Results) -> str:
    scale = results.scale
    shown = scale.show_short(scale.from_unit(results.ranking.scored.prior.mean))
    return (
        f"{shown} out of {scale.high:g}"
        if scale.words and not scale.yes_no
        else shown + " stars" * scale.is_stars
    )


def prior_phrase(results: Results) -> str:
    """ "4.29 stars, worth about 30 ratings, learned from your 38 companies"."""
    prior, scale = results.ranking.scored.prior, results.scale
    if prior.curve is None:
        return "none: each item rests on its own ratings alone"
    typical = typical_rating(results)
    if prior.origin == "normal":
        deviation = prior.curve.variance[0] ** 0.5 * scale.width
        return f"{typical}, give or take {scale.show_gap(deviation)}"
    weight = roughly(prior.weight) if prior.origin == "learned" else f"{prior.weight:,.10g}"
    worth = f"{weight} rating{'s' * (weight != '1')}"
    ends = "one good and one bad" if scale.yes_no else "one at each end of the scale"
    items = counted(results.ranking.evidence.item_count, results.noun)
    return {
        "learned": f"{typical}, worth about {worth}, learned from your {items}",
        "neutral": f"{typical}, worth {worth}, {ends}",
        "levels": f"{typical}, worth {worth}, shared evenly among the {scale.levels} possible ones",
        "overall": f"{typical}, the average of all ratings, worth {worth}",
        "chosen": f"{typical}, worth {worth}, as chosen",
    }[prior.origin]


def prior_text(results: Results) -> str:
    """The prior, with why nothing was learned or why it does not decide the order."""
    scored = results.ranking.scored
    text = f"{capitalised(prior_phrase(results))}."
    if scored.prior.not_learned == "few":
        few = counted(LEARN_FROM_ITEMS, results.noun)
        text += f" With under {few}, nothing is learned from the table."
    elif scored.prior.not_learned == "same":
        text += " Every rating is the same, so there is nothing to learn from."
    if scored.score is not None:
        text += " This neutral prior gives the ranges and chances, but not the order."
    return text


def method_sentence(results: Results) -> str:
    ranking = results.ranking
    if ranking.scored.score is not None:
        return (
            f"Ranked by {method_name(results)}, with ranges and chances from a neutral starting "
            f"assumption: {prior_phrase(results)}."
        )
    by = "" if ranking.settings.percentile is None else f" at the {percentile_name(results)}"
    assumption = prior_phrase(results)
    return f"Ranked by {method_name(results)}{by}. The starting assumption is {assumption}."


def method_facts(results: Results) -> Iterator[tuple[str, str]]:
    """Enough for a reader to redo a score in a spreadsheet."""
    ranking, scale = results.ranking, results.scale
    settings, scored = ranking.settings, ranking.scored
    yield "Method", f"{method_name(results)}. {settings.method.explanation}"
    yield "Starting assumption (prior)", prior_text(results)
    symbols = "n is the number of ratings and R their average"
    symbols += " as a fraction of 1" * scale.yes_no
    symbols += "; s is their standard deviation" * ("s^2" in scored.formula)
    label = "Adjusted rating" if scored.score is None else score_label(results) or "Score"
    yield label, f"{scored.formula}, where {symbols}.{_formula_gap(results)}"
    if len(results.ranked):
        first = int(results.ranked[0])
        count, average = results.value("ratings", first), results.value("average", first)
        result = results.value("estimate" if scored.score is None else "score", first)
        yield "For rank 1", f"n = {count:.0f} and R = {average:.6g}; the table has {result:.6g}."
    direction = "lowest" if settings.lower_is_better else "highest"
    yield "Sorted by", f"{_sorted_by(results)}, {direction} first."
    if not scale.yes_no:
        how = (
            "assumed, as the table shows no spread" if ranking.disagreement.assumed else "measured"
        )
        yield "Disagreement among raters (φ)", f"{ranking.disagreement.pooled:.3f}, {how}."
    yield "Likely range", f"The central {settings.level * 100:g}% of each posterior distribution."
    if settings.min_ratings > 1:
        yield "Minimum to be ranked", f"{counted(settings.min_ratings, 'rating')}."


def _sorted_by(results: Results) -> str:
    label = score_label(results) or "Adjusted rating"
    if results.ranking.settings.percentile is None:
        return label
    text = f"{label}: the {percentile_name(results)} of each posterior distribution"
    if results.ranking.scored.prior.origin == "flat":
        share = results.ranking.settings.percentile / 100
        share = 1 - share if results.ranking.settings.lower_is_better else share
        text += f", which is R + NORM.S.INV({share:g})*s/SQRT(n) for standard deviation s"
    return text


def _formula_gap(results: Results) -> str:
    """A learned prior is averaged over its own uncertainty, which one formula cannot show."""
    ranking, prior = results.ranking, results.ranking.scored.prior
    if prior.origin != "learned":
        return ""
    count = ranking.evidence.count
    simple = (count * ranking.evidence.mean + prior.weight * prior.mean) / (count + prior.weight)
    gap = float(np.abs(simple - ranking.estimate).max() * results.scale.width)
    if gap < 1e-9:
        return ""
    return (
        " The table also allows for doubt about the prior itself, which moves a rating by up to "
        f"{gap:.2g} from this formula."
    )
