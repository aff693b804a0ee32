"""Tests the methods on the user's own ratings, and says what came of it."""

from dataclasses import dataclass

from bayesrank_gui.analysis.pipeline import Results
from bayesrank_gui.analysis.words import counted, listed, plural
from bayesrank_gui.core.alternatives import suitable_methods
from bayesrank_gui.core.holdout import LEAST_ITEMS, Trial, hold_out

_MOST_SPLITS, _LEAST_SPLITS, _ITEM_BUDGET = 100, 4, 200_000


@dataclass(frozen=True)
class MethodScore:
    """Errors are root mean squares, in the user's scale."""

    method_id: str
    name: str
    error: float
    low: float
    high: float
    standing: str


@dataclass(frozen=True)
class MethodTest:
    conclusion: str
    procedure: str = ""
    scores: tuple[MethodScore, ...] = ()
    """Best first. Empty where the test is not possible."""


def why_untestable(results: Results) -> str | None:
    if results.ratings.tally is None and not results.scale.yes_no:
        return (
            "This table has only averages, so its ratings cannot be split in half. The test needs "
            "yes/no counts, percentages, counts for each star, or single ratings."
        )
    return None


def run_method_test(results: Results) -> MethodTest:
    if reason := why_untestable(results):
        return MethodTest(reason)
    splits = max(_LEAST_SPLITS, min(_MOST_SPLITS, _ITEM_BUDGET // len(results.names)))
    candidates = suitable_methods(results.ranking.settings, results.scale)
    outcome = hold_out(results.ratings, candidates, splits)
    if outcome is None:
        needed = f"{LEAST_ITEMS} {plural(results.noun)}"
        return MethodTest(f"The test needs at least {needed} with two or more ratings each.")
    procedure = (
        f"Half of the ratings of {counted(outcome.items, results.noun)} were hidden at random, "
        f"{outcome.splits} times. Each method saw only the other half, and its score was compared "
        "with the hidden half's average. Cautious scores aim low on purpose, so they miss by more."
    )
    scores = tuple(_score(trial, best=trial is outcome.trials[0]) for trial in outcome.trials)
    return MethodTest(_conclusion(outcome.trials), procedure, scores)


def _score(trial: Trial, *, best: bool) -> MethodScore:
    method = trial.settings.method
    standing = "Best" if best else "Clearly worse" if trial.clearly_worse else "Too close to tell"
    low, high = max(trial.error - trial.margin, 0), trial.error + trial.margin
    return MethodScore(
        method.id, method.short_label, trial.error**0.5, low**0.5, high**0.5, standing
    )


def _conclusion(trials: tuple[Trial, ...]) -> str:
    best = trials[0].settings.method.short_label
    close = [t.settings.method.short_label for t in trials[1:] if not t.clearly_worse]
    if not close:
        return f"{best} predicts your hidden ratings clearly better than the other methods."
    if len(close) == len(trials) - 1:
        return f"The methods cannot be told apart on this table, though {best} came closest."
    return (
        f"{best} predicts your hidden ratings best, but cannot be told apart from {listed(close)}."
    )
