"""Threads that give way to the window.

Python runs one thread at a time, and a table's repaint calls into Python hundreds of times. If
each call had to win the interpreter back from a busy worker, one repaint would take seconds. So
workers wait at their checkpoints while the window paints.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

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
