"""What happens on an unexpected exception: it is logged, the work is kept, and the user is told."""

import logging
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMessageBox

from bayesrank_gui import __version__
from bayesrank_gui.models.recovery import data_folder
from bayesrank_gui.views.main_window import MainWindow
from bayesrank_gui.views.widgets.parts import message_box

_LOG_BYTES, _WRITE_SECONDS = 500_000, 5
_BOX_NAME = "crash"


def log_path() -> Path:
    return data_folder() / "bayesrank.log"


def open_windows() -> list[MainWindow]:
    widgets = QApplication.topLevelWidgets()
    return [widget for widget in widgets if isinstance(widget, MainWindow) and widget.isVisible()]


def report_exception(
    kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    """For `sys.excepthook`."""
    for window in open_windows():
        if writing := window.files.recovery.write_now():
            with suppress(Exception):
                writing.result(_WRITE_SECONDS)
    with suppress(OSError):
        data_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        handler = RotatingFileHandler(
            log_path(), maxBytes=_LOG_BYTES, backupCount=1, encoding="utf-8"
        )
        handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        handler.handle(
            logging.makeLogRecord(
                {"msg": f"BayesRank {__version__}", "exc_info": (kind, error, trace)}
            )
        )
        handler.close()
    # Later, since the exception may have come in the middle of painting.
    QTimer.singleShot(0, lambda: _tell_user(f"{kind.__name__}: {str(error)[:300]}"))


def _tell_user(summary: str) -> None:
    if any(w.objectName() == _BOX_NAME and w.isVisible() for w in QApplication.topLevelWidgets()):
        return
    text = (
        "Something went wrong in BayesRank. Your work is still here, and a recovery copy is kept."
        f"\n\n{summary}\n\nThe details are in {log_path()}"
    )
    box = message_box(next(iter(open_windows()), None), QMessageBox.Icon.Critical, text)
    box.setObjectName(_BOX_NAME)
    box.open()
