"""Puts many files in a folder: all of them once the last is ready, or none."""

import errno
import os
import re
import secrets
import shutil
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from bayesrank_gui.analysis.words import counted
from bayesrank_gui.core.progress import checkpoint
from bayesrank_gui.project.saving.storage import explain
from bayesrank_gui.tables.errors import TableError
from bayesrank_gui.tables.problems import quoted

_DRAFTS = re.compile(r"\.bayesrank-pages\.[0-9a-f]{8}\.tmp")
_ABANDONED_SECONDS = 3600  # A writer that is alive adds a file many times in a second.


def already_there(folder: Path, names: Sequence[str]) -> list[str]:
    if folder.exists() and not folder.is_dir():
        raise NotADirectoryError(errno.ENOTDIR, "It is a file, not a folder")
    return [name for name in names if os.path.lexists(folder / name)]


def clash_text(folder: Path, names: Sequence[str]) -> str:
    more = f" and {counted(len(names) - 1, 'more file')} with these names" * (len(names) > 1)
    return f"{quoted(folder.resolve().name or str(folder))} already has {quoted(names[0])}{more}."


@contextmanager
def filling(folder: Path, names: Sequence[str], replaceable: Sequence[str]) -> Iterator[Path]:
    """Gives a hidden folder to write in, so that a cancelled run mixes no old pages with new."""
    _check(folder, names, replaceable)
    is_new, drafts = not folder.exists(), folder / f".bayesrank-pages.{secrets.token_hex(4)}.tmp"
    try:
        drafts.mkdir(parents=True)
        _remove_abandoned(folder)
        yield drafts
        _check(folder, names, replaceable)
        checkpoint()
        _move_in(drafts, folder, names)
    finally:
        shutil.rmtree(drafts, ignore_errors=True)
        if is_new:
            with suppress(OSError):  # Unless it has been filled.
                folder.rmdir()


def _check(folder: Path, names: Sequence[str], replaceable: Sequence[str]) -> None:
    there, allowed = already_there(folder, names), set(replaceable)
    if unasked := [name for name in there if name not in allowed]:
        raise TableError(f"{clash_text(folder, unasked)} Nothing was written.")
    for path in (folder / name for name in there):
        if not (path.is_file() and path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
            raise TableError(
                f"{quoted(path.name)} is read-only or not a plain file. Nothing was written."
            )


def _move_in(drafts: Path, folder: Path, names: Sequence[str]) -> None:
    for done, name in enumerate(names):
        try:
            with suppress(OSError):  # Whoever has kept a page private wants the new one so too.
                shutil.copymode(folder / name, drafts / name)
            (drafts / name).replace(folder / name)
        except OSError as error:
            raise TableError(
                f"It stopped at {quoted(name)}, after {done:,} of {counted(len(names), 'file')}. "
                f"{explain(error)}"
            ) from error


def _remove_abandoned(folder: Path) -> None:
    """What a writer that was killed has left."""
    with suppress(OSError):
        for path in folder.iterdir():
            if _DRAFTS.fullmatch(path.name) and (
                time.time() - path.lstat().st_mtime > _ABANDONED_SECONDS
            ):
                shutil.rmtree(path, ignore_errors=True)
