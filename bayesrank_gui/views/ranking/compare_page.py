"""Does the choice of method matter? One sentence, a slope chart and a table."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHeaderView, QTableWidgetItem, QWidget

from bayesrank_gui.analysis.results.ranking import in_own_words
from bayesrank_gui.core.arrays import NO_ITEMS
from bayesrank_gui.models.document import Document
from bayesrank_gui.models.table_base import plain_tip
from bayesrank_gui.render.plots.slopes import SlopePlot
from bayesrank_gui.render.theme import bold, scaled
from bayesrank_gui.report.parts.drawn import compared_items
from bayesrank_gui.report.parts.trust import stability
from bayesrank_gui.views.widgets.parts import column, heading, row, text_label
from bayesrank_gui.views.widgets.tables import small_table


class ComparePage(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document, self._items = document, NO_ITEMS
        self.sentence, self.plot = heading("", wraps=True), SlopePlot()
        self.table = small_table("Ranks under each method")
        self.table.horizontalHeader().setFont(scaled(self.font(), 0.85))
        self.table.cellClicked.connect(self._select)
        self._caption = text_label(muted=True)
        self._caption.setFont(scaled(self.font(), 0.9))
        beside = column(self.table, self._caption, spacing=2)
        beside.setStretch(0, 1)
        both = row(self.plot, beside, spacing=14)
        both.setStretch(0, 11)
        both.setStretch(1, 10)
        self.setLayout(column(self.sentence, both, spacing=4, margins=(12, 8, 10, 2)))
        document.analysed.connect(self._refresh)
        document.selection_changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        results, table = self._document.results, self.table
        waiting = not self._document.analysis.is_complete
        text = "Comparing the methods…" if waiting else stability(results) if results else ""
        self.sentence.setText(
            "Open a group to compare the methods." if self._document.focus.group else text
        )
        self._caption.setText(in_own_words(self.plot.caption, results))
        for each in (table, self._caption):
            each.setVisible(bool(results and results.alternatives))
        if not results or not results.alternatives:
            return
        self._items = compared_items(results, self._document.focus.selection)
        ranks = results.ranks_by_method(self._items)
        table.setRowCount(len(self._items))
        table.setColumnCount(1 + len(results.alternatives))
        table.setHorizontalHeaderLabels(
            ["", *(each.replace(" ", "\n") for each in results.alternatives)]
        )
        table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        table.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        for index, item in enumerate(self._items):
            table.setItem(index, 0, name := QTableWidgetItem(results.label(item)))
            name.setToolTip(plain_tip(results.names[item]))
        for index, method in np.ndindex(ranks.shape):
            cell = QTableWidgetItem(f"{ranks[index, method]:,}")
            cell.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
            cell.setFont(bold(self.font()) if ranks[index, method] == 1 else self.font())
            table.setItem(index, method + 1, cell)

    def _select(self, index: int) -> None:
        self._document.select(self._items[index : index + 1], self)
