"""Runs a script of the smoke test with nothing but what the bundle holds. It is not shipped."""

import sys
from pathlib import Path

del sys.argv[0]
exec(compile(Path(sys.argv[0]).read_bytes(), sys.argv[0], "exec"))
