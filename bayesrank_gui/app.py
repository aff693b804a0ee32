"""`bayesrank-gui`: reads its arguments, and then loads and starts the window."""

import argparse
import builtins
import gc
from pathlib import Path


def main() -> int:
    parser = argparse.ArgumentParser(prog="bayesrank-gui", description="Open the BayesRank window.")
    parser.add_argument("file", nargs="?", type=Path, help="a table or a .bayesrank file")
    file = parser.parse_args().file
    gc.disable()  # Loading makes no garbage, and the window collects its own.
    import PySide6.QtCore  # noqa: F401

    # PySide6 hooks every later import to read its source, for `__feature__`, which is not used.
    builtins.__import__ = vars(builtins).get("__orig_import__", builtins.__import__)
    from bayesrank_gui.views.startup import run

    return run(file)
