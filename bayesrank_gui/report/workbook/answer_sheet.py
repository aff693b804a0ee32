"""The sheet that the workbook opens on: the verdict, and the items that it is about."""

from typing import Any

import numpy as np

from bayesrank_gui.answers.base import Excerpt
from bayesrank_gui.project.saving.opening import ANSWER, RANKING
from bayesrank_gui.report.outline import Outline
from bayesrank_gui.report.workbook.cells import height_for, write_text
from bayesrank_gui.report.workbook.grid import GridColumn
from bayesrank_gui.report.workbook.ranking_sheet import RankingSheet
from bayesrank_gui.tables.display import legible

_MOST_ROWS, _LEAST_WIDTH, _USUAL_WIDTH, _USUAL_SIZE = 60, 100, 9, 11
_ALWAYS = ("rank", "item", "group", "ratings", "bad_outcomes", "average", "before", "after")
_MUTED: dict[str, Any] = {"font_color": "#5A6575"}
_BANNER: dict[str, Any] = {"bg_color": "#EEF1F5", "indent": 1, "valign": "vcenter"}


class AnswerSheet:
    def __init__(self, book: Any, outline: Outline, ranking: RankingSheet) -> None:
        self._book, self._outline, self._row = book, outline, 0
        self._sheet = book.add_worksheet(ANSWER)
        self._columns = [each for each in ranking.columns if _tells(each, outline, ranking)]
        items = np.concatenate([table.items for table in outline.answers])
        self._widths = [column.width(items) for column in self._columns]
        self._widths += [_USUAL_WIDTH] * ((_LEAST_WIDTH - sum(self._widths)) // _USUAL_WIDTH)

    def write(self) -> None:
        outline, sheet = self._outline, self._sheet
        for place, width in enumerate(self._widths):
            sheet.set_column(place, place, width)
        sheet.hide_gridlines(2)
        sheet.fit_to_pages(1, 0)
        self._say(outline.title, 18, bold=True)
        self._say(outline.provenance, **_MUTED)
        self._say(" ".join(text for _, text in outline.basis), **_MUTED)
        self._say(outline.note)
        self._row += 1
        self._say(outline.headline, 14, bold=True, **_BANNER)
        self._say(outline.details, **_BANNER)
        for table in outline.answers:
            self._write_table(table)
        if all(table.note != outline.tie for table in outline.answers):
            self._say(outline.tie)
        link = f"The sheet {RANKING} has the list with all its columns."
        sheet.write_url(self._row + 1, 0, f"internal:{RANKING}!A1", string=link)
        self._row += 3
        for name, text in outline.reasons:
            self._say(name, bold=True)
            self._say(text)

    def _say(self, text: str, size: int = _USUAL_SIZE, **look: object) -> None:
        if not text:
            return
        sheet, row, scale = self._sheet, self._row, size / _USUAL_SIZE
        style = {"text_wrap": True, "valign": "top", "font_size": size, "num_format": "@"} | look
        letters = int(sum(self._widths) / scale / (1.1 if look.get("bold") else 1))
        sheet.set_row(row, height_for(text, letters) * scale + 6 * ("bg_color" in look))
        made = self._book.add_format(style)
        sheet.merge_range(row, 0, row, len(self._widths) - 1, "", made)
        write_text(sheet, row, 0, legible(text), made)
        self._row += 1

    def _write_table(self, table: Excerpt) -> None:
        sheet, items = self._sheet, table.items[:_MOST_ROWS]
        self._row += 1
        self._say(table.heading, 12, bold=True)
        sheet.set_row(self._row, 32)
        for place, column in enumerate(self._columns):
            column.write_heading(sheet, self._row, place)
        for values in zip(*(column.values(items) for column in self._columns), strict=True):
            self._row += 1
            for place, (column, value) in enumerate(zip(self._columns, values, strict=True)):
                column.write(
                    sheet, self._row, place, legible(value) if isinstance(value, str) else value
                )
        self._row += 1
        if len(items) < len(table.items):
            self._say(f"These are the first {len(items)} rows.", **_MUTED)
        else:
            self._say(table.note, **_MUTED)


def _tells(column: GridColumn, outline: Outline, ranking: RankingSheet) -> bool:
    """The few numbers that the verdict rests on, each item's own verdict, and any price."""
    results, field = outline.listing.first, column.field
    price = results.against.carried.title if results.against and results.weighs_value else None
    is_named = field.format.is_text and column.label in (price, *ranking.group_labels)
    return field.key in (*_ALWAYS, ranking.score) or field.format.is_word or is_named
