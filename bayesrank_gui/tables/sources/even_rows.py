"""Delimited text whose rows are all as long, read as bytes: a cell that repeats is made text once.

That is three times as fast as `csv` on a large table of reviews, and gives the same cells.
"""

import csv

import numpy as np
from numpy.typing import NDArray

from bayesrank_gui.core.arrays import Ints, first_alike, renumbered
from bayesrank_gui.core.progress import checkpoint, chunks
from bayesrank_gui.tables.limits import MOST_CELLS, check_shape
from bayesrank_gui.tables.numbering import Numbering
from bayesrank_gui.tables.sheet import Column, Sheet

_LINE_END, _RETURN, _QUOTE = b'\n\r"'
_BYTES_PER_STEP, _CELLS_PER_STEP = 500_000, 5000
_WORD, _LONGEST_COMPARED = 8, 64  # In bytes. Longer cells are seldom alike.
_MASKS = np.array([256**size - 1 for size in range(_WORD + 1)], np.uint64)


def read_even_rows(text: str, separator: str) -> Sheet | None:
    """None unless every row has as many cells, and every quote is in order."""
    data = text.encode(errors="surrogatepass")
    data += (b"" if text.endswith("\n") else b"\n") + bytes(_WORD)
    codes = np.frombuffer(data, np.uint8)
    has_quotes, has_returns = b'"' in data, b"\r" in data
    if has_returns and data.count(b"\r") != data.count(b"\r\n"):
        return None
    if (ends := _cell_ends(codes, ord(separator), has_quotes=has_quotes)) is None:
        return None
    check_shape(*ends.shape)
    columns, starts = [], np.append(0, ends[:-1, -1] + 1)
    try:
        for index, stops in enumerate(map(np.ascontiguousarray, ends.T)):
            checkpoint(index / ends.shape[1])
            is_last = index == ends.shape[1] - 1
            own = stops - (codes[stops - 1] == _RETURN) if is_last and has_returns else stops
            columns.append(_column(data, starts, own, separator if has_quotes else None))
            starts = stops + 1
    except csv.Error:
        return None
    return Sheet(tuple(columns), np.zeros(len(ends), np.uint8))


def _cell_ends(codes: NDArray[np.uint8], separator: int, *, has_quotes: bool) -> Ints | None:
    """Rows by columns."""
    found, cells, is_quoted = [], 0, False
    for part in chunks(len(codes), _BYTES_PER_STEP):
        is_end = (codes[part] == separator) | (codes[part] == _LINE_END)
        if has_quotes:
            within = np.logical_xor.accumulate(codes[part] == _QUOTE) ^ is_quoted
            is_end, is_quoted = is_end & ~within, within[-1]
        found.append(np.flatnonzero(is_end) + part.start)
        if (cells := cells + len(found[-1])) > MOST_CELLS:
            return None
    if is_quoted:
        return None
    ends = np.concatenate(found)
    ends_row = codes[ends] == _LINE_END
    rows, width = np.count_nonzero(ends_row), int(ends_row.argmax()) + 1
    is_even = cells == rows * width and ends_row[width - 1 :: width].all()
    return ends.reshape(-1, width) if is_even else None


def _column(data: bytes, starts: Ints, stops: Ints, quoted_for: str | None) -> Column:
    rows, place = renumbered(_first_alike(data, starts, stops - starts))
    numbering = Numbering()
    for part in chunks(len(rows), _CELLS_PER_STEP):
        spans = zip(starts[rows[part]].tolist(), stops[rows[part]].tolist(), strict=True)
        cells = [data[start:stop].decode("utf-8", "surrogatepass") for start, stop in spans]
        numbering.add(_unquoted(cells, quoted_for) if quoted_for else cells)
    codes, distinct = numbering.finished()
    return Column.numbered(codes[place], distinct)


def _first_alike(data: bytes, starts: Ints, lengths: Ints) -> Ints:
    """The cells are compared as whole numbers, eight bytes at a time."""
    word_at: NDArray[np.uint64] = np.ndarray(len(data) - _WORD + 1, "<u8", data, strides=(1,))
    shortest, longest = int(lengths.min()), int(lengths.max())
    if longest > _LONGEST_COMPARED:
        lengths = np.where(lengths > _LONGEST_COMPARED, -starts - 1, lengths)  # Like no other.
        shortest, longest = 0, int(lengths.max())
    keys = [lengths.view(np.uint64)]
    for skipped in range(0, longest, _WORD):
        checkpoint()
        words = word_at[skipped:][starts.clip(None, len(word_at) - 1 - skipped)]
        if shortest < skipped + _WORD:
            by_length = _MASKS.take(np.arange(longest + 1) - skipped, mode="clip")
            words &= by_length.take(lengths, mode="clip")
        keys.append(words)
    return first_alike(*keys)


def _unquoted(cells: list[str], separator: str) -> list[str]:
    """A quote in the middle of a cell, as in 5" nails, makes several cells look like one."""
    rows = list(csv.reader(cells, delimiter=separator, strict=True))
    if len(rows) != len(cells) or max(map(len, rows)) > 1:
        raise csv.Error
    return [row[0] if row else "" for row in rows]
