"""A picker in which several columns can be ticked."""

from collections.abc import Callable, Collection, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QWidget

from bayesrank_gui.analysis.text.words import counted
from bayesrank_gui.views.reading.entries import MARK_WIDTH, Entry
from bayesrank_gui.views.reading.picker import Picker
from bayesrank_gui.views.widgets.parts import ENTER, button, row, text_label

_SHIFT, _CONTROL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier


class ColumnsPicker(Picker):
    """Gives a list. A click on a name takes that column alone, until a box has been ticked."""

    def __init__(
        self,
        under: QWidget,
        entries: Sequence[Entry],
        in_use: Collection[int],
        chosen: Callable[[list[int]], None],
        *,
        ticks_only: bool = False,
        least: int = 1,
    ) -> None:
        super().__init__(under, entries, in_use, chosen)
        self._is_ticking, self._least, self._anchor = ticks_only, least, self.list.currentRow()
        starts_ticked = ticks_only or len(in_use) > 1
        hint = "Tick the columns." if ticks_only else "Click one column, or tick several."
        self.done = button("", lambda: self._choose(self._ticked), "primary")
        words = text_label(f"{hint} Shift+click ticks a range.", muted=True, wraps=False)
        self._rows.addLayout(row(words, None, self.done, spacing=16, margins=(8, 2, 2, 2)))
        self.done.setMinimumWidth(self.fontMetrics().horizontalAdvance("Use 000 columns") + 28)
        for place, entry in enumerate(entries):
            self._tick(range(place, place + 1), starts_ticked and entry.value in in_use)
        self._show_count()

    @property
    def _ticked(self) -> list[int]:
        return [entry.value for place, entry in enumerate(self.entries) if self._is_ticked(place)]

    def _is_ticked(self, place: int) -> bool:
        return self.list.item(place).checkState() == Qt.CheckState.Checked

    def _tick(self, places: range, is_ticked: bool) -> None:
        state = Qt.CheckState.Checked if is_ticked else Qt.CheckState.Unchecked
        for place in places:
            self.list.item(place).setCheckState(state)

    def _toggle(self, *, from_anchor: bool = False) -> None:
        place = self.list.currentRow()
        start = self._anchor if from_anchor else place
        is_ticked = not self._is_ticked(place)
        self._tick(range(min(start, place), max(start, place) + 1), is_ticked)
        self._anchor, self._is_ticking = place, True
        self._show_count()

    def _show_count(self) -> None:
        count = len(self._ticked)
        self.done.setText(f"Use {counted(count, 'column')}" if count else "Done")
        self.done.setEnabled(count >= self._least)

    def _take_click(self, event: QMouseEvent) -> None:
        is_held = bool(event.modifiers() & (_SHIFT | _CONTROL))
        if self._is_ticking or is_held or event.position().x() < MARK_WIDTH:
            self._toggle(from_anchor=bool(event.modifiers() & _SHIFT))
        else:
            self._choose([self._current])

    def _take_key(self, event: QKeyEvent) -> bool:
        if event.key() == Qt.Key.Key_Space:
            self._toggle(from_anchor=bool(event.modifiers() & _SHIFT))
        elif event.matches(QKeySequence.StandardKey.SelectAll):
            self._tick(range(len(self.entries)), len(self._ticked) < len(self.entries))
            self._is_ticking = True
            self._show_count()
        elif event.key() not in ENTER:
            return False
        elif self._is_ticking and (self._ticked or not self._least):
            self._choose(self._ticked)
        else:
            self._choose([self._current])
        return True
