"""What a price adds to the ranking."""

from bayesrank_gui.analysis.results import Results
from bayesrank_gui.analysis.text.words import first_few, shortened
from bayesrank_gui.analysis.value import Against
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
