"""Checkpoints in long work, where whoever watches can show progress, pause or cancel."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

Watcher = Callable[[float | None], None]
Part = TypeVar("Part")
Done = TypeVar("Done")

_THREADS = 2
_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


class Cancelled(Exception):
    """Raised by a watcher to abandon the work."""


@contextmanager
def watched_by(watcher: Watcher) -> Iterator[None]:
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def checkpoint(done: float | None = None) -> None:
    """Call every few milliseconds from a Python loop, with the share done if that is known."""
    if watcher := _watcher.get():
        watcher(done)


def chunks(total: int, size: int = 1000, *, report: bool = False) -> Iterator[slice]:
    """Slices that cover `range(total)`, with a checkpoint before each."""
    for start in range(0, total, size):
        checkpoint(start / total if report else None)
        yield slice(start, min(start + size, total))


def side_by_side(work: Callable[[Part], Done], parts: Sequence[Part]) -> Iterator[Done]:
    """For work on large arrays, during which numpy lets other threads run."""
    if len(parts) < 2:
        yield from map(work, parts)
        return
    with ThreadPoolExecutor(_THREADS) as pool:
        for done in pool.map(work, parts):
            checkpoint()
            yield done


def work_out(holder: object, *names: str) -> None:
    """Fills these cached properties on this thread, so that the window need not."""
    for name in names:
        checkpoint()
        getattr(holder, name)
