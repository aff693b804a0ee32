"""Where the build leaves things, and waiting for its programs."""

import sys
import time
from pathlib import Path

from pypdf import PdfReader

from bayesrank_gui import __version__

ROOT = Path(__file__).parents[2]
DIST, NAME = ROOT / "dist", f"BayesRank-{__version__}"
EXE = ".exe" if sys.platform == "win32" else ""
SCRIPT_RUNNER = ROOT / f"build/bundle/build/BayesRank/run-script{EXE}"


def eventually(condition):
    deadline = time.monotonic() + 90
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.3)
    return found


def printed(path):
    """A PDF's text, without its spaces."""
    return "".join("".join(page.extract_text().split()) for page in PdfReader(path).pages)
