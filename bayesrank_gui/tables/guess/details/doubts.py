"""The questions that remain once a table's columns and details have been guessed."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from bayesrank_gui.core.arrays import Floats
from bayesrank_gui.core.measures import amount, nps
from bayesrank_gui.tables.guess.details import spelling
from bayesrank_gui.tables.guess.details.codes import doubtful_code
from bayesrank_gui.tables.guess.details.direction import is_likely_merit
from bayesrank_gui.tables.guess.details.filling import has_number_scale, rating_values, with_details
from bayesrank_gui.tables.guess.details.scales import guess_scale, passes_top, states_its_scale
from bayesrank_gui.tables.layout import FARTHEST_END
from bayesrank_gui.tables.questions import MOST_CHOICES, Choice, Question, Topic
from bayesrank_gui.tables.roles import Role, Shape
from bayesrank_gui.tables.shapes.body import Body
from bayesrank_gui.tables.vocabulary import RATING_CONCEPTS, meaning

_MOST_DROPPED = 0.25
# Ratings that stop short of this share of a usual scale are on some other one.
_LEAST_REACH = {20: 0.75, 100: 0.6}
_ROUND_TOPS = (12, 15, 20, 25, 30, 35, 40, 50, 60, 100, 120, 150, 200, 250, 300, 400, 500, 1000)


def direction_doubt(body: Body) -> Question:
    lower_first = not is_likely_merit(body)
    choices = Choice(lower_is_better=lower_first), Choice(lower_is_better=not lower_first)
    return Question(topic=Topic.DIRECTION, choices=choices)


def total_doubt(rows: Sequence[int]) -> Question | None:
    """About rows named "Total" whose numbers nearly add up."""
    choices = (Choice(skipped_rows=tuple(rows)), Choice(kept_rows=tuple(rows)))
    return Question(topic=Topic.TOTAL, choices=choices) if rows else None


def scale_doubt(body: Body) -> Question | None:
    """About a number that may be a code for no answer, or ratings that do not fit their scale."""
    layout = body.layout
    if not layout.scale or layout.answers or not has_number_scale(layout):
        return None
    assert layout.shape
    values, out_of = rating_values(body)
    if not len(values) or layout.measure == nps.CHOICE.id:  # Its scale is known, and 0 is on it.
        return None
    if states_its_scale(values, out_of, body.titles[layout.rated_columns[0]]):
        if not passes_top(values, out_of, layout.scale[1]):
            return None
        held = guess_scale(values, np.empty(0), "", single=layout.shape.has_single_ratings)
        return _scale_question([held, layout.scale]) if held[1] > layout.scale[1] else None
    code = doubtful_code(values, single=layout.shape.has_single_ratings)
    if code is not None and not layout.packing:
        no_answers = (*layout.no_answers, f"{code:g}")
        without = with_details(body.sheet, layout.changed(no_answers=no_answers, scale=None)).scale
        including = (min(layout.scale[0], code), max(layout.scale[1], code))
        choices = (Choice(no_answers=no_answers, scale=without), Choice(scale=including))
        return Question(topic=Topic.CODE, choices=choices)
    if _fits(values, *layout.scale):
        return None
    holding = [ends for ends in _scales(values, layout.scale) if _holds(values, *ends)]
    offered = [Choice(scale=ends) for ends in dict.fromkeys(holding)]
    if layout.has_plain_numbers:
        is_rated = not meaning(body.titles[layout.rated_columns[0]]).concepts.isdisjoint(
            RATING_CONCEPTS
        )
        offered.insert(len(offered) if is_rated else 0, Choice(measure=amount.CHOICE.id))
    return Question(topic=Topic.SCALE, choices=tuple(offered[:MOST_CHOICES]))


def whole_doubt(body: Body) -> Question | None:
    """About 0.5 under a header with %, which is a half or half of one percent."""
    if body.layout.shape is not Shape.PERCENT or body.layout.whole not in (1, 100):
        return None
    column = body.column(Role.PERCENT)
    values = spelling.bare_shares(body.rating_cells(column), body)
    if "percent" not in meaning(title := body.titles[column]).concepts or (values > 1).any():
        return None
    is_unit = "%" in title or "percent" in title.casefold()
    # Percentages that crowd just under 1% and never pass it would be a strange accident.
    if not is_unit or not values.any() or np.median(values) > 0.85 or len(values) >= 30:
        return None
    choices = (Choice(whole=body.layout.whole), Choice(whole=100 if body.layout.whole == 1 else 1))
    return Question(topic=Topic.WHOLE, choices=choices)


def _scale_question(scales: Iterable[tuple[float, float]]) -> Question:
    choices = tuple(Choice(scale=ends) for ends in dict.fromkeys(scales))
    return Question(topic=Topic.SCALE, choices=choices)


def _holds(values: Floats, low: float, high: float) -> bool:
    """A scale that would drop many rows is no choice to offer."""
    return bool(np.mean((values < low) | (values > high)) <= _MOST_DROPPED)


def _fits(values: Floats, low: float, high: float) -> bool:
    if low < 0:
        return high <= 10 and values.min() <= low / 2 and values.max() >= high / 2
    return high <= 100 and values.max() >= _LEAST_REACH.get(int(high), 0) * high


def _scales(values: Floats, guessed: tuple[float, float]) -> Iterator[tuple[float, float]]:
    values = values.clip(-FARTHEST_END, FARTHEST_END)
    low, top = min(float(np.floor(values.min())), 0.0), float(np.ceil(values.max()))
    if low < 0:
        yield low, max(top, 0.0)
    else:
        yield from [(low, float(each)) for each in _ROUND_TOPS if each >= top][:3]
    yield guessed
