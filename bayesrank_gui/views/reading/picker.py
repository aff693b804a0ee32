"""A drop-down list with a second text beside each entry."""

from collections.abc import Callable, Collection, Sequence
from functools import cached_property
from itertools import compress
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QListWidget, QListWidgetItem, QWidget

from bayesrank_gui.models.table_base import plain_tip
from bayesrank_gui.render.guard import guarded
from bayesrank_gui.tables.vocabulary import fold
from bayesrank_gui.views.reading.entries import Entry, EntryDelegate
from bayesrank_gui.views.widgets.parts import ENTER, column, text_label
from bayesrank_gui.views.widgets.popup import Popup

MOST_ROWS, _MARGIN = 20, 5
MOST_LISTED = 10_000  # As in Excel's own filter. The search reaches the rest.


class Picker(Popup):
    def __init__(
        self,
        under: QWidget,
        entries: Sequence[Entry],
        in_use: Collection[Any],
        chosen: Callable[[Any], None],
    ) -> None:
        super().__init__(under)
        self.entries, self._chosen = entries, chosen
        self._is_searching = False
        self.list = QListWidget()
        self.list.setUniformItemSizes(True)
        self.list.setMouseTracking(True)
        self.list.setAccessibleName(under.accessibleName())
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._delegate = EntryDelegate(self.list, entries[:MOST_LISTED], in_use)
        self.list.setItemDelegate(self._delegate)
        self.unlisted = text_label(muted=True)
        self._matching: Sequence[Entry] = entries
        self.search = QLineEdit(placeholderText="Type to search")
        self.search.setAccessibleName("Search the list")
        self.search.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # The list passes the letters on.
        self.search.textChanged.connect(self._narrow)
        self._rows = column(
            self.search, self.list, self.unlisted, spacing=4, margins=(_MARGIN,) * 4
        )
        self.setLayout(self._rows)
        self.search.setVisible(len(entries) > MOST_ROWS)
        self._fill()
        listed = enumerate(entries[:MOST_LISTED])
        self.list.setCurrentRow(next((row for row, each in listed if each.value in in_use), 0))
        self.list.installEventFilter(self)
        self.list.viewport().installEventFilter(self)

    def drop_down(self) -> None:
        size = self._delegate.size
        room = self.room_below // size.height() - 4  # The rest is kept for the search and a foot.
        rows = min(len(self.entries), max(min(MOST_ROWS, room), 4))
        self.list.setFixedHeight(rows * size.height())
        self.list.setMinimumWidth(size.width() + (12 if rows < len(self.entries) else 0))
        self.list.setMaximumWidth(max(self.list.minimumWidth(), self.minimumSizeHint().width()))
        super().drop_down()
        self.list.scrollToItem(self.list.currentItem(), QListWidget.ScrollHint.PositionAtCenter)
        self.list.setFocus()

    @guarded
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            return self._search_with(event) or self._take_key(event)
        if not isinstance(event, QMouseEvent) or watched is not self.list.viewport():
            return False
        if (index := self.list.indexAt(event.position().toPoint())).isValid():
            self.list.setCurrentRow(index.row())
            is_left = event.button() == Qt.MouseButton.LeftButton
            if is_left and event.type() == QEvent.Type.MouseButtonRelease:
                self._take_click(event)
        return True

    def _search_with(self, event: QKeyEvent) -> bool:
        """A space belongs to the search only after a letter and before any move in the list."""
        text, key = event.text(), event.key()
        if key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._is_searching = False
        is_letter = text.isprintable() and bool(text.strip() or (text and self._is_searching))
        is_for_list = self.search.isHidden() or event.matches(QKeySequence.StandardKey.SelectAll)
        if is_for_list or not (is_letter or key == Qt.Key.Key_Backspace):
            return False
        self._is_searching = True
        return QApplication.sendEvent(self.search, event)

    @cached_property
    def _folded(self) -> list[str]:
        return [fold(entry.text) for entry in self.entries]

    def _narrow(self, text: str) -> None:
        wanted = fold(text)
        self._matching = list(compress(self.entries, (wanted in each for each in self._folded)))
        self._fill()
        self.list.setCurrentRow(0)

    def _fill(self) -> None:
        self.list.clear()
        self._delegate.entries = listed = self._matching[:MOST_LISTED]
        for entry in listed:
            item = QListWidgetItem(entry.text, self.list)
            item.setData(Qt.ItemDataRole.AccessibleDescriptionRole, entry.detail)
            item.setToolTip(plain_tip(entry.text) if len(entry.text) > 25 else "")
        more = len(self._matching) - len(listed)
        self.unlisted.setText(f"{more:,} more are not listed. Type to search them all.")
        self.unlisted.setVisible(more > 0)

    def _take_key(self, event: QKeyEvent) -> bool:
        if (is_taken := event.key() in (*ENTER, Qt.Key.Key_Space)) and self.list.currentItem():
            self._choose(self._current)
        return is_taken

    def _take_click(self, event: QMouseEvent) -> None:
        self._choose(self._current)

    @property
    def _current(self) -> Any:
        return self._matching[self.list.currentRow()].value

    def _choose(self, value: Any) -> None:
        self.close()
        self._chosen(value)
