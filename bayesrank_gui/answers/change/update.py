"""Who is new, who is gone and who has really moved since the table that an update replaced."""

from collections.abc import Callable, Iterator

import numpy as np

from bayesrank_gui.analysis.results.listing import Group, Listing
from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.stages.since_update import Since
from bayesrank_gui.analysis.words import (
    a_chance,
    counted,
    first_few,
    ordinal,
    short_name,
)
from bayesrank_gui.answers.change.periods import brief_changes, from_to, gains
from bayesrank_gui.core.arrays import Bools
from bayesrank_gui.tables.problems import quoted

UPDATE_RULE = (
    "The test sets the ratings that were added against those that were there, leaving aside any "
    "move that rounding could explain."
)
MOST_NAMED_SINCE, _MOST_LISTED = 3, 200


def earlier_table(listing: Listing) -> str:
    return quoted(listing.earlier_name) if listing.earlier_name else "the earlier table"


def update_sentences(listing: Listing) -> list[str]:
    if not listing.first.since:
        return []
    moves = [] if listing.first.periods else _moves(listing)
    return [*moves, " ".join(_sentences(_new_and_gone(listing), MOST_NAMED_SINCE))]


def update_notes(listing: Listing) -> Iterator[str]:
    """What the sentences have no room for."""
    if not listing.first.since:
        return
    units, earlier = listing.first.terms.units, earlier_table(listing)
    lists = {
        f"{word} since {earlier}": names
        for word, names in _new_and_gone(listing).items()
        if len(names) > MOST_NAMED_SINCE
    }
    lists[f"Not judged, with fewer {units} than before"] = _named(
        listing, lambda s: s.states.added < 0
    )
    lists["Not followed, for want of a name of their own"] = _named(listing, lambda s: s.is_unclear)
    yield from _sentences(lists, _MOST_LISTED)


def brief_update(results: Results) -> str:
    """For a group's heading."""
    new = int(results.since.is_new.sum()) if results.since else 0
    moved = brief_changes(results) if len(results.changed) else ""
    return ", ".join(filter(None, (moved, f"{new:,} new" if new else "")))


def update_reason(results: Results, item: int) -> str:
    if not (since := results.since):
        return ""
    name, added, change = results.label(item), since.states.added[item], since.change
    if since.is_new[item]:
        return f"{name} is new."
    if since.is_unclear[item]:
        return f"{name} cannot be told from other rows, so the earlier rank is not known."
    if np.isnan(added):
        return f"{name} was not in the earlier ranking."
    rank = since.rank_before[item]
    was = f"{name} was {'not ranked' if np.isnan(rank) else ordinal(rank)} before"
    if added <= 0:
        return f"{was}, and has {'fewer' if added else 'no new'} {results.terms.units}."
    text = f"{was}, and {counted(added, 'new ' + results.terms.unit)}"
    ends = from_to(results, change, item)
    if gain := gains(results, change)[item]:
        chance = change.p_improved[item] if gain > 0 else change.p_worsened[item]
        side = "better" if gain > 0 else "worse"
        text += f" at {average}" if (average := _added_average(results, since, item)) else ""
        real = f"{a_chance(chance)} of a real change for the {side}"
        return f"{text} took the average from {ends}: {real}."
    if results.digits.short(change.before[item]) == results.digits.short(change.after[item]):
        return f"{text} left the average as it was."
    return f"{text} took the average from {ends}, which is no clear change."


def _new_and_gone(listing: Listing) -> dict[str, list[str]]:
    new = _named(listing, lambda since: since.is_new)
    return {
        "New": new,
        "Gone": [_placed(listing, short_name(name), group) for name, group in listing.vanished],
    }


def _sentences(lists: dict[str, list[str]], most: int) -> list[str]:
    return [
        f"{key}: {first_few(names[:most], len(names))}." for key, names in lists.items() if names
    ]


def _placed(listing: Listing, name: str, group: str) -> str:
    return f"{name} in {short_name(group or '(blank)')}" if listing.is_overview else name


def _named(listing: Listing, chosen: Callable[[Since], Bools]) -> list[str]:
    """The best first."""
    return [
        _placed(listing, group.results.label(item), group.name)
        for group in listing.groups
        if (since := group.results.since)
        for item in group.results.order[chosen(since)[group.results.order]].tolist()
    ]


def _moves(listing: Listing) -> list[str]:
    first, earlier, added = listing.first, earlier_table(listing), 0.0
    moved: dict[int, list[tuple[float, Group, int]]] = {-1: [], 1: []}
    for group in listing.groups:
        since = group.results.since
        assert since
        added += np.fmax(since.states.added, 0).sum()
        gain, sureness = (
            gains(group.results, since.change),
            np.fmax(since.change.p_improved, since.change.p_worsened),
        )
        for item in group.results.changed.tolist():
            moved[gain[item]].append((-sureness[item], group, item))
    if not added:
        return [f"No {first.noun} that had {first.terms.units} in {earlier} has more now."]
    by = f"Judged by the {first.terms.count(added)} added since {earlier}"
    if not (count := sum(map(len, moved.values()))):
        return [f"{by}, {_shift(listing) or f'no {first.noun} has clearly changed'}."]
    said = [
        f"{by}, {counted(count, first.noun)} {'has' if count == 1 else 'have'} clearly changed."
    ]
    for word, found in (("Worse", moved[-1]), ("Better", moved[1])):
        surest = sorted(found, key=lambda each: each[0])[:MOST_NAMED_SINCE]
        named = [_with_move(listing, group, item) for _, group, item in surest]
        said += [f"{word}: {first_few(named, len(found))}."] if found else []
    return said


def _with_move(listing: Listing, group: Group, item: int) -> str:
    results = group.results
    assert results.since
    move = from_to(results, results.since.change, item)
    if average := _added_average(results, results.since, item):
        move += f"; new {results.terms.units} {average}"
    return f"{_placed(listing, results.label(item), group.name)} ({move})"


def _added_average(results: Results, since: Since, item: int) -> str:
    """A small move of a large average says little of the ratings that made it."""
    if np.isnan(average := since.states.average_of_added[item]):
        return ""
    measure = results.measure
    decimals = results.digits.usual if measure.yes_no else measure.decimals - 1
    return f"about {measure.show(average, decimals)}"


def _shift(listing: Listing) -> str:
    """Its size is not given, since rounding hides a part of it."""
    changes = (group.results.change for group in listing.groups)
    shifts = [c.shift for c in changes if c and c.shift and c.shift.is_clear]
    if not shifts:
        return ""
    alone = f"no one {listing.first.noun} stands out"
    if listing.is_overview:
        return f"{alone} from its group"
    is_better = (shifts[0].size > 0) != listing.first.settings.lower_is_better
    return f"the list as a whole got {'better' if is_better else 'worse'}, and {alone}"
