"""What the command line tells the user goes to standard error."""

import errno
import os
import sys
from typing import TextIO

from bayesrank_gui.report.terminal import printable

# In a bundle, Windows and macOS could not tell "bayesrank" from the window's "BayesRank".
PROGRAM = "bayesrank-cli" if getattr(sys, "frozen", False) else "bayesrank"


def say(text: str) -> None:
    try:
        print(printable(text), file=sys.stderr)
    except OSError:  # Nobody is listening, but the result is still wanted.
        silence(sys.stderr)


def silence(stream: TextIO) -> None:
    """Or Python would flush it again at exit, and report the same failure with a traceback."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def is_closed_pipe(error: OSError) -> bool:
    return error.errno == errno.EPIPE or (sys.platform == "win32" and error.errno == errno.EINVAL)
