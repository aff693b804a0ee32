"""What happens on an unexpected exception: it is logged, the work is kept, and the user is told."""

from types import TracebackType

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMessageBox

from bayesrank_gui.models.log import log_error, log_path, summary_of
from bayesrank_gui.views.main_window import MainWindow, open_windows
from bayesrank_gui.views.widgets.parts import message_box

_WRITE_SECONDS = 5
_BOX_NAME = "crash"


def report_exception(
    kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    """For `sys.excepthook`."""
    is_logged = log_error(error.with_traceback(trace))
    not_kept = [window for window in open_windows() if not _keep_work(window)]
    advice = ": save it now" if not_kept else ", and a recovery copy is kept"
    text = f"Something went wrong in BayesRank. Your work is still here{advice}."
    text += f"\n\n{summary_of(error)}"
    if is_logged:
        text += f"\n\nThe details are in {log_path()}"
    # Later, since the exception may have come in the middle of painting.
    QTimer.singleShot(0, lambda: _tell_user(text))


def _keep_work(window: MainWindow) -> bool:
    try:
        writing = window.files.recovery.write_now()
        return writing is not None and writing.result(_WRITE_SECONDS)
    except Exception:  # The first exception is the one to report.
        return False


def _tell_user(text: str) -> None:
    if any(w.objectName() == _BOX_NAME and w.isVisible() for w in QApplication.topLevelWidgets()):
        return
    box = message_box(next(iter(open_windows()), None), QMessageBox.Icon.Critical, text)
    box.setObjectName(_BOX_NAME)
    box.open()
