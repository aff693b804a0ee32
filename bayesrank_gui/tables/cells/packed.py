"""Columns whose cells each hold several numbers."""

import re

import numpy as np

from bayesrank_gui.core.arrays import Floats, Ints
from bayesrank_gui.core.progress import chunks
from bayesrank_gui.tables.cells.numbers import Numbers, numbers_of
from bayesrank_gui.tables.cells.rating_and_count import split_summary, split_votes
from bayesrank_gui.tables.sheet import Column, texts

_LISTED = r"-?\d{1,3}(?:\.\d{1,3})?"
_LIST = re.compile(rf"[\[(]?{_LISTED}(?:(?: ?[,;|] ?| ){_LISTED})*+[\])]?")


def summaries_of(column: Column) -> tuple[Numbers, Numbers]:
    """The ratings and the counts of a column whose cells hold both."""
    return column.cached(_read_pairs, False)


def votes_of(column: Column) -> tuple[Numbers, Numbers]:
    """The votes for and against, of a column whose cells hold both."""
    return column.cached(_read_pairs, True)


def lists_of(column: Column, rows: Ints) -> tuple[Ints, Floats]:
    """Every rating in cells such as "6, 8, 8": its place among these rows, and its value."""
    sizes, values = column.cached(_read_lists)
    codes = column.distinct[0][rows]
    place = np.repeat(np.arange(len(rows)), sizes[codes])
    within = np.arange(len(place)) - (np.cumsum(sizes[codes]) - sizes[codes])[place]
    return place, values[(np.cumsum(sizes) - sizes)[codes[place]] + within]


def _read_pairs(column: Column, are_votes: bool) -> tuple[Numbers, Numbers]:
    codes, distinct = column.distinct
    split = split_votes if are_votes else split_summary
    pairs = [split(t) or (t, "") for part in chunks(len(distinct), 200) for t in distinct[part]]
    first, second = (numbers_of(Column(texts(pair[side] for pair in pairs))) for side in (0, 1))
    return first[codes], second[codes]


def _read_lists(column: Column) -> tuple[Ints, Floats]:
    distinct = column.distinct[1]
    lists = [
        re.findall(_LISTED, text) if _LIST.fullmatch(text.strip()) else []
        for part in chunks(len(distinct), 200)
        for text in distinct[part]
    ]
    values = np.array([float(value) for each in lists for value in each])
    return np.array(list(map(len, lists)), np.intp), values
