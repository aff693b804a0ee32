"""How quickly the real window answers. Run it on a display, or under xvfb-run."""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

import numpy as np
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QFileDialog

from bayesrank_gui.models.document import Files
from bayesrank_gui.project.project import Project
from bayesrank_gui.views.commands.export_dialog import ExportDialog
from bayesrank_gui.views.main_window import open_windows
from tests.benchmarks.common import NOISE_OF_FRAMES, NOISE_OF_RATIOS, Report, table_text
from tests.benchmarks.driver import open_window, paste, settle, start_application, wait_until
from tests.benchmarks.released import ROOT, released_tree

# Each script ends when its window has first been painted.
STOP_WHEN_PAINTED = """
import os
from PySide6 import QtCore, QtWidgets
class Watcher(QtCore.QObject):
    def eventFilter(self, watched, event):
        if event.type() == QtCore.QEvent.Type.Paint:
            QtCore.QTimer.singleShot(0, lambda: os._exit(0))
        return False
def run(app, run=QtWidgets.QApplication.exec):
    app.installEventFilter(Watcher(app))
    run()
QtWidgets.QApplication.exec = run
QtCore.QStandardPaths.setTestModeEnabled(True)
"""
OURS = "from bayesrank_gui.app import main; main()"
BARE = "import pyqtgraph as pg; app = pg.mkQApp(); plot = pg.plot([1, 3, 2]); app.exec()"
EDITS_ALONE = """
from tests.benchmarks import window_speed as bench
found = []
bench.limit = lambda report, name, seconds, target: found.append(seconds)
bench.edits_and_slides(None, window := bench.open_window(), 1000, 0)
window.shut_down()
print(found)
"""


def timed(action):
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def launch(report):
    def start(script):
        return timed(
            lambda: subprocess.run([sys.executable, "-c", STOP_WHEN_PAINTED + script], check=True)
        )

    ours, bare = map(min, zip(*[(start(OURS), start(BARE)) for _ in range(7)], strict=True))
    name, ratio = "Launch, against a bare pyqtgraph window", ours / bare
    report.timed(name, f"{ratio:.2f}", 1.5, over=ratio / 1.5, noise=NOISE_OF_RATIOS)


def beside_released(report):
    """They take turns, each in a process of its own."""

    def medians(tree):
        return json.loads(subprocess.check_output([sys.executable, "-c", EDITS_ALONE], cwd=tree))

    ours, theirs = np.min([[medians(ROOT), medians(released_tree())] for _ in range(3)], axis=0)
    for name, ratio in zip(("An edit", "A slider step"), ours / theirs, strict=True):
        name = f"{name} at 1,000 items, against 2.0.0"
        report.timed(name, f"{ratio:.2f}", 1, over=ratio, noise=NOISE_OF_RATIOS)


def limit(report, name, seconds, frames):
    """A frame is one painting of the whole window as it stands."""
    (window,) = open_windows()
    taken = seconds / statistics.median(timed(window.repaint) for _ in range(21))
    report.timed(name, f"{taken:.1f}", frames, over=taken / frames, noise=NOISE_OF_FRAMES)


def load(window, shape, size):
    window.document.load(Project(), Files())
    paste(window, table_text(shape, size, "\t"))
    window.workspace.folding.unfold()  # Out of sight, the data would cost nothing to paint.
    settle(window)
    assert len(window.document.results.names) == size


def response(window, action):
    """Seconds from an action to its result being painted."""

    def act():
        action()
        wait_until(lambda: window.document.is_current)
        QApplication.processEvents()

    settle(window)
    return timed(act)


def edits_and_slides(report, window, size, frames):
    load(window, "stars", size)
    model = window.workspace.data.data
    slider = window.workspace.method.sliders["prior_weight"].slider
    edits = [
        response(window, lambda n=n: model.setData(model.index(n, 5), str(900 + n)))
        for n in range(11)
    ]
    slides = [response(window, lambda n=n: slider.setValue(90 + 3 * n)) for n in range(11)]
    limit(report, f"An edit, {size:,} items", statistics.median(edits), frames)
    limit(report, f"A slider step, {size:,} items", statistics.median(slides), frames)


def longest_stall(window, action):
    """The longest gap between the frames of a table that scrolls until the work is done."""
    bar, frames = window.workspace.data.verticalScrollBar(), [time.perf_counter()]

    def scroll():
        frames.append(time.perf_counter())
        bar.setValue((bar.value() + 7) % (bar.maximum() + 1))

    timer = QTimer(interval=16)
    timer.timeout.connect(scroll)
    timer.start()
    action()
    settle(window)
    timer.stop()
    return max(b - a for a, b in zip(frames, [*frames[1:], time.perf_counter()], strict=True))


def choose_all(dialog):
    dialog.everything.click()
    dialog.accept()
    return dialog.result()


def stalls(report, window, folder):
    text, model = table_text("stars", 100_000, "\t"), window.workspace.data.data
    load(window, "stars", 200)

    def paste_below():
        window.workspace.data.go_to(10**6, 0)
        paste(window, text[text.index("\n") + 1 :])

    def autosave():
        writing = window.files.recovery.write_now()
        wait_until(writing.done)

    def export(kind):
        path = Path(folder, f"export.{kind}")
        with (
            patch.object(QFileDialog, "getSaveFileName", return_value=(str(path), "")),
            patch.object(ExportDialog, "exec", choose_all),
        ):
            window.menus.actions[kind].trigger()
        wait_until(path.exists, 600)

    work = {
        "a paste": paste_below,
        "an analysis": lambda: model.setData(model.index(3, 2), "77"),
        "an autosave": autosave,
        **{f"a {kind.upper()} export": lambda kind=kind: export(kind) for kind in ("csv", "pdf")},
        "an XLSX export": lambda: export("xlsx"),
    }
    for name, action in work.items():
        limit(
            report, f"Longest stall during {name}, 100,000 rows", longest_stall(window, action), 10
        )


def table_actions(report, window):
    space = window.workspace
    load(window, "stars", 100_000)

    def sort_data(column):
        space.data.setFocus()
        space.data.go_to(1, column)
        window.menus.actions["sort_down"].trigger()

    actions = {
        "Sort the ranking by name": lambda: space.ranking.sort_by(1),
        "Sort the ranking by count": lambda: space.ranking.sort_by(2),
        "Sort the data by a number": lambda: sort_data(3),
        "Sort the data by name": lambda: sort_data(0),
        "Select all of the ranking": space.ranking.selectAll,
        "Select all of the data": space.data.selectAll,
        "Search": lambda: space.search.setText("item 77"),
    }
    for name, action in actions.items():
        space.clear_selection()
        settle(window)
        seconds = timed(lambda action=action: (action(), QApplication.processEvents()))
        limit(report, f"{name}, 100,000 rows", seconds, 20)


if __name__ == "__main__":
    report = Report()
    report.table("The window", "Work", "Ratio", "Target")
    start_application()
    launch(report)
    report.table("The window, in frames", "Work", "Frames", "Target")
    main_window = open_window()
    edits_and_slides(report, main_window, 1000, 4)
    edits_and_slides(report, main_window, 100_000, 30)
    table_actions(report, main_window)
    with tempfile.TemporaryDirectory() as scratch:
        stalls(report, main_window, scratch)
    main_window.shut_down()
    report.table("Beside the released version", "Work", "Ratio", "Target")
    beside_released(report)  # Last, since another process's paste takes the clipboard away.
    report.finish()
