"""Who has really risen or fallen between two periods."""

import numpy as np

from bayesrank_gui.analysis.results.facets import Periods
from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.words import a_chance, capitalised, counted, first_few, plural
from bayesrank_gui.answers.base import Verdict, headline_names
from bayesrank_gui.core.arrays import NO_ITEMS, Ints
from bayesrank_gui.core.dated.change import Change

CHANGE_RULE = (
    "It starts from the belief that few have moved. One is marked from a 90% chance of having "
    "moved that way, beyond any shift of the whole list, if the plain difference is clear too."
)
_MOST_NAMED = 4


def gains(results: Results, change: Change) -> Ints:
    """1 for an item that has clearly got better, and -1 for worse."""
    return change.movement * (-1 if results.settings.lower_is_better else 1)


def compared_gains(results: Results) -> Ints:
    """Of the items that were rated in both periods."""
    change = results.change
    return gains(results, change)[~np.isnan(change.p_improved)] if change else NO_ITEMS


def periods_verdict(results: Results, periods: Periods) -> Verdict:
    change, gain = periods.change, gains(results, periods.change)
    shift = _shift_text(results, periods)
    missing = int((np.isnan(change.p_improved) & (results.ratings.count > 0)).sum())
    is_partial = 0 < missing < len(results.rated)
    left_out = f"Not rated in both periods: {counted(missing, results.noun)}." if is_partial else ""
    if shift and not gain.any():
        return Verdict(shift, (f"No one {results.noun} stands out from the rest.", left_out))
    moved = {}
    for word, side, chances in (("worse", -1, change.p_worsened), ("better", 1, change.p_improved)):
        if len(items := np.flatnonzero(gain == side)):
            moved[word] = items[np.argsort(-chances[items], kind="stable")]
    headline = tally_of_changes(compared_gains(results), results.noun, periods)
    if len(moved) == 1 and (names := headline_names(results, *moved.values())):
        ((word, items),) = moved.items()
        verb = "have" if len(items) > 1 else "has"
        headline = f"{names} {verb} clearly got {word} {_since(periods)}."
    named = [f"{capitalised(word)}: {_moves(results, change, moved[word])}." for word in moved]
    return Verdict(headline, (*named, shift, left_out))


def _moves(results: Results, change: Change, items: Ints) -> str:
    named = [f"{results.label(i)} ({from_to(results, change, i)})" for i in items[:_MOST_NAMED]]
    return first_few(named, len(items))


def tally_of_changes(calls: Ints, noun: str, periods: Periods) -> str:
    if not len(calls):
        return f"No {noun} was rated both before {periods.name} and from then on."
    better, worse, total = int((calls > 0).sum()), int((calls < 0).sum()), counted(len(calls), noun)
    if not better + worse:
        if len(calls) == 1:
            return f"The one {noun} rated in both periods has not clearly changed."
        return f"None of the {total} has clearly changed {_since(periods)}."
    if len(calls) == 1:
        word = "worse" if worse else "better"
        return f"The one {noun} rated in both periods has clearly got {word} {_since(periods)}."
    first, word = (worse, "worse") if worse else (better, "better")
    text = f"{first:,} of {total} {'has' if first == 1 else 'have'} clearly got {word}"
    also = (
        f", and {better:,} {'has' if better == 1 else 'have'} got better"
        if worse and better
        else ""
    )
    return f"{text} {_since(periods)}{also}."


def brief_changes(results: Results) -> str:
    """For a group's heading."""
    calls = compared_gains(results)
    counts = {"better": int((calls > 0).sum()), "worse": int((calls < 0).sum())}
    return ", ".join(f"{n:,} {word}" for word, n in counts.items() if n) or "no clear change"


def brief_change(results: Results, periods: Periods) -> str:
    """For a change that was found unasked."""
    if moved := int(np.count_nonzero(periods.change.movement)):
        return f"{counted(moved, results.noun)} clearly changed {_since(periods)}."
    return _shift_text(results, periods)


def change_reason(results: Results, item: int) -> str:
    if not (periods := results.periods):
        return ""
    name, change = results.label(item), periods.change
    if np.isnan(change.p_improved[item]):
        return f"{name} was not rated in both periods."
    if has_stayed(results, change, item) and not change.movement[item]:
        level = results.terms.labelled(results.digits.short(change.after[item]))
        return f"{name} has stayed at {level}."
    went = f"{name} went from {from_to(results, change, item)} {_since(periods)}"
    if gain := gains(results, periods.change)[item]:
        chance = change.p_improved[item] if gain > 0 else change.p_worsened[item]
        side = "better" if gain > 0 else "worse"
        return f"{went}, with {a_chance(chance)} of a real change for the {side}."
    if change.shift and change.shift.is_clear:
        return f"{went}, which is not clearly out of step with the other {plural(results.noun)}."
    return f"{went}, which may well be noise."


def _since(periods: Periods) -> str:
    return f"from {periods.name} on" if periods.are_numbered else f"since {periods.name}"


def from_to(results: Results, change: Change, item: int) -> str:
    ends = results.digits.apart(change.before[item], change.after[item])
    return results.terms.labelled(" to ".join(ends))


def has_stayed(results: Results, change: Change, item: int) -> bool:
    return results.digits.short(change.before[item]) == results.digits.short(change.after[item])


def _shift_text(results: Results, periods: Periods) -> str:
    """Empty unless the whole list has clearly moved."""
    shift = periods.change.shift
    if not (shift and shift.is_clear):
        return ""
    side = "better" if (shift.size > 0) != results.settings.lower_is_better else "worse"
    size = results.digits.gap(abs(shift.size))
    return f"The {plural(results.noun)} as a whole got {side} {_since(periods)}, by about {size}."
