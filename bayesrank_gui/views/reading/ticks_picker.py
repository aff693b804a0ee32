"""A picker in which several entries can be ticked."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QWidget

from bayesrank_gui.analysis.words import counted
from bayesrank_gui.views.reading.entries import MARK_WIDTH, Entry
from bayesrank_gui.views.reading.picker import Picker
from bayesrank_gui.views.widgets.parts import ENTER, button, row, text_label

_SHIFT, _CONTROL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier


class TicksPicker(Picker):
    """Gives a list. A click on a name takes that entry alone, until a box has been ticked."""

    def __init__(
        self,
        under: QWidget,
        entries: Sequence[Entry],
        in_use: Collection[Any],
        chosen: Callable[[list[Any]], None],
        noun: str = "column",
        *,
        ticks_only: bool = False,
        least: int = 1,
        boxless: Collection[Any] = (),
    ) -> None:
        """The values in `boxless` go with no other, and are taken at once."""
        self._boxless, self._in_use = set(boxless), set(in_use)
        self._ticks = set(in_use) if ticks_only or len(in_use) > 1 else set()
        super().__init__(under, entries, set(in_use), chosen)
        self._is_ticking, self._least, self._anchor = ticks_only, least, self.list.currentRow()
        self._noun = noun
        hint = f"Tick the {noun}s." if ticks_only else f"Click one {noun}, or tick several."
        self.done = button("", lambda: self._choose(self._ticked), "primary")
        self._hint = text_label(hint, muted=True, wraps=False)
        self._hint.setToolTip("Shift+click ticks a range.")
        self.every = button("All or none", self._tick_all, "link")
        self._foot = row(self._hint, None, self.every, self.done, margins=(8, 2, 2, 2))
        self._rows.addLayout(self._foot)
        self.done.setMinimumWidth(self.fontMetrics().horizontalAdvance("Use 000 columns") + 28)
        self._show_count()

    def offer_a_second(self, hint: str) -> None:
        """For a list where one more is added to what is in use, and never all."""
        self._ticks = set(self._in_use)
        self._hint.setText(hint)
        self.every.hide()
        self._show_ticks()
        self._show_count()

    def add_link(self, text: str, action: Callable[[], None]) -> None:
        def follow() -> None:
            self.close()
            action()

        self.link = button(text, follow, "link")
        self._foot.insertWidget(self._foot.indexOf(self.every), self.link)

    @property
    def _ticked(self) -> list[int]:
        ticks = self._ticks - self._boxless
        return [entry.value for entry in self.entries if entry.value in ticks]

    def _fill(self) -> None:
        super()._fill()
        self._anchor = 0
        self._show_ticks()

    def _show_ticks(self) -> None:
        for place, entry in enumerate(self._matching[: self.list.count()]):
            if entry.value in self._boxless:
                continue
            is_ticked = entry.value in self._ticks
            self.list.item(place).setCheckState(
                Qt.CheckState.Checked if is_ticked else Qt.CheckState.Unchecked
            )

    def _tick(self, entries: Sequence[Entry], is_ticked: bool) -> None:
        values = {entry.value for entry in entries}
        self._ticks = self._ticks | values if is_ticked else self._ticks - values
        self._is_ticking = True
        self._show_ticks()
        self._show_count()

    def _toggle(self, *, from_anchor: bool = False) -> None:
        if (place := self.list.currentRow()) < 0:
            return
        first, last = sorted((self._anchor if from_anchor else place, place))
        self._tick(self._matching[first : last + 1], self._current not in self._ticks)
        self._anchor = place

    def _tick_all(self) -> None:
        """All that match the search, listed or not."""
        self._tick(self._matching, not all(each.value in self._ticks for each in self._matching))
        self.list.setFocus()

    def _show_count(self) -> None:
        count = len(self._ticked)
        self.done.setText(f"Use {counted(count, self._noun)}" if count else "Done")
        self.done.setEnabled(count >= self._least)

    def _take_click(self, event: QMouseEvent) -> None:
        is_held = bool(event.modifiers() & (_SHIFT | _CONTROL))
        is_tick = self._is_ticking or is_held or event.position().x() < MARK_WIDTH
        if is_tick and self._current not in self._boxless:
            self._toggle(from_anchor=bool(event.modifiers() & _SHIFT))
        else:
            self._choose([self._current])

    def _take_key(self, event: QKeyEvent) -> bool:
        is_boxless = self.list.currentItem() and self._current in self._boxless
        if is_boxless and event.key() in (*ENTER, Qt.Key.Key_Space):
            self._choose([self._current])
        elif event.key() == Qt.Key.Key_Space:
            self._toggle(from_anchor=bool(event.modifiers() & _SHIFT))
        elif event.matches(QKeySequence.StandardKey.SelectAll):
            self._tick_all()
        elif event.key() not in ENTER:
            return False
        elif self._is_ticking and (self._ticked or not self._least):
            self._choose(self._ticked)
        elif self.list.currentItem():
            self._choose([self._current])
        return True
