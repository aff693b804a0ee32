"""What a number is. A new measure is a file here and an entry in `CHOICES`."""

from bayesrank_gui.core.measures import amount, nps, top_boxes
from bayesrank_gui.core.measures.choice import MeasureChoice

AVERAGE = MeasureChoice(
    "average",
    lambda _: "the average",
    "of the ratings, on their scale",
    lambda given: (
        "Durations have no scale." if isinstance(given.measure, amount.Duration) else given.measure
    ),
)
CHOICES = {each.id: each for each in (AVERAGE, nps.CHOICE, top_boxes.CHOICE, amount.CHOICE)}
