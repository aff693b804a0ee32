"""Aligned text for a terminal."""

import unicodedata
from collections.abc import Iterator, Sequence

from bayesrank_gui.analysis.results.listing import Listing
from bayesrank_gui.analysis.words import short_name
from bayesrank_gui.core.arrays import Ints
from bayesrank_gui.report.parts.columns import all_columns, shown_columns
from bayesrank_gui.tables.display import legible


def printable(text: str) -> str:
    """A name must not be able to move the cursor, recolour the terminal or reverse a line."""
    return legible(text).replace("\t", " ")


def ranking_table(listing: Listing, items: Ints) -> Iterator[str]:
    groups = [c for c in all_columns(listing) if c.key == "group" and listing.is_overview]
    columns = groups + shown_columns(listing)
    writers = [column.writer() for column in columns]
    rows = [[short_name(write(item)) for write in writers] for item in items.tolist()]
    left = {index for index, column in enumerate(columns) if column.starts_left}
    return aligned([[short_name(column.label) for column in columns], *rows], left)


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
