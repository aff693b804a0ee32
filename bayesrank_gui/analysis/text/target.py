"""Who meets the target, and who misses it."""

from math import isinf, isnan

import numpy as np

from bayesrank_gui.analysis.results import Results
from bayesrank_gui.analysis.text.words import a_chance, counted, first_few, roughly
from bayesrank_gui.core.arrays import Floats, Ints
from bayesrank_gui.core.target import MEETS, MISSES, UNCLEAR

STANDINGS = {MEETS: "meets", UNCLEAR: "unclear", MISSES: "misses"}
_MOST_NAMED = 4


def target_name(results: Results) -> str:
    """ "4.2", "95% without deaths", "2% or less"."""
    assert results.target is not None
    number = f"{results.target * results.scale.shown_factor:.10g}"
    name = results.terms.labelled(f"{number}%" if results.scale.yes_no else number)
    return f"{name} or less" if results.settings.lower_is_better else name


def target_headline(results: Results, *, follows_count: bool) -> str:
    """`follows_count` says that the sentence before has told how many items there are."""
    calls = results.values("standing", results.ranked)
    if follows_count and (calls == UNCLEAR).all():
        return f"None clearly meets or misses the target of {target_name(results)}."
    if len(calls) > 1:
        return tally_of_calls(results, calls, results.noun)
    name, target = results.label(results.ranked[0]), f"the target of {target_name(results)}"
    if calls[0] == UNCLEAR:
        return f"It is not yet clear whether {name} meets {target}."
    return f"{name} clearly {STANDINGS[int(calls[0])]} {target}."


def tally_of_calls(results: Results, calls: Floats, noun: str) -> str:
    total, target = counted(len(calls), noun), f"the target of {target_name(results)}"
    meet, miss = int((calls == MEETS).sum()), int((calls == MISSES).sum())
    if len(calls) in (meet, miss):
        verb = ("meet", "meets") if meet else ("miss", "misses")
        return (
            f"{'All ' if len(calls) > 1 else ''}{total} clearly {verb[len(calls) == 1]} {target}."
        )
    if not meet + miss:
        return f"None of the {total} clearly meets or misses {target}."
    missing = f"{miss:,} of {total}" if miss else f"None of the {total}"
    return (
        f"{missing} clearly {'miss' if miss > 1 else 'misses'} {target}, and "
        f"{f'{meet:,}' if meet else 'none'} clearly {'meet' if meet > 1 else 'meets'} it."
    )


def brief_tally(results: Results) -> str:
    calls = results.values("standing", results.ranked)
    words = {MEETS: "meeting the target", UNCLEAR: "unclear", MISSES: "missing the target"}
    counts = {call: int((calls == call).sum()) for call in words}
    return ", ".join(f"{count:,} {words[call]}" for call, count in counts.items() if count)


def target_details(results: Results) -> list[str]:
    ranked = results.ranked
    calls = results.values("standing", ranked)
    if len(ranked) == 1:
        return [target_reason(results, int(ranked[0]))]
    missing, unclear = ranked[calls == MISSES][::-1], ranked[calls == UNCLEAR]
    sentences = [f"Clearly missing it: {_named(results, missing)}."] if len(missing) else []
    if not len(missing) and len(meeting := ranked[calls == MEETS]) and len(unclear):
        sentences.append(f"Clearly meeting it: {_named(results, meeting)}.")
    if len(unclear) and results.has_chances:
        sentences.append(_unclear(results, unclear))
    return sentences


def target_reason(results: Results, item: int) -> str:
    """Empty for an item that is not ranked."""
    if isnan(call := results.value("standing", item)):
        return ""
    chance = f"{a_chance(results.value('p_target', item))} of truly meeting it"
    name, target = results.label(item), f"the target of {target_name(results)}"
    if call != UNCLEAR:
        return f"{name} clearly {STANDINGS[int(call)]} {target}, with {chance}."
    text, more = (
        f"Against {target}, {name} is unclear, with {chance}.",
        results.value("to_tell", item),
    )
    if isinf(more):
        return f"{text} The average is too near it for more {results.terms.units} to tell."
    return text if isnan(more) else f"{text} At this average, {_more(results, more)} would tell."


def _unclear(results: Results, unclear: Ints) -> str:
    more = results.values("to_tell", unclear)
    count = "All" if len(unclear) == len(results.ranked) else f"{len(unclear):,}"
    opening = f"{count} {'is' if len(unclear) == 1 else 'are'} unclear"
    if np.isinf(more.min()):
        return f"{opening}, and too near the target for more {results.terms.units} to tell."
    name = results.label(unclear[more.argmin()])
    return f"{opening}. At today's average, {_more(results, more.min())} would tell for {name}."


def _more(results: Results, count: float) -> str:
    if count == 1:
        return f"one more {results.terms.unit}"
    return f"about {roughly(count)} more {results.terms.units}"


def _named(results: Results, items: Ints) -> str:
    names = [f"{results.label(i)} ({results.show('estimate', i)})" for i in items[:_MOST_NAMED]]
    return first_few(names, len(items))
