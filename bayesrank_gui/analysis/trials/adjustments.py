"""Whether allowing for raters, and weighing by age, help on the user's own table."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import isinf

import numpy as np

from bayesrank_gui.analysis.adjustments.age import span_text
from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.stages.adjusting import Adjusted
from bayesrank_gui.analysis.words import plural
from bayesrank_gui.core.trials.raters import hold_out_raters
from bayesrank_gui.core.trials.recency import try_recency
from bayesrank_gui.tables.cells.dates import written_day

_SLIGHT = 0.05  # Of the squared error.


@dataclass(frozen=True)
class AdjustmentTrial:
    name: str
    verdict: str
    detail: str = ""

    @property
    def text(self) -> str:
        return f"{self.name} {self.verdict}. {self.detail}".strip()


def has_adjustments_to_try(adjusted: Adjusted, results: Results) -> bool:
    return adjusted.seen.rater is not None or _is_dated(results)


def try_adjustments(adjusted: Adjusted, results: Results) -> Iterator[AdjustmentTrial]:
    """Each that the table has a use for, whether it is on or off."""
    if adjusted.seen.rater is not None:
        yield _of_raters(adjusted, results)
    if _is_dated(results):
        yield _of_age(adjusted, results)


def _is_dated(results: Results) -> bool:
    history = results.history
    return history is not None and not history.has_periods


def _of_raters(adjusted: Adjusted, results: Results) -> AdjustmentTrial:
    raters = plural(results.terms.rater)
    name = f"Allowing for harsh {raters}"
    if not (trial := hold_out_raters(adjusted.seen, results.settings)):
        return AdjustmentTrial(
            name, "cannot be tested", f"Too few {raters} rated the same {plural(results.noun)}."
        )
    misses = _misses(results, trial.allowed, trial.plain)
    detail = f"Guesses of a hidden {results.terms.rater}'s ratings {misses}"
    return AdjustmentTrial(
        name, _verdict(trial.allowed, trial.plain, trial.helps or trial.harms), detail
    )


def _of_age(adjusted: Adjusted, results: Results) -> AdjustmentTrial:
    units, chosen = results.terms.units, results.settings.half_life
    name = f"Counting recent {units} more"
    seen = adjusted.allowed[~np.isnan(adjusted.days_of(adjusted.allowed))]
    half_life = None if chosen == "auto" else chosen
    if not (trial := try_recency(seen, adjusted.days_of(seen), results.settings, half_life)):
        few = f"Too few {plural(results.noun)} were rated both early and late."
        return AdjustmentTrial(name, "cannot be tested", few)
    later = f"{units} from {written_day(trial.hidden_from)} on"
    if isinf(trial.half_life):
        detail = f"Recent {units} were not clearly a better guide than old ones."
        return AdjustmentTrial(name, "makes no difference", detail)
    misses = _misses(results, trial.error_with, trial.error_without)
    halved = f"Those {span_text(trial.half_life)} old counted half."
    detail = f"{halved} Guesses of the {later} {misses}"
    return AdjustmentTrial(
        name,
        _verdict(trial.error_with, trial.error_without, trial.clearly_helps or trial.clearly_hurts),
        detail,
    )


def _verdict(with_it: float, without: float, is_clear: bool) -> str:
    effect = "help" if with_it < without else "harm"
    if is_clear:
        return f"clearly {effect}s"
    if abs(with_it - without) <= _SLIGHT * without:
        return "makes no clear difference"
    return f"seems to {effect}, though that could be luck"


def _misses(results: Results, with_it: float, without: float) -> str:
    write = results.measure.writer(results.digits.usual + 1)
    return f"were off by {write(with_it**0.5)} with it, and {write(without**0.5)} without."
