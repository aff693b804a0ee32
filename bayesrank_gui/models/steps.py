"""The steps of the undo history."""

from collections.abc import Callable, Hashable

from PySide6.QtGui import QUndoCommand

from bayesrank_gui.project.project import Project

Show = Callable[[Project], None]


class Step(QUndoCommand):
    """Any edit, as the projects before and after it. Steps of one gesture merge."""

    def __init__(
        self, label: str, show: Show, before: Project, after: Project, gesture: Hashable = None
    ) -> None:
        super().__init__(label)
        self._show, self._before, self._after, self._gesture = show, before, after, gesture

    def id(self) -> int:
        return -1 if self._gesture is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, Step) or other._gesture != self._gesture:
            return False
        self._after = other._after
        return True

    def redo(self) -> None:
        self._show(self._after)

    def undo(self) -> None:
        self._show(self._before)
