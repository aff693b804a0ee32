"""A drop-down list with a second text beside each entry."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QFrame, QListWidget, QListWidgetItem, QWidget

from bayesrank_gui.models.table_base import plain_tip
from bayesrank_gui.render.guard import guarded
from bayesrank_gui.views.reading.entries import Entry, EntryDelegate
from bayesrank_gui.views.widgets.parts import ENTER, column

MOST_ROWS, _MARGIN = 20, 5


class Picker(QFrame):
    def __init__(
        self,
        under: QWidget,
        entries: Sequence[Entry],
        in_use: Collection[Any],
        chosen: Callable[[Any], None],
    ) -> None:
        super().__init__(under, Qt.WindowType.Popup)
        self.setObjectName("picker")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)  # Or a click would open it again.
        self.entries, self._under, self._chosen = entries, under, chosen
        self.list = QListWidget()
        self.list.setUniformItemSizes(True)
        self.list.setMouseTracking(True)
        self.list.setAccessibleName(under.accessibleName())
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._delegate = EntryDelegate(self.list, entries, in_use)
        self.list.setItemDelegate(self._delegate)
        for entry in entries:
            item = QListWidgetItem(entry.text, self.list)
            item.setData(Qt.ItemDataRole.AccessibleDescriptionRole, entry.detail)
            item.setToolTip(plain_tip(entry.text) if len(entry.text) > 50 else "")
        self.list.setCurrentRow(next((i for i, e in enumerate(entries) if e.value in in_use), 0))
        self._rows = column(self.list, spacing=4, margins=(_MARGIN,) * 4)
        self.setLayout(self._rows)
        self.list.installEventFilter(self)
        self.list.viewport().installEventFilter(self)

    def drop_down(self) -> None:
        size, screen = self._delegate.size, self._under.screen().availableGeometry()
        at = self._under.mapToGlobal(QPoint(0, self._under.height() + 3))
        room = (screen.bottom() - at.y()) // size.height() - 2  # Two rows are kept for a foot.
        rows = min(len(self.entries), max(min(MOST_ROWS, room), 4))
        self.list.setFixedHeight(rows * size.height())
        self.list.setMinimumWidth(size.width() + (12 if rows < len(self.entries) else 0))
        self.resize(self.minimumSizeHint())
        self.move(max(min(at.x(), screen.right() - self.width()), screen.left()), at.y())
        self.show()
        self.list.scrollToItem(self.list.currentItem(), QListWidget.ScrollHint.PositionAtCenter)
        self.list.setFocus()

    @guarded
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            return self._take_key(event)
        if not isinstance(event, QMouseEvent) or watched is not self.list.viewport():
            return False
        if (index := self.list.indexAt(event.position().toPoint())).isValid():
            self.list.setCurrentRow(index.row())
            is_left = event.button() == Qt.MouseButton.LeftButton
            if is_left and event.type() == QEvent.Type.MouseButtonRelease:
                self._take_click(event)
        return True

    def _take_key(self, event: QKeyEvent) -> bool:
        if is_taken := event.key() in (*ENTER, Qt.Key.Key_Space):
            self._choose(self._current)
        return is_taken

    def _take_click(self, event: QMouseEvent) -> None:
        self._choose(self._current)

    @property
    def _current(self) -> Any:
        return self.entries[self.list.currentRow()].value

    def _choose(self, value: Any) -> None:
        self.close()
        self._chosen(value)
