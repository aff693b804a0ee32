"""Keeps unsaved work in a private folder, so that a crash loses none of it.

Each window has files of its own and holds a lock on them. A lock that no process holds marks
work to be recovered, and whoever takes that lock owns the files from then on.
"""

import json
import uuid
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import asdict, dataclass
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QStandardPaths, QTimer, Signal

from bayesrank_gui.core.progress import watched_by
from bayesrank_gui.models.background import give_way
from bayesrank_gui.models.document import Document, Files
from bayesrank_gui.project.project import Project
from bayesrank_gui.project.saving import saved_file, storage

_DELAY_MS = 500


def data_folder() -> Path:
    location = QStandardPaths.StandardLocation.AppLocalDataLocation
    return Path(QStandardPaths.writableLocation(location))


@dataclass(frozen=True)
class Slot:
    """The recovery files of one window, and the lock on them."""

    work: Path
    lock: QLockFile

    @classmethod
    def named(cls, name: str) -> "Slot":
        work = data_folder() / "recovery" / f"{name}{saved_file.SUFFIX}"
        lock = QLockFile(str(work.with_suffix(".lock")))
        # Qt then doubts every lock, whatever is written in it, and asks the system, which will not
        # give up one that a living process holds.
        lock.setStaleLockTime(1)
        return cls(work, lock)

    def write(self, project: Project, files: Files) -> None:
        self.work.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not (self.lock.isLocked() or self.lock.tryLock(0)):
            raise OSError("The recovery folder cannot be written to")
        with storage.replacing(self.work.with_suffix(".origin"), private=True) as stream:
            # Unlike pydantic's, this JSON can hold a path that is not UTF-8.
            stream.write(json.dumps(asdict(files), default=str).encode())
        storage.save_project(project, self.work, private=True)

    def read(self) -> tuple[Project, Files]:
        project = saved_file.decode(self.work.read_bytes())
        try:
            return project, _files(**json.loads(self.work.with_suffix(".origin").read_bytes()))
        except (OSError, TypeError, ValueError):  # The work is worth having without its name.
            return project, Files()

    def clear(self) -> None:
        if self.lock.isLocked():
            # The last are drafts that a kill cut short.
            drafts = self.work.parent.glob(f".{self.work.stem}*.tmp")
            for path in (self.work, self.work.with_suffix(".origin"), *drafts):
                path.unlink(missing_ok=True)
            self.lock.unlock()


def _files(
    saved_at: str | None,
    imported_from: str | None,
    sheet_names: list[str],
    fingerprint: str | None = None,  # Version 1.0 kept none.
    encoding: str = "",
    added_from: Sequence[str] = (),
) -> Files:
    saved, imported = (Path(name) if name else None for name in (saved_at, imported_from))
    sheets, added = tuple(map(str, sheet_names)), tuple(map(Path, added_from))
    return Files(saved, imported, sheets, fingerprint, str(encoding), added)


def abandoned_slots() -> list[Slot]:
    """Newest first, each now locked by this process."""
    files = (data_folder() / "recovery").glob(f"*{saved_file.SUFFIX}")
    slots = [slot for file in files if (slot := Slot.named(file.stem)).lock.tryLock(0)]
    return sorted((s for s in slots if s.work.exists()), key=lambda s: -s.work.stat().st_mtime)


class Recovery(QObject):
    failed = Signal(object)
    """The exception that kept the recovery file from being brought up to date."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document = document
        self.slot = Slot.named(uuid.uuid4().hex)
        self._writer = ThreadPoolExecutor(1, "recovery")
        self._pending: Future[bool] | None = None
        self._is_closed = False
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self.write_now)
        document.project_changed.connect(self._schedule)
        document.history.cleanChanged.connect(self._schedule)

    def write_now(self) -> Future[bool] | None:
        """Writes the unsaved work on a worker, or removes the files if there is none.

        The result says whether that worked.
        """
        if self._is_closed:
            return None
        document, slot = self._document, self.slot
        project, files = document.project, document.files
        self._submit(
            (lambda: slot.write(project, files)) if document.has_unsaved_work else slot.clear
        )
        return self._pending

    def close(self) -> None:
        """The user has saved the work or chosen not to."""
        if not self._is_closed:
            self._is_closed = True
            self._submit(self.slot.clear)
            self._writer.shutdown()

    def _schedule(self) -> None:
        if not self._timer.isActive():  # Not restarted, or steady typing would put it off for good.
            self._timer.start()

    def _submit(self, work: Callable[[], None]) -> None:
        def attempt() -> bool:
            try:
                with watched_by(give_way):
                    work()
            except BaseException as error:  # The future would keep it to itself.
                self.failed.emit(error)
                return False
            return True

        if self._pending:
            self._pending.cancel()
        self._pending = self._writer.submit(attempt)
