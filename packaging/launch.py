"""A bundle's entry point. The program's name says whether it is the window or the command line."""

import sys
from pathlib import Path

if Path(sys.argv[0]).stem.lower() == "bayesrank-cli":
    from bayesrank_gui.cli.main import main
else:
    from bayesrank_gui.app import main

sys.exit(main())
