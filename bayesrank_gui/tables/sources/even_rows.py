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
from bayesrank_gui.tables.sheet import Column, NumberedColumn, Sheet

_Places = NDArray[np.uint32]
_LINE_END, _RETURN, _QUOTE = b'\n\r"'
_BYTES_PER_STEP, _ROWS_PER_STEP, _CELLS_PER_STEP = 200_000, 10_000, 5000
_WORD, _LONGEST_COMPARED = 8, 64  # In bytes. Longer cells are seldom alike.
# UTF-8 has no bytes FE and FF, so one can mark a cell and the other pad it.
_NO_TEXT = 0xFE
_PADDINGS = ~np.array([256**size - 1 for size in range(_WORD + 1)], np.uint64)


def read_even_rows(text: str, separator: str) -> Sheet | None:
    """None unless every row has as many cells, and every quote is in order."""
    data = (text if text.endswith("\n") else f"{text}\n").encode(errors="surrogatepass")
    codes = np.frombuffer(data, np.uint8)
    has_quotes, has_returns = b'"' in data, b"\r" in data
    if has_returns and data.count(b"\r") != data.count(b"\r\n"):
        return None
    if (ends := _cell_ends(codes, ord(separator), has_quotes=has_quotes)) is None:
        return None
    check_shape(*ends.shape)
    columns, starts = [], np.append(0, ends[:-1, -1] + 1).astype(np.intp)
    try:
        for index in range(ends.shape[1]):
            checkpoint(index / ends.shape[1])
            stops = ends[:, index].astype(np.intp)
            is_last = index == ends.shape[1] - 1
            own = stops - (codes[stops - 1] == _RETURN) if is_last and has_returns else stops
            columns.append(_column(data, starts, own, separator if has_quotes else None))
            starts = stops + 1
    except csv.Error:
        return None
    return Sheet(tuple(columns), np.zeros(len(ends), np.uint8))


def _cell_ends(codes: NDArray[np.uint8], separator: int, *, has_quotes: bool) -> _Places | None:
    """Rows by columns."""
    found, cells, rows, is_quoted = [], 0, 0, False
    for part in chunks(len(codes), _BYTES_PER_STEP):
        ends_row = codes[part] == _LINE_END
        is_end = ends_row | (codes[part] == separator)
        if has_quotes:
            within = np.logical_xor.accumulate(codes[part] == _QUOTE) ^ is_quoted
            is_end, is_quoted = is_end & ~within, within[-1]
        found.append(np.flatnonzero(is_end).astype(np.uint32) + np.uint32(part.start))
        rows += int(np.count_nonzero(ends_row & is_end))
        if (cells := cells + len(found[-1])) > MOST_CELLS:
            return None
    if is_quoted or cells % rows:
        return None
    ends = np.concatenate(found).reshape(rows, -1)
    return ends if (codes[ends[:, -1]] == _LINE_END).all() else None


def _column(data: bytes, starts: Ints, stops: Ints, quoted_for: str | None) -> Column:
    rows, place = renumbered(_first_alike(data, starts, stops - starts))
    numbering = Numbering()
    for part in chunks(len(rows), _CELLS_PER_STEP):
        spans = zip(starts[rows[part]].tolist(), stops[rows[part]].tolist(), strict=True)
        cells = [data[start:stop].decode("utf-8", "surrogatepass") for start, stop in spans]
        numbering.add(_unquoted(cells, quoted_for) if quoted_for else cells)
    codes, distinct = numbering.finished()
    return NumberedColumn(codes[place], distinct)


def _first_alike(data: bytes, starts: Ints, lengths: Ints) -> Ints:
    """The cells are compared as whole numbers, eight bytes at a time."""
    if (longest := int(lengths.max())) > _LONGEST_COMPARED:
        longest = int(lengths.max(where=lengths <= _LONGEST_COMPARED, initial=0))
    offsets = np.arange(0, max(longest, 1), _WORD)
    if (last := len(data) - _WORD * len(offsets)) < 0:
        return np.arange(len(starts))
    windows = np.ndarray(len(data) - _WORD + 1, "<u8", data, strides=(1,))
    paddings = _PADDINGS.take(np.arange(longest + 1) - offsets[:, None], mode="clip")
    words = np.empty((len(offsets), len(starts)), np.uint64)
    for part in chunks(len(starts), _ROWS_PER_STEP):
        places = np.minimum(starts[part], last)
        for word, offset, padding in zip(words, offsets.tolist(), paddings, strict=True):
            padding.take(lengths[part], mode="clip", out=word[part])
            word[part] |= windows[offset:][places]
    # A cell that no window holds gets a word like no other's.
    apart = np.flatnonzero((lengths > longest) | (starts > last))
    words[0, apart] = apart << 8 | _NO_TEXT
    return first_alike(*words)


def _unquoted(cells: list[str], separator: str) -> list[str]:
    """A quote in the middle of a cell, as in 5" nails, makes several cells look like one."""
    rows = list(csv.reader(cells, delimiter=separator, strict=True))
    if len(rows) != len(cells) or max(map(len, rows)) > 1:
        raise csv.Error
    return [row[0] if row else "" for row in rows]
