"""Rows that repeat an earlier one in every cell, and those of them that must be copies."""

import numpy as np

from bayesrank_gui.core.arrays import NO_ITEMS, Ints, group_equal
from bayesrank_gui.tables.roles import Role
from bayesrank_gui.tables.shapes.body import Body
from bayesrank_gui.tables.sheet import Column, Sheet

_SAMPLE = 200
_OWN_WORDS = 40  # Letters. Two people may both write "Love it!", but not the same sentence.
_LEAST_WORDY, _LEAST_VARIED, _TEXTS_PER_ITEM = 0.1, 0.2, 1.5


def repeated_rows(sheet: Sheet, rows: Ints) -> Ints:
    if not len(rows):
        return rows
    _, group = group_equal(*(c.distinct[0][rows].astype(np.float64) for c in sheet.columns))
    return np.delete(rows, np.unique(group, return_index=True)[1])


def copied_rows(body: Body, items: int) -> Ints:
    shape, names = body.layout.shape, body.layout.column(Role.ITEM)
    if shape and shape.has_single_ratings:
        return _copied_reviews(body, items)
    if names is None:
        return NO_ITEMS
    column = body.sheet.columns[names]
    codes = column.distinct[0][rows := body.rows[column.filled[body.rows]]]
    return repeated_rows(body.sheet, rows[np.bincount(codes)[codes] > 1])


def _copied_reviews(body: Body, items: int) -> Ints:
    """Equal rows are no surprise among single ratings, unless they hold a reviewer's own words."""
    for index in body.layout.columns(Role.IGNORED):
        if _has_long_texts(column := body.sheet.columns[index], body.rows):
            codes, distinct = column.distinct
            is_long = np.fromiter(map(len, distinct), np.intp) >= _OWN_WORDS
            rows = body.rows[is_long[codes[body.rows]]]
            texts = np.count_nonzero(uses := np.bincount(codes[rows]))
            # A description of the item, or a survey's question, is long too.
            if texts > max(_LEAST_VARIED * len(rows), _TEXTS_PER_ITEM * items):
                return repeated_rows(body.sheet, rows[uses[codes[rows]] > 1])
    return NO_ITEMS


def _has_long_texts(column: Column, rows: Ints) -> bool:
    sample = column.at(rows[:: len(rows) // _SAMPLE + 1])
    wordy = sum(len(text) >= _OWN_WORDS and " " in text for text in sample)
    return wordy > _LEAST_WORDY * len(sample)
