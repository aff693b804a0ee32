"""Finds the header: the row that has labels where the rows below it have values."""

import re
from dataclasses import dataclass
from itertools import takewhile

import numpy as np

from bayesrank_gui.core.progress import checkpoint
from bayesrank_gui.tables.cells.answers import answer_key, known_scale
from bayesrank_gui.tables.cells.cell import State, Unit, read_cell
from bayesrank_gui.tables.cells.rating_and_count import split_summary, split_votes
from bayesrank_gui.tables.cells.results import result_words
from bayesrank_gui.tables.headers import level_in_header
from bayesrank_gui.tables.limits import HEADER_ALLOWANCE
from bayesrank_gui.tables.sheet import Sheet
from bayesrank_gui.tables.vocabulary import fold, meaning

_SAMPLE_ROWS = 2 * HEADER_ALLOWANCE
_SAMPLE_COLUMNS = 100
_MOST_HEADER_ROWS = 3
_CODE = re.compile(r"[A-Za-z]{1,4}\d[\w.]{0,12}|[A-Z_]{1,12}|\d\d?")


@dataclass(frozen=True)
class _Row:
    cells: list[str]
    filled: frozenset[int]
    values: frozenset[int]
    labels: frozenset[int]
    levels: frozenset[int]
    """Cells that count upward or downward together, as "5 4 3 2 1" does."""


def find_header(sheet: Sheet) -> tuple[int, int]:
    """The first row of data, and how many header rows stand directly above it."""
    rows = _sample(sheet)
    if not any(row.filled for row in rows):
        return 0, 0
    # Qualtrics ends its header with a row of import ids.
    for index, row in enumerate(rows[1:_MOST_HEADER_ROWS], 1):
        if row.cells[0].startswith('{"ImportId"'):
            return index + 1, index + 1
    if _is_like_the_rest(rows):
        return 0, 0
    usual_width = np.median([len(row.filled) for row in rows if row.filled])
    wide = [i for i, row in enumerate(rows) if len(row.filled) >= min(2, usual_width)]
    value_columns = _value_columns([rows[i] for i in wide])
    if not value_columns:
        first = next(i for i in wide if len(rows[i].filled) >= usual_width)
        return first + 1, 1
    scores = {i: _score(rows, i, value_columns) for i in wide if i < HEADER_ALLOWANCE}
    best = max(scores, key=scores.__getitem__, default=None)
    if best is None or scores[best] <= 0:
        with_values = (i for i, row in enumerate(rows) if row.values & value_columns)
        first = next(with_values)
        while first and len(rows[first - 1].filled) >= usual_width:
            first -= 1
        return first, 0
    first = last = best = _plain_header_above(rows, best)
    while last - first + 1 < _MOST_HEADER_ROWS and _continues(rows, last, value_columns):
        last += 1
    if first == last and first > 0 and _heads(rows[first - 1], rows[first]):
        first -= 1
    return last + 1, last - first + 1


def _is_like_the_rest(rows: list[_Row]) -> bool:
    """Whether each word of the first row comes again below it, and not in a second header."""
    first = rows[0].cells
    if len(rows[0].filled) < max(len(first), 2) or not all(map(_is_word, first)):
        return False
    later = [row.cells for row in rows[_MOST_HEADER_ROWS:] if row.cells != first]
    return all(any(cells[at] == cell for cells in later) for at, cell in enumerate(first))


def _plain_header_above(rows: list[_Row], best: int) -> int:
    """In a ragged table, a row of data may have words where most have numbers and no header."""
    if rows[best].values - rows[best].levels and not rows[0].values:
        known = sum(bool(meaning(rows[0].cells[column]).concepts) for column in rows[0].labels)
        if known >= 3 and best > _MOST_HEADER_ROWS and all(row.values for row in rows[1:best]):
            return 0
    return best


def _sample(sheet: Sheet) -> list[_Row]:
    grid = [sheet.row(row)[:_SAMPLE_COLUMNS] for row in range(min(sheet.height, _SAMPLE_ROWS))]
    kinds: dict[str, str] = {}
    rows: list[_Row] = []
    for cells in grid:
        checkpoint()
        kinds.update({cell: _kind(cell) for cell in cells if cell not in kinds})
        filled, values, labels = (
            frozenset(index for index, cell in enumerate(cells) if kinds[cell] in wanted)
            for wanted in (("value", "label", "gap"), ("value",), ("label",))
        )
        levels = _level_run(cells) if len(rows) < HEADER_ALLOWANCE else frozenset()
        rows.append(_Row(cells, filled, values, labels, levels))
    return rows


def _kind(text: str) -> str:
    cell = read_cell(text)
    if cell.state is State.TEXT:
        is_value = split_summary(text) or split_votes(text) or known_scale({answer_key(text): 1})
        return "value" if is_value else "label"
    if cell.state is State.DATE:
        return "value"
    if cell.state is State.NUMBER:
        return "label" if cell.unit is Unit.UNKNOWN and cell.value % 1 == 0 else "value"
    return "blank" if cell.state is State.BLANK else "gap"


def _level_run(cells: list[str]) -> frozenset[int]:
    found = {i: level[0] for i, cell in enumerate(cells) if (level := level_in_header(cell))}
    steps = np.diff(sorted(found.values()))
    if len(steps) < 2:
        return frozenset()
    moves = np.diff(list(found.values()))
    in_order = (moves > 0).all() or (moves < 0).all()
    if steps[0] in (0.5, 1) and (steps == steps[0]).all():
        return frozenset(found if in_order or len(found) >= 5 else ())
    # A pivot table leaves out a level that nobody chose, and ends with a total.
    is_pivot = in_order and steps.max() <= 2 and "total" in meaning(cells[-1]).concepts
    return frozenset(found if is_pivot else ())


def _value_columns(rows: list[_Row]) -> frozenset[int]:
    """Columns whose later cells are mostly values."""
    later = rows[len(rows) // 3 :] if len(rows) > 2 else rows[-1:]
    return frozenset(
        column
        for column in range(len(rows[0].cells))
        if sum((column in row.values) - (column in row.labels) for row in later) >= 0
        and any(column in row.values for row in later)
    )


def _score(rows: list[_Row], index: int, value_columns: frozenset[int]) -> float:
    row = rows[index]
    labels = row.labels | row.levels | _labels_in_words(rows, index)
    named = len(labels & value_columns) - 0.1 * len(row.levels)
    if not named:  # "Satisfied" can head a column of answers, if the header beside it is plain.
        said = [meaning(row.cells[column]) for column in row.labels]
        is_plain = said and all(each.concepts and not each.unknown for each in said)
        has_digits = any(character.isdigit() for cell in row.cells for character in cell)
        return 0.5 * bool(not index and is_plain and not has_digits)
    known = sum(bool(meaning(row.cells[column]).concepts) for column in row.labels)
    data_above = 0
    for earlier in reversed(rows[:index]):
        if not earlier.filled:
            break
        data_above += len(earlier.values & value_columns) > len(value_columns) / 2
    data_here = len((row.values - labels) & value_columns)
    # A header sits on its data. A title is followed by gaps and more lines of title.
    gap = takewhile(lambda other: len(other.filled) < 2 <= len(row.filled), rows[index + 1 :])
    doubt = min(0.4 * len(list(gap)), 0.8) + 1.5 * data_here
    doubt += data_above * len(value_columns) * (0.2 if known >= 2 else 2)
    return named + 0.5 * min(known, 4) + 0.05 * len(row.filled) - doubt


def _labels_in_words(rows: list[_Row], index: int) -> frozenset[int]:
    """ "Yes", "No" and "Agree" are labels where the cells below them are of another kind."""
    row = rows[index]
    below = [other for other in rows[index + 1 : index + 11] if other.filled]
    return frozenset(
        column
        for column in row.values
        if _is_word(row.cells[column])
        and not split_summary(row.cells[column])
        and (
            4 * sum(_is_word(other.cells[column]) for other in below) <= len(below)
            or (not index and _heads_flags(row.cells[column], [o.cells[column] for o in below]))
        )
    )


def _heads_flags(cell: str, below: list[str]) -> bool:
    """As "Neutral" does, over cells that say only yes or no."""
    flags = result_words("yes") | result_words("no")
    return len(below) > 3 and fold(cell) not in flags and flags.issuperset(map(fold, below))


def _is_word(text: str) -> bool:
    """Which "Score 1" is too, though it can be read as a number."""
    state = read_cell(text).state
    return state is State.TEXT or (state is State.NUMBER and text.lstrip()[0].isalpha())


def _continues(rows: list[_Row], last: int, value_columns: frozenset[int]) -> bool:
    """Whether the next row is a header too: it fills the gaps in this one, or is all labels."""
    if last + 2 >= len(rows) or len(value_columns) < 2:
        return False
    row, above = rows[last + 1], rows[last]
    spanned = value_columns - above.filled
    if spanned:
        words = row.labels | _labels_in_words(rows, last + 1)
        return value_columns <= row.levels or (spanned <= words and row.values <= words)
    upper, lower = ([each.cells[column] for column in value_columns] for each in (above, row))
    if not value_columns <= row.labels:
        return False
    if len(set(upper)) < len(upper):
        return True
    # A first row of "tbd" is data. Labels under codes, or with header words of their own, are not.
    explains = sum(bool(_CODE.fullmatch(cell)) for cell in upper)
    explains = max(explains, sum(bool(meaning(cell).concepts) for cell in lower))
    return len(set(lower)) == len(lower) > 2 and 2 * explains > len(lower)


def _heads(upper: _Row, lower: _Row) -> bool:
    """Whether the upper row belongs to the header, rather than being a title."""
    if not upper.filled - {0}:
        return False
    labels = [lower.cells[column] for column in lower.filled]
    fills_a_gap = any(lower.cells[c].strip() in ("", upper.cells[c].strip()) for c in upper.filled)
    return fills_a_gap or len(set(labels)) < len(labels)
