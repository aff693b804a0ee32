"""BayesRank: rank rated items by the evidence behind each rating."""

import os

# Our matrices are small. On a busy machine, threads that wait for each other triple the time.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

__version__ = "1.0.0"
