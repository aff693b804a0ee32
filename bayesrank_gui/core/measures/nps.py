"""Net Promoter Score: the percentage of promoters less that of detractors (Reichheld, 2003).

An answer is a rating of three levels, worth −100, 0 or 100.
"""

from dataclasses import dataclass

from bayesrank_gui.core.measures.base import Band, Measure, Wording
from bayesrank_gui.core.measures.choice import Given, MeasureChoice
from bayesrank_gui.core.measures.scale import Scale

_PASSIVE_FROM, _PROMOTER_FROM = 7, 9


@dataclass(frozen=True)
class NetPromoter(Scale):
    low: float = -100.0
    high: float = 100.0
    levels: int = 3
    words: tuple[str, ...] = ("Detractors", "Passives", "Promoters")

    # Near a score of 0, φ is the share that are no passives. A bare score leaves that unknown, so
    # this allows for as few as 15%, where a fifth to a third is usual.
    assumed_phi = 0.85
    has_camps = False

    @property
    def wording(self) -> Wording:
        definition = "the percentage of promoters less that of detractors"
        return Wording("answer", "NPS", "NPS", "points", "has an NPS of", "NPS", definition)

    def with_unit(self, shown: str) -> str:
        return shown


def _measure(given: Given) -> Measure | str:
    scale = given.measure
    if (scale.low, scale.high) in ((-100, 100), (-1, 1)) and not scale.words:
        return NetPromoter()
    if given.are_single and scale.levels == len(NetPromoter.words):
        return NetPromoter(bands=(Band(scale.from_axis(0.5), 0), Band(scale.high, 100)))
    if given.are_single and scale.high == 10 and scale.low in (0, 1):
        return NetPromoter(bands=(Band(_PASSIVE_FROM, 0), Band(_PROMOTER_FROM, 100)))
    return (
        "NPS needs single answers from 0 to 10, counts of promoters, passives and detractors, or "
        "scores from -100 to 100."
    )


CHOICE = MeasureChoice(
    "nps", lambda _: "NPS", "promoters (9, 10) less detractors (0 to 6)", _measure
)
