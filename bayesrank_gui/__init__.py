"""BayesRank: rank rated items by the evidence behind each rating."""

import os

# Our matrices are small. On a busy machine, threads that wait for each other triple the time.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Looking for plugins reads every installed package's metadata, and one might report on our data.
os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")

__version__ = "3.0.0"
