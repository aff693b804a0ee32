"""Tables in which each cell is one person's rating: reviews, surveys and panels of judges."""

from dataclasses import replace

import numpy as np

from bayesrank_gui.core.arrays import Ints
from bayesrank_gui.core.observations import Observations
from bayesrank_gui.tables.headers import short_names
from bayesrank_gui.tables.names import name_keys, placeholder_keys
from bayesrank_gui.tables.roles import Role
from bayesrank_gui.tables.shapes.amounts import read_single_amounts
from bayesrank_gui.tables.shapes.answer_cells import Answers, read_answers
from bayesrank_gui.tables.shapes.body import Body, Found
from bayesrank_gui.tables.shapes.items import items_by_name, items_of_rows
from bayesrank_gui.tables.sheet import texts


def read_reviews(body: Body) -> Found:
    """A row for each review, with one rating, or one for each criterion."""
    answers = _answers(body)
    answered = np.zeros(len(body.rows), np.bool_)
    answered[answers.place] = True
    names, item = items_by_name(body, body.rows)
    name_column, count_column = body.column(Role.ITEM), body.layout.column(Role.COUNT)
    body.reject(name_column, answered & (item < 0), "should name what was rated")
    count = np.ones(len(item)) if count_column is None else body.counts(count_column, answered)
    answers = answers[~body.bad[answers.place]]
    seen = _observations(body, answers, item[answers.place], len(names))
    raters = _raters(body)
    seen = replace(
        seen,
        count=count[answers.place],
        rater=None if raters is None else raters[answers.place],
        criterion=answers.column if len(body.layout.rated_columns) > 1 else None,
    )
    return Found(seen, names, body.rows, item)


def read_survey(body: Body) -> Found:
    """A row for each person, and a column for each item."""
    answers, raters = _answers(body), _raters(body)
    names = texts(short_names([body.titles[column] for column in body.layout.rated_columns]))
    seen = _observations(body, answers, answers.column, len(names))
    people = np.arange(len(body.rows))
    if raters is not None:  # A row with no name is still one person's.
        people = np.where(raters < 0, raters.max(initial=0) + 1 + people, raters)
    return Found(replace(seen, rater=people[answers.place]), names, body.rows[:0], body.rows[:0])


def read_panel(body: Body) -> Found:
    """A row for each item, and a column for each judge."""
    answers = _answers(body)
    names, item = items_of_rows(body, body.rows)
    seen = _observations(body, answers, item[answers.place], len(names))
    return Found(replace(seen, rater=answers.column), names, body.rows, item)


def _observations(body: Body, answers: Answers, item: Ints, item_count: int) -> Observations:
    rows = body.rows[answers.place]
    return Observations(answers.scale, item_count, rows, item, np.ones(len(rows)), answers.value)


def _raters(body: Body) -> Ints | None:
    """A number for each row's rater, or -1."""
    if (index := body.layout.column(Role.RATER)) is None:
        return None
    column = body.sheet.columns[index]
    key_of, keys = column.cached(name_keys)
    key, is_placeholder = key_of[column.distinct[0][body.rows]], column.cached(placeholder_keys)
    if len(rows := body.rows[is_placeholder[key]]) > 1:
        body.placeholder = column.cell(rows[0]).strip()
    is_nobody = (keys == "") | (is_placeholder & (not body.layout.placeholders_are_raters))
    return np.where(is_nobody[key], -1, key)


def _answers(body: Body) -> Answers:
    return read_single_amounts(body) if body.layout.holds_amounts else read_answers(body)
