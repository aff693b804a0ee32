"""A sheet's size, and what it holds besides its values. Rows and columns count from 0."""

import re
from array import array
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from bayesrank_gui.tables.limits import check_bytes, check_shape, check_workbook

NO_RESULT = "#NO RESULT!"
_BUILT_IN_PERCENT = {9: "0%", 10: "0.00%"}  # Every workbook has these two without listing them.
_LITERAL = re.compile(r'"[^"]*+"?|[\\_*].|\[[^\]]*+\]?')

Places = defaultdict[int, "array[int]"]
"""For each column, some of its rows."""


def no_places() -> Places:
    return defaultdict(lambda: array("q"))


@dataclass
class Extent:
    rows: int = 0
    columns: int = 0
    text_size: int = 0
    hidden: list[range] = field(default_factory=list)
    merged: list[tuple[range, range]] = field(default_factory=list)
    """The rows and the columns of each merged cell."""
    percent: Places = field(default_factory=no_places)
    errors: defaultdict[str, Places] = field(default_factory=lambda: defaultdict(no_places))
    """For each error's text, the cells that the reader of values gives as empty or as 0."""

    def check(self) -> None:
        check_shape(self.rows, self.columns)
        check_bytes(self.text_size)


def check_together(extents: Collection[Extent]) -> None:
    check_workbook(sum(each.rows * each.columns for each in extents))
    check_bytes(sum(each.text_size for each in extents))


def percent_styles(format_of_style: Iterable[int], codes: dict[int, str]) -> set[int]:
    """Those that show a number times 100. A % sign in quotes is a mere label."""
    percent = {
        number
        for number, code in (_BUILT_IN_PERCENT | codes).items()
        if "%" in _LITERAL.sub("", code).partition(";")[0]
    }
    return {style for style, number in enumerate(format_of_style) if number in percent}
