"""The ranking, with formulas over each row's count and average, and two cells for the prior."""

from math import isfinite
from typing import Any

from bayesrank_gui.analysis.columns import Field
from bayesrank_gui.analysis.method_words import score_label
from bayesrank_gui.analysis.results.listing import Listing
from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.words import listed
from bayesrank_gui.core.arrays import Ints
from bayesrank_gui.core.progress import chunks
from bayesrank_gui.report.delimited import plain_numbers
from bayesrank_gui.report.formula.score import (
    estimate_expression,
    in_sheet_units,
    score_expression,
    score_inputs,
)
from bayesrank_gui.report.parts.columns import workbook_columns
from bayesrank_gui.report.workbook.cells import HEADING, fit_to_page, write_text
from bayesrank_gui.tables.headers import column_letter
from bayesrank_gui.tables.problems import quoted

PRIOR = "Prior"
FIRST_PRIOR_ROW = 2
"""As the sheet numbers it. Each group has a row, with the mean in B and the weight in C."""


class RankingSheet:
    def __init__(self, listing: Listing, items: Ints) -> None:
        self.listing, self.items = listing, items
        self._columns = workbook_columns(listing)
        self._fields = [field for column in self._columns for field in column.fields]
        self._labels = [
            f"{column.label} {column.detail}".strip() + end
            for column in self._columns
            for end in ([""] if len(column.fields) == 1 else [", from", ", to"])
        ]
        self._place = {field.key: index for index, field in enumerate(self._fields)}
        self.inputs = score_inputs(listing)
        self._by_group = [self._templates(group.results) for group in listing.groups]
        self._formulas = self._by_group[0]

    @property
    def has_prior(self) -> bool:
        return PRIOR in self._formulas.get(self._place["estimate"], "")

    @property
    def what_is_alive(self) -> str:
        alive = [quoted(self._labels[index]) for index in self._formulas]
        inputs = listed([quoted(self.label(key)) for key in self.inputs])
        text = "The adjusted ratings are values, not formulas: they also need the ratings' spread."
        if alive:
            are = "are formulas" if len(alive) > 1 else "is a formula"
            text = f"{listed(alive)} {are} over {inputs}"
            text += f", and the two cells on the sheet {PRIOR}." if self.has_prior else "."
        if self._place["score"] not in self._formulas:
            label = quoted(score_label(self.listing.first) or "Score")
            text += f" {label}, which the list is sorted by, is a value: it has no short formula."
        return f"{text} Ranks, ranges and chances are values, and do not follow a change."

    def label(self, key: str) -> str:
        return self._labels[self._place[key]]

    def write(self, book: Any) -> None:
        sheet, items = book.add_worksheet("Ranking"), self.items
        styles = [
            book.add_format({"num_format": field.format.workbook, **_side(field)})
            for field in self._fields
        ]
        self._write_header(book, sheet)
        for part in chunks(len(items), 30, report=True):
            block = [_cells(field, items[part]) for field in self._fields]
            priors = (self.listing.group_numbers(items[part]) + FIRST_PRIOR_ROW).tolist()
            for row, (prior, *values) in enumerate(
                zip(priors, *block, strict=True), part.start + 1
            ):
                for index, value in enumerate(values):
                    if isinstance(value, str):
                        write_text(sheet, row, index, value, styles[index])
                    elif isfinite(value) and index in self._formulas:
                        template = self._by_group[prior - FIRST_PRIOR_ROW][index]
                        formula = template.format(row=row + 1, prior=prior)
                        sheet.write_formula(row, index, formula, styles[index], value)
                    elif isfinite(value):
                        sheet.write_number(row, index, value, styles[index])

    def _templates(self, results: Results) -> dict[int, str]:
        count, average = (f"{column_letter(self._place[key])}{{row}}" for key in self.inputs)
        parts = count, average, f"{PRIOR}!$B${{prior}}", f"{PRIOR}!$C${{prior}}"
        found = {
            "estimate": in_sheet_units(estimate_expression, results, *parts),
            "score": in_sheet_units(score_expression, results, *parts),
        }
        return {self._place[k]: f"={text}".replace(" ", "") for k, text in found.items() if text}

    def _write_header(self, book: Any, sheet: Any) -> None:
        sheet.set_row(0, 48)
        sample = self.items[:1000]
        for index, (label, field) in enumerate(zip(self._labels, self._fields, strict=True)):
            longest = max(map(len, map(field.format.show, field.values[sample].tolist())))
            sheet.set_column(index, index, min(max(longest + 3, 13 if index else 8), 44))
            write_text(sheet, 0, index, label, book.add_format({**HEADING, **_side(field)}))
        sheet.freeze_panes(1, 2)
        sheet.autofilter(0, 0, len(self.items), len(self._fields) - 1)
        sheet.repeat_rows(0)
        fit_to_page(sheet)


def _side(field: Field) -> dict[str, object]:
    """Words are indented, or they would touch the numbers before them."""
    is_words = field.format.is_text and not field.format.holds_numbers
    return {"align": "left", "indent": 1} if is_words else {"align": "right"}


def _cells(field: Field, items: Ints) -> list[Any]:
    """A carried cell that is a number or a price goes as one, so that its column can be sorted."""
    cells: list[Any] = field.values[items].tolist()
    if (unit := field.format.sheet_unit) != 1:
        return [value / unit for value in cells]
    if field.format.holds_numbers:
        numbers = zip(cells, plain_numbers(field, items, field.format.currency), strict=True)
        return [cell if number is None else float(number) for cell, number in numbers]
    return list(map(field.format.show, cells)) if field.format.is_word else cells
