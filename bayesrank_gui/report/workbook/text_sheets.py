"""The sheets for the method, and for the raters."""

from math import isfinite
from typing import Any

import numpy as np

from bayesrank_gui.report.outline import Outline
from bayesrank_gui.report.parts.rater_rows import RaterRows
from bayesrank_gui.report.workbook.cells import HEADING, fit_to_page, height_for, write_text
from bayesrank_gui.tables.display import legible

_TEXT_WIDTH = 100


def write_method(book: Any, outline: Outline, what_is_alive: str) -> None:
    sheet = book.add_worksheet("Method")
    label_style = book.add_format({"bold": True, "valign": "top"})
    text_style = book.add_format({"text_wrap": True, "valign": "top", "num_format": "@"})
    sheet.set_column(0, 0, 32)
    sheet.set_column(1, 1, _TEXT_WIDTH)
    fit_to_page(sheet)
    facts = [
        ("Formulas and values", what_is_alive),
        *outline.method,
        *(("Read, left out or noted", text) for text in outline.notes),
    ]
    for row, (label, text) in enumerate(fact for fact in facts if fact[1]):
        sheet.set_row(row, height_for(text, _TEXT_WIDTH))
        write_text(sheet, row, 0, legible(label), label_style)
        write_text(sheet, row, 1, legible(text), text_style)


def write_raters(book: Any, raters: RaterRows) -> None:
    sheet = book.add_worksheet("Raters")
    name, ratings, offset, span, _, agreement = raters.headings
    headings = [name, ratings, offset, f"{span}, from", f"{span}, to", agreement]
    sheet.set_column(0, 5, 24)
    sheet.write_row(0, 0, headings, book.add_format(HEADING))
    fit_to_page(sheet)
    offsets = np.where(np.isnan(raters.margin), np.nan, raters.offset)
    ends = offsets - raters.margin, offsets + raters.margin
    numbers = np.column_stack([raters.ratings, offsets, *ends, raters.agreement]).round(4)
    for row, (rater, values) in enumerate(zip(raters.names, numbers.tolist(), strict=True), 1):
        write_text(sheet, row, 0, rater)
        sheet.write_row(row, 1, [value if isfinite(value) else None for value in values])
