"""Threads that give way to the window.

Python runs one thread at a time, and a table's repaint calls into Python hundreds of times. If
each call had to win the interpreter back from a busy worker, one repaint would take seconds. So
workers wait at their checkpoints while the window paints.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal

from bayesrank_gui.core.progress import Cancelled, watched_by
from bayesrank_gui.tables.errors import TableError

_LONGEST_WAIT = 0.05
_window_is_idle = threading.Event()
_window_is_idle.set()


@contextmanager
def window_first() -> Iterator[None]:
    """GUI thread: workers pause until this block ends."""
    was_idle = _window_is_idle.is_set()
    _window_is_idle.clear()
    try:
        yield
    finally:
        if was_idle:
            _window_is_idle.set()


def give_way(done: float | None = None) -> None:
    """Worker thread: a watcher that only pauses."""
    _window_is_idle.wait(_LONGEST_WAIT)


class Job:
    """One long piece of work, such as a read or an export."""

    def __init__(self, label: str) -> None:
        self.label = label
        self.done: float | None = None
        self.is_cancelled = False
        self.thread: threading.Thread | None = None

    def cancel(self) -> None:
        self.is_cancelled = True

    def watch(self, done: float | None) -> None:
        give_way()
        if self.is_cancelled:
            raise Cancelled
        if done is not None:
            self.done = done


class Jobs(QObject):
    """Runs jobs on threads and hands their results to the GUI thread."""

    changed = Signal()
    _ended = Signal(object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.running: list[Job] = []
        self._ended.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def start(
        self,
        label: str,
        work: Callable[[], Any],
        on_result: Callable[[Any], None],
        on_failure: Callable[[TableError | OSError], None],
        *,
        is_quick: bool = False,
    ) -> Job:
        """A quick job runs at once, so that the next key press already sees its result."""
        job = Job(label)

        def attempt() -> Callable[[], None]:
            try:
                result = work()
            except Cancelled:
                return lambda: None
            except (TableError, OSError) as error:
                return partial(on_failure, error)
            except Exception as error:
                return partial(_raise, error)
            return partial(on_result, result)

        def run() -> None:
            with watched_by(job.watch):
                self._ended.emit(job, attempt())

        if is_quick:
            attempt()()
            return job
        job.thread = threading.Thread(target=run, name=label, daemon=True)
        self.running.append(job)
        job.thread.start()
        self.changed.emit()
        return job

    def stop(self) -> None:
        for job in self.running:
            job.cancel()
        for job in self.running:
            if job.thread:
                job.thread.join()

    def _deliver(self, job: Job, ending: Callable[[], None]) -> None:
        self.running.remove(job)
        self.changed.emit()
        if not job.is_cancelled:
            ending()


def _raise(error: Exception) -> None:
    """A bug met on a worker is reported like one on the GUI thread."""
    raise error
