"""`bayesrank-gui`: reads its arguments, and then loads and starts the window."""

import argparse
import gc
from pathlib import Path


def main() -> int:
    parser = argparse.ArgumentParser(prog="bayesrank-gui", description="Open the BayesRank window.")
    parser.add_argument("file", nargs="?", type=Path, help="a table or a .bayesrank file")
    file = parser.parse_args().file
    gc.disable()  # Loading makes no garbage, and the window collects its own.
    # Before Qt, since PySide6 reads the source of every module that is loaded after it.
    import bayesrank_gui.analysis.pipeline  # noqa: F401
    from bayesrank_gui.views.startup import run

    return run(file)
