"""The real window, set up as the app sets it up, with settings and recovery files of its own."""

import shutil
import time

from PySide6.QtCore import QEventLoop, QStandardPaths, QTimer
from PySide6.QtWidgets import QApplication

from bayesrank_gui.models.recovery import data_folder
from bayesrank_gui.views.startup import configure, finish_starting, start_windows


def start_application():
    QStandardPaths.setTestModeEnabled(True)
    app = QApplication(["benchmark"])
    configure(app)
    shutil.rmtree(data_folder(), ignore_errors=True)  # An interrupted run leaves work to recover.
    return app


def open_window():
    if not QApplication.instance():
        start_application()
    (window,) = start_windows(None)
    window.resize(1366, 740)
    finish_starting(window)
    return window


def wait_until(condition, limit=120):
    """In a real event loop, which sleeps and so lets the workers run."""
    loop, timer, deadline = QEventLoop(), QTimer(interval=1), time.perf_counter() + limit
    timer.timeout.connect(
        lambda: loop.quit() if condition() or time.perf_counter() > deadline else None
    )
    timer.start()
    if not condition():
        loop.exec()
    timer.stop()
    assert condition()


def settle(window):
    document = window.document
    wait_until(
        lambda: not window.jobs.running and document.is_current and document.analysis.is_complete
    )
    rested = time.perf_counter() + 0.01  # For the last frame.
    wait_until(lambda: time.perf_counter() > rested)


def paste(window, text):
    QApplication.clipboard().setText(text)
    window.menus.actions["paste"].trigger()
