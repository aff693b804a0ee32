"""The editable table: the sheet's rows of data, and one empty row after them."""

from typing import Any

import numpy as np
from PySide6.QtCore import Qt

from bayesrank_gui.analysis.asking.line import ROLE_LABELS, ROLE_MEANINGS
from bayesrank_gui.core.arrays import Bools, Ints
from bayesrank_gui.models.document import Document
from bayesrank_gui.models.table_base import (
    ALIGNMENT,
    DISPLAY,
    EDIT,
    HORIZONTAL,
    TOOLTIP,
    Index,
    ResizingModel,
    plain_tip,
)
from bayesrank_gui.project.editing import edits
from bayesrank_gui.render.guard import guarded
from bayesrank_gui.render.marks import LEFT, RIGHT
from bayesrank_gui.tables.headers import column_titles, short_names
from bayesrank_gui.tables.names import naming_rows
from bayesrank_gui.tables.problems import Problems
from bayesrank_gui.tables.reading import why_marked
from bayesrank_gui.tables.roles import BESIDE, NAMING, Role
from bayesrank_gui.tables.sheet import ITEMLESS, Mark, Sheet

_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsEditable
_WORDS_OR_NUMBERS = {*BESIDE, Role.ANSWERS, Role.RATING, Role.JUDGE, Role.CRITERION}
_WORDS_OR_NUMBERS |= {Role.OUTCOME, Role.VENUE}
_OF_AMOUNTS = {
    Role.RATING: ("Amount", "one time, price or other number in each row"),
    Role.AVERAGE: ("Average", "the average amount"),
    Role.COUNT: ("Count", "how many amounts are behind the average"),
    Role.SD: ("Deviation", "the standard deviation of the amounts"),
}


class DataModel(ResizingModel):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document = document
        self._problems = Problems()
        self._passes: Bools | None = None
        self.sheet, self.first_row = document.project.sheet, -1
        self._naming_rows: dict[int, Ints] = {}
        self.roles: tuple[Role, ...] = ()
        self.titles: list[str] = []
        self.short_titles: list[str] = []
        """Without the question that a survey's columns share."""
        self.alignments: list[Qt.AlignmentFlag] = []
        document.project_changed.connect(self.refresh)
        document.analysed.connect(self._show_problems)
        document.analysed.connect(self._show_filter)
        self.refresh()

    def refresh(self) -> None:
        project, before = self._document.project, self.sheet
        same_layout = (self.roles, self.first_row) == (
            project.layout.roles,
            project.layout.body_start,
        )
        carried, self._naming_rows = bool(self._naming_rows), {}
        self.sheet, self.roles = project.sheet, project.layout.roles
        self.first_row, old_first_row = project.layout.body_start, self.first_row
        titles, self.titles = self.titles, column_titles(project.sheet, project.layout)
        answers = project.layout.columns(Role.ANSWERS)
        short = dict(zip(answers, short_names([self.titles[c] for c in answers]), strict=True))
        self.short_titles = [short.get(index, title) for index, title in enumerate(self.titles)]
        alignments, self.alignments = (
            self.alignments,
            list(map(self._alignment, range(self.sheet.width))),
        )
        if (
            same_layout
            and not (carried or project.layout.names_carry_down)
            and before.marks is self.sheet.marks
            and (titles, alignments) == (self.titles, self.alignments)
        ):
            self._announce_changed_cells(before)
            return
        if before.height != self.sheet.height:
            self._problems, self._passes = Problems(), None
        rows = self.sheet.height - self.first_row + 1 if self.sheet.width else 0
        self.show_size(rows, self.sheet.width)
        if rows and self.first_row != old_first_row:
            self.headerDataChanged.emit(Qt.Orientation.Vertical, 0, rows - 1)

    def _announce_changed_cells(self, before: Sheet) -> None:
        for index, (old, new) in enumerate(zip(before.columns, self.sheet.columns, strict=True)):
            if old is not new:
                differs = old.cells[self.first_row :] != new.cells[self.first_row :]
                if len(rows := np.flatnonzero(differs).tolist()):
                    self.dataChanged.emit(self.index(rows[0], index), self.index(rows[-1], index))

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _FLAGS if index.isValid() else Qt.ItemFlag.NoItemFlags

    @guarded
    def data(self, index: Index, role: int = DISPLAY) -> Any:
        row, column = index.row() + self.first_row, index.column()
        if role not in (DISPLAY, EDIT, TOOLTIP) or not 0 <= column < len(self.roles):
            return None
        if row >= self.sheet.height:
            return None if role == TOOLTIP else ""
        return self._tip(row, column) if role == TOOLTIP else self.sheet.cell(row, column)

    def setData(self, index: Index, value: Any, role: int = EDIT) -> bool:
        if role != EDIT or not index.isValid() or value == self.data(index, EDIT):
            return False
        row, column = index.row() + self.first_row, index.column()
        self._document.edit_sheet("Edit cell", lambda p: edits.set_cell(p, row, column, str(value)))
        return True

    @guarded
    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if orientation != HORIZONTAL:
            if role == DISPLAY:
                return str(self.first_row + section + 1) if section < self._rows - 1 else "+"
            return RIGHT if role == ALIGNMENT else None
        if not 0 <= section < len(self.titles) or role not in (DISPLAY, TOOLTIP):
            return None
        title, given = self.titles[section], self.roles[section]
        tip = f"{title}\n{self.role_text(given)}. Click the label to change it."
        return title if role == DISPLAY else plain_tip(tip)

    @property
    def is_contest(self) -> bool:
        return self._document.project.layout.is_contest

    def role_label(self, role: Role) -> str:
        return self._role_words(role)[0]

    def role_text(self, role: Role) -> str:
        """With what it means."""
        return ": ".join(self._role_words(role))

    def _role_words(self, role: Role) -> tuple[str, str]:
        if self._document.project.layout.holds_amounts and role in _OF_AMOUNTS:
            return _OF_AMOUNTS[role]
        if role is Role.COUNT and self.is_contest:
            return ROLE_LABELS[role], "how many games or ballots the row stands for"
        return ROLE_LABELS[role], ROLE_MEANINGS[role]

    def carried_name(self, row: int, column: int) -> str:
        """For an empty cell: the name from above that its row belongs to."""
        layout = self._document.project.layout
        if not layout.names_carry_down or self.roles[column] is not Role.ITEM:
            return ""
        if self.sheet.marks[row] in ITEMLESS or not any(self.sheet.row(row)):
            return ""
        if column not in self._naming_rows:
            self._naming_rows[column] = naming_rows(self.sheet, layout, column)
        return self.sheet.cell(self._naming_rows[column].item(row), column)

    def has_problem(self, row: int, column: int) -> bool:
        return bool(len(self._problems)) and self._problems.find(row, column) is not None

    def is_filtered_out(self, row: int) -> bool:
        return self._passes is not None and not self._passes[row]

    def _tip(self, row: int, column: int) -> str | None:
        text = self.sheet.cell(row, column)
        if mark := self.sheet.marks[row]:
            return plain_tip(
                f"{why_marked(Mark(mark))} To count it, choose Data > Leave Out or Include Rows."
            )
        if (problem := self._problems.find(row, column)) is not None:
            return plain_tip(self._problems.explain(problem, text))
        if self.is_filtered_out(row):
            return plain_tip(f"{text}\nThis row does not pass the filter.".strip())
        return plain_tip(text) if len(text) > 14 else None

    def _alignment(self, column: int) -> Qt.AlignmentFlag:
        if self.roles[column] not in _WORDS_OR_NUMBERS:
            return LEFT if self.roles[column] in NAMING else RIGHT
        sample = self.sheet.columns[column].at(slice(self.first_row, self.first_row + 12))
        numbers = sum(cell[:1].isdigit() - cell[:1].isalpha() / 2 for cell in sample)
        return RIGHT if numbers > 0 else LEFT

    def _show_filter(self) -> None:
        analysis = self._document.analysis
        if analysis.project.sheet is self.sheet and analysis.narrowed.passes is not self._passes:
            self._passes = analysis.narrowed.passes
            self.show_size(self._rows, self._columns)

    def _show_problems(self) -> None:
        analysis = self._document.analysis
        if analysis.project.sheet is self.sheet and analysis.reading.problems is not self._problems:
            before, self._problems = self._problems, analysis.reading.problems
            if len(before) or len(self._problems):
                self.show_size(self._rows, self._columns)
