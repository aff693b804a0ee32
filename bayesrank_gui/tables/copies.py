"""Rows that repeat an earlier one in every cell, and reviews that must be copies."""

import re
from collections.abc import Iterator

import numpy as np

from bayesrank_gui.core.arrays import NO_ITEMS, Bools, Ints, group_equal, pairs
from bayesrank_gui.tables.cells.numbers import numbers_of
from bayesrank_gui.tables.names import written_names
from bayesrank_gui.tables.roles import Role
from bayesrank_gui.tables.shapes.body import Body, Found
from bayesrank_gui.tables.sheet import Column, Sheet
from bayesrank_gui.tables.vocabulary import meaning, tokens, words

_SAMPLE = 200
_TIME = re.compile(r"\d\d?:\d\d")
_OWN_WORDS = 40  # Letters. Two people may both write "Love it!", but not the same sentence.
_LEAST_WORDY, _LEAST_VARIED, _TEXTS_PER_ITEM = 0.1, 0.2, 1.5
# Rows that share a key are copies if they differ a tenth as often as any two rows do. A date with
# no time is a weak key, so then every cell must agree, in several reviews that could have differed.
_MOST_OF_CHANCE, _LEAST_EXPECTED = 0.1, 3


def repeated_rows(sheet: Sheet, rows: Ints) -> Ints:
    return rows[_repeats(_alike(sheet, rows, range(sheet.width)))] if len(rows) else rows


def likely_duplicates(body: Body, items: int) -> Ints:
    """Rows that repeat an earlier one, where that is unlikely to be chance, but unproved."""
    shape, names = body.layout.shape, body.layout.column(Role.ITEM)
    if shape and shape.has_single_ratings:
        return _with_own_words(body, items)
    if names is None:
        return NO_ITEMS
    rows = body.rows[body.sheet.columns[names].filled[body.rows]]
    codes = written_names(body.sheet, body.layout).distinct[0][rows]
    return repeated_rows(body.sheet, rows[np.bincount(codes)[codes] > 1])


def copied_reviews(body: Body, found: Found) -> Ints:
    """Equal rows are no surprise among single ratings, unless something marks them as one."""
    if not (body.layout.shape and body.layout.shape.has_single_ratings):
        return NO_ITEMS
    copies = []
    item = np.zeros(body.sheet.height, np.intp)
    item[found.rows] = found.items + 1
    for rows, key, is_strong in _keys(body, found):
        key = pairs(item[rows], key)[2]
        is_shared = np.bincount(key)[key] > 1
        if is_shared.any():
            copies.append(_confirmed(body, rows[is_shared], key[is_shared], is_strong))
    return np.unique(np.concatenate(copies)) if any(map(len, copies)) else NO_ITEMS


def _keys(body: Body, found: Found) -> Iterator[tuple[Ints, Ints, bool]]:
    """Rows, with a number that copies would share, and whether nothing else would."""
    layout, columns = body.layout, body.sheet.columns
    for index in _id_columns(body):
        rows = body.rows[columns[index].filled[body.rows]]
        key = columns[index].distinct[0][rows]
        if np.count_nonzero(np.bincount(key)) > _TEXTS_PER_ITEM * len(found.names):
            yield rows, key, len(tokens(body.titles[index])) > 1
    rater, date, seen = layout.column(Role.RATER), layout.column(Role.DATE), found.observations
    if rater is not None and date is not None and seen.rater is not None:
        is_named = np.zeros(body.sheet.height, np.bool_)
        is_named[seen.row[seen.rater >= 0]] = True
        rows = np.flatnonzero(is_named & columns[date].filled)
        has_times = len({*_TIME.findall(" ".join(_sample(columns[date], rows)))}) > 1
        yield rows, columns[rater].distinct[0][rows], has_times


def _id_columns(body: Body) -> list[int]:
    beside = (*body.layout.columns(Role.IGNORED), *body.layout.columns(Role.SHOWN))
    return [index for index in beside if _numbers_reviews(body.titles[index])]


def _numbers_reviews(title: str) -> bool:
    """As "Review ID" does, and perhaps a bare "ID"."""
    others = [word for word in tokens(title) if "id" not in meaning(word).concepts]
    is_id = len(others) < len(tokens(title))
    return is_id and len(others) <= 1 and {*others} <= words("one_rating_nouns")


def _confirmed(body: Body, rows: Ints, key: Ints, is_strong: bool) -> Ints:
    sheet, layout = body.sheet, body.layout
    telling = (Role.DATE, Role.RATER, Role.CRITERION_NAME, Role.GROUP)
    occasion = [index for role in telling for index in layout.columns(role)] + _id_columns(body)
    key = pairs(key, _alike(sheet, rows, occasion))[2] if occasion else key
    if not (is_again := _repeats(key)).any():
        return NO_ITEMS
    is_copy = _repeats(pairs(key, _rated_alike(body, rows))[2])
    some = body.rows[:: len(body.rows) // _SAMPLE + 1]
    shares = np.bincount(_rated_alike(body, some)) / len(some)
    by_chance = is_again.sum() * (1 - shares @ shares)
    differing = is_again.sum() - is_copy.sum()
    if differing > _MOST_OF_CHANCE * by_chance:
        return NO_ITEMS
    if is_strong:
        return rows[is_copy]
    is_copy = _repeats(_alike(sheet, rows, range(sheet.width)))
    originals = len(np.unique(key[is_copy]))
    return rows[is_copy] if originals * (1 - shares @ shares) >= _LEAST_EXPECTED else NO_ITEMS


def _alike(sheet: Sheet, rows: Ints, columns: range | list[int]) -> Ints:
    return group_equal(*(sheet.columns[c].distinct[0][rows].astype(np.float64) for c in columns))[1]


def _rated_alike(body: Body, rows: Ints) -> Ints:
    """By their values, since another export may write 5 as 5.0."""
    keys = []
    for column in (body.sheet.columns[index] for index in body.layout.rated_columns):
        value = numbers_of(column)[rows].ratings(body.layout.decimal)
        keys += [np.nan_to_num(value), np.where(np.isnan(value), column.distinct[0][rows], -1.0)]
    return group_equal(*keys)[1]


def _repeats(keys: Ints) -> Bools:
    is_again = np.ones(len(keys), np.bool_)
    is_again[np.unique(keys, return_index=True)[1]] = False
    return is_again


def _with_own_words(body: Body, items: int) -> Ints:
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
    sample = _sample(column, rows)
    wordy = sum(len(text) >= _OWN_WORDS and " " in text for text in sample)
    return wordy > _LEAST_WORDY * len(sample)


def _sample(column: Column, rows: Ints) -> list[str]:
    texts: list[str] = column.at(rows[:: len(rows) // _SAMPLE + 1]).tolist()
    return texts
