"""Aligned text for a terminal."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from bayesrank_gui.analysis.columns import cell_writer, result_columns
from bayesrank_gui.analysis.pipeline import Results
from bayesrank_gui.analysis.text.words import short_name
from bayesrank_gui.core.arrays import Ints

_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """A name must not be able to move the cursor or recolour the terminal."""
    return _CONTROLS.sub("\ufffd", text)


def ranking_table(results: Results, items: Ints) -> Iterator[str]:
    columns = result_columns(results)
    writers = [cell_writer(results, column) for column in columns]
    rows = [[short_name(printable(write(item))) for write in writers] for item in items.tolist()]
    return aligned([[column.label for column in columns], *rows], left={1})


def aligned(rows: Sequence[Sequence[str]], left: set[int]) -> Iterator[str]:
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        gaps = [" " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)]
        cells = (cell + gaps[i] if i in left else gaps[i] + cell for i, cell in enumerate(row))
        yield "  ".join(cells).rstrip() + "\n"


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    visible = [
        character for character in text if unicodedata.category(character) not in ("Mn", "Cf")
    ]
    return sum(2 if unicodedata.east_asian_width(each) in "WF" else 1 for each in visible)
