"""The ranking as a table, sorted and searched through an index array."""

from typing import Any, cast

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import Qt

from bayesrank_gui.analysis.columns import ResultColumn
from bayesrank_gui.analysis.results.listing import Listing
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
from bayesrank_gui.report.parts.captions import Caption, with_captions
from bayesrank_gui.report.parts.columns import shown_columns
from bayesrank_gui.report.parts.excerpts import telling_items
from bayesrank_gui.tables.sheet import name_order
from bayesrank_gui.tables.vocabulary import fold

_LONGEST_NAME = 300
_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable


class RankingModel(ResizingModel):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document = document
        self.listing: Listing | None = None
        self.columns: list[ResultColumn] = []
        self.items = NO_ITEMS
        """The item in each row, or a negative number for a caption."""
        self._captions: list[Caption] = []
        self.sort_key, self.is_descending = "rank", False
        self._search = ""
        self._matches: tuple[Texts, str, Bools] | None = None
        self._alphabet: tuple[Texts, Ints] | None = None

    @property
    def labels(self) -> list[str]:
        return [column.label for column in self.columns]

    @property
    def is_worst_first(self) -> bool:
        return self.sort_key == "rank" and self.is_descending

    def caption(self, row: int) -> Caption | None:
        is_caption = 0 <= row < len(self.items) and self.items[row] < 0
        return self._captions[~self.items.item(row)] if is_caption else None

    def items_in(self, rows: Ints | slice) -> Ints:
        items = self.items[rows]
        return items[items >= 0]

    def refresh(self) -> None:
        labels = self.labels
        self.listing = listing = self._document.analysis.listing
        self.columns = shown_columns(listing) if listing else []
        self._writers = {column.key: column.writer() for column in self.columns}
        self.items, self._captions = self._arranged(listing) if listing else (NO_ITEMS, [])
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
        row, listing = index.row(), self.listing
        if not listing or not 0 <= row < len(self.items) or index.column() >= len(self.columns):
            return None
        if caption := self.caption(row):
            text = f"{caption.text} {caption.detail}".strip()
            tip = plain_tip(caption.group.label) if caption.group else None
            return text if role == DISPLAY else tip if role == TOOLTIP else None
        column, item = self.columns[index.column()], int(self.items[row])
        if role == DISPLAY:
            return self.text(column, item)
        if role == TOOLTIP and column.is_text and (tip := self._writers[column.key](item)):
            if column.key == "item" and listing.is_split[item]:
                tip += "\n± The raters are split into opposed camps."
            return plain_tip(tip)
        return None

    def text(self, column: ResultColumn, item: int) -> str:
        assert self.listing
        text = self._writers[column.key](item)[:_LONGEST_NAME]
        return text + SPLIT_MARK if column.key == "item" and self.listing.is_split[item] else text

    @guarded
    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if orientation != HORIZONTAL or not 0 <= section < len(self.columns):
            return None
        column = self.columns[section]
        if role == DISPLAY:
            return column.label
        return plain_tip(column.tip) if role == TOOLTIP else None

    def _arranged(self, listing: Listing) -> tuple[Ints, list[Caption]]:
        if self.sort_key not in self._writers:
            self.sort_key, self.is_descending = "rank", False
        items, by_rank = self._shown_items(listing), self.sort_key == "rank"
        if not by_rank:
            field = next(each for each in self.columns if each.key == self.sort_key).fields[0]
            key: NDArray[Any]
            if field.sorted_by is not None:
                key = field.sorted_by[items]
            elif field.format.is_text:
                key = self._alphabetical(cast(Texts, field.values))[items]
            else:
                key = field.values[items]
            groups = listing.group_numbers(items)
            items = items[np.lexsort((-key if self.is_descending else key, groups))]
        return with_captions(listing, items, by_rank=by_rank, is_reversed=self.is_worst_first)

    def _shown_items(self, listing: Listing) -> Ints:
        """An overview has a few of each group, but its search looks through them all."""
        most = listing.leaders_shown if listing.is_overview and not self._search else None
        if self.is_worst_first:
            items = listing.worst(most)
        else:
            items = telling_items(listing, most) if most else listing.order
        return items[self._matching(listing.names)[items]] if self._search else items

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
