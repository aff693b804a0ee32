"""Groups that never met, or barely. No claim is made between them."""

from collections.abc import Iterator

import numpy as np

from bayesrank_gui.analysis.columns import TEXT, Field, ResultColumn
from bayesrank_gui.analysis.results.listing import Listing
from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.words import counted, first_few, listed, plural, spelled
from bayesrank_gui.answers.base import Line, Verdict
from bayesrank_gui.core.arrays import Floats, Ints
from bayesrank_gui.tables.sheet import blank_texts

_MOST_NAMED, _MOST_LISTED = 4, 12


def _members(results: Results) -> list[Ints]:
    """The ranked items of each circle that has any, best first. The largest circle comes first."""
    assert results.rivalry
    circle = results.rivalry.circle[results.ranked]
    order = np.argsort(circle, kind="stable")
    return np.split(results.ranked[order], np.flatnonzero(np.diff(circle[order])) + 1)


def is_divided(results: Results) -> bool:
    """Whether there are several circles, of which none is only a few strays."""
    if not (rivalry := results.rivalry) or rivalry.circles.main < 2:
        return False
    return len(np.unique(rivalry.circle[results.contenders])) > 1


def _met(results: Results) -> str:
    assert results.rivalry
    return "barely met" if results.rivalry.circles.games_across else "never met"


def _division(results: Results) -> str:
    groups = f"{spelled(len(_members(results)))} groups that {_met(results)}"
    return f"The {plural(results.noun)} fall into {groups}"


def _names(results: Results, items: Ints, most: int = _MOST_NAMED) -> str:
    return first_few([results.label(item) for item in items[:most]], len(items))


def divided_verdict(results: Results, pairs: str) -> Verdict | None:
    if results.question != "pick" or not is_divided(results):
        return None
    leaders = np.array([each[0] for each in _members(results)])
    leading = f"{_names(results, leaders)} each rank first in their own group."
    return Verdict(f"{_division(results)}, so there is no overall best.", (leading, pairs))


def warning(results: Results) -> str:
    """Under another headline."""
    if is_divided(results):
        said = f"{_division(results)}, so compare them only within a group."
        return "" if results.question == "pick" else said
    if not len(strays := results.ranked[len(results.contenders) :]):
        return ""
    are = "is" if len(strays) == 1 else "are"
    return f"{_names(results, strays, 3)} {_met(results)} the rest, and {are} listed apart."


def line(results: Results) -> Line | None:
    above = np.arange(len(results.ranked)) < len(results.contenders)
    said = f"These {_met(results)} those above, and are ranked group by group"
    return None if above.all() else Line(above, said)


def remark(results: Results, item: int) -> str:
    rivalry = results.rivalry
    assert rivalry
    if rivalry.circle[item] < rivalry.circles.main == 1:
        return ""
    size = counted(rivalry.circles.sizes[rivalry.circle[item]], results.noun)
    return f"That holds only within a group of {size}, which {_met(results)} the rest."


def notes(listing: Listing) -> Iterator[str]:
    for group in listing.groups[:_MOST_LISTED]:
        results, where = group.results, f"In {group.label}: " if listing.is_overview else ""
        if not len(results.ranked) or len(members := _members(results)) < 2:
            continue
        named = [
            f"group {_numbers(results)[each[0]]:.0f} ({_names(results, each)})"
            for each in members[:_MOST_LISTED]
        ]
        every = first_few(named, len(members)) if len(named) < len(members) else listed(named)
        yield f"{where}{_division(results)}, and cannot be compared across them: {every}."


def _numbers(results: Results) -> Floats:
    assert results.rivalry
    return results.rivalry.circle.astype(np.float64) + 1


def columns(listing: Listing) -> Iterator[ResultColumn]:
    numbers = listing.joined(_numbers)
    if np.nanmax(numbers) > 1:
        is_split = any(is_divided(group.results) for group in listing.groups)
        cells, known = blank_texts(len(numbers)), numbers > 0
        cells[known] = [f"Group {number:.0f}" for number in numbers[known].tolist()]
        yield ResultColumn(
            "Played within",
            "Groups that never met, or barely. Ranks and ratings hold only within one.",
            (Field("played_within", cells, TEXT, numbers),),
            is_idle=not is_split,
            follows="item",
        )
