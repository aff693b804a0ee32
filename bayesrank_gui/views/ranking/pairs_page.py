"""Which pairs should meet next."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHeaderView, QTableWidgetItem, QWidget

from bayesrank_gui.answers.games.meetings import next_games_heading, pair_rows
from bayesrank_gui.models.document import Document
from bayesrank_gui.render.marks import LEFT
from bayesrank_gui.views.widgets.parts import column, heading
from bayesrank_gui.views.widgets.tables import small_table

_HEADINGS = ["Pair", "Ranks", "Chance that the first wins", "The first’s record so far"]


class PairsPage(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.sentence, self.table = heading("", wraps=True), small_table("Pairs to play next")
        self.table.setColumnCount(len(_HEADINGS))
        self.table.setHorizontalHeaderLabels(_HEADINGS)
        header = self.table.horizontalHeader()
        header.setDefaultAlignment(LEFT)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.table.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.table.cellClicked.connect(self._select)
        layout = column(self.sentence, self.table, None, spacing=4, margins=(12, 8, 10, 2))
        layout.setStretch(1, 100)
        self.setLayout(layout)
        document.analysed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        results = self._document.results
        if not (self.isVisible() and results and results.rivalry and results.has_chances):
            return
        rows = pair_rows(results)
        self.sentence.setText(next_games_heading(results))
        self.table.setRowCount(len(rows))
        self.table.setVisible(bool(rows))
        for index, row in enumerate(rows):
            for place, text in enumerate(row):
                self.table.setItem(index, place, QTableWidgetItem(text))

    def _select(self, index: int) -> None:
        if (results := self._document.results) and index < len(results.next_pairs):
            self._document.select(results.next_pairs[index], self)
