"""The hidden files that are written before they take their destination's place.

A draft outlives a writer that is killed, so the next writer clears it away. The system says which
writers are alive: Windows will not delete an open file, and elsewhere a writer holds a lock.
"""

import os
import re
import secrets
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

if sys.platform != "win32":
    import fcntl

_NAME_KEPT = 40  # At four bytes a letter, this leaves a draft's name within the usual 255.
_RENAMING_SECONDS = 60  # Far longer than from closing a draft to renaming it.


@contextmanager
def new_draft(destination: Path, mode: int) -> Iterator[tuple[Path, BinaryIO]]:
    """It is safe from other writers until the block ends, and then goes if it is still there."""
    while True:
        draft = destination.with_name(f"{_prefix(destination)}{secrets.token_hex(4)}.tmp")
        with ExitStack() as stack:
            stream = open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode))  # noqa: SIM115
            stack.callback(draft.unlink, missing_ok=True)
            stack.enter_context(stream)
            if sys.platform != "win32":
                lock = os.dup(stream.fileno())  # It holds on after the stream is closed.
                stack.callback(os.close, lock)
                with suppress(OSError):  # Where there are no locks, nothing is cleared away either.
                    fcntl.flock(lock, fcntl.LOCK_EX)
            if draft.exists():  # Or it was cleared away in the instant before it was locked.
                yield draft, stream
                return


def remove_abandoned_drafts(destination: Path) -> None:
    """A draft that cannot be removed is no reason to refuse a save."""
    pattern = re.compile(re.escape(_prefix(destination)) + r"[0-9a-f]{8}\.tmp")
    with suppress(OSError), os.scandir(destination.parent) as entries:
        for entry in entries:
            if pattern.fullmatch(entry.name) and entry.is_file(follow_symlinks=False):
                with suppress(OSError):
                    _remove_unless_held(Path(entry))


def _prefix(destination: Path) -> str:
    return f".{destination.name[:_NAME_KEPT]}."


def _remove_unless_held(draft: Path) -> None:
    if sys.platform == "win32":
        if time.time() - draft.stat().st_mtime > _RENAMING_SECONDS:
            draft.unlink()
    else:
        with draft.open("rb") as stream:
            fcntl.flock(stream, fcntl.LOCK_SH | fcntl.LOCK_NB)
            draft.unlink()
