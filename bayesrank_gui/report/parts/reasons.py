"""Why one item stands where it does, and how two compare."""

from math import isnan

from bayesrank_gui.analysis.adjustments import ADJUSTMENTS
from bayesrank_gui.analysis.adjustments.raters import places_gained
from bayesrank_gui.analysis.method_words import prior_worth, score_label, typical_rating
from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.words import (
    a_chance,
    capitalised,
    odds,
    ordinal,
    plural,
    roughly,
)
from bayesrank_gui.answers import answers_to
from bayesrank_gui.answers.pick.surprises import range_width
from bayesrank_gui.core.decide.duel import Duel

_APART_FROM, _HARDLY_PULLED = 0.4, 0.75  # The latter as its own share.
_LEVEL = 1e-10  # Too small a gap to write.


def why_this_rank(results: Results, item: int) -> list[str]:
    """In two paragraphs: how the rating came about, and where that puts the item."""
    name, count = results.label(item), results.value("ratings", item)
    if not count:
        return [f"{name} has no {results.terms.units}, and so no rank."]
    answers = answers_to(results)
    asked = [answer.reason(results, item) for answer in answers]
    first = [*asked, _adjustment(results, item)]
    if not any(asked) and not results.ratings.plain:  # Beside those, it would be too much.
        first.append(_own_share(results, item))
    second = [_standing(results, item)]
    if results.has_chances and (gain := places_gained(results, item)):  # They arrive together.
        raters, other = plural(results.terms.rater), results.value("rank", item) + gain
        second.append(f"Without allowing for the {raters}, the rank would be {ordinal(other)}.")
    second += (answer.rank_remark(results, item) for answer in answers)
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
    contest = results.duel(first, second)
    if contest.chance < 0.5:
        first, second = second, first
        contest = results.duel(first, second)
    one, other = (results.label(item) for item in (first, second))
    return [
        f"{capitalised(odds(contest.chance))} that {one} is better than {other}.",
        _gap(results, contest, one, other),
        _settling(contest, one, other, results.terms.units),
    ]


def _adjustment(results: Results, item: int) -> str:
    name, count = results.label(item), results.value("ratings", item)
    prior, measure, terms = results.prior, results.measure, results.terms
    average = terms.labelled(results.digits.short(results.value("average", item)))
    estimate = results.show("estimate", item)
    usual_count = results.ratings.as_given.count.sum() / len(results.rated)
    few = results.value("own_share", item) < 0.85 and count < usual_count
    opening = f"{name} {terms.wording.has} {average}"
    opening += f"{', but from only' if few else ' from'} {terms.count(count)}."
    steps = (each.reason(results, item) for each in ADJUSTMENTS)
    opening = " ".join(filter(None, (opening, *steps)))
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
    prior, units, count = (
        results.prior,
        results.terms.units,
        results.value("effective_ratings", item),
    )
    typical, share = typical_rating(results, count), results.value("own_share", item)
    weight = count * (1 - share) / share if prior.shrinkage.apart else prior.weight
    said = []
    if results.apartness(item) > _APART_FROM:
        hardly = "" if share >= _HARDLY_PULLED else " all the way"
        said.append(f"That record is too far from the others to be pulled{hardly} toward them.")
    elif (trend := prior.shrinkage.trend) and typical != typical_rating(results):
        items = capitalised(plural(results.noun))
        if count < trend.usual_count:
            said.append(f"{items} with this few {units} average {typical}.")
        else:  # The few with most ratings may not reach what the trend leads to.
            side = "higher" if trend.slope > 0 else "lower"
            said.append(f"{items} with more {units} tend to score {side}.")
    more = prior_worth(prior, f"more {results.terms.unit}", weight)
    return " ".join(
        [*said, f"Counting {more} at {typical} gives {results.show('estimate', item)}."]
    )


def _own_share(results: Results, item: int) -> str:
    share, actual = results.value("own_share", item), f"actual {results.terms.units}"
    if results.prior.origin == "flat":
        return f"That rests on the {actual} alone."
    if share >= 0.995:
        return f"The {actual} carry almost all of the weight."
    if share < 0.005:
        return "The starting assumption carries almost all of the weight."
    own = round(share * 100)
    return f"The {actual} carry {own}% of the weight, and the starting assumption {100 - own}%."


def _standing(results: Results, item: int) -> str:
    name, rank = results.label(item), results.value("rank", item)
    if isnan(rank):
        least = results.terms.count(results.settings.min_ratings)
        return f"{name} is not ranked, having fewer than {least}."
    label = score_label(results)
    by = f" ({label}: {results.show('score', item)})" if label else ""
    text = f"{name} ranks {ordinal(rank)}{by}"
    if not results.has_chances or len(results.ranked) < 2:
        return f"{text}."
    low, high = results.value("rank_low", item), results.value("rank_high", item)
    span = f"{ordinal(low)} to {ordinal(high)}" if low < high else ordinal(low)
    if rank < low:
        return (
            f"{text}, yet the true rank is likely {span}: some that rank the same or lower "
            "are probably better."
        )
    if (low, high) != (rank, rank):
        text += f" and could truly be {span}"
    return f"{text}, with {a_chance(results.value('p_best', item))} of being the best."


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


def _settling(contest: Duel, one: str, other: str, units: str) -> str:
    if contest.more_ratings == 0:
        return "That is as good as settled."
    if contest.more_ratings is None:
        return f"At today's averages, no realistic number of further {units} would settle it."
    more = f"about {roughly(contest.more_ratings)}" if contest.more_ratings >= 5 else "a few"
    holding = f"both kept today's averages for {more} more {units} each"
    if contest.first_would_win:
        return f"If {holding}, that would settle it for {one}."
    return f"But {other} has the better average: if {holding}, {other} would move clearly ahead."
