"""Which measure a table's owner means, where that is not the average."""

from itertools import pairwise

import numpy as np

from bayesrank_gui.core.arrays import Floats
from bayesrank_gui.core.measures import AVERAGE, amount, nps
from bayesrank_gui.core.measures.amount import Duration
from bayesrank_gui.tables.cells.amounts import currency_in
from bayesrank_gui.tables.cells.answers import known_scale
from bayesrank_gui.tables.cells.quantities import quantities_of
from bayesrank_gui.tables.guess.details.scales import states_its_scale
from bayesrank_gui.tables.headers import header_parts
from bayesrank_gui.tables.questions import Choice, Question, Topic
from bayesrank_gui.tables.roles import Shape
from bayesrank_gui.tables.shapes.body import Body
from bayesrank_gui.tables.shapes.level_rows import level_key
from bayesrank_gui.tables.sheet import Column
from bayesrank_gui.tables.vocabulary import RATING_CONCEPTS, fold, meaning, tokens, words

_TOP_ANSWER, _PAST_SHORT_SCALES, _STARS = 10, 7, 5
_SAMPLE, _OFF_SCALES = 300, 0.05


def says_nps(header: str) -> bool:
    text = fold(header)
    return _says(header, "nps") or all(
        any(stem in text for stem in words(kind)) for kind in ("likely", "recommend")
    )


def says_amount(header: str) -> bool:
    """ "Sales", but not "Sales rating" or "Delayed (%)"."""
    if not meaning(header).concepts.isdisjoint({"rating", "score", "rate", "percent", "rank"}):
        return False
    kinds = "less_is_better", "more_is_better", "amounts"
    return bool(currency_in(header)) or any(_says(header, kind) for kind in kinds)


def is_less_better(header: str) -> bool | None:
    """Of an amount. None unless the header says, and "Cost savings" or "Time to sale" does not."""
    less, more = (_says(header, kind) for kind in ("less_is_better", "more_is_better"))
    if less == more or _says(header, "turning") or "not" in meaning(header).concepts:
        return None
    if more:
        known = words("more_is_better") | words("neutral")
        return False if all(word in known or word.isdigit() for word in tokens(header)) else None
    return None if "positive" in meaning(header).concepts else True


def _says(header: str, kind: str) -> bool:
    parts = tokens(header)
    return not words(kind).isdisjoint([*parts, *map(" ".join, pairwise(parts))])


def amount_details(body: Body, values: Floats) -> dict[str, object]:
    """The measure, if the cells or the header are those of amounts. `values` are as ratings."""
    layout = body.layout
    if layout.measure or layout.scale or not layout.has_plain_numbers:
        return {}
    first, titles = layout.rated_columns[0], [body.titles[c] for c in layout.rated_columns]
    unit = quantities_of(Column(body.sheet.columns[first].at(body.rows[:_SAMPLE])), None).measure
    are_points = len(values) and np.isin(values * 2, np.arange(21)).mean() > 0.9
    is_named = all(map(says_amount, titles)) and not (are_points and _may_be_rated(titles[0]))
    is_rated = not meaning(titles[0]).concepts.isdisjoint(RATING_CONCEPTS)
    is_off_scales = len(values) and np.mean((values > 100) | (values < -10)) > _OFF_SCALES
    is_plain = (
        len(titles) == 1 and not is_rated and not states_its_scale(values, np.empty(0), titles[0])
    )
    is_amount = (
        isinstance(unit, Duration) or unit.prefix or is_named or (is_plain and is_off_scales)
    )
    return {"measure": amount.CHOICE.id} if is_amount else {}


def _may_be_rated(header: str) -> bool:
    """As a survey has people rate the "Price" or the "Waiting time", but not "Minutes"."""
    return not _says(header, "times") and not _says(header, "more_is_better")


def nps_details(body: Body, values: Floats) -> dict[str, object]:
    """The measure and the scale, if the header and the numbers are those of an NPS."""
    layout = body.layout
    parts = header_parts(body.sheet, layout)
    headers = [" ".join(parts[column]) for column in layout.rated_columns]
    is_meant = layout.measure == nps.CHOICE.id
    if not len(values) or not (is_meant or (not layout.measure and all(map(says_nps, headers)))):
        return {}
    fits_answers = np.mean((values >= 0) & (values <= _TOP_ANSWER)) > 0.9
    if layout.shape and layout.shape.has_single_ratings:
        is_long = (values > (_STARS if is_meant else _PAST_SHORT_SCALES)).any()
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
