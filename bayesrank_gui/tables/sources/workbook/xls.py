"""Outlines the sheets of an .xls workbook, from its records ([MS-XLS], section 2.4)."""

from itertools import pairwise
from struct import iter_unpack, unpack_from

import numpy as np

from bayesrank_gui.core.arrays import Ints
from bayesrank_gui.tables.sources.workbook.compound import workbook_stream
from bayesrank_gui.tables.sources.workbook.extent import Extent, check_together, percent_styles
from bayesrank_gui.tables.sources.workbook.records import WIDE_FLAG, Records, shared_text_sizes

_SHEET, _FORMAT, _STYLE = 0x85, 0x41E, 0xE0
_ROW, _MERGED, _SEVERAL_NUMBERS, _SHARED_TEXT, _FORMULA = 0x208, 0xE5, 0xBD, 0xFD, 0x06
_NUMBERS = (0x203, 0x27E)
_TEXTS_AND_ERRORS = (_SHARED_TEXT, 0x204, 0x205, 0xD6)
_HIDDEN_FLAG = 0x20
_NOT_A_NUMBER = 0xFFFF  # How a formula's result ends if it is a text, an error or a truth.


def extent_xls(data: bytes) -> list[Extent]:
    """In the workbook's order."""
    stream = workbook_stream(data)
    shared = Records(stream, 0, len(stream))
    text_sizes, percent = np.array([*shared_text_sizes(shared), 0]), _percent_styles(shared)
    starts = [unpack_from("<I", body)[0] for body in shared.bodies(_SHEET)]
    ends = dict(pairwise([*sorted(starts), len(stream)]))
    if len(ends) < len(starts):
        raise ValueError("Two sheets start at one place")
    extents = [_extent(Records(stream, at, ends[at]), text_sizes, percent) for at in starts]
    check_together(extents)
    return extents


def _extent(sheet: Records, text_sizes: Ints, percent: list[int]) -> Extent:
    """A cell's record starts with its row, its column and its style."""
    rows, columns, styles = _numbers(sheet)
    others, uses = sheet.starts_of(_FORMULA, *_TEXTS_AND_ERRORS), sheet.starts_of(_SHARED_TEXT)
    texts = sheet.words(uses + 6) + (sheet.words(uses + 8) << 16)
    row_records = sheet.starts_of(_ROW)
    hidden = sheet.words(row_records[sheet.words(row_records + 12) & _HIDDEN_FLAG > 0])
    extent = Extent(
        rows=int(np.append(rows, sheet.words(others)).max(initial=-1)) + 1,
        columns=int(np.append(columns, sheet.words(others + 2)).max(initial=-1)) + 1,
        text_size=int(text_sizes.take(texts, mode="clip").sum()),
        hidden=[range(row, row + 1) for row in hidden.tolist()],
        merged=[
            (range(top, bottom + 1), range(left, right + 1))
            for body in sheet.bodies(_MERGED)
            for top, bottom, left, right in iter_unpack("<4H", body[2:])
        ],
    )
    extent.check()
    is_percent = np.isin(styles, percent)
    for row, column in zip(rows[is_percent].tolist(), columns[is_percent].tolist(), strict=True):
        extent.percent[column].append(row)
    return extent


def _numbers(sheet: Records) -> tuple[Ints, Ints, Ints]:
    """The row, column and style of each. Neighbours may share a record, at six bytes apiece."""
    formulas, is_run = sheet.starts_of(_FORMULA), sheet.kinds == _SEVERAL_NUMBERS
    results = formulas[sheet.words(formulas + 12) != _NOT_A_NUMBER]
    single = np.append(sheet.starts_of(*_NUMBERS), results)
    counts = np.append(np.ones_like(single), np.maximum(sheet.sizes[is_run] // 6 - 1, 0))
    starts = np.repeat(np.append(single, sheet.starts[is_run]), counts)
    along = np.arange(len(starts)) - np.repeat(counts.cumsum() - counts, counts)
    return sheet.words(starts), sheet.words(starts + 2) + along, sheet.words(starts + 4 + 6 * along)


def _percent_styles(shared: Records) -> list[int]:
    is_excel_97 = len(shared.kinds) > 0 and shared.body(0).startswith(b"\0\6")
    codes = {
        unpack_from("<H", body)[0]: _format_code(body, is_excel_97)
        for body in shared.bodies(_FORMAT)
    }
    return list(percent_styles(shared.words(shared.starts_of(_STYLE) + 2).tolist(), codes))


def _format_code(body: bytes, is_excel_97: bool) -> str:
    if not is_excel_97:
        return body[3:].decode("latin-1")
    is_wide = body[4:5] == bytes([WIDE_FLAG])
    return body[5:].decode("utf-16-le" if is_wide else "latin-1", "replace")
