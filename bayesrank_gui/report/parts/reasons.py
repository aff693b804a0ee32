"""Why one item stands where it does, and how two compare."""

from math import isnan

import numpy as np

from bayesrank_gui.analysis.adjustments import ADJUSTMENTS
from bayesrank_gui.analysis.adjustments.raters import places_gained
from bayesrank_gui.analysis.method_words import score_label, typical_rating
from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.results.terms import Terms
from bayesrank_gui.analysis.words import (
    capitalised,
    listed,
    odds,
    ordinal,
    plural,
    roughly,
)
from bayesrank_gui.answers import answers_to
from bayesrank_gui.answers.base import record
from bayesrank_gui.answers.cut import BORDERLINE, PLACES, next_step, places
from bayesrank_gui.answers.games.meetings import next_meeting, past_meetings, why_incomparable
from bayesrank_gui.answers.pick.surprises import range_width
from bayesrank_gui.core.decide.duel import Duel

_APART_FROM = 0.4
_LEVEL = 1e-10  # Too small a gap to write.


def why_this_rank(results: Results, item: int) -> list[str]:
    """In two paragraphs: how the rating came about, and where that puts the item."""
    name, count = results.label(item), results.value("ratings", item)
    if not count:
        return [f"{name} has no {results.terms.units}, and so no rank."]
    answers = answers_to(results)
    asked = [answer.reason(results, item) for answer in answers]
    first = [*asked, _adjustment(results, item)]
    second = [_standing(results, item), *(answer.rank_remark(results, item) for answer in answers)]
    if results.has_chances and (gain := places_gained(results, item)):  # They arrive together.
        raters, other = plural(results.terms.rater), results.value("rank", item) + gain
        second.append(f"Without allowing for the {raters}, the rank would be {ordinal(other)}.")
    if results.is_split[item]:
        second.append("The raters are split into opposed camps, which widens the range.")
    if results.value("rounding", item) * 4 > range_width(results, item):
        second.append("The average was rounded in the table, which widens the range.")
    return [" ".join(filter(None, sentences)) for sentences in (first, second)]


def rating_counts(results: Results, item: int) -> list[tuple[str, float]]:
    """How many ratings the item got at each level, highest first. Empty if that is not known."""
    bars = results.bars(item)
    if bars and results.measure.yes_no and not results.measure.words:
        bars = [(word, size) for word, (_, size) in zip(results.terms.outcomes, bars, strict=True)]
    return bars[::-1]


def one_against_another(results: Results, first: int, second: int) -> list[str]:
    for item in (first, second):
        if not results.value("ratings", item):
            return [f"{results.label(item)} has no {results.terms.units} to compare."]
    if apart := why_incomparable(results, first, second):
        return apart
    contest = results.duel(first, second)
    if contest.chance < 0.5:
        first, second = second, first
        contest = results.duel(first, second)
    one, other = (results.label(item) for item in (first, second))
    better = f"{capitalised(odds(contest.chance))} that {one} is better than {other}."
    last = _across_the_cut(results, first, second)
    last = last or _settling(contest, one, other, results.terms)
    if results.rivalry:
        meetings = (each(results, first, second) for each in (next_meeting, past_meetings))
        return [*meetings, f"{better} {last}"]
    return [better, _gap(results, contest, one, other), last]


def _adjustment(results: Results, item: int) -> str:
    name, count = results.label(item), results.value("ratings", item)
    prior, measure, terms = results.prior, results.measure, results.terms
    average = terms.labelled(results.digits.short(results.value("average", item)))
    estimate = results.show("estimate", item)
    usual_count = results.values("ratings", results.rated).mean()
    few = results.value("own_share", item) < 0.85 and 2 * count < usual_count
    opening = f"{name} {terms.wording.has} {average}"
    opening += f"{', but from only' if few else ' from'} {terms.count(count)}."
    if terms.per:
        opening = f"{name} has {record(results, item)}, or {average}."
    steps = [said for each in ADJUSTMENTS if (said := each.reason(results, item))]
    if results.rivalry:
        luck = f"so few {terms.units}" if few else "luck"
        return " ".join([*steps, f"Allowing for that and for {luck}, {terms.guess} is {estimate}."])
    opening = " ".join([opening, *steps])
    if prior.origin == "flat":
        return opening
    yes = count * results.value("average", item)
    is_whole = results.ratings.plain is None and abs(yes - round(yes)) < 1e-6
    if measure.yes_no and (prior.mean, prior.weight) == (0.5, 2) and is_whole:
        kind = "rating" if terms.are_ratings else "outcome"
        return (
            f"{opening} Counting one more good and one more bad {kind} gives "
            f"{yes + 1:,.0f} of {count + 2:,.0f}, or {estimate}."
        )
    if prior.origin == "normal":
        return (
            f"{opening} Blending that with an assumed {typical_rating(results)} gives {estimate}."
        )
    return f"{opening} {_pull(results, item)}"


def _pull(results: Results, item: int) -> str:
    prior, count = results.prior, results.value("effective_ratings", item)
    estimate = results.show("estimate", item)
    if estimate == results.show("fair_average", item):
        return "That is enough to stand as given."
    if results.apartness(item) > _APART_FROM:
        return f"That is too far from the others to be all luck, and counts as {estimate}."
    typical = results.digits.short(results.typical(np.array([count])).item())
    toward = f"the {'typical' if prior.is_fitted else 'assumed'} {typical}"
    if (trend := prior.shrinkage.trend) and count < trend.usual_count:
        toward += f" of {plural(results.noun)} with so few"
    return f"Allowing for luck moves that toward {toward}, to {estimate}."


def _standing(results: Results, item: int) -> str:
    name, rank = results.label(item), results.value("rank", item)
    if isnan(rank):
        least = results.terms.count(results.settings.min_ratings)
        return f"{name} is not ranked, having fewer than {least}."
    label = score_label(results)
    by = f" ({label}: {results.show('score', item)})" if label else ""
    text = f"{name} ranks {ordinal(rank)}{by}"
    if isnan(results.value("rank_low", item)) or len(results.ranked) < 2:
        return f"{text}."
    low, high = results.value("rank_low", item), results.value("rank_high", item)
    span = f"{ordinal(low)} to {ordinal(high)}" if low < high else ordinal(low)
    if (low, high) == (rank, rank):
        return f"{text}."
    return f"{text}, and the true rank is likely {span}."


def _gap(results: Results, contest: Duel, one: str, other: str) -> str:
    digits = results.digits
    low, high = (digits.gap_number(abs(end)) for end in (contest.gap_low, contest.gap_high))
    ahead, gap = one if contest.gap > 0 else other, digits.gap(abs(contest.gap))
    likely = f"{ahead} leads by {gap}" if abs(contest.gap) > _LEVEL else "They are level"
    if score_label(results):
        likely += f" in {results.terms.adjusted}"
    if contest.gap_low >= 0 and contest.gap > 0:
        return f"{likely}; the true gap is likely {low} to {high}."
    if contest.gap_low >= 0:
        return f"{likely}. In truth {one} is likely {low} to {high} better."
    return f"{likely}. In truth {one} could be up to {high} better, or up to {low} worse."


def _settling(contest: Duel, one: str, other: str, terms: Terms) -> str:
    units = terms.units
    if contest.more_ratings == 0:
        return "That is as good as settled."
    if contest.more_ratings is None:
        return f"They are too close for more {units} to settle it."
    more = f"about {roughly(contest.more_ratings)}" if contest.more_ratings >= 5 else "a few"
    holding = f"{more} more {units} each, like those so far,"
    if contest.first_would_win:
        return f"{capitalised(holding)} would settle it for {one}."
    better = f"But {other} has the better {terms.wording.record}"
    return f"{better}, and {holding} would put {other} clearly ahead."


def _across_the_cut(results: Results, *items: int) -> str:
    """At a cut it matters who is in, and not whether these two could ever be parted."""
    if not (results.has_cut and results.has_chances):
        return ""
    found = places(results.values("agreed_top", np.array(items)))
    if (found == BORDERLINE).all():
        return f"Both are borderline, and deserve {next_step(results)}."
    said = [
        f"{results.label(item)} is {PLACES.get(place, 'not ranked').lower()}"
        for item, place in zip(items, found.tolist(), strict=True)
    ]
    return f"{listed(said)}."
