"""Tables in which each cell is one person's rating: a row for each review, or a survey."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from bayesrank_gui.core.arrays import Bools, Floats, Ints, Texts, group_equal, sum_by
from bayesrank_gui.core.progress import chunks
from bayesrank_gui.core.ratings import Ratings, Tally
from bayesrank_gui.core.scale import YES_NO, Scale
from bayesrank_gui.tables.cells.answers import answer_key, known_scale, ordered_by_user
from bayesrank_gui.tables.cells.cell import State
from bayesrank_gui.tables.layout import Role
from bayesrank_gui.tables.problems import Remark, quoted
from bayesrank_gui.tables.shapes.body import NOTHING, Body, NeedsOrder
from bayesrank_gui.tables.sheet import Column, factorize, texts

_MOST_ANSWERS = 40
_ENOUGH_TO_SEE_ALL_ANSWERS = 40
_MOST_REMARKS = 20


def read_reviews(body: Body) -> tuple[Ratings, Texts, Ints]:
    """The ratings, the items' names, and the item of each row (-1 if it has no name)."""
    scale, (values,) = _read_answers(body, [body.column(Role.RATING)])
    answered = ~np.isnan(values)
    names, item = _items(body)
    body.reject(body.column(Role.ITEM), answered & (item < 0), "should name what was rated")
    count_column = body.layout.column(Role.COUNT)
    count = np.ones(len(values)) if count_column is None else body.counts(count_column, answered)
    used = answered & ~body.bad
    tally = _tally(item[used], values[used], count[used])
    return Ratings.from_tally(scale, tally, len(names)), names, item


def read_survey(body: Body) -> Ratings:
    scale, columns = _read_answers(body, body.layout.columns(Role.ANSWERS))
    values = np.concatenate(columns)
    item, used = np.repeat(np.arange(len(columns)), len(body.rows)), ~np.isnan(values)
    tally = _tally(item[used], values[used], np.ones(used.sum()))
    return Ratings.from_tally(scale, tally, len(columns))


def is_named_once_per_group(codes: Ints, named: Bools) -> bool:
    """As merged cells leave it: many rows have no name, and no name comes twice."""
    if not len(named) or not named[0] or named.mean() > 0.6:
        return False
    return len(np.unique(codes[named])) == int(named.sum())


def name_keys(column: Column) -> tuple[Ints, Texts]:
    """For each distinct text a number, shared by those that differ only in case or spacing."""
    distinct = column.distinct[1]
    keys = (
        " ".join(n.casefold().split()) for part in chunks(len(distinct)) for n in distinct[part]
    )
    return factorize(texts(keys))


def _tally(item: Ints, value: Floats, count: Floats) -> Tally:
    member, group = group_equal(item.astype(np.float64), value)
    return Tally(item[member], value[member], sum_by(group, count))


def _items(body: Body) -> tuple[Texts, Ints]:
    """Each item takes the spelling that most of its rows use."""
    column = body.sheet.columns[body.column(Role.ITEM)]
    codes, spellings = column.distinct
    key_of, keys = column.cached(name_keys)
    codes, named = codes[body.rows], column.filled[body.rows]
    if is_named_once_per_group(codes, named):
        codes = codes[np.maximum.accumulate(np.where(named, np.arange(len(named)), 0))]
        body.remarks.append(Remark("Rows with no name belong to the item named above them."))
    uses = np.bincount(codes, minlength=len(spellings))
    met = np.flatnonzero((uses > 0) & (keys[key_of] != ""))
    met = met[np.argsort(-uses[met], kind="stable")]
    used_keys, first, variants = np.unique(key_of[met], return_index=True, return_counts=True)
    item_of_key = np.full(len(keys), -1)
    item_of_key[used_keys] = np.arange(len(used_keys))
    item = item_of_key[key_of[codes]]
    merged = np.flatnonzero(variants > 1)
    for index in merged[:_MOST_REMARKS]:
        text = f"{variants[index]} spellings of {quoted(spellings[met[first[index]]])}"
        text += " differ only in case or spacing, and count as one item."
        body.remarks.append(Remark(text, int(body.rows[np.argmax(item == index)])))
    if (more := len(merged) - _MOST_REMARKS) > 0:
        body.remarks.append(Remark(f"{more:,} more names have several such spellings."))
    return spellings[met[first]], item


def _read_answers(body: Body, columns: Sequence[int]) -> tuple[Scale, list[Floats]]:
    """The scale, and each cell from 0 to 1. NaN is no answer, or one that cannot be used."""
    cells = [body.numbers(column) for column in columns]
    numeric = sum(int(numbers.are(State.NUMBER).sum()) for numbers in cells)
    worded = sum(int(numbers.are(State.TEXT).sum()) for numbers in cells)
    if body.layout.answer_order or worded > numeric:
        scale, values = _read_words(body, columns)
    else:
        scale, values = _read_numbers(body, columns)
    pairs = zip(columns, values, strict=True)
    return scale, [np.where(body.is_rejected(column), np.nan, unit) for column, unit in pairs]


def _read_numbers(body: Body, columns: Sequence[int]) -> tuple[Scale, list[Floats]]:
    cells = [body.numbers(column) for column in columns]
    values = [numbers.ratings(body.layout.decimal) for numbers in cells]
    tops = [numbers.field("out_of") for numbers in cells]
    pooled = np.concatenate(values)
    low, high = body.scale_ends(columns[0], pooled, np.concatenate(tops), single=True)
    given = np.unique(pooled[(pooled >= low) & (pooled <= high)])
    scale = Scale.stepped(low, high, 0.5 if (np.append(given, low) % 1).any() else 1)
    for column, numbers, value, top in zip(columns, cells, values, tops, strict=True):
        body.require(column, numbers, value, needed=~numbers.are(*NOTHING))
        body.keep_on_scale(column, value, top, scale)
    two_valued = high == 1 and set(given) <= {low, high}
    return YES_NO if two_valued else scale, [scale.to_unit(value) for value in values]


def _read_words(body: Body, columns: Sequence[int]) -> tuple[Scale, list[Floats]]:
    layout = body.layout
    skipped = set(map(answer_key, layout.no_answers))
    ordered = set(map(answer_key, layout.answer_order))
    uses: Counter[str] = Counter()
    spelling: dict[str, str] = {}
    keys_by_column = []
    for column in columns:
        codes, distinct = body.sheet.columns[column].distinct
        codes = codes[body.rows]
        counts = np.bincount(codes, minlength=len(distinct))
        is_nothing = np.ones(len(distinct), np.bool_)
        is_nothing[codes] = body.numbers(column).are(*NOTHING)
        keys = [answer_key(text) for part in chunks(len(distinct)) for text in distinct[part]]
        for code in np.flatnonzero(counts):
            if not is_nothing[code] or keys[code] in ordered:
                spelling.setdefault(keys[code], distinct[code].strip())
                uses[keys[code]] += int(counts[code])
        keys_by_column.append((codes, keys))
    body.answers = [spelling[key] for key, _ in uses.most_common(_MOST_ANSWERS)]
    counted = {key: count for key, count in uses.items() if key not in skipped}
    order, complete = layout.answer_order, sum(counted.values()) >= _ENOUGH_TO_SEE_ALL_ANSWERS
    words = ordered_by_user(order) if order else known_scale(counted, complete=complete)
    if words is None or words.size < 2:
        raise NeedsOrder
    body.answers.sort(key=lambda answer: words.level_of.get(answer_key(answer), words.size))
    values = []
    for column, (codes, keys) in zip(columns, keys_by_column, strict=True):
        level = np.array([words.level_of.get(key, np.nan) for key in keys])[codes]
        is_answer = np.array([key in counted for key in keys], np.bool_)[codes]
        body.reject(column, is_answer & np.isnan(level), "is not one of the ordered answers")
        values.append(np.where(is_answer, level / (words.size - 1), np.nan))
    return words.as_scale(spelling), values
