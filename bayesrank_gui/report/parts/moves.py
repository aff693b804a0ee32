"""Who was moved by allowing for raters or for a column, and why: they will ask."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from bayesrank_gui.analysis.adjustments.base import Fact
from bayesrank_gui.analysis.adjustments.mix import mix_reason
from bayesrank_gui.analysis.adjustments.raters import move_text
from bayesrank_gui.analysis.results.listing import Listing
from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.words import ordinal, plural
from bayesrank_gui.core.arrays import NO_ITEMS, Ints
from bayesrank_gui.tables.problems import quoted

_MOST, _MOST_BY_MIX = 30, 6


def moves_heading(results: Results) -> str:
    who = f"the {plural(results.terms.rater)} were"
    if (mix := results.adjustments.mix) and mix.mixed:
        title = quoted(mix.mixing.title)
        who = f"{title} and {who}" if results.adjustments.judged else f"{title} was"
    return f"Who moved when {who} allowed for"


def moves(listing: Listing, items: Ints) -> list[Fact]:
    return list(islice(_moves(listing, items), _MOST))


def _moves(listing: Listing, items: Ints) -> Iterator[Fact]:
    numbers = listing.group_numbers(items)
    for number in np.unique(numbers).tolist():
        group = listing.groups[number]
        results, shown = group.results, items[numbers == number] - group.start
        by_raters, by_mix = _placed_by_raters(results, shown), _moved_by_mix(results, shown)
        for item in results.ranked[np.isin(results.ranked, [*by_raters, *by_mix])].tolist():
            said = [move_text(results, item)] if item in by_raters else []
            said += [mix_reason(results, item)] if item in by_mix else []
            if text := " ".join(filter(None, said)):
                yield f"{results.label(item)} ({ordinal(results.value('rank', item))})", text


def _placed_by_raters(results: Results, shown: Ints) -> Ints:
    """Those shown, and those that would have been among them."""
    if not (judged := results.adjustments.judged):
        return NO_ITEMS
    ranked, places = results.ranked, results.values("rank", shown)
    return ranked[np.isin(ranked, shown) | np.isin(judged.rank_otherwise[ranked], places)]


def _moved_by_mix(results: Results, shown: Ints) -> Ints:
    """The furthest few, of those that went further than twice their standard error."""
    if not ((mix := results.adjustments.mix) and mix.mixed):
        return NO_ITEMS
    shown = shown[np.isin(shown, results.ranked)]
    distance = np.array([np.ptp(mix.move(item)) for item in shown.tolist()])
    distance[distance <= 2 * results.curves(shown).deviation] = 0
    return shown[np.argsort(-distance)[: min(np.count_nonzero(distance), _MOST_BY_MIX)]]
