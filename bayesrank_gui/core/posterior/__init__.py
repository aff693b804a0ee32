"""Posterior distributions, and the chances of ranks that follow from them."""
