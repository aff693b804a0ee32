"""Which items a report shows first, so that it answers the question that was asked."""

import numpy as np

from bayesrank_gui.analysis.results.listing import Listing
from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.words import counted, first_few, spelled
from bayesrank_gui.answers import answers_to, looks_past_leaders, starts_with_worst
from bayesrank_gui.answers.base import Excerpt
from bayesrank_gui.answers.cut import OUT, cut_tie, places
from bayesrank_gui.core.arrays import Ints
from bayesrank_gui.tables.problems import quoted

_USUAL, _WHOLE_UP_TO, _FLAGGED_IN_A_GROUP, _PAST_THE_CUT = 10, 15, 10, 5


def answer_tables(listing: Listing, most: int | None) -> list[Excerpt]:
    """`most` is how many of the best were asked for. Those in trouble are shown all the same."""
    if listing.is_overview:
        return [_of_groups(listing, most)]
    results, items = listing.first, listing.best(most)
    if len(items) == len(listing.names) <= _WHOLE_UP_TO:
        return [Excerpt("The ranking", items)]
    leaders = _leaders(results, items)
    every = (each for answer in answers_to(results) for each in answer.excerpts(results))
    flagged = [each for each in every if not np.isin(each.items, leaders.items).all()]
    if starts_with_worst(results):
        return [*flagged, leaders]
    is_about_leaders = results.has_cut or not looks_past_leaders(results)
    if is_about_leaders or not flagged:
        return [leaders, *flagged]
    return [*flagged, leaders] if most and most <= _WHOLE_UP_TO else flagged


def full_table(listing: Listing, most: int | None, answers: list[Excerpt]) -> Excerpt | None:
    """None where the answers hold it already."""
    items = listing.best(most)
    if any(np.isin(items, table.items).all() for table in answers):
        return None
    count = counted(len(listing.names), listing.first.noun)
    heading = (
        f"All {count}"
        if len(items) == len(listing.names)
        else f"The best {len(items):,} of {count}"
    )
    if listing.is_overview:
        heading = "Each group in full"
    return Excerpt(heading, items, tie_warning(listing, most))


def tie_warning(listing: Listing, kept: int | None) -> str:
    """Where only the first `kept` items of each group are given, and that parts equal ones."""
    if not listing.is_overview:
        return cut_tie(listing.first, kept)
    tied = [quoted(group.label) for group in listing.groups if cut_tie(group.results, kept)]
    return f"The list is cut within a tie in {first_few(tied[:5], len(tied))}." if tied else ""


def _of_groups(listing: Listing, most: int | None) -> Excerpt:
    if not most and len(listing.names) <= 4 * _WHOLE_UP_TO:
        return Excerpt("Each group", listing.order)
    count = most or listing.leaders_shown
    items, heading = telling_items(listing, count), f"The best {spelled(count)} of each group"
    if len(items) > len(listing.best(count)):
        heading += ", and those that " + (
            "have changed" if listing.first.target is None else "stand out"
        )
    return Excerpt(heading, items, tie_warning(listing, count))


def _leaders(results: Results, items: Ints) -> Excerpt:
    count, heading = min(len(items), _USUAL), ""
    if results.has_cut and len(items) >= results.top:
        in_play = np.flatnonzero(places(results.values("agreed_top", results.ranked)) != OUT)
        last = int(np.clip(in_play.max(initial=0) + 1, results.top, results.top + _PAST_THE_CUT))
        count = min(last, len(items))
        heading = ", and the next in line" if count > results.top else ""
        heading = f"The best {spelled(results.top)}{heading}"
    return Excerpt(heading or f"The top {spelled(count)}", items[:count], cut_tie(results, count))


def telling_items(listing: Listing, most: int) -> Ints:
    """So many leaders of each group, and those that an answer flags."""

    def pick(results: Results) -> Ints:
        flagged = [each.flagged(results)[:_FLAGGED_IN_A_GROUP] for each in answers_to(results)]
        if not any(map(len, flagged)):
            return results.order[:most]
        is_leader = np.arange(len(results.order)) < most
        return results.order[is_leader | np.isin(results.order, np.concatenate(flagged))]

    return listing.gathered(pick)
