"""Writes result columns as cells, for the answer and for the ranking."""

from collections.abc import Iterator
from math import isfinite
from typing import Any

from bayesrank_gui.analysis.columns import Field, ResultColumn
from bayesrank_gui.core.arrays import Ints
from bayesrank_gui.report.outline import Outline
from bayesrank_gui.report.workbook.carried import typed_cells
from bayesrank_gui.report.workbook.cells import HEADING, write_text

_TONES = {"good": "#00805C", "bad": "#B3261E", "warning": "#9A5B00", "faint": "#5A6575"}
_WIDTH_SAMPLE = 1000


class GridColumn:
    def __init__(
        self, book: Any, outline: Outline, column: ResultColumn, field: Field, *, is_bold: bool
    ) -> None:
        self.field, self._book, self._tones = field, book, column.tones
        end = "" if len(column.fields) == 1 else ", from" if field.key == column.key else ", to"
        self.label = f"{column.label} {column.detail}".strip() + end
        carried = next((c for c in outline.listing.carried if c.cells is field.values), None)
        self._typed = typed_cells(carried, outline.layout.day_first) if carried else {}
        # Words are indented, or they would touch the numbers before them.
        is_words = field.format.is_text and not self._typed
        self._look = {"align": "left", "indent": 1} if is_words else {"align": "right"}
        self._is_bold, self._styles = is_bold, dict[tuple[str, str], Any]()
        self.style = self._style("@" if field.format.is_text else field.format.workbook)

    def width(self, items: Ints) -> int:
        shown = map(self.field.format.show, self.field.values[items[:_WIDTH_SAMPLE]].tolist())
        longest = max(map(len, (*shown, *self.label.split())))
        return min(max(longest + 4, 8 if self.field.key == "rank" else 14), 44)

    def values(self, items: Ints) -> list[Any]:
        cells: list[Any] = self.field.values[items].tolist()
        if (unit := self.field.format.sheet_unit) != 1:
            return [value / unit for value in cells]
        return list(map(self.field.format.show, cells)) if self.field.format.is_word else cells

    def write_heading(self, sheet: Any, row: int, place: int) -> None:
        write_text(sheet, row, place, self.label, self._book.add_format(HEADING | self._look))

    def write(self, sheet: Any, row: int, place: int, value: str | float) -> None:
        if not isinstance(value, str):
            if isfinite(value):
                sheet.write_number(row, place, value, self.style)
        elif typed := self._typed.get(value):
            sheet.write_number(row, place, typed.value, self._style(typed.code))
        elif value:
            write_text(sheet, row, place, value, self._style("@", self._tones.get(value, "")))

    def _style(self, code: str, tone: str = "") -> Any:
        if (code, tone) not in self._styles:
            ink = {"font_color": _TONES[tone]} if tone else {}
            look = {"num_format": code, "bold": self._is_bold or tone == "bad", **self._look, **ink}
            self._styles[code, tone] = self._book.add_format(look)
        return self._styles[code, tone]


def grid_columns(
    book: Any, outline: Outline, columns: list[ResultColumn], score: str
) -> Iterator[GridColumn]:
    """A range is two. `score` is the key of the one in bold."""
    for column in columns:
        for field in column.fields:
            yield GridColumn(book, outline, column, field, is_bold=field.key == score)
