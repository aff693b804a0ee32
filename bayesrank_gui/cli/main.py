"""`bayesrank`: the same analysis as the window, with no display."""

import gc
import io
import sys
from collections.abc import Sequence

from bayesrank_gui.cli import actions
from bayesrank_gui.cli.arguments import build_parser
from bayesrank_gui.cli.messages import PROGRAM, Refusal, is_closed_pipe, say, silence
from bayesrank_gui.tables.errors import TableError

_COMMANDS = {
    "rank": actions.rank,
    "check": actions.check,
    "formula": actions.formula,
    "methods": actions.methods,
}


def main() -> int:
    gc.disable()  # The process is short and makes no cycles worth a tenth of its time.
    try:
        return run(sys.argv[1:])
    except Exception as error:
        say(f"{PROGRAM}: Something went wrong that should not have: {error!r}")
        return 2
    finally:
        gc.freeze()  # Or Python searches everything for garbage once more as it exits.


def run(argv: Sequence[str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    arguments = build_parser().parse_args(argv)
    try:
        _COMMANDS[arguments.command](arguments)
        sys.stdout.flush()
    except (Refusal, TableError) as error:
        say(f"{PROGRAM}: {error}")
        return 2
    except OSError as error:
        silence(sys.stdout)
        if not is_closed_pipe(error):
            say(f"{PROGRAM}: Could not write the output. {error.strerror}.")
            return 2
    except KeyboardInterrupt:
        return 130
    return 0
