"""Sentences about ratings that count for less, because they are not independent."""

from collections.abc import Iterator

from bayesrank_gui.analysis.adjustments.base import Adjustment, Fact, Phrases
from bayesrank_gui.analysis.results.listing import Listing
from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.words import plural, roughly

_AS_ONE_FROM = 0.9
_REPEATS_RULE = "k ratings of one item by one rater count as k / (1 + (k - 1)*{:.3g})."
_ROWS_RULE = (
    "A row of k ratings has 1 + (k - 1)*ρ times the variance of separate ones, with ρ judged from "
    "how each item's rows differ. That lowers n, and leaves R as it is. What all items share on a "
    "day only widens the ranges."
)


def repeats_text(results: Results) -> str:
    """Empty where there are none."""
    if not (repeats := results.adjustments.repeats):
        return ""
    rater, item = results.terms.rater, results.noun
    several = f"One {rater}’s several ratings of the same {item}"
    if repeats.counting == "all":
        return f"{several} all count in full."
    if repeats.counting == "latest":
        return f"Where one {rater} rated the same {item} again, only the latest rating counts."
    if repeats.likeness >= _AS_ONE_FROM:
        return f"{several} count as one."
    return f"{several} count for less than those of several {plural(rater)}."


def rows_text(listing: Listing) -> str:
    """Empty unless added rows differ."""
    results = listing.first
    if not results.adjustments.rows_differ:
        return ""
    cause = f"Each {results.noun}’s rows differ more than luck explains"
    if listing.is_overview:
        cause = f"The rows of some {plural(results.noun)} differ more than luck explains"
    if not results.adjustments.discounts_rows:
        return f"{cause}, and that is not allowed for."
    given, worth = results.ratings.as_given.total_count, results.ratings.total_count
    if listing.is_overview or results.adjustments.fades or worth > _AS_ONE_FROM * given:
        return f"{cause}, which widens the ranges."
    return f"{cause}, so the {results.terms.count(given)} count as about {roughly(worth)}."


def discount_reason(results: Results, item: int) -> str:
    """Why this item's ratings count as fewer. Empty if they do not."""
    adjustments, units = results.adjustments, results.terms.units
    if not adjustments.discounted:
        return ""
    worth, average = adjustments.discounted(item)
    if worth > results.value("ratings", item) * 0.98 - 0.5 and not _has_moved(
        results, item, average
    ):
        return ""
    if adjustments.discounts_rows:
        cause = "The rows differ more than luck explains"
    elif adjustments.repeats and adjustments.repeats.counting == "latest":
        cause = f"A {results.terms.rater}’s later rating replaces an earlier one"
    else:
        cause = f"Some come from the same {results.terms.rater}"
    text = f"{cause}, so the {units} count as about {roughly(worth)}"
    plain, own = map(results.digits.short, (results.value("average", item), average))
    return f"{text}." if plain == own else f"{text}, averaging {results.terms.labelled(own)}."


def _has_moved(results: Results, item: int, average: float) -> bool:
    return results.digits.short(average) != results.digits.short(results.value("average", item))


def _repeat_facts(results: Results) -> Iterator[Fact]:
    if (repeats := results.adjustments.repeats) and results.adjustments.discounts_repeats:
        rule = _REPEATS_RULE.format(repeats.likeness) if repeats.counting == "together" else ""
        yield "Repeats", f"{repeats_text(results)} {rule}".strip()


def _repeat_phrases(results: Results) -> Phrases | None:
    rater, repeats = results.terms.rater, results.adjustments.repeats
    if not (repeats and results.adjustments.discounts_repeats):
        return None
    once = f"no {rater} counts as several"
    if repeats.counting == "latest":
        once = f"only each {rater}’s latest rating counts"
    return Phrases(f"One {rater}’s repeats", once, f"with no {rater} counting as several")


def _row_facts(results: Results) -> Iterator[Fact]:
    if results.adjustments.discounts_rows:
        yield "Rows that are added up", _ROWS_RULE


def _row_phrases(results: Results) -> Phrases | None:
    return Phrases("Differences between added rows") if results.adjustments.discounts_rows else None


OF_REPEATS = Adjustment(
    lambda listing: repeats_text(listing.first), _repeat_facts, discount_reason, _repeat_phrases
)
OF_ROWS = Adjustment(rows_text, _row_facts, phrases=_row_phrases)
