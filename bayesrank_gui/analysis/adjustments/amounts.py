"""Sentences about amounts: wild ones, and items whose values vary more than others'."""

import numpy as np

from bayesrank_gui.analysis.adjustments.base import Adjustment, Phrases
from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.words import roughly

_WILD_RULE = (
    "A value that is over five times as far from its item's median as any ordinary one is brought "
    "in to that distance. At most one in a hundred is."
)
_SPREAD_RULE = (
    "n is the count times the typical variance over the item's own, which is its sample variance "
    "pulled toward that of items like it."
)
_WORTH_SAYING = 1.25


def wild_text(results: Results) -> str:
    """Empty where there are none."""
    if not (wild := results.adjustments.wild):
        return ""
    value, counted_as = map(results.digits.short, (wild.values[0], wild.counted_as[0]))
    if len(wild.values) == 1:
        fate = f"counts as {counted_as}" if wild.is_tamed else "counts in full"
        return f"One value, {value}, is far beyond all others, and {fate}."
    fate = "count for less" if wild.is_tamed else "count in full"
    return f"{len(wild.values):,} values, such as {value}, are far beyond all others, and {fate}."


def _wild_reason(results: Results, item: int) -> str:
    wild = results.adjustments.wild
    if not (wild and wild.is_tamed and len(own := np.flatnonzero(wild.items == item))):
        return ""
    value, counted_as = map(results.digits.short, (wild.values[own[0]], wild.counted_as[own[0]]))
    return f"The {value} among them is far beyond all others, and counts as {counted_as}."


def _wild_phrases(results: Results) -> Phrases | None:
    if not results.adjustments.tames:
        return None
    return Phrases("Wild values", "wild values are brought in", "with wild values brought in")


def _spread_reason(results: Results, item: int) -> str:
    count, worth = results.ratings.count[item], results.value("effective_ratings", item)
    if not results.weighs_by_spread or 1 / _WORTH_SAYING < worth / count < _WORTH_SAYING:
        return ""
    kind = "steadier" if worth > count else "more varied"
    return f"Such values are {kind} than most, so they count as about {roughly(worth)}."


def _spread_phrases(results: Results) -> Phrases | None:
    return Phrases("Differences in spread") if results.weighs_by_spread else None


OF_WILD_VALUES = Adjustment(
    lambda listing: wild_text(listing.first),
    lambda results: [("Wild values", _WILD_RULE)] if results.adjustments.tames else [],
    _wild_reason,
    _wild_phrases,
)
OF_SPREADS = Adjustment(
    lambda _: "",
    lambda results: [("Unequal spreads", _SPREAD_RULE)] if results.weighs_by_spread else [],
    _spread_reason,
    _spread_phrases,
)
