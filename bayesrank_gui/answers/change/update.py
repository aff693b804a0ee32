"""Who is new, who is gone and who has really moved since the table that an update replaced."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from operator import itemgetter

import numpy as np

from bayesrank_gui.analysis.results.listing import Group, Listing
from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.stages.since_update import Since
from bayesrank_gui.analysis.words import (
    capitalised,
    counted,
    first_few,
    is_or_are,
    listed,
    ordinal,
    plural,
    short_name,
)
from bayesrank_gui.answers.base import Verdict
from bayesrank_gui.answers.change.periods import brief_changes, from_to, gains, has_stayed
from bayesrank_gui.core.arrays import Bools
from bayesrank_gui.tables.problems import quoted

UPDATE_RULE = (
    "The test sets the ratings that were added against those that were there, leaving aside any "
    "move that rounding could explain."
)
MOST_NAMED_SINCE, _MOST_LISTED = 3, 200


def earlier_table(listing: Listing) -> str:
    return quoted(listing.earlier_name) if listing.earlier_name else "the earlier table"


def update_verdict(listing: Listing) -> Verdict:
    first, since, moved = listing.first, f"since {earlier_table(listing)}", _moved(listing)
    arrivals = [
        f"{first_few(names[:MOST_NAMED_SINCE], len(names))} {is_or_are(len(names))} {word.lower()}"
        for word, names in _new_and_gone(listing).items()
        if names
    ]
    comings = f"{', and '.join(arrivals)}." if arrivals else ""
    if not any((g.results.since.states.added > 0).any() for g in listing.groups if g.results.since):
        return Verdict(f"No {first.noun} has gained {first.terms.units} {since}.", (comings,))
    if not moved:
        quiet = f"No {first.noun} has clearly changed {since}."
        return Verdict(_shift(listing, since) or quiet, (comings,))
    tallies = [
        f"{len(found):,} {'have' if len(found) > 1 else 'has'} got {word}"
        for word, found in moved.items()
    ]
    (word, found), *_ = moved.items()
    who = _with_group(listing, *found[0]) if len(found) == 1 else counted(len(found), first.noun)
    tallies[0] = f"{who} {'have' if len(found) > 1 else 'has'} clearly got {word} {since}"
    lists = [
        f"{word}: {first_few([_with_move(listing, *each) for each in found[:2]], len(found))}"
        for word, found in moved.items()
    ]
    return Verdict(f"{', and '.join(tallies)}.", (f"{capitalised('; '.join(lists))}.", comings))


def update_aside(listing: Listing) -> str:
    counts = {f"clearly {word}": len(found) for word, found in _moved(listing).items()}
    counts |= {word.lower(): len(names) for word, names in _new_and_gone(listing).items()}
    said = [f"{n:,} {is_or_are(n)} {word}" for word, n in counts.items() if n]
    none = f"no {listing.first.noun} has clearly changed"
    return f"Since {earlier_table(listing)}, {listed(said) or none}."


def update_notes(listing: Listing) -> Iterator[str]:
    """What the sentences have no room for."""
    if not listing.first.since:
        return
    units, earlier = listing.first.terms.units, earlier_table(listing)
    lists = {
        f"{word} since {earlier}": names
        for word, names in _new_and_gone(listing).items()
        if len(names) > MOST_NAMED_SINCE or listing.first.question != "change"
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
    text = f"{was}, and {_added(results, since, item)}"
    if gain := gains(results, change)[item]:
        side = "better" if gain > 0 else "worse"
        return f"{was}, and has clearly got {side}: {_move(results, since, item)}."
    if has_stayed(results, change, item):
        return f"{text} left the average as it was."
    ends = from_to(results, change, item)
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


def _moved(listing: Listing) -> dict[str, list[tuple[Group, int]]]:
    """The worse and the better, where there are any, each with the surest first."""
    found: dict[str, list[tuple[float, Group, int]]] = {"worse": [], "better": []}
    for group in listing.groups:
        assert group.results.change
        change, gain = group.results.change, gains(group.results, group.results.change)
        sureness = np.fmax(change.p_improved, change.p_worsened)
        for item in group.results.changed.tolist():
            found["better" if gain[item] > 0 else "worse"].append((-sureness[item], group, item))
    return {
        word: [(group, item) for _, group, item in sorted(moves, key=itemgetter(0))]
        for word, moves in found.items()
        if moves
    }


def _with_group(listing: Listing, group: Group, item: int) -> str:
    return _placed(listing, group.results.label(item), group.name)


def _with_move(listing: Listing, group: Group, item: int) -> str:
    assert group.results.since
    return (
        f"{_with_group(listing, group, item)} ({_move(group.results, group.results.since, item)})"
    )


def _added(results: Results, since: Since, item: int) -> str:
    new = replace(results.terms, unit=f"new {results.terms.unit}")
    return new.count(since.states.added[item] / results.measure.count_scale)


def _move(results: Results, since: Since, item: int) -> str:
    """A small move of a large average says little of the ratings that made it."""
    if np.isnan(average := since.states.average_of_added[item]):
        return f"from {from_to(results, since.change, item)}"
    measure, added = results.measure, _added(results, since, item)
    decimals = results.digits.usual if measure.known_phi else measure.decimals - 1
    recent = results.terms.labelled(measure.show(average, decimals))
    before = results.digits.short(since.change.before[item])
    return f"{added} at about {recent}, against {before} before"


def _shift(listing: Listing, since: str) -> str:
    """Its size is not given, since rounding hides a part of it."""
    changes = (group.results.change for group in listing.groups)
    shifts = [c.shift for c in changes if c and c.shift and c.shift.is_clear]
    noun = listing.first.noun
    if not shifts or listing.is_overview:
        return f"No {noun} has clearly changed more than its group {since}." if shifts else ""
    side = "better" if (shifts[0].size > 0) != listing.first.settings.lower_is_better else "worse"
    return f"The {plural(noun)} as a whole got {side} {since}, and no one stands out."
