"""The whole distribution of each item's rank, for short lists.

Given an item's value, the number of others above it is Poisson-binomial. Its characteristic
function is a product over items, so one item is left out by a division.
"""

import numpy as np

from bayesrank_gui.core.arrays import Floats
from bayesrank_gui.core.chances.grid import cells, chance_table
from bayesrank_gui.core.posteriors import Posteriors


def rank_distribution(merit: Posteriors, copies: Floats) -> Floats:
    """A row for each kind and a column for each rank."""
    items = int(copies.sum())

    def cells_above(expected: Floats) -> Floats:
        # Finest at both ends of the list, where a rank is decided by the fewest rivals.
        angle: Floats = np.arcsin(np.sqrt((expected / items).clip(0, 1)))
        return angle * 100

    above = chance_table(merit, copies, merit.latent_quantile(1e-5).min(), cells_above)
    inside, above = cells(np.hstack([above, np.ones((len(merit), 1))]))
    size = items | 1  # An odd size keeps every factor away from zero.
    repeats = copies.astype(np.intp)
    spectrum = np.empty((len(merit), size // 2 + 1), complex)
    for frequency in range(size // 2 + 1):
        factors = 1 + above * (np.exp(-2j * np.pi * frequency / size) - 1)
        everyone = np.repeat(factors, repeats, axis=0).prod(axis=0)
        spectrum[:, frequency] = (inside * everyone / factors).sum(axis=1)
    chances = np.fft.irfft(spectrum, size)[:, :items].clip(0, 1)
    # Some item takes each rank.
    chances /= (copies[:, None] * chances).sum(axis=0).clip(0.5, 2)
    balanced: Floats = chances / chances.sum(axis=1, keepdims=True)
    return balanced
