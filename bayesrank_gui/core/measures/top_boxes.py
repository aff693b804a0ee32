"""Top boxes: the share of ratings at or above a threshold, such as 4 of 5, as yes or no."""

from dataclasses import dataclass, replace
from math import floor, log10

from bayesrank_gui.core.measures.base import Band, Measure, Wording
from bayesrank_gui.core.measures.choice import Given, MeasureChoice
from bayesrank_gui.core.measures.share import Share

_MOST_OFFERED = 5


@dataclass(frozen=True)
class TopBoxes(Share):
    @property
    def wording(self) -> Wording:
        good = self.words[-1]
        definition = f"the share of ratings of {good}"
        return replace(super().wording, average="share", heading=f"% {good}", definition=definition)


def _good(given: Given) -> str:
    """ "4 or more", "“Agree” or better", "5"."""
    scale, start = given.measure, given.threshold or 0
    level = round(scale.to_axis(start) * (scale.levels - 1))
    if scale.words and 0 <= level < len(scale.words) and not start % 1:
        return f"“{scale.words[level]}”" + ("" if start == scale.high else " or better")
    return f"{start:g}" + ("" if start == scale.high else " or more")


def _measure(given: Given) -> Measure | str:
    scale, start = given.measure, given.threshold
    if not given.are_single:
        return (
            "The share of good ratings needs single ratings, or counts of each. This has averages."
        )
    if not scale.is_bounded:
        return "The share of good ratings needs ratings on a scale."
    if scale.yes_no:
        return "These are yes and no already."
    if start is None or not scale.low < start <= scale.high:
        return f"Good ratings must start above {scale.low:g}, and at {scale.high:g} or below."
    return TopBoxes(words=("The rest", _good(given)), bands=(Band(start, 1),))


def _thresholds(scale: Measure) -> list[float | None]:
    """The top steps, or round numbers on a long scale."""
    if not scale.is_bounded or scale.levels < 3:
        return []
    step = max(min(scale.step * scale.width, 1.0), 10.0 ** floor(log10(scale.width / 5)))
    starts = (round(scale.high - step * down, 6) for down in range(_MOST_OFFERED))
    return [start for start in starts if start > scale.from_axis(0.45)]


CHOICE = MeasureChoice(
    "top_boxes",
    lambda given: f"the share of {_good(given)}",
    "each rating counts as good or not",
    _measure,
    _thresholds,
)
