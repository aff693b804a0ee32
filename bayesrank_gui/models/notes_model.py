"""The list of bad cells, with the remarks on how the table was read."""

from typing import Any

from bayesrank_gui.models.document import Document
from bayesrank_gui.models.table_base import DISPLAY, FOREGROUND, Index, ResizingModel
from bayesrank_gui.render.guard import guarded
from bayesrank_gui.render.theme import colour, screen_theme
from bayesrank_gui.report.parts.accounting import note_text
from bayesrank_gui.report.parts.obstacles import problem_text

_PROBLEMS_BEFORE_REMARKS = 5


class NotesModel(ResizingModel):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document, self._analysis = document, document.analysis
        document.analysed.connect(self._refresh)

    def place(self, row: int) -> tuple[int | None, int | None]:
        """The sheet's row and column that a note is about."""
        reading = self._analysis.reading
        is_problem, index = self._locate(row)
        if is_problem:
            return int(reading.problems.rows[index]), int(reading.problems.columns[index])
        return reading.notes[index].row, None

    @guarded
    def data(self, index: Index, role: int = DISPLAY) -> Any:
        reading = self._analysis.reading
        if not 0 <= index.row() < len(reading.problems) + len(reading.notes):
            return None
        is_problem, number = self._locate(index.row())
        if role == DISPLAY:
            return (problem_text if is_problem else note_text)(self._analysis, number)
        return colour(screen_theme().error) if role == FOREGROUND and is_problem else None

    def _locate(self, row: int) -> tuple[bool, int]:
        """The remarks follow the first few problems, so that hundreds cannot bury them."""
        reading = self._analysis.reading
        first = min(len(reading.problems), _PROBLEMS_BEFORE_REMARKS)
        if first <= row < first + len(reading.notes):
            return False, row - first
        return True, row if row < first else row - len(reading.notes)

    def _refresh(self) -> None:
        before, self._analysis = self._analysis, self._document.analysis
        if (reading := self._analysis.reading) is not before.reading:
            self.show_size(len(reading.problems) + len(reading.notes), 1)
