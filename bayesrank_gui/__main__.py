import sys

from bayesrank_gui.app import main

sys.exit(main())
