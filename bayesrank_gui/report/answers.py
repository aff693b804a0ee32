"""Which items a report shows first, so that it answers the question that was asked."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from bayesrank_gui.analysis.funnel_data import FunnelData, looks_for_outliers
from bayesrank_gui.analysis.listing import Listing
from bayesrank_gui.analysis.results import Results
from bayesrank_gui.analysis.text.cut import OUT, cut_tie, places
from bayesrank_gui.analysis.text.words import counted, first_few, spelled
from bayesrank_gui.core.arrays import Ints
from bayesrank_gui.core.decide.target import UNCLEAR
from bayesrank_gui.tables.problems import quoted

_USUAL, _WHOLE_UP_TO, _MOST_FLAGGED, _PAST_THE_CUT = 10, 15, 25, 5


@dataclass(frozen=True, eq=False)
class Table:
    heading: str
    items: Ints
    note: str = ""
    is_from_top: bool = True
    """Whether no rank is skipped, so that the lines of a cut and a target can be drawn."""
    is_about_change: bool = False


def answer_tables(listing: Listing, most: int | None) -> list[Table]:
    """`most` is how many of the best were asked for. Those in trouble are shown all the same."""
    if listing.is_overview:
        return [_of_groups(listing, most)]
    results, items = listing.first, listing.best(most)
    if len(items) == len(listing.names) <= _WHOLE_UP_TO:
        return [Table("The ranking", items)]
    leaders = _leaders(results, items)
    flagged = [each for each in _flagged(results) if not np.isin(each.items, leaders.items).all()]
    if looks_for_outliers(results):
        return [*flagged, leaders]
    is_about_leaders = results.has_cut or (results.target is None and not results.fairness.periods)
    if is_about_leaders or not flagged:
        return [leaders, *flagged]
    return [*flagged, leaders] if most and most <= _WHOLE_UP_TO else flagged


def full_table(listing: Listing, most: int | None, answers: list[Table]) -> Table | None:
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
    return Table(heading, items, tie_warning(listing, most))


def tie_warning(listing: Listing, kept: int | None) -> str:
    """Where only the first `kept` items of each group are given, and that parts equal ones."""
    if not listing.is_overview:
        return cut_tie(listing.first, kept)
    tied = [quoted(group.label) for group in listing.groups if cut_tie(group.results, kept)]
    return f"The list is cut within a tie in {first_few(tied[:5], len(tied))}." if tied else ""


def _of_groups(listing: Listing, most: int | None) -> Table:
    if not most and len(listing.names) <= 4 * _WHOLE_UP_TO:
        return Table("Each group", listing.order)
    count = most or listing.leaders_shown
    items, heading = listing.telling(count), f"The best {spelled(count)} of each group"
    if len(items) > len(listing.best(count)):
        heading += ", and those that " + (
            "have changed" if listing.first.target is None else "stand out"
        )
    return Table(heading, items, tie_warning(listing, count))


def _leaders(results: Results, items: Ints) -> Table:
    count, heading = min(len(items), _USUAL), ""
    if results.has_cut and len(items) >= results.top:
        in_play = np.flatnonzero(places(results.values("agreed_top", results.ranked)) != OUT)
        last = int(np.clip(in_play.max(initial=0) + 1, results.top, results.top + _PAST_THE_CUT))
        count = min(last, len(items))
        heading = ", and the next in line" if count > results.top else ""
        heading = f"The best {spelled(results.top)}{heading}"
    return Table(heading or f"The top {spelled(count)}", items[:count], cut_tie(results, count))


def _flagged(results: Results) -> Iterator[Table]:
    if results.target is not None and len(results.missing):
        yield _some("Clearly missing the target, the worst first", results.missing)
        unclear = results.ranked[results.values("standing", results.ranked) == UNCLEAR][::-1]
        if len(unclear):
            yield _some("Not yet clear, the lowest first", unclear)
    elif results.target is not None:
        yield _some("The lowest in the ranking", results.ranked[::-1][:_USUAL])
    if looks_for_outliers(results) and len(worst := FunnelData(results).beyond(2)):
        yield _some("Out of line, the furthest first", results.rated[worst])
    if len(results.changed):
        yield replace(_some("Clearly changed", results.changed), is_about_change=True)
    if results.weighs_value and (results.values("rank", results.best_value) > 1).any():
        yield _some(
            "The best value at each price"
            if results.against and results.against.is_price
            else "The best value",
            results.best_value,
        )


def _some(heading: str, items: Ints) -> Table:
    more = len(items) - _MOST_FLAGGED
    note = f"These are the first {_MOST_FLAGGED} of {len(items):,}." if more > 0 else ""
    return Table(heading, items[:_MOST_FLAGGED], note, is_from_top=False)
