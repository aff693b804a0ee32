"""Which items a report shows first, so that it answers the question that was asked."""

import numpy as np

from bayesrank_gui.analysis.results.listing import Listing
from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.words import counted, first_few, spelled
from bayesrank_gui.answers import answers_to, looks_past_leaders, starts_with_worst
from bayesrank_gui.answers.base import Excerpt
from bayesrank_gui.answers.cut import OUT, SAFE, cut_tie, places
from bayesrank_gui.core.arrays import Ints
from bayesrank_gui.tables.problems import quoted

_USUAL, _WHOLE_UP_TO, _FLAGGED_IN_A_GROUP = 10, 15, 10
_ON_A_PAGE, _BESIDE_THE_CUT = 28, 3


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


def other_items(listing: Listing, most: int | None, answers: list[Excerpt]) -> Excerpt | None:
    """Those that were asked for, and that the answers do not hold. None where they hold all."""
    asked = listing.best(most)
    items = asked[~np.isin(asked, np.concatenate([table.items for table in answers]))]
    if not len(items):
        return None
    noun, total = listing.first.noun, len(listing.names)
    if listing.is_overview:
        heading = "The rest of each group"
    elif len(asked) < total:
        start = "The rest of the" if len(items) < len(asked) else "The"
        heading = f"{start} best {len(asked):,} of {counted(total, noun)}"
    else:
        heading = f"The other {counted(len(items), noun) if len(items) > 1 else noun}"
    tie = tie_warning(listing, most)
    is_told = any(table.note == tie for table in answers)
    return Excerpt(heading, items, "" if is_told else tie, is_from_top=False)


def last_in_play(results: Results) -> int:
    """How far down the ranking an item may still make the cut."""
    if not (results.has_cut and results.has_chances):
        return results.settings.top or 0
    in_play = np.flatnonzero(places(results.values("agreed_top", results.ranked)) != OUT)
    return max(int(in_play.max(initial=0)) + 1, results.top)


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
    if results.has_cut and len(items) >= results.top:
        return _of_the_cut(results, items)
    count = len(items) if len(items) <= _WHOLE_UP_TO else _USUAL
    return Excerpt(f"The top {spelled(count)}", items[:count], cut_tie(results, count))


def _of_the_cut(results: Results, items: Ints) -> Excerpt:
    """Every borderline item. Where a page cannot hold the safe ones too, those wait."""
    top, count = results.top, min(max(last_in_play(results), results.top + 1), len(items))
    count = len(items) if len(items) - count <= _BESIDE_THE_CUT else count
    heading, start = f"The top {spelled(top)}" + ", and the next in line" * (count > top), 0
    if count > _ON_A_PAGE and count > top:
        unsafe = np.flatnonzero(places(results.values("agreed_top", items[:count])) != SAFE)
        start = max(min(int(unsafe.min(initial=count)), top - _BESIDE_THE_CUT), 0)
    if start <= _BESIDE_THE_CUT:
        return Excerpt(heading, items[:count], cut_tie(results, count))
    return Excerpt("Around the cut", items[start:count], cut_tie(results, count))


def telling_items(listing: Listing, most: int) -> Ints:
    """So many leaders of each group, and those that an answer flags."""

    def pick(results: Results) -> Ints:
        flagged = [each.flagged(results)[:_FLAGGED_IN_A_GROUP] for each in answers_to(results)]
        if not any(map(len, flagged)):
            return results.order[:most]
        is_leader = np.arange(len(results.order)) < most
        return results.order[is_leader | np.isin(results.order, np.concatenate(flagged))]

    return listing.gathered(pick)
