"""The list of bad cells, followed by the remarks on how the table was read."""

from typing import Any

from bayesrank_gui.analysis.table_text import problem_text, remark_text
from bayesrank_gui.models.document import Document
from bayesrank_gui.models.table_base import DISPLAY, FOREGROUND, Index, ResizingModel
from bayesrank_gui.render.guard import guarded
from bayesrank_gui.render.theme import colour, screen_theme


class NotesModel(ResizingModel):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document, self._analysis = document, document.analysis
        document.analysed.connect(self._refresh)

    def place(self, index: int) -> tuple[int | None, int | None]:
        """The sheet's row and column that a note is about."""
        problems, remarks = self._analysis.reading.problems, self._analysis.reading.remarks
        if index < len(problems):
            return int(problems.rows[index]), int(problems.columns[index])
        return remarks[index - len(problems)].row, None

    @guarded
    def data(self, index: Index, role: int = DISPLAY) -> Any:
        reading, row = self._analysis.reading, index.row()
        if not 0 <= row < len(reading.problems) + len(reading.remarks):
            return None
        if row >= len(reading.problems):
            return (
                remark_text(self._analysis, row - len(reading.problems))
                if role == DISPLAY
                else None
            )
        if role == DISPLAY:
            return problem_text(self._analysis, row)
        return colour(screen_theme().error) if role == FOREGROUND else None

    def _refresh(self) -> None:
        before, self._analysis = self._analysis, self._document.analysis
        if (reading := self._analysis.reading) is not before.reading:
            self.show_size(len(reading.problems) + len(reading.remarks), 1)
