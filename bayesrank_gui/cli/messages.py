"""What the command line tells the user goes to standard error."""

import sys

from bayesrank_gui.report.terminal import printable


def say(text: str) -> None:
    print(printable(text), file=sys.stderr)
