"""Tests the methods on the user's own ratings, and says what came of it."""

from dataclasses import dataclass, replace
from math import exp

from bayesrank_gui.analysis.results.listing import Listing
from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.stages.adjusting import Adjusted
from bayesrank_gui.analysis.trials.adjustments import (
    AdjustmentTrial,
    has_adjustments_to_try,
    try_adjustments,
)
from bayesrank_gui.analysis.words import counted, listed, plural
from bayesrank_gui.core.decide.alternatives import suitable_methods
from bayesrank_gui.core.trials.methods import LEAST_ITEMS, Trial, hold_out

_MOST_SPLITS, _LEAST_SPLITS, _ITEM_BUDGET = 100, 4, 200_000
_ITEMS_PER_GROUP = 1000  # Ranking a group, however small, takes as long as so many more items.
_ITEMS_PER_LEAGUE = 4000


@dataclass(frozen=True)
class MethodScore:
    """Errors are root mean squares, in the user's scale."""

    method_id: str
    name: str
    error: float
    low: float
    high: float
    standing: str
    is_clearly_worse: bool


@dataclass(frozen=True)
class MethodTest:
    conclusion: str
    procedure: str = ""
    scores: tuple[MethodScore, ...] = ()
    """Best first. Empty where the test is not possible."""
    adjustments: tuple[AdjustmentTrial, ...] = ()


def why_untestable(results: Results) -> str | None:
    if results.ratings.as_given.tally is None and not results.measure.known_phi:
        return (
            f"The test needs the single {results.terms.units}, or a count of each kind. "
            "This table has only averages."
        )
    return None


def can_test(adjusted: Adjusted | None, results: Results) -> bool:
    has_adjustments = adjusted and has_adjustments_to_try(adjusted, results)
    return bool(has_adjustments) or not why_untestable(results)


def run_method_test(listing: Listing, adjusted: Adjusted | None = None) -> MethodTest:
    adjustments = tuple(try_adjustments(adjusted, listing.first)) if adjusted else ()
    return replace(_of_methods(listing), adjustments=adjustments)


def _of_methods(listing: Listing) -> MethodTest:
    results, groups = listing.first, [group.results.ratings.as_given for group in listing.groups]
    if reason := why_untestable(results):
        return MethodTest(reason)
    units = plural(results.terms.prior_unit)
    effort = len(listing.names) + _ITEMS_PER_GROUP * (len(groups) - 1)
    effort += sum(_ITEMS_PER_LEAGUE + len(each.games.first) for each in groups if each.games)
    splits = max(_LEAST_SPLITS, min(_MOST_SPLITS, _ITEM_BUDGET // effort))
    candidates = suitable_methods(results.settings, results.measure)
    outcome = hold_out(groups, candidates, splits)
    if outcome is None and results.rivalry:
        return MethodTest(f"The test needs {units} between at least {LEAST_ITEMS} different pairs.")
    if outcome is None:
        needed = f"{LEAST_ITEMS} {plural(results.noun)}"
        return MethodTest(f"The test needs at least {needed} with two or more {units} each.")
    procedure = (
        f"Half of the {units} of {counted(outcome.items, results.noun)} were hidden, and each "
        f"method guessed their average from the rest. This was done {outcome.splits} times."
    )
    if results.rivalry:
        procedure = (
            f"Half of the {units} were hidden, and each method gave the chance of their results "
            f"from the rest. This was done {outcome.splits} times."
        )
    trials, is_tie = outcome.trials, not all(trial.clearly_worse for trial in outcome.trials[1:])
    scores = tuple(
        _score(trial, results.measure.width, best=trial is trials[0], is_tie=is_tie)
        for trial in trials
    )
    return MethodTest(f"{_conclusion(trials)}{_why_out_of_order(trials)}", procedure, scores)


def _score(trial: Trial, scale_width: float, *, best: bool, is_tie: bool) -> MethodScore:
    if best:
        standing = "Closest" if is_tie else "Best"
    else:
        standing = "Clearly worse" if trial.clearly_worse else "Too close to tell"
    # On a logarithmic scale, since an error cannot be zero or less.
    factor, error = exp(trial.margin / (2 * trial.error or 1)), trial.error**0.5
    method = trial.settings.method
    return MethodScore(
        method.id,
        method.short_label,
        error,
        error / factor,
        min(error * factor, max(error, scale_width)),  # No miss is wider than the scale.
        standing,
        trial.clearly_worse,
    )


def _why_out_of_order(trials: tuple[Trial, ...]) -> str:
    """Where a method is called clearly worse above one that is not."""
    last_close = max(index for index, trial in enumerate(trials) if not trial.clearly_worse)
    steady = [t.settings.method.short_label for t in trials[:last_close] if t.clearly_worse]
    if not steady:
        return ""
    uneven = trials[last_close].settings.method.short_label
    return f" {uneven} misses by more than {listed(steady)}, but that may be luck."


def _conclusion(trials: tuple[Trial, ...]) -> str:
    best = trials[0].settings.method.short_label
    close = [t.settings.method.short_label for t in trials[1:] if not t.clearly_worse]
    if not close:
        return f"{best} clearly predicts best."
    if len(close) == len(trials) - 1:
        return "No method clearly predicts better here, so there is no reason to switch."
    return f"{best} predicts best, but {listed(close)} may be just as good."
