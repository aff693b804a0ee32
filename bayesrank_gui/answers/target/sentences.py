"""Who meets the target, and who misses it."""

from math import isinf, isnan

import numpy as np

from bayesrank_gui.analysis.adjustments import adjusted_average
from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.words import (
    capitalised,
    counted,
    first_few,
    listed,
    plural,
    roughly,
)
from bayesrank_gui.answers.base import Verdict, headline_names, record
from bayesrank_gui.answers.chance import are_alike, by_chance
from bayesrank_gui.core.arrays import Floats, Ints
from bayesrank_gui.core.decide.target import MEETS, MISSES, UNCLEAR, sure_from

STANDINGS = {MEETS: "meets", UNCLEAR: "unclear", MISSES: "misses"}
_MOST_NAMED = 4


def target_name(results: Results) -> str:
    """ "4.2", "2% deaths or less"."""
    assert results.target is not None
    name = results.terms.labelled(results.measure.exact(results.target))
    return f"{name} or less" if results.settings.lower_is_better else name


def target_verdict(results: Results) -> Verdict:
    ranked, short = results.ranked, missing(results)
    calls = results.values("standing", ranked)
    if len(ranked) == 1:
        item = int(ranked[0])
        return Verdict(_call(results, item), (_what_would_tell(results, item),))
    headline = tally_of_calls(results, calls, results.noun)
    if len(short) and MEETS not in calls and are_alike(results):
        overall = results.terms.labelled(results.digits.short(results.overall_average))
        return Verdict(
            headline,
            (
                f"Do not single anyone out: {by_chance(results)}.",
                f"Together they stand at {overall}.",
            ),
        )
    if 0 < len(short) < len(ranked) and (names := headline_names(results, short)):
        verb = "miss" if len(short) > 1 else "misses"
        headline = f"{names} clearly {verb} {_target(results)}."
        return Verdict(headline, (_standing_of(results, short), _the_others(results, calls)))
    opening = "Furthest from it" if len(short) == len(ranked) else "Clearly missing it"
    named = f"{opening}: {_named(results, short)}." if len(short) else ""
    return Verdict(headline, (named, _the_others(results, calls)), (calls == MEETS).all())


def tally_of_calls(results: Results, calls: Floats, noun: str) -> str:
    total, target = counted(len(calls), noun), _target(results)
    meet, miss = int((calls == MEETS).sum()), int((calls == MISSES).sum())
    if len(calls) in (meet, miss):
        every = f"Both {plural(noun)}" if len(calls) == 2 else f"All {total}"
        return f"{every} clearly {'meet' if meet else 'miss'} {target}."
    if miss:
        return f"{miss:,} of {total} clearly {'miss' if miss > 1 else 'misses'} {target}."
    if meet:
        return f"None of the {total} clearly misses {target}."
    return f"It is too early to say which of the {total} meet {target}."


def target_reason(results: Results, item: int) -> str:
    """Empty for an item that is not ranked."""
    if isnan(results.value("standing", item)):
        return ""
    return f"{_call(results, item)} {_what_would_tell(results, item)}".strip()


def _target(results: Results) -> str:
    return f"the target of {target_name(results)}"


def _call(results: Results, item: int) -> str:
    name, call = results.label(item), results.value("standing", item)
    if call == UNCLEAR:
        return f"It is not yet clear whether {name} meets {_target(results)}."
    return f"{name} clearly {STANDINGS[int(call)]} {_target(results)}."


def _standing_of(results: Results, items: Ints) -> str:
    """With the averages that were judged, which their owner can check against the table."""
    said = [f"{results.label(item)} has {record(results, item)}" for item in items]
    if name := adjusted_average(results):
        averages = [results.digits.short(results.value("fair_average", item)) for item in items]
        said = [f"{results.label(i)} has {a}" for i, a in zip(items, averages, strict=True)]
        return f"By the {name}, {listed(said)}."
    return f"{listed(said)}."


def _the_others(results: Results, calls: Floats) -> str:
    meet, unclear = int((calls == MEETS).sum()), int((calls == UNCLEAR).sum())
    if len(calls) == unclear:
        return _soonest(results)
    if len(calls) == meet or not meet + unclear:
        return ""
    if not meet:
        return f"For {counted(unclear, 'other')} it is too early to say."
    rest = f", and for {unclear:,} it is too early to say" if unclear else ""
    verb = "meet" if meet > 1 else "meets"
    return f"{counted(meet, results.noun)} clearly {verb} the target{rest}."


def _soonest(results: Results) -> str:
    more = results.values("to_tell", results.ranked)
    if not results.has_chances:
        return ""
    if np.isinf(more.min()):
        return f"All are too near the target for more {results.terms.units} to tell."
    name = results.label(results.ranked[more.argmin()])
    return (
        f"{capitalised(_more(results, more.min()))} like those so far would settle it for {name}."
    )


def _what_would_tell(results: Results, item: int) -> str:
    """Empty unless the item is unclear."""
    if results.value("standing", item) != UNCLEAR:
        return ""
    chance, more = results.value("p_target", item), results.value("to_tell", item)
    units, text = results.terms.units, ""
    if max(chance, 1 - chance) >= sure_from(results.settings.level):
        side = "so" if chance > 0.5 else "not"
        own = f"the {units} of {results.label(item)} alone do not show it"
        text = f"The starting assumption suggests {side}, but {own}. "
    if isinf(more):
        return f"{text}The {results.terms.average} is too near the target for more {units} to tell."
    return (
        text.strip()
        if isnan(more)
        else f"{text}{capitalised(_more(results, more))} like these would tell."
    )


def brief_tally(results: Results) -> str:
    calls = results.values("standing", results.ranked)
    words = {MEETS: "meeting the target", UNCLEAR: "unclear", MISSES: "missing the target"}
    counts = {call: int((calls == call).sum()) for call in words}
    return ", ".join(f"{count:,} {words[call]}" for call, count in counts.items() if count)


def _more(results: Results, count: float) -> str:
    if count == 1:
        return f"one more {results.terms.unit}"
    return f"about {roughly(count)} more {results.terms.units}"


def _named(results: Results, items: Ints) -> str:
    """With the averages that were judged."""
    first, *rest = (results.show("fair_average", item) for item in items[:_MOST_NAMED])
    name = adjusted_average(results) or results.terms.average
    averages = [results.terms.labelled(first) if results.terms.label else f"{name} {first}", *rest]
    names = [f"{results.label(i)} ({text})" for i, text in zip(items, averages, strict=False)]
    return first_few(names, len(items))


def missing(results: Results) -> Ints:
    """Those that clearly miss it, the worst first."""
    worst_first: Ints = results.ranked[results.values("standing", results.ranked) == MISSES][::-1]
    return worst_first
