"""The single ratings in a table's cells, whether in numbers or in words."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from bayesrank_gui.core.arrays import Bools, Floats, Ints
from bayesrank_gui.core.measures.base import Measure
from bayesrank_gui.core.measures.scale import Scale
from bayesrank_gui.core.measures.share import YES_NO
from bayesrank_gui.tables.cells.answers import AnswerScale, answer_key, answer_keys
from bayesrank_gui.tables.cells.cell import State
from bayesrank_gui.tables.cells.packed import lists_of
from bayesrank_gui.tables.notes import Note, NoteKind
from bayesrank_gui.tables.shapes.body import NO_SCALE_YET, NOTHING, Body, NeedsOrder

_MOST_ANSWERS = 40


@dataclass(frozen=True, eq=False)
class Answers:
    """The usable ratings, as parallel arrays."""

    scale: Measure
    place: Ints
    """Among the body's rows."""
    column: Ints
    """Among the rated columns."""
    value: Floats

    def __getitem__(self, chosen: Bools) -> "Answers":
        if chosen.all():
            return self
        return Answers(self.scale, self.place[chosen], self.column[chosen], self.value[chosen])


def read_answers(body: Body) -> Answers:
    layout, columns = body.layout, body.layout.rated_columns
    if layout.packing == "list":
        return _read_lists(body, columns[0])
    if layout.answers:
        scale, by_column = _read_words(body)
    elif layout.scale or not (uses := answers_met(body)):
        scale, by_column = _read_numbers(body)
    else:
        body.answers = [answer for answer, _ in uses.most_common(_MOST_ANSWERS)]
        raise NeedsOrder
    values, rejected = np.array(by_column), np.array(list(map(body.is_rejected, columns)))
    mention_gaps(body, int((np.isnan(values) & ~rejected).sum()), values.size)
    column, place = np.nonzero(~np.isnan(values) & ~rejected)
    return Answers(scale, place, column, values[column, place])


def answers_met(body: Body) -> Counter[str]:
    """How often each answer is given, under its first spelling, with any that mean no answer."""
    ordered = AnswerScale.of(body.layout.answers).level_of
    spelling: dict[str, str] = {}
    uses: Counter[str] = Counter()
    for index in body.layout.rated_columns:
        column = body.sheet.columns[index]
        codes, distinct = column.distinct
        met, first, counts = np.unique(codes[body.rows], return_index=True, return_counts=True)
        is_nothing, keys = body.numbers(index).are(*NOTHING)[first], column.cached(answer_keys)
        for code, count, is_empty in zip(met, counts.tolist(), is_nothing, strict=True):
            # "None" is no answer alone, but it can be the last step of a scale.
            if not is_empty or keys[code] in ordered or keys[code] == "none":
                uses[spelling.setdefault(keys[code], distinct[code].strip())] += count
    return uses


def _read_numbers(body: Body) -> tuple[Scale, list[Floats]]:
    columns = body.layout.rated_columns
    cells = [body.rating_cells(column) for column in columns]
    values = [numbers.ratings(body.layout.decimal) for numbers in cells]
    scale = _stepped(body)
    scales = [body.own_scale(column, scale) for column in columns]
    for column, numbers, value, own in zip(columns, cells, values, scales, strict=True):
        body.require(column, numbers, value, needed=~numbers.are(*NOTHING))
        body.keep_on_scale(column, value, numbers.field("out_of"), own)
    return scale, [own.to_axis(value) for own, value in zip(scales, values, strict=True)]


def _read_lists(body: Body, column: int) -> Answers:
    place, values = lists_of(body.sheet.columns[column], body.rows)
    scale, rows = _stepped(body), np.arange(len(body.rows))
    is_empty = body.rating_cells(column).are(*NOTHING)
    body.reject(column, ~np.isin(rows, place) & ~is_empty, "is not a list of ratings")
    outside = np.isin(rows, place[(values < scale.low) | (values > scale.high)]) & ~is_empty
    body.reject(column, outside, f"has a rating outside {scale.low:g} to {scale.high:g}")
    return Answers(scale, place, np.zeros_like(place), scale.to_axis(values))[~is_empty[place]]


def _stepped(body: Body) -> Scale:
    (low, high), step = body.layout.scale or NO_SCALE_YET, body.layout.step
    if (low, high) == (0, 1) and step != "half":
        return YES_NO
    if step == "sign" and (low, high) == (-1, 1):
        return Scale(low, high, 2)
    return Scale.stepped(low, high, 0.5 if step == "half" or low % 1 else 1)


def _read_words(body: Body) -> tuple[Scale, list[Floats]]:
    words, met = AnswerScale.of(body.layout.answers), answers_met(body)
    body.answers = words.in_order([answer for answer, _ in met.most_common(_MOST_ANSWERS)])
    skipped = set(map(answer_key, body.layout.no_answers))
    level_of = {key: level for key, level in words.level_of.items() if key not in skipped}
    values = []
    for index in body.layout.rated_columns:
        column = body.sheet.columns[index]
        levels = np.array([level_of.get(key, np.nan) for key in column.cached(answer_keys)], float)
        level = levels[column.distinct[0][body.rows]]
        is_answer = ~body.rating_cells(index).are(State.BLANK, State.NO_ANSWER)
        body.reject(index, is_answer & np.isnan(level), "is not one of the ordered answers")
        values.append(level / max(words.size - 1, 1))
    return words.as_scale(met), values


def mention_gaps(body: Body, gaps: int, cells: int) -> None:
    if gaps:
        body.notes.append(Note(NoteKind.GAP if gaps == 1 else NoteKind.GAPS, (gaps, cells)))
