"""Who meets the target, and who misses it."""

from math import isinf, isnan

import numpy as np

from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.words import (
    a_chance,
    capitalised,
    counted,
    first_few,
    plural,
    roughly,
)
from bayesrank_gui.core.arrays import Floats, Ints
from bayesrank_gui.core.decide.target import MEETS, MISSES, UNCLEAR, sure_from

STANDINGS = {MEETS: "meets", UNCLEAR: "unclear", MISSES: "misses"}
_MOST_NAMED = 4


def target_name(results: Results) -> str:
    """ "4.2", "95% without deaths", "2% or less"."""
    assert results.target is not None
    name = results.terms.labelled(results.measure.exact(results.target))
    return f"{name} or less" if results.settings.lower_is_better else name


def target_headline(results: Results, *, follows_count: bool) -> str:
    """`follows_count` says that the sentence before has told how many items there are."""
    calls = results.values("standing", results.ranked)
    if follows_count and (calls == UNCLEAR).all():
        return f"None clearly meets or misses the target of {target_name(results)}."
    if len(calls) > 1:
        return tally_of_calls(results, calls, results.noun)
    return _one_call(results, results.label(results.ranked[0]), calls[0])


def tally_of_calls(results: Results, calls: Floats, noun: str) -> str:
    total, target = counted(len(calls), noun), f"the target of {target_name(results)}"
    meet, miss = int((calls == MEETS).sum()), int((calls == MISSES).sum())
    if len(calls) == 1:
        return capitalised(_one_call(results, f"the only ranked {noun}", calls[0]))
    if len(calls) in (meet, miss):
        every = f"Both {plural(noun)}" if len(calls) == 2 else f"All {total}"
        return f"{every} clearly {'meet' if meet else 'miss'} {target}."
    if not meet + miss:
        return f"None of the {total} clearly meets or misses {target}."
    short = f"{miss:,} of {total}" if miss else f"None of the {total}"
    return (
        f"{short} clearly {'miss' if miss > 1 else 'misses'} {target}, and "
        f"{f'{meet:,}' if meet else 'none'} clearly {'meet' if meet > 1 else 'meets'} it."
    )


def parts_the_items(results: Results) -> bool:
    """Whether some clearly meet the target while others clearly miss it."""
    calls = results.values("standing", results.ranked)
    return MEETS in calls and MISSES in calls


def brief_tally(results: Results) -> str:
    calls = results.values("standing", results.ranked)
    words = {MEETS: "meeting the target", UNCLEAR: "unclear", MISSES: "missing the target"}
    counts = {call: int((calls == call).sum()) for call in words}
    return ", ".join(f"{count:,} {words[call]}" for call, count in counts.items() if count)


def target_details(results: Results) -> list[str]:
    ranked = results.ranked
    calls = results.values("standing", ranked)
    if len(ranked) == 1:
        item = int(ranked[0])
        return [f"There is {_chance(results, item)}.{_what_would_tell(results, item)}"]
    short, unclear = missing(results), ranked[calls == UNCLEAR]
    opening = "Furthest from it" if len(short) == len(ranked) else "Clearly missing it"
    sentences = [f"{opening}: {_named(results, short)}."] if len(short) else []
    if not len(short) and len(meeting := ranked[calls == MEETS]) and len(unclear):
        sentences.append(f"Clearly meeting it: {_named(results, meeting)}.")
    if len(unclear) and results.has_chances:
        sentences.append(_unclear(results, unclear))
    return sentences


def shared_shortfall(results: Results) -> str:
    """Where the items are alike, those that are named for missing the target are no worse."""
    overall = results.terms.labelled(results.digits.short(results.overall_average))
    return f"Together they average {overall}, and none is clearly worse than the rest."


def target_reason(results: Results, item: int) -> str:
    """Empty for an item that is not ranked."""
    if isnan(call := results.value("standing", item)):
        return ""
    name, target = results.label(item), f"the target of {target_name(results)}"
    chance = _chance(results, item)
    if call != UNCLEAR:
        return f"{name} clearly {STANDINGS[int(call)]} {target}, with {chance}."
    return f"Against {target}, {name} is unclear, with {chance}.{_what_would_tell(results, item)}"


def _one_call(results: Results, name: str, call: float) -> str:
    target = f"the target of {target_name(results)}"
    if call == UNCLEAR:
        return f"It is not yet clear whether {name} meets {target}."
    return f"{name} clearly {STANDINGS[int(call)]} {target}."


def _chance(results: Results, item: int) -> str:
    return f"{a_chance(results.value('p_target', item))} of truly meeting it"


def _what_would_tell(results: Results, item: int) -> str:
    """With a space before it. Empty unless the item is unclear."""
    if results.value("standing", item) != UNCLEAR:
        return ""
    chance, more = results.value("p_target", item), results.value("to_tell", item)
    text = ""
    if max(chance, 1 - chance) >= sure_from(results.settings.level):
        side = "misses" if chance > 0.5 else "meets"
        own = f"the {'fair' if results.ratings.plain else 'plain'} average {side} it"
        lead = results.value("fair_average", item) - (results.target or 0)
        if (chance < 0.5) == ((-lead if results.settings.lower_is_better else lead) < 0):
            own = f"the {results.terms.units} alone could be luck"
        text = f" That rests on the starting assumption: {own}."
    if isinf(more):
        return f"{text} The average is too near it for more {results.terms.units} to tell."
    return text if isnan(more) else f"{text} At this average, {_more(results, more)} would tell."


def _unclear(results: Results, unclear: Ints) -> str:
    """Where all are unclear, the headline has said so."""
    more, units = results.values("to_tell", unclear), results.terms.units
    are_all = len(unclear) == len(results.ranked)
    opening = f"{len(unclear):,} {'is' if len(unclear) == 1 else 'are'} unclear"
    if np.isinf(more.min()):
        start = "All are" if are_all else f"{opening}, and"
        return f"{start} too near the target for more {units} to tell."
    name = results.label(unclear[more.argmin()])
    soonest = f"At today's average, {_more(results, more.min())} would settle it for {name}."
    return soonest if are_all else f"{opening}. {soonest}"


def _more(results: Results, count: float) -> str:
    if count == 1:
        return f"one more {results.terms.unit}"
    return f"about {roughly(count)} more {results.terms.units}"


def _named(results: Results, items: Ints) -> str:
    """With the averages that were judged, which their owner can check against the table."""
    first, *rest = (results.show("fair_average", item) for item in items[:_MOST_NAMED])
    adjustments = results.adjustments
    plain = "at" if results.measure.wording.definition else "averaging"
    opening = "fair average" if adjustments.judged else "lately" if adjustments.fades else plain
    averages = [f"{opening} {results.terms.labelled(first)}", *rest]
    names = [f"{results.label(i)} ({text})" for i, text in zip(items, averages, strict=False)]
    return first_few(names, len(items))


def missing(results: Results) -> Ints:
    """Those that clearly miss it, the worst first."""
    worst_first: Ints = results.ranked[results.values("standing", results.ranked) == MISSES][::-1]
    return worst_first
