"""BayesRank: rank rated items by the evidence behind each rating."""

__version__ = "1.0.0"
