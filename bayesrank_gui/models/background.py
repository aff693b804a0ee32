"""Threads that give way to the window.

Python runs one thread at a time, and a table's repaint calls into Python hundreds of times. If
each call had to win the interpreter back from a busy worker, one repaint would take seconds. So
workers wait at their checkpoints while the window paints.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

_LONGEST_WAIT = 0.05
# A worker that lets go of the interpreter for each small write takes it back before the window has
# woken, and Python sees no need to step in. So it takes a real pause now and then.
_TURN, _PAUSE = 0.01, 0.0002
_worker = threading.local()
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
    if time.perf_counter() > getattr(_worker, "turn_ends", 0):
        time.sleep(_PAUSE)
        _worker.turn_ends = time.perf_counter() + _TURN
    _window_is_idle.wait(_LONGEST_WAIT)
