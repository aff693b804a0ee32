"""The log of unexpected errors."""

import logging
from contextlib import closing
from logging.handlers import RotatingFileHandler
from pathlib import Path

from bayesrank_gui import __version__
from bayesrank_gui.models import recovery

_LOG_BYTES = 500_000


def log_path() -> Path:
    return recovery.data_folder() / "bayesrank.log"


def log_error(error: BaseException) -> bool:
    """Says whether it was logged. A full disk must not keep the user from being told."""
    try:
        log_path().parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        handler = RotatingFileHandler(
            log_path(), "a", _LOG_BYTES, backupCount=1, encoding="utf-8", errors="backslashreplace"
        )
        with closing(handler):
            handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
            details = (type(error), error, error.__traceback__)
            handler.handle(
                logging.makeLogRecord({"msg": f"BayesRank {__version__}", "exc_info": details})
            )
    except OSError:
        return False
    return True


def summary_of(error: BaseException) -> str:
    return f"{type(error).__name__}: {str(error)[:300]}"
