"""The ranking as an Excel workbook, with real numbers and a sheet about the method."""

import io
from datetime import date
from math import isfinite
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import xlsxwriter
from xlsxwriter.exceptions import FileCreateError

from bayesrank_gui.analysis.columns import columns_for_people
from bayesrank_gui.analysis.fields import Field
from bayesrank_gui.analysis.listing import Listing
from bayesrank_gui.analysis.pipeline import Analysis
from bayesrank_gui.analysis.rater_rows import RaterRows, rater_rows
from bayesrank_gui.analysis.text.criteria import tipping_text
from bayesrank_gui.analysis.text.line import ranked_by
from bayesrank_gui.analysis.text.method import caveat, listing_facts
from bayesrank_gui.analysis.text.stability import stability
from bayesrank_gui.analysis.text.table import omissions, what_was_read
from bayesrank_gui.analysis.text.verdict import verdict_of
from bayesrank_gui.core.arrays import Ints
from bayesrank_gui.core.progress import chunks
from bayesrank_gui.report.delimited import plain_numbers
from bayesrank_gui.report.summary import exported_items, provenance, report_title, tie_warning
from bayesrank_gui.tables.display import legible
from bayesrank_gui.tables.errors import TableError

_MOST_ROWS = 1_048_575
_MOST_PROBLEMS, _MOST_COLUMNS = 1000, 50
_TEXT_WIDTH, _LINE_POINTS = 100, 15


def workbook_bytes(analysis: Analysis, listing: Listing) -> bytes:
    items = exported_items(analysis, listing)
    if len(items) > _MOST_ROWS:
        raise TableError(
            f"A workbook holds at most {_MOST_ROWS:,} items. Export fewer, or use CSV."
        )
    buffer = io.BytesIO()
    try:
        with (
            TemporaryDirectory() as scratch,
            xlsxwriter.Workbook(buffer, {"constant_memory": True, "tmpdir": scratch}) as book,
        ):
            _ranking_sheet(book, listing, items)
            _method_sheet(book, analysis, listing)
            if analysis.project.report.names_raters and (raters := rater_rows(analysis)):
                _raters_sheet(book, raters)
    except FileCreateError as error:
        raise error.args[0] from error
    return buffer.getvalue()


def _ranking_sheet(book: Any, listing: Listing, items: Ints) -> None:
    sheet = book.add_worksheet("Ranking")
    columns = columns_for_people(listing)
    fields = [field for column in columns for field in column.fields]
    formats = [book.add_format({"num_format": field.format.workbook}) for field in fields]
    labels = [
        column.label + end
        for column in columns
        for end in ([""] if len(column.fields) == 1 else [", from", ", to"])
    ]
    heading = {"bold": True, "text_wrap": True, "bottom": 1, "bg_color": "#EEF1F5", "valign": "top"}
    sheet.set_row(0, 48)
    for index, (label, field) in enumerate(zip(labels, fields, strict=True)):
        longest = max(map(len, map(field.format.show, field.values[items[:1000]].tolist())))
        sheet.set_column(index, index, min(max(longest + 2, 13 if index else 7), 44))
        align = "left" if field.format.is_text and not field.format.holds_numbers else "right"
        _write_text(sheet, 0, index, label, book.add_format({**heading, "align": align}))
    sheet.freeze_panes(1, 2)
    sheet.autofilter(0, 0, len(items), len(fields) - 1)
    sheet.set_landscape()
    sheet.fit_to_pages(1, 0)
    sheet.repeat_rows(0)
    for part in chunks(len(items), 40, report=True):
        block = [_cells(field, items[part]) for field in fields]
        for row, values in enumerate(zip(*block, strict=True), part.start + 1):
            for index, value in enumerate(values):
                if isinstance(value, str):
                    _write_text(sheet, row, index, value, formats[index])
                elif isfinite(value):
                    sheet.write_number(row, index, value, formats[index])


def _cells(field: Field, items: Ints) -> list[Any]:
    """A carried cell that is a number or a price goes as one, so that its column can be sorted."""
    cells: list[Any] = field.values[items].tolist()
    if field.format.holds_numbers:
        numbers = zip(cells, plain_numbers(field, items, field.format.currency), strict=True)
        return [cell if number is None else float(number) for cell, number in numbers]
    return list(map(field.format.show, cells)) if field.format.is_word else cells


def _write_text(sheet: Any, row: int, column: int, text: str, style: Any) -> None:
    # XlsxWriter takes text between <r> tags for its own markup, and does not escape it.
    if text.startswith("<r>") and text.endswith("</r>"):
        sheet.write_rich_string(row, column, text[:1], text[1:2], text[2:], style)
    else:
        sheet.write_string(row, column, text, style)


def _raters_sheet(book: Any, raters: RaterRows) -> None:
    sheet, bold = book.add_worksheet("Raters"), book.add_format({"bold": True})
    name, ratings, offset, span, _, agreement = raters.headings
    sheet.set_column(0, 5, 24)
    sheet.write_row(0, 0, [name, ratings, offset, f"{span}, from", f"{span}, to", agreement], bold)
    offsets = np.where(np.isnan(raters.margin), np.nan, raters.offset)
    ends = offsets - raters.margin, offsets + raters.margin
    numbers = np.column_stack([raters.ratings, offsets, *ends, raters.agreement]).round(4)
    for row, (rater, values) in enumerate(zip(raters.names, numbers.tolist(), strict=True), 1):
        _write_text(sheet, row, 0, rater, None)
        sheet.write_row(row, 1, [value if isfinite(value) else None for value in values])


def _method_sheet(book: Any, analysis: Analysis, listing: Listing) -> None:
    sheet = book.add_worksheet("Method")
    label_style = book.add_format({"bold": True, "valign": "top"})
    text_style = book.add_format({"text_wrap": True, "valign": "top", "num_format": "@"})
    sheet.set_column(0, 0, 32)
    sheet.set_column(1, 1, _TEXT_WIDTH)
    sheet.set_landscape()
    sheet.fit_to_pages(1, 0)
    outcome = verdict_of(listing)
    facts = [
        ("Title", report_title(analysis)),
        ("Note", analysis.project.report.note),
        ("Data", provenance(analysis, listing, date.today())),
        ("Columns", ranked_by(analysis.project, _MOST_COLUMNS)),
        ("Filter", listing.filter_text),
        ("Reading", what_was_read(analysis)),
        ("Verdict", f"{outcome.headline} {outcome.details}"),
        ("Tie at the cut", tie_warning(listing, analysis.project.report.items)),
        ("Other methods", stability(listing.first)),
        ("Other weights", tipping_text(listing.first, analysis.findings)),
        *listing_facts(listing),
        ("Limits", caveat(listing.first)),
        *(("Left out or noted", text) for text in omissions(analysis, _MOST_PROBLEMS)),
    ]
    for row, (label, text) in enumerate(fact for fact in facts if fact[1]):
        sheet.set_row(
            row, _LINE_POINTS * sum(len(line) // _TEXT_WIDTH + 1 for line in text.split("\n")) + 3
        )
        _write_text(sheet, row, 0, label, label_style)
        _write_text(sheet, row, 1, legible(text), text_style)
