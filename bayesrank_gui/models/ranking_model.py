"""The ranking as a table, sorted and searched through an index array."""

from typing import Any, cast

import numpy as np
from PySide6.QtCore import Qt

from bayesrank_gui.analysis.columns import ResultColumn, shown_columns
from bayesrank_gui.analysis.plot_data import range_axis
from bayesrank_gui.analysis.results import Results
from bayesrank_gui.core.arrays import NO_ITEMS, Bools, Ints, Texts
from bayesrank_gui.models.document import Document
from bayesrank_gui.models.table_base import (
    DISPLAY,
    HORIZONTAL,
    TOOLTIP,
    Index,
    ResizingModel,
    plain_tip,
)
from bayesrank_gui.render.guard import guarded
from bayesrank_gui.render.marks import SPLIT_MARK
from bayesrank_gui.tables.sheet import name_order
from bayesrank_gui.tables.vocabulary import fold

_LONGEST_NAME = 300
_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable


class RankingModel(ResizingModel):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document = document
        self.results: Results | None = None
        self.columns: list[ResultColumn] = []
        self.items = NO_ITEMS
        """The item in each row."""
        self.axis = (0.0, 1.0)
        self.sort_key, self.is_descending = "rank", False
        self._search = ""
        self._matches: tuple[Texts, str, Bools] | None = None
        self._alphabet: tuple[Texts, Ints] | None = None

    @property
    def labels(self) -> list[str]:
        return [column.label for column in self.columns]

    def refresh(self) -> None:
        labels = self.labels
        self.results = results = self._document.results
        self.columns = shown_columns(results) if results else []
        self.items = self._arranged(results) if results else NO_ITEMS
        if results:
            self._writers = {column.key: column.writer() for column in self.columns}
            self.axis = range_axis(results)
        self.show_size(len(self.items), len(self.columns), same_headers=labels == self.labels)

    def search(self, text: str) -> None:
        self._search = fold(text)
        self.refresh()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        if 0 <= column < len(self.columns):
            self.sort_key = self.columns[column].key
            self.is_descending = order == Qt.SortOrder.DescendingOrder
            self.refresh()

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _FLAGS if index.isValid() else Qt.ItemFlag.NoItemFlags

    @guarded
    def data(self, index: Index, role: int = DISPLAY) -> Any:
        row, results = index.row(), self.results
        if not results or not 0 <= row < len(self.items) or index.column() >= len(self.columns):
            return None
        column, item = self.columns[index.column()], int(self.items[row])
        if role == DISPLAY:
            return self.text(column, item)
        if role == TOOLTIP and column.is_text:
            tip = self._writers[column.key](item)
            if column.key == "item" and results.is_split[item]:
                tip += "\n± The raters are split into opposed camps."
            return plain_tip(tip)
        return None

    def text(self, column: ResultColumn, item: int) -> str:
        assert self.results
        text = self._writers[column.key](item)[:_LONGEST_NAME]
        return text + SPLIT_MARK if column.key == "item" and self.results.is_split[item] else text

    @guarded
    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if orientation != HORIZONTAL or not 0 <= section < len(self.columns):
            return None
        column = self.columns[section]
        if role == DISPLAY:
            return column.label
        return plain_tip(column.tip) if role == TOOLTIP else None

    def _arranged(self, results: Results) -> Ints:
        items = results.order
        if self._search:
            items = items[self._matching(results.names)[items]]
        if self.sort_key not in [column.key for column in self.columns]:
            self.sort_key, self.is_descending = "rank", False
        if (self.sort_key, self.is_descending) == ("rank", False):
            return items
        field = next(column for column in self.columns if column.key == self.sort_key).fields[0]
        values = (
            self._alphabetical(cast(Texts, field.values)) if field.format.is_text else field.values
        )
        key = values[items]
        return items[np.argsort(-key if self.is_descending else key, kind="stable")]

    def _matching(self, names: Texts) -> Bools:
        if not self._matches or self._matches[0] is not names or self._matches[1] != self._search:
            found = np.fromiter(
                (self._search in fold(name) for name in names), np.bool_, len(names)
            )
            self._matches = names, self._search, found
        return self._matches[2]

    def _alphabetical(self, names: Texts) -> Ints:
        if not self._alphabet or self._alphabet[0] is not names:
            self._alphabet = names, name_order(names)
        return self._alphabet[1]
