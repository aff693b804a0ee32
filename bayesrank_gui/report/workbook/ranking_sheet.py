"""The ranking, with formulas over each row's count and average, and two cells for the prior."""

from math import isfinite
from typing import Any

from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.words import listed
from bayesrank_gui.core.progress import chunks
from bayesrank_gui.project.saving.opening import PRIOR, RANKING
from bayesrank_gui.report.formula.score import (
    estimate_expression,
    in_sheet_units,
    score_expression,
)
from bayesrank_gui.report.outline import Outline
from bayesrank_gui.report.parts.sheet_columns import (
    group_labels,
    sheet_columns,
    sheet_inputs,
    sheet_score,
)
from bayesrank_gui.report.workbook.cells import fit_to_page
from bayesrank_gui.report.workbook.grid import grid_columns
from bayesrank_gui.tables.headers import column_letter
from bayesrank_gui.tables.problems import quoted

FIRST_PRIOR_ROW = 2
"""As the sheet numbers it. Each group has a row, with the mean in B and the weight in C."""


class RankingSheet:
    def __init__(self, book: Any, outline: Outline) -> None:
        self._book, self.items = book, outline.items
        self.listing = listing = outline.listing
        self.inputs, self.score = sheet_inputs(listing), sheet_score(listing)
        self.group_labels = group_labels(listing, outline.layout)
        columns = sheet_columns(listing, outline.layout)
        self.columns = list(grid_columns(book, outline, columns, self.score))
        self._place = {column.field.key: index for index, column in enumerate(self.columns)}
        self._by_group = [self._templates(group.results) for group in listing.groups]
        self._formulas = self._by_group[0]

    @property
    def has_prior(self) -> bool:
        return PRIOR in self._formulas.get(self._place["estimate"], "")

    @property
    def what_is_alive(self) -> str:
        alive = [quoted(self.columns[index].label) for index in self._formulas]
        inputs = listed([quoted(self.label(key)) for key in self.inputs])
        needed = "every other result" if self.listing.first.rivalry else "the ratings' spread"
        text = f"The adjusted ratings are values, not formulas: they also need {needed}."
        if alive:
            are = "are formulas" if len(alive) > 1 else "is a formula"
            text = f"{listed(alive)} {are} over {inputs}"
            text += f", and the two cells on the sheet {PRIOR}." if self.has_prior else "."
        if self.score == "score" and self._place["score"] not in self._formulas:
            label = quoted(self.label("score"))
            text += f" {label}, which the list is sorted by, is a value: it has no short formula."
        return f"{text} Ranks, ranges and chances are values, and do not follow a change."

    def label(self, key: str) -> str:
        return self.columns[self._place[key]].label

    def write(self) -> None:
        sheet, items, columns = self._book.add_worksheet(RANKING), self.items, self.columns
        self._write_header(sheet)
        for part in chunks(len(items), 30, report=True):
            block = [column.values(items[part]) for column in columns]
            priors = (self.listing.group_numbers(items[part]) + FIRST_PRIOR_ROW).tolist()
            for row, (prior, *values) in enumerate(
                zip(priors, *block, strict=True), part.start + 1
            ):
                for index, value in enumerate(values):
                    if index in self._formulas and isfinite(value):
                        template = self._by_group[prior - FIRST_PRIOR_ROW][index]
                        formula = template.format(row=row + 1, prior=prior)
                        sheet.write_formula(row, index, formula, columns[index].style, value)
                    else:
                        columns[index].write(sheet, row, index, value)

    def _templates(self, results: Results) -> dict[int, str]:
        count, average = (f"{column_letter(self._place[key])}{{row}}" for key in self.inputs)
        parts = count, average, f"{PRIOR}!$B${{prior}}", f"{PRIOR}!$C${{prior}}"
        found = {
            "estimate": in_sheet_units(estimate_expression, results, *parts),
            "score": in_sheet_units(score_expression, results, *parts),
        }
        return {
            self._place[key]: f"={text}".replace(" ", "")
            for key, text in found.items()
            if text and key in self._place
        }

    def _write_header(self, sheet: Any) -> None:
        sheet.set_row(0, 48)
        for index, column in enumerate(self.columns):
            sheet.set_column(index, index, column.width(self.items))
            column.write_heading(sheet, 0, index)
        sheet.freeze_panes(1, 2)
        sheet.autofilter(0, 0, len(self.items), len(self.columns) - 1)
        sheet.repeat_rows(0)
        fit_to_page(sheet)
