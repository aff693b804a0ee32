"""Long pieces of work, such as a read or an export, and the handing over of their results."""

import threading
from collections.abc import Callable, Hashable, Iterator
from functools import partial
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from bayesrank_gui.core.progress import Cancelled, watched_by
from bayesrank_gui.models.background import give_way
from bayesrank_gui.tables.errors import TableError

_RETRY_MS = 20  # Shorter than the time between two keys of a fast typist.
_Part = TypeVar("_Part")


class Job:
    def __init__(self, label: str, must_wait: Callable[[], bool] | None = None) -> None:
        self.label, self.must_wait = label, must_wait
        self.done: float | None = None
        self.is_cancelled = False
        self.thread: threading.Thread | None = None
        self.ending: Callable[[], None] | None = None
        """What is left to do on the GUI thread."""

    def cancel(self) -> None:
        self.is_cancelled = True

    def watch(self, done: float | None) -> None:
        give_way()
        if self.is_cancelled:
            raise Cancelled
        if done is not None:
            self.done = done


# For all windows together, since they share the clipboard and the disk.
_newest: WeakValueDictionary[Hashable, Job] = WeakValueDictionary()


def cancel_job_for(destination: Hashable) -> None:
    if job := _newest.get(destination):
        job.cancel()


class Jobs(QObject):
    """Runs jobs and hands their results to the GUI thread."""

    changed = Signal()
    _ended = Signal(object)
    _crashed = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.running: list[Job] = []
        self._is_stopped = False
        self._ended.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self._crashed.connect(self._reraise, Qt.ConnectionType.QueuedConnection)

    def start(
        self,
        label: str,
        work: Callable[[], Any],
        on_result: Callable[[Any], None],
        on_failure: Callable[[TableError | OSError], None],
        *,
        is_quick: bool = False,
        destination: Hashable = None,
        must_wait: Callable[[], bool] | None = None,
    ) -> Job:
        """A quick job runs at once, so that the next key press already sees its result.

        A job cancels any earlier one with the same `destination`: the file or the like it fills.
        The result of a slow job is held back for as long as `must_wait` says so.
        """
        job = _aimed(Job(label, must_wait), destination)

        def attempt() -> Callable[[], None]:
            try:
                return partial(on_result, work())
            except Cancelled:
                return lambda: None
            except (TableError, OSError) as error:
                return partial(on_failure, error)
            except BaseException as error:  # A panic in a library written in Rust is no Exception.
                self._crashed.emit(error)
                return lambda: None

        def run() -> None:
            with watched_by(job.watch):
                job.ending = attempt()
            self._ended.emit(job)

        if is_quick:
            attempt()()
            return job
        job.thread = threading.Thread(target=run, name=label, daemon=True)
        job.thread.start()
        self._add(job)
        return job

    def collect(
        self,
        label: str,
        parts: Iterator[_Part],
        on_result: Callable[[list[_Part]], None],
        destination: Hashable,
    ) -> None:
        """A job for the GUI thread, which makes one part in each turn of the event loop."""
        job, made = _aimed(Job(label), destination), list[_Part]()

        def step() -> None:
            try:
                if not job.is_cancelled and (part := next(parts, None)) is not None:
                    made.append(part)
                    QTimer.singleShot(1, self, step)
                    return
                job.ending = partial(on_result, made)
            except Exception as error:
                self._crashed.emit(error)
            self._deliver(job)

        self._add(job)
        step()

    def finish(self, destination: Hashable) -> None:
        """Waits for the job that fills this destination, and hands over its result now."""
        if (job := _newest.get(destination)) and job.thread and job in self.running:
            job.thread.join()
            self._deliver(job)

    def stop(self) -> None:
        self._is_stopped = True
        for job in self.running:
            job.cancel()
        for job in self.running:
            if job.thread:
                job.thread.join()

    def _add(self, job: Job) -> None:
        self.running.append(job)
        self.changed.emit()

    def _deliver(self, job: Job) -> None:
        if job in self.running:
            self.running.remove(job)
            self.changed.emit()
        if job.is_cancelled or self._is_stopped or not job.ending:
            return
        if job.must_wait and job.must_wait():
            QTimer.singleShot(_RETRY_MS, self, partial(self._deliver, job))
        else:
            ending, job.ending = job.ending, None
            ending()

    def _reraise(self, error: BaseException) -> None:
        """A bug in a job is reported like any other, even if the job has been cancelled."""
        raise error


def _aimed(job: Job, destination: Hashable) -> Job:
    if destination is not None:
        cancel_job_for(destination)
        _newest[destination] = job
    return job
