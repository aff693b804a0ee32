"""Who has really risen or fallen between two periods."""

import numpy as np

from bayesrank_gui.analysis.results.facets import Periods
from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.words import a_chance, counted, first_few, plural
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


def change_headline(results: Results, periods: Periods) -> str:
    shift = periods.change.shift
    if shift and shift.is_clear and not periods.change.movement.any():
        return (
            f"{_shift_text(results, periods, with_range=False)} No one {results.noun} stands out."
        )
    return tally_of_changes(compared_gains(results), results.noun, periods)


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
    return f"{text} {_since(periods)}" + (f", and {better:,} better." if worse and better else ".")


def both_periods(results: Results) -> str:
    """One that has fallen can still meet a target, on the strength of its past."""
    if not len(results.changed) or results.adjustments.fades:
        return ""
    what = "The cut" if results.target is None else "The target"
    return f"{what} is judged on both periods together: filter by date to judge one."


def brief_changes(results: Results) -> str:
    """For a group's heading."""
    calls = compared_gains(results)
    counts = {"better": int((calls > 0).sum()), "worse": int((calls < 0).sum())}
    return ", ".join(f"{n:,} {word}" for word, n in counts.items() if n) or "no clear change"


def change_details(results: Results, periods: Periods) -> list[str]:
    change, gain, sentences = periods.change, gains(results, periods.change), []
    for word, side, chances in (("Worse", -1, change.p_worsened), ("Better", 1, change.p_improved)):
        if len(items := np.flatnonzero(gain == side)):
            surest = items[np.argsort(-chances[items], kind="stable")[:_MOST_NAMED]]
            named = [f"{results.label(i)} ({from_to(results, change, i)})" for i in surest]
            sentences.append(f"{word}: {first_few(named, len(items))}.")
    sentences.append(_shift_text(results, periods, with_range=True))
    missing = int((np.isnan(change.p_improved) & (results.ratings.count > 0)).sum())
    if 0 < missing < len(results.rated):
        sentences.append(f"Not rated in both periods: {counted(missing, results.noun)}.")
    return list(filter(None, sentences))


def brief_change(results: Results, periods: Periods) -> str:
    """For a change that was found unasked."""
    if moved := int(np.count_nonzero(periods.change.movement)):
        return f"{counted(moved, results.noun)} clearly changed {_since(periods)}."
    return _shift_text(results, periods, with_range=False)


def change_reason(results: Results, item: int) -> str:
    if not (periods := results.periods):
        return ""
    name, change = results.label(item), periods.change
    if np.isnan(change.p_improved[item]):
        return f"{name} was not rated in both periods."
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
    ends = map(results.digits.short, (change.before[item], change.after[item]))
    return results.terms.labelled(" to ".join(ends))


def _shift_text(results: Results, periods: Periods, *, with_range: bool) -> str:
    if not (shift := periods.change.shift):
        return ""
    if not shift.is_clear:
        return "The list as a whole shows no clear shift."
    digits, is_better = results.digits, (shift.size > 0) != results.settings.lower_is_better
    text = f"The list as a whole got {'better' if is_better else 'worse'}"
    if not with_range:
        return f"{text} {_since(periods)}."
    low, high = map(digits.gap_number, sorted((abs(shift.low), abs(shift.high))))
    return f"{text} by {digits.gap(abs(shift.size))} (likely {low} to {high}), which is left aside."
