"""The words for each adjustment. A new one is a file here and an entry in `ADJUSTMENTS`."""

from bayesrank_gui.analysis.adjustments import (
    age,
    amounts,
    criteria,
    independence,
    mix,
    raters,
    rivals,
)
from bayesrank_gui.analysis.adjustments.base import Phrases
from bayesrank_gui.analysis.results.ranking import Results

ADJUSTMENTS = (
    rivals.ADJUSTMENT,
    criteria.ADJUSTMENT,
    amounts.OF_WILD_VALUES,
    independence.OF_REPEATS,
    raters.ADJUSTMENT,
    mix.ADJUSTMENT,
    independence.OF_ROWS,
    age.ADJUSTMENT,
    amounts.OF_SPREADS,
)


def phrases_in(results: Results) -> list[Phrases]:
    return [found for each in ADJUSTMENTS if (found := each.phrases(results))]


def adjusted_average(results: Results) -> str:
    """What the average that the method starts from is called. Empty where it is the plain one."""
    return next((each.average_name for each in phrases_in(results)[::-1] if each.average), "")
