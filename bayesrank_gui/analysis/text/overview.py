"""The verdict on all groups at once."""

from collections.abc import Callable

import numpy as np

from bayesrank_gui.analysis.listing import Listing
from bayesrank_gui.analysis.results import Results
from bayesrank_gui.analysis.text.change import both_periods, compared_gains, tally_of_changes
from bayesrank_gui.analysis.text.cut import tally_of_places
from bayesrank_gui.analysis.text.pick import has_clear_leader
from bayesrank_gui.analysis.text.target import tally_of_calls
from bayesrank_gui.analysis.text.words import counted, first_few, short_name
from bayesrank_gui.core.arrays import Ints
from bayesrank_gui.tables.problems import quoted

_MOST_NAMED = 4


def only_group(listing: Listing) -> str:
    name, title = quoted(listing.groups[0].label), quoted(listing.group_title or "")
    return f"{name} is the only group in {title} with {listing.first.terms.units}."


def overview_text(listing: Listing) -> tuple[str, tuple[str, ...]]:
    """The headline, and the sentences under it."""
    first, groups = listing.first, listing.groups
    within = f"{counted(len(groups), 'group')} in {quoted(listing.group_title or '')}"
    noun = "result" if listing.repeats_items else first.noun
    judged = f"Each of the {within} has a ranking of its own."
    ranked = listing.gathered(lambda results: results.ranked)
    said = []
    if first.target is not None:
        missing = _named_in_groups(listing, lambda results: results.missing)
        tally = tally_of_calls(first, listing.values("standing", ranked), noun)
        said += [tally, missing and f"Clearly missing it: {missing}."]
    if periods := first.fairness.periods:
        gains = np.concatenate([compared_gains(group.results) for group in groups])
        moved = _named_in_groups(listing, lambda results: results.changed)
        said += [tally_of_changes(gains, noun, periods), moved and f"Changed: {moved}."]
    if periods and first.target is not None:
        said.append(max(both_periods(group.results) for group in groups))
    if said:
        return said[0], (*said[1:], judged)
    if not all(group.results.has_chances or not len(group.results.ranked) for group in groups):
        return f"The leaders of the {within}.", ()
    leads, *advice = _leads(listing, within)
    top = first.settings.top
    if top is None or not 1 < top < listing.longest_ranking:
        return leads, tuple(advice)
    headline = tally_of_places(listing.values("agreed_top", ranked), top, noun, " of each group")
    return headline, (leads, *advice)


def _leads(listing: Listing, within: str) -> list[str]:
    Results.find_ranges([group.results for group in listing.groups])
    clear = [group for group in listing.groups if has_clear_leader(group.results)]
    share = f"{len(clear):,}" if clear else "None"
    said = [f"{share} of the {within} {'have' if len(clear) > 1 else 'has'} a clear leader."]
    if clear:
        named = [
            f"{group.results.label(group.results.ranked[0])} in {short_name(group.label)}"
            for group in clear[:_MOST_NAMED]
        ]
        said.append(f"Clearly leading: {first_few(named, len(clear))}.")
    if alone := sum(len(group.results.ranked) == 1 for group in listing.groups):
        verb = "has" if alone == 1 else "have"
        said.append(f"{counted(alone, 'group')} {verb} only one ranked {listing.first.noun}.")
    return [*said, "Ratings are adjusted toward the level of their own group."]


def _named_in_groups(listing: Listing, chosen: Callable[[Results], Ints]) -> str:
    every = [(group, item) for group in listing.groups for item in chosen(group.results)]
    named = [f"{g.results.label(i)} in {short_name(g.label)}" for g, i in every[:_MOST_NAMED]]
    return first_few(named, len(every))
