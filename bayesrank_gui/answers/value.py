"""What a price adds to the ranking."""

from collections.abc import Iterator

import numpy as np

from bayesrank_gui.analysis.columns import WORD, Field, ResultColumn, worded
from bayesrank_gui.analysis.results.listing import Listing
from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.results.value import Against
from bayesrank_gui.analysis.words import first_few, shortened
from bayesrank_gui.answers.base import Answer, Excerpt, excerpt_of
from bayesrank_gui.tables.cells.amounts import currency_in
from bayesrank_gui.tables.problems import quoted

_MOST_NAMED, _LONGEST_CELL = 4, 20


def level_on_price(results: Results) -> str:
    """ "A and B are level, and A is $20 cheaper." Or nothing."""
    against, pair = results.against, results.level_pair
    if not against or not pair:
        return ""
    cheaper, dearer = pair
    gap = against.amounts[dearer] - against.amounts[cheaper]
    both = " and ".join(
        results.label(i) for i in sorted(pair, key=lambda i: i != results.ranked[0])
    )
    currency = currency_in(against.carried.cells[dearer]) or against.carried.currency
    name = results.label(cheaper)
    if results.label(cheaper) == results.label(dearer):
        name = "the first" if cheaper == results.ranked[0] else "the second"
    number = f"{gap:,.2f}".removesuffix(".00") if gap >= 0.01 else f"{gap:.2g}"
    if not currency:
        return f"{both} are level, and {name} costs {number} less."
    saving = f"{number} {currency}" if currency.rstrip(".").isalpha() else f"{currency}{number}"
    return f"{both} are level, and {name} is {saving} cheaper."


def best_value_text(results: Results) -> str:
    against, best = results.against, results.best_value
    if against and against.is_mixed:
        return mixed_currencies(against)
    if not against or not results.weighs_value or not len(best):
        return ""
    if (results.values("rank", best) == 1).all():  # The price changes nothing.
        return ""
    if against.is_price and len(best) == len(results.ranked):  # Naming them all says nothing.
        return "Every step up the ranking costs more."
    named = [
        f"{results.label(item)} ({shortened(against.carried.cells[item], _LONGEST_CELL)})"
        for item in best[:_MOST_NAMED]
    ]
    opening = (
        "Best value" if against.is_price else f"Best for their {quoted(against.carried.title)}"
    )
    return f"{opening}: {first_few(named, len(best))}."


def mixed_currencies(against: Against) -> str:
    return f"{quoted(against.carried.title)} is in several currencies. Filter to one to compare."


def best_value_meaning(against: Against) -> str:
    if against.is_price:
        return "Nothing ranks higher for the same price or less."
    side = "more" if against.wants_more else "less"
    return f"Nothing ranks higher with the same {quoted(against.carried.title)} or {side}."


def _has_bargain(listing: Listing) -> bool:
    """Where all are the best for their price, or only the first is, the mark says nothing."""
    ranks = listing.values("rank", np.flatnonzero(listing.is_best_value))
    return bool((ranks > 1).any()) and len(ranks) < listing.ranked_count


def _columns(listing: Listing) -> Iterator[ResultColumn]:
    against, marks = listing.first.against, listing.is_best_value.astype(np.float64)
    assert against
    yield ResultColumn(
        "Best value",
        best_value_meaning(against),
        (Field("best_value", worded(marks, {1: "yes"}), WORD, marks),),
        is_idle=not against.is_chosen and not _has_bargain(listing),
        is_for_scripts=against.is_chosen,
        tones={"Yes": "good"},
    )


def _excerpts(results: Results) -> Iterator[Excerpt]:
    if (results.values("rank", results.best_value) > 1).any():
        is_price = results.against and results.against.is_price
        heading = "The best value at each price" if is_price else "The best value"
        yield excerpt_of(heading, results.best_value)


ANSWER = Answer(
    applies=lambda results: results.weighs_value,
    columns=_columns,
    file_order=40,
    excerpts=_excerpts,
    plot=lambda results: "value" if len(results.ranked) > 1 else "",
)
