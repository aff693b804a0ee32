"""The open document: its project, undo history, analysis and selection. GUI thread only."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from bayesrank_gui.analysis.pipeline import Analysis, analyse, read_only
from bayesrank_gui.analysis.plan import Plan
from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.core.arrays import NO_ITEMS, Ints
from bayesrank_gui.core.settings import Settings
from bayesrank_gui.models.background import window_first
from bayesrank_gui.models.focus import Focus, focus_on
from bayesrank_gui.models.following import LOST, followed
from bayesrank_gui.models.runner import Runner
from bayesrank_gui.project.editing.quirks import Quirks
from bayesrank_gui.project.project import Project
from bayesrank_gui.project.reading.interpret import guessed_again
from bayesrank_gui.project.scope import Scope
from bayesrank_gui.tables.errors import TableError
from bayesrank_gui.tables.reading import Reading

UNDO_STEPS = 200
_MOST_FOLLOWED = 20_000  # Finding more after each edit would hold up the window.
Show = Callable[[Project], None]


@dataclass(frozen=True)
class Files:
    saved_at: Path | None = None
    imported_from: Path | None = None
    sheet_names: tuple[str, ...] = ()
    fingerprint: str | None = None
    """Of the saved file, as this document last read or wrote it."""
    encoding: str = ""
    """In which the imported text file was last read."""
    added_from: tuple[Path, ...] = ()
    """Every file that was added, even if that has been undone."""


class Document(QObject):
    items_changing = Signal()
    """The project is about to become one whose items may be numbered differently."""
    project_changed = Signal()
    replaced = Signal()
    """Another document has taken this one's place."""
    saved = Signal()
    analysed = Signal()
    quirks_found = Signal()
    selection_changed = Signal()
    refused = Signal(str)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.project = Project()
        self.files = Files()
        self.analysis = analyse(self.project)
        self.quirks = Quirks()
        """They say which controls have a use, and may be a moment behind `project`."""
        self._read_ahead: Analysis | None = None
        self.selection = NO_ITEMS
        """Items of `analysis`, which is on the screen and may be behind `project`."""
        self._is_from_bottom = False
        self.selected_in: object = None
        """The view in which the selection was made."""
        self.history = QUndoStack(self, undoLimit=UNDO_STEPS)
        self.runner = Runner(self)
        self.runner.finished.connect(self._receive)
        self.runner.quirks_found.connect(self._receive_quirks)
        self.runner.failed.connect(self._reraise)

    @property
    def focus(self) -> Focus:
        return focus_on(self.analysis.listing, self.selection, self._is_from_bottom)

    @property
    def results(self) -> Results | None:
        return self.focus.results

    @property
    def name(self) -> str:
        if self.files.saved_at:
            return self.files.saved_at.stem
        return Path(self.project.source.name).stem or "Untitled"

    @property
    def has_unsaved_work(self) -> bool:
        return not self.history.isClean() and not (
            self.project.is_empty and not self.files.saved_at
        )

    @property
    def is_current(self) -> bool:
        return self.analysis.project is self.project

    @property
    def is_read(self) -> bool:
        """Whether the items on the screen are numbered as the project's own."""
        return self.analysis.reads_like(self.project)

    def reading(self) -> Reading:
        """Of the project as it is now, even if the worker has not caught up."""
        return self._as_read_now().reading

    def whole_reading(self) -> Reading:
        """The same with no filter and no groups, for an edit that must reach all of an item."""
        whole = self._as_read_now().narrowed.whole
        return whole.mirror_of or whole

    def whole_items(self, items: Ints) -> Ints:
        """From items of `reading()` to those of `whole_reading()`."""
        return self._as_read_now().narrowed.origin[items]

    def selected_now(self) -> Ints:
        """The selection as `reading()` numbers it. Nothing, if any of it cannot be found there."""
        if not len(self.selection):
            return NO_ITEMS
        items = followed(self.selection, self.analysis, self._as_read_now())
        return NO_ITEMS if LOST in items else items

    def load(self, project: Project, files: Files, *, is_unsaved: bool = False) -> None:
        self.files, self.quirks = files, Quirks()
        self.select(NO_ITEMS)
        self.history.clear()
        self._show(project)
        if is_unsaved:
            self.history.resetClean()
        self.replaced.emit()

    def mark_saved(self, path: Path, fingerprint: str) -> None:
        self.files = replace(self.files, saved_at=path, fingerprint=fingerprint)
        self.history.setClean()
        self.saved.emit()

    def apply(self, label: str, project: Project, gesture: Hashable = None) -> None:
        """One named step in Undo. Consecutive steps with the same `gesture` become one."""
        if project is not self.project:
            self.history.push(Step(label, self._show, self.project, project, gesture))

    def apply_decoded(self, project: Project, encoding: str) -> None:
        """A step that also changes the encoding, which is no part of a project."""
        earlier = self.files.encoding

        def show(shown: Project) -> None:
            self.files = replace(self.files, encoding=encoding if shown is project else earlier)
            self._show(shown)

        self.history.push(Step("Change encoding", show, self.project, project))

    def edit_sheet(self, label: str, edit: Callable[[Project], Project]) -> None:
        before = self.project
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

    def change_scope(self, label: str, scope: Scope) -> None:
        if scope != self.project.scope:
            self.apply(label, replace(self.project, scope=scope))

    def open_group(self, name: str | None) -> None:
        """None goes back to the overview."""
        label = "Show all groups" if name is None else "Open group"
        self.change_scope(label, self.project.scope.changed(opened=name))

    def select(self, items: Ints, view: object = None) -> None:
        if view is not self.selected_in or not np.array_equal(items, self.selection):
            self.selection, self.selected_in = items, view
            self.selection_changed.emit()

    def look_from_bottom(self, is_wanted: bool) -> None:
        """While nothing is selected, the plots and the reasons are then of the last."""
        if is_wanted != self._is_from_bottom:
            self._is_from_bottom = is_wanted
            self.selection_changed.emit()

    def _as_read_now(self) -> Analysis:
        if self.is_read:
            return self.analysis
        if not (self._read_ahead and self._read_ahead.reads_like(self.project)):
            self._read_ahead = read_only(self.project, self.analysis)
        return self._read_ahead

    def _show(self, project: Project) -> None:
        if Plan.of(project).rows != Plan.of(self.project).rows:
            self.items_changing.emit()
        for column in set(self.project.sheet.columns) - set(project.sheet.columns):
            column.forget()
        self.project = project
        self.project_changed.emit()
        self.runner.request(self.project)  # Last, so that it does not compete with the views.

    def _receive(self, analysis: Analysis) -> None:
        with window_first():
            before, self.analysis, self._read_ahead = self.analysis, analysis, None
            if analysis.reading is not before.reading:
                kept = self.selection if len(self.selection) <= _MOST_FOLLOWED else NO_ITEMS
                items = followed(kept, before, analysis)
                self.selection = np.sort(items[items != LOST])
            self.analysed.emit()

    def _receive_quirks(self, quirks: Quirks) -> None:
        if quirks != self.quirks:
            self.quirks = quirks
            self.quirks_found.emit()

    def _reraise(self, error: BaseException) -> None:
        raise error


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
