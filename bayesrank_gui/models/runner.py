"""Analyses projects on one worker thread. Only the newest request waits."""

import importlib
import threading

from PySide6.QtCore import QObject, Signal

from bayesrank_gui.analysis.pipeline import (
    Analysis,
    compared,
    complete,
    ranked,
    read_only,
    ready,
    with_chances,
)
from bayesrank_gui.core.progress import Cancelled, watched_by
from bayesrank_gui.models.background import give_way
from bayesrank_gui.project.editing.quirks import quirks_of
from bayesrank_gui.project.project import Project
from bayesrank_gui.tables.reading import Reading

_SETTLE_SECONDS = 0.12
_AT_ONCE_UP_TO = 50  # So few items have their chances before the eye could miss them.
_QUICK_GROUPS = 150  # About half a second.
_QUIRKS_AT_ONCE_UP_TO = 2000  # Rows, which take a few milliseconds.


class Runner(QObject):
    finished = Signal(object)
    """An `Analysis`: first with scores and ranges, and again as the rest arrives."""
    quirks_found = Signal(object)
    failed = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._wake = threading.Condition()
        self._waiting: Project | None = None
        self._is_stopped = False
        self._latest: Analysis | None = None
        self._searched: Reading | None = None
        self._thread = threading.Thread(target=self._serve, name="analysis", daemon=True)
        self._thread.start()

    def request(self, project: Project) -> None:
        with self._wake:
            self._waiting = project
            self._wake.notify_all()

    def warm_up(self) -> None:
        """Loads SciPy and pandas in the background, ahead of the first paste."""
        threading.Thread(target=self._load_libraries, name="warm-up").start()

    def stop(self) -> None:
        with self._wake:
            self._is_stopped = True
            self._wake.notify_all()
        self._thread.join()

    def _load_libraries(self) -> None:
        """Worker thread."""
        try:
            for name in ("pandas", "scipy.special"):
                importlib.import_module(name)
        except BaseException as error:
            self.failed.emit(error)

    def _has_news(self) -> bool:
        return self._is_stopped or self._waiting is not None

    def _serve(self) -> None:
        """Worker thread."""
        while True:
            with self._wake:
                self._wake.wait_for(self._has_news)
                project, self._waiting = self._waiting, None
            if self._is_stopped or project is None:
                return
            try:
                self._work(project)
            except Cancelled:
                continue
            except BaseException as error:  # Anything that got past would end the thread unseen.
                self.failed.emit(error)

    def _work(self, project: Project) -> None:
        with watched_by(self._watch_for_stop):
            before, self._latest = self._latest, read_only(project, self._latest)
        is_slow = len(self._latest.narrowed.group_names) > _QUICK_GROUPS
        if is_slow and not (before and before.narrowed is self._latest.narrowed):
            self.finished.emit(self._latest)
        # Quick scores are never abandoned for a newer request, or a dragged slider would show none.
        with watched_by(self._watch_for_news if is_slow else self._watch_for_stop):
            analysis = self._latest = ranked(self._latest)
            if len(analysis.reading.names) <= _AT_ONCE_UP_TO:
                analysis = compared(analysis)
            ready(analysis)
            if project.sheet.height <= _QUIRKS_AT_ONCE_UP_TO:
                self._find_quirks(analysis)
        self.finished.emit(analysis)
        with self._wake:
            is_done = analysis.is_complete and analysis.narrowed.whole is self._searched
            if is_done or self._wake.wait_for(self._has_news, _SETTLE_SECONDS):
                return
        with watched_by(self._watch_for_news):
            self._find_quirks(analysis)
            for stage in (with_chances, compared, complete):
                if (further := stage(analysis)) is not analysis:
                    self.finished.emit(analysis := ready(further))

    def _find_quirks(self, analysis: Analysis) -> None:
        if analysis.narrowed.whole is not self._searched:
            self.quirks_found.emit(quirks_of(analysis.project))
            self._searched = analysis.narrowed.whole

    def _watch_for_stop(self, done: float | None) -> None:
        give_way()
        if self._is_stopped:
            raise Cancelled

    def _watch_for_news(self, done: float | None) -> None:
        give_way()
        if self._has_news():
            raise Cancelled
