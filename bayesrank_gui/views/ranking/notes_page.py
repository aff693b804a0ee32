"""The cells that cannot be used, and the remarks on how the table was read."""

from PySide6.QtCore import QModelIndex, Signal
from PySide6.QtWidgets import QWidget

from bayesrank_gui.models.document import Document
from bayesrank_gui.models.notes_model import NotesModel
from bayesrank_gui.report.parts.accounting import notes_summary
from bayesrank_gui.views.widgets.parts import column, text_label
from bayesrank_gui.views.widgets.tables import Table


def note_count(document: Document) -> int:
    reading = document.analysis.reading
    return len(reading.problems) + len(reading.notes)


class NotesPage(QWidget):
    cell_wanted = Signal(int, object)

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document, self._model = document, NotesModel(document)
        self.table, self.summary = Table(self._model, "Problems and notes"), text_label(muted=True)
        self.table.horizontalHeader().setStretchLastSection(True)
        self.table.horizontalHeader().hide()
        self.table.verticalHeader().hide()
        self.table.setTabKeyNavigation(False)
        self.table.clicked.connect(self._jump)
        self.table.activated.connect(self._jump)
        self.setLayout(column(self.summary, self.table, margins=(10, 6, 6, 0)))
        self.setFocusProxy(self.table)
        document.analysed.connect(self._refresh)

    def _refresh(self) -> None:
        self.summary.setText(notes_summary(self._document.analysis))

    def _jump(self, index: QModelIndex) -> None:
        sheet_row, sheet_column = self._model.place(index.row())
        if sheet_row is not None:
            self.cell_wanted.emit(sheet_row, sheet_column)
