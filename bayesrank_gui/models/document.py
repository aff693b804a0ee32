"""The open document: its project, undo history, analysis and selection. GUI thread only."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from bayesrank_gui.analysis.pipeline import Analysis, Results, analyse
from bayesrank_gui.core.arrays import NO_ITEMS, Ints
from bayesrank_gui.core.settings import Settings
from bayesrank_gui.models.background import window_first
from bayesrank_gui.models.runner import Runner
from bayesrank_gui.project.interpret import guessed_again, with_scale_fixed
from bayesrank_gui.project.project import Project
from bayesrank_gui.tables.errors import TableError
from bayesrank_gui.tables.reading import Reading, read

UNDO_STEPS = 200
_MOST_FOLLOWED = 20


@dataclass(frozen=True)
class Origin:
    saved_at: Path | None = None
    imported_from: Path | None = None
    sheet_names: tuple[str, ...] = ()


class _Step(QUndoCommand):
    """Any edit, as the projects before and after it. Steps of one gesture merge."""

    def __init__(self, label: str, after: Project, document: "Document", gesture: Hashable) -> None:
        super().__init__(label)
        self._show, self._before, self._after = document._show, document.project, after
        self._gesture = gesture

    def id(self) -> int:
        return -1 if self._gesture is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _Step) or other._gesture != self._gesture:
            return False
        self._after = other._after
        return True

    def redo(self) -> None:
        self._show(self._after)

    def undo(self) -> None:
        self._show(self._before)


class Document(QObject):
    project_changed = Signal()
    replaced = Signal()
    """Another document has taken this one's place."""
    saved = Signal()
    analysed = Signal()
    selection_changed = Signal()
    refused = Signal(str)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.project = Project()
        self.origin = Origin()
        self.analysis = analyse(self.project)
        self.selection = NO_ITEMS
        self.selected_in: object = None
        """The view in which the selection was made."""
        self.history = QUndoStack(self, undoLimit=UNDO_STEPS)
        self.runner = Runner(self)
        self.runner.finished.connect(self._receive)
        self.runner.failed.connect(self._reraise)

    @property
    def results(self) -> Results | None:
        return self.analysis.results

    @property
    def name(self) -> str:
        if self.origin.saved_at:
            return self.origin.saved_at.stem
        return Path(self.project.source.name).stem or "Untitled"

    @property
    def has_unsaved_work(self) -> bool:
        return not self.history.isClean() and not (
            self.project.is_empty and not self.origin.saved_at
        )

    @property
    def is_current(self) -> bool:
        return self.analysis.project is self.project

    def reading(self) -> Reading:
        """Of the project as it is now, even if the worker has not caught up."""
        if self.analysis.reads_like(self.project):
            return self.analysis.reading
        return read(self.project.sheet, self.project.layout)

    def pinned(self) -> Project:
        """The project with its guessed scale fixed, as it should be edited or saved."""
        if self.analysis.reads_like(self.project):
            return with_scale_fixed(self.project, self.analysis.reading)
        return self.project

    def load(self, project: Project, origin: Origin, *, is_unsaved: bool = False) -> None:
        self.origin = origin
        self.select(NO_ITEMS)
        self.history.clear()
        self._show(project)
        if is_unsaved:
            self.history.resetClean()
        self.replaced.emit()

    def mark_saved(self, path: Path) -> None:
        self.origin = replace(self.origin, saved_at=path)
        self.history.setClean()
        self.saved.emit()

    def apply(self, label: str, project: Project, gesture: Hashable = None) -> None:
        """One named step in Undo. Consecutive steps with the same `gesture` become one."""
        if project is not self.project:
            self.history.push(_Step(label, project, self, gesture))

    def edit_sheet(self, label: str, edit: Callable[[Project], Project]) -> None:
        before = self.pinned()
        try:
            after = edit(before)
        except TableError as error:
            self.refused.emit(str(error))
            return
        if after is not before:
            self.apply(label, guessed_again(after))

    def change_settings(self, label: str, settings: Settings, gesture: Hashable = None) -> None:
        if settings != self.project.settings:
            self.apply(label, replace(self.project, settings=settings), gesture)

    def change_layout(self, label: str, **changes: object) -> None:
        if (layout := self.project.layout.changed(**changes)) != self.project.layout:
            self.apply(label, replace(self.project, layout=layout))

    def select(self, items: Ints, view: object = None) -> None:
        self.selected_in = view
        if not np.array_equal(items, self.selection):
            self.selection = items
            self.selection_changed.emit()

    def _show(self, project: Project) -> None:
        for column in set(self.project.sheet.columns) - set(project.sheet.columns):
            column.forget()
        self.project = project
        self.project_changed.emit()
        self.runner.request(self.project)  # Last, so that it does not compete with the views.

    def _receive(self, analysis: Analysis) -> None:
        with window_first():
            before, self.analysis = self.analysis, analysis
            if analysis.reading is not before.reading:
                self.selection = _followed(self.selection, before.reading, analysis.reading)
            self.analysed.emit()

    def _reraise(self, error: Exception) -> None:
        raise error


def _followed(items: Ints, before: Reading, after: Reading) -> Ints:
    """The same items after an edit has renumbered them, found by name."""
    if len(items) > _MOST_FOLLOWED:
        return items if len(before.names) == len(after.names) else NO_ITEMS
    found: list[int] = []
    for item, name in zip(items.tolist(), before.names[items], strict=True):
        unmoved = item < len(after.names) and after.names[item] == name
        found += [item] if unmoved else np.flatnonzero(after.names == name)[:1].tolist()
    return np.unique(np.array(found, np.intp))
