"""What a price adds to the ranking."""

from collections.abc import Iterator
from math import isnan

import numpy as np

from bayesrank_gui.analysis.columns import WORD, Field, ResultColumn, worded
from bayesrank_gui.analysis.results.listing import Listing
from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.results.value import Against
from bayesrank_gui.analysis.words import first_few, shortened
from bayesrank_gui.answers.base import Answer, Excerpt, excerpt_of, record
from bayesrank_gui.core.arrays import Ints
from bayesrank_gui.tables.cells.amounts import currency_in
from bayesrank_gui.tables.problems import quoted

_MOST_NAMED, _LONGEST_CELL = 4, 20
_WORTH_SAVING = 0.9  # Of the price.


def with_price(results: Results, item: int) -> str:
    """ "Acme at $120". Only the name, where prices play no part."""
    against, name = results.prices, results.label(item)
    if not against or isnan(price := against.amounts[item]):
        return name
    return f"{name} at {_money(against, item, price)}"


def level_on_price(results: Results) -> str:
    """A headline, where the first is level with another and the price decides."""
    against, pair = results.prices, results.level_pair
    if not against or not pair:
        return ""
    cheaper, dearer = pair
    saving = _money(against, dearer, against.amounts[dearer] - against.amounts[cheaper])
    other = with_price(results, dearer)
    return f"Pick {with_price(results, cheaper)}: level with {other}, and {saving} cheaper."


def trade(results: Results) -> list[str]:
    """What paying less or more than for the pick would buy."""
    against, pair = results.prices, results.level_pair
    pick = pair[0] if pair else int(results.ranked[0])
    if not against or isnan(against.amounts[pick]):
        return [_best_value_text(results)]
    others = results.ranked[~np.isin(results.ranked, pair or [pick])]
    prices, price = against.amounts[others], against.amounts[pick]
    return [
        _paying_less(results, against, pick, others[prices < price]),
        _paying_more(results, pick, others[prices > price]),
    ]


def _paying_less(results: Results, against: Against, pick: int, cheaper: Ints) -> str:
    if not len(cheaper):
        return f"Nothing costs less than {results.label(pick)}, which has {record(results, pick)}."
    worthwhile = cheaper[against.amounts[cheaper] <= _WORTH_SAVING * against.amounts[pick]]
    best = int((worthwhile if len(worthwhile) else cheaper)[0])
    saving = _money(against, best, against.amounts[pick] - against.amounts[best])
    return f"Paying {saving} less gets {results.label(best)}, with {record(results, best)}."


def _paying_more(results: Results, pick: int, dearer: Ints) -> str:
    """A dearer one can still be the surer: the worst that it is likely to be is better."""
    if not (len(dearer) and results.prices and results.stakes):
        return ""
    floor = "high" if results.settings.lower_is_better else "low"
    gain = results.values(floor, dearer) - results.value(floor, pick)
    gain = -gain if results.settings.lower_is_better else gain
    is_surer = (gain > results.stakes.tiny) & (
        results.values("ratings", dearer) > results.value("ratings", pick)
    )
    if not is_surer.any():
        return "Paying more buys nothing clearly better."
    surer = dearer[is_surer]
    named = surer[results.prices.amounts[surer].argmin()], surer[gain[is_surer].argmax()]
    offers = [f"{with_price(results, i)} has {record(results, i)}" for i in dict.fromkeys(named)]
    return f"Paying more buys a longer record: {', and '.join(offers)}."


def _money(against: Against, item: int, amount: float) -> str:
    currency = currency_in(against.carried.cells[item]) or against.carried.currency
    number = f"{amount:.2g}" if 0 < amount < 0.01 else f"{amount:,.2f}".removesuffix(".00")
    return f"{number} {currency}" if currency.rstrip(".").isalpha() else f"{currency}{number}"


def _best_value_text(results: Results) -> str:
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
        "Best at its price" if against.is_price else "Best value",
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


def _applies(results: Results) -> bool:
    is_chosen = results.against is not None and results.against.is_chosen
    return results.weighs_value and (results.question == "pick" or is_chosen)


ANSWER = Answer(
    applies=_applies,
    columns=_columns,
    file_order=40,
    excerpts=_excerpts,
    plot=lambda results: "value" if len(results.ranked) > 1 else "",
)
