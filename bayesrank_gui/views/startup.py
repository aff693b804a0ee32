"""Sets the application up, opens its first windows and runs it."""

import gc
import os
import signal
import sys
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from bayesrank_gui import __version__
from bayesrank_gui.models.recovery import abandoned_slots
from bayesrank_gui.views.crashes import report_exception
from bayesrank_gui.views.main_window import MainWindow, open_windows
from bayesrank_gui.views.widgets.style import app_icon, apply_style

_WARM_UP_MS = 150  # By then the window has been painted.
_SWITCH_SECONDS = 0.001  # How long the window may wait for a worker to let go of the interpreter.


class _FinderOpens(QObject):
    """macOS sends a double-clicked file as an event, not as an argument."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and (windows := open_windows()):
            windows[0].files.open(Path(event.file()))
            return True
        return False


def configure(app: QApplication) -> None:
    app.setOrganizationName("BayesRank")
    app.setApplicationName("BayesRank")
    app.setApplicationVersion(__version__)
    app.setWindowIcon(app_icon())
    app.setStyle("Fusion")
    app.styleHints().colorSchemeChanged.connect(lambda: apply_style())
    sys.setswitchinterval(_SWITCH_SECONDS)


def start_windows(file: Path | None) -> list[MainWindow]:
    """One for each piece of recovered work, and one for the file or for an empty start."""
    windows = []
    for slot in abandoned_slots():
        windows.append(MainWindow())
        windows[-1].files.recover(slot)
    has_it = file and any(w.document.files.saved_at == file.absolute() for w in windows)
    if not windows or (file and not has_it):
        windows.append(MainWindow())
        if file:
            windows[-1].files.open(file)
    apply_style()  # Only now: under a style sheet, building a window takes twice as long.
    for window in windows:
        window.show()
    return windows


def finish_starting(window: MainWindow) -> None:
    """Loads what the start page has no use for."""
    from pyqtgraph.util.garbage_collector import GarbageCollector

    window.workspace.tabs.build_pages()
    # Python's collector would run on whichever thread allocates, and destroy Qt objects there.
    collector = GarbageCollector(interval=2)
    if app := QApplication.instance():
        app.aboutToQuit.connect(lambda: collector.timer.stop())
    gc.freeze()  # What exists by now lives on, and need not be searched for garbage again.
    window.document.runner.warm_up()


def run(file: Path | None) -> int:
    # macOS also sends each argument, even the script's name, as a file to open. Qt drops those
    # that it has been given.
    app = QApplication([os.fsencode(each).decode(errors="replace") for each in sys.argv])
    configure(app)
    if sys.platform == "darwin":
        app.installEventFilter(_FinderOpens(app))
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    windows = start_windows(file)
    sys.excepthook = report_exception
    QTimer.singleShot(_WARM_UP_MS, windows[0], partial(finish_starting, windows[0]))
    return app.exec()
