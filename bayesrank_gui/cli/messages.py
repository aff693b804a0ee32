"""What the command line tells the user, on standard error: messages and refusals."""

import errno
import os
import sys
from collections.abc import Sequence
from typing import TextIO

from bayesrank_gui.report.terminal import printable
from bayesrank_gui.tables.headers import column_letter
from bayesrank_gui.tables.problems import quoted
from bayesrank_gui.tables.vocabulary import fold

# In a bundle, Windows and macOS could not tell "bayesrank" from the window's "BayesRank".
TURN_BACK = "To read it as it stands, give --no-turn."
PROGRAM = "bayesrank-cli" if getattr(sys, "frozen", False) else "bayesrank"

_MOST_TITLES = 30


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


class Refusal(Exception):
    """Its message is for the user."""


def find_column(titles: Sequence[str], header: str) -> int:
    """By its header, or else by its letter or number."""
    for names in (
        [fold(title) for title in titles],
        [column_letter(index).lower() for index in range(len(titles))],
        [str(index + 1) for index in range(len(titles))],
    ):
        if fold(header) in names:
            return names.index(fold(header))
    raise Refusal(f"No column is headed {quoted(header)}. {list_titles(titles)}")


def list_titles(titles: Sequence[str]) -> str:
    more = ", …" if len(titles) > _MOST_TITLES else ""
    return f"The columns are {', '.join(map(quoted, titles[:_MOST_TITLES]))}{more}."
