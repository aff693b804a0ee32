"""Writes files so that a failure leaves the old one whole."""

import errno
import hashlib
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from bayesrank_gui.core.progress import checkpoint
from bayesrank_gui.project.project import Project
from bayesrank_gui.project.saving import saved_file
from bayesrank_gui.project.saving.drafts import new_draft, remove_abandoned_drafts

_LOCKED_ON_WINDOWS = (5, 32, 33)
_renaming = threading.Lock()


def fingerprint(data: bytes) -> str:
    """Tells one version of a file from another, where its size and time may not."""
    return hashlib.sha256(data).hexdigest()


def save_project(project: Project, path: Path, *, private: bool = False) -> str:
    """Returns the fingerprint of what was written."""
    written = hashlib.sha256()
    with replacing(path, private=private) as stream:
        for piece in saved_file.encode(project):
            stream.write(piece)
            written.update(piece)
    return written.hexdigest()


@contextmanager
def replacing(path: Path, *, private: bool = False) -> Iterator[BinaryIO]:
    """Writes beside `path`, and takes its place only once every byte is on the disk."""
    path = path.resolve()
    existing = path.stat() if path.exists() else None
    if existing and not (existing.st_mode & 0o222 and os.access(path, os.W_OK) and path.is_file()):
        raise PermissionError(errno.EACCES, "It is read-only or not a plain file")
    mode = 0o600 if private else existing.st_mode & 0o777 if existing else 0o666
    remove_abandoned_drafts(path)
    with new_draft(path, mode) as (draft, stream):
        if existing:
            draft.chmod(mode)
        yield stream
        stream.flush()
        os.fsync(stream.fileno())
        stream.close()
        with _renaming:  # A write that was cancelled for a newer one can then never land after it.
            checkpoint()
            draft.replace(path)


def is_same_file(one: Path, other: Path | None) -> bool:
    return other is not None and one.exists() and other.exists() and one.samefile(other)


def explain(error: OSError) -> str:
    # Opening a file that is locked gives no Windows error, only "Permission denied".
    is_held = sys.platform == "win32" and error.errno == errno.EACCES and _names_file(error)
    if is_held or getattr(error, "winerror", None) in _LOCKED_ON_WINDOWS:
        return "Another program, such as Excel, may have it open. Close it there and try again."
    return f"{error.strerror or error}."


def _names_file(error: OSError) -> bool:
    return bool(error.filename) and os.path.isfile(error.filename)  # noqa: PTH113 (never raises)
