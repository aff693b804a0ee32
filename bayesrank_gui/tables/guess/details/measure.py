"""Which measure a table's owner means, where that is not the average."""

from itertools import pairwise

import numpy as np

from bayesrank_gui.core.arrays import Floats
from bayesrank_gui.core.measures import AVERAGE, nps
from bayesrank_gui.tables.cells.answers import known_scale
from bayesrank_gui.tables.headers import header_parts
from bayesrank_gui.tables.questions import Choice, Question, Topic
from bayesrank_gui.tables.roles import Shape
from bayesrank_gui.tables.shapes.body import Body
from bayesrank_gui.tables.shapes.level_rows import level_key
from bayesrank_gui.tables.vocabulary import fold, meaning, tokens, words

_TOP_ANSWER, _PAST_SHORT_SCALES = 10, 7


def says_nps(header: str) -> bool:
    parts, text = tokens(header), fold(header)
    if not words("nps").isdisjoint([*parts, *map(" ".join, pairwise(parts))]):
        return True
    return all(any(stem in text for stem in words(kind)) for kind in ("likely", "recommend"))


def nps_details(body: Body, values: Floats) -> dict[str, object]:
    """The measure and the scale, if the header and the numbers are those of an NPS."""
    layout = body.layout
    headers = [" ".join(header_parts(body.sheet, layout)[c]) for c in layout.rated_columns]
    is_meant = layout.measure == nps.CHOICE.id
    if not len(values) or not (is_meant or (not layout.measure and all(map(says_nps, headers)))):
        return {}
    fits_answers = np.mean((values >= 0) & (values <= _TOP_ANSWER)) > 0.9
    if layout.shape and layout.shape.has_single_ratings:
        is_long = is_meant or (values > _PAST_SHORT_SCALES).any()
        reach = next((top for top in (1, 100) if np.isin(values, (-top, 0, top)).all()), 0)
        ends = (-reach, reach) if reach and values.min() < 0 else (0, _TOP_ANSWER)
        if not (ends[0] < 0 or (fits_answers and is_long)):
            return {}
    elif fits_answers and not is_meant and np.abs(values).max() > 1:
        return {}  # These may be the averages of the answers, which is asked about.
    else:
        is_fraction = np.abs(values).max() <= 1 and (values % 1).any()
        ends = (-1, 1) if is_fraction else (-100, 100)
    is_on_scale = layout.scale in (None, ends) or (layout.scale == (1, _TOP_ANSWER) and not ends[0])
    return {"measure": nps.CHOICE.id, "scale": layout.scale or ends} if is_on_scale else {}


def is_nps_by_levels(body: Body) -> bool:
    """Whether the answers, or the columns that count them, are promoters and detractors."""
    known = known_scale({level_key(word): 1 for level in body.layout.answers for word in level})
    return known is not None and known.name == "promoters"


def measure_doubt(body: Body) -> Question | None:
    """About 8.4 under "NPS", which is a low score or the average of the answers."""
    layout, title = body.layout, body.titles[body.layout.rated_columns[0]]
    is_open = layout.shape is Shape.AVERAGE and layout.measure == AVERAGE.id and says_nps(title)
    if not is_open or "average" in meaning(title).concepts or len(layout.rated_columns) > 1:
        return None
    answers = Choice(measure=AVERAGE.id, scale=(0, _TOP_ANSWER))
    choices = answers, Choice(measure=nps.CHOICE.id, scale=(-100, 100))
    return Question(topic=Topic.MEASURE, choices=choices)
