"""The whole distribution of each item's rank, for short lists.

Given an item's value, the number of others above it is Poisson-binomial. Its characteristic
function is a product over items, so one item is left out by a division.
"""

import numpy as np
from numpy.typing import NDArray

from bayesrank_gui.core.arrays import Floats
from bayesrank_gui.core.decide.chances.grid import cells, chance_table
from bayesrank_gui.core.posterior.scenarios import Scenarios

_AT_ONCE = 16  # Items whose count is worked out directly, which is quicker than their factors.
_NO_GAP = 1e-30  # For the first turn, which is 1.


def rank_distribution(scenarios: Scenarios, copies: Floats) -> Floats:
    """A row for each kind and a column for each rank."""
    items, every, count = int(copies.sum()), scenarios.posteriors, scenarios.shares.shape[1]

    def cells_above(expected: Floats) -> Floats:
        # Finest at both ends of the list, where a rank is decided by the fewest rivals.
        angle: Floats = np.arcsin(np.sqrt((expected / items).clip(0, 1)))
        return angle * 70

    weights = (scenarios.shares * copies).ravel() / count
    above = chance_table(every, weights, every.latent_quantile(1e-5).min(), cells_above)
    inside, above = cells(scenarios.mixed(np.hstack([above, np.ones((len(every), 1))])))
    size = items | 1  # An odd size keeps every factor away from zero.
    turns = np.exp(-2j * np.pi * np.arange(size // 2 + 1) / size)
    by_item = above.repeat(copies.astype(np.intp), axis=1).swapaxes(0, 1).reshape(items, -1)
    everyone = _characteristic(by_item, turns)
    # To divide by 1 + p(turn − 1), multiply by its conjugate and divide by gap·(1/gap − p(1 − p)).
    variance, sums = above * (1 - above), np.empty((len(turns), 2, len(copies), 2))
    gaps = np.maximum(2 - 2 * turns.real, _NO_GAP)
    parts = (everyone / gaps[:, None]).view(np.float64).reshape(len(turns), count, -1, 2)
    for gap, part, found in zip(gaps, parts, sums, strict=True):
        weight = inside / (1 / gap - variance)
        found[0] = (weight @ part).sum(axis=0)
        weight *= above
        found[1] = (weight @ part).sum(axis=0)
    alone, with_own = sums.view(complex)[..., 0].transpose(1, 2, 0) / count
    spectrum = alone + (turns.conjugate() - 1) * with_own
    chances = np.fft.irfft(spectrum, size)[:, :items].clip(0, 1)
    # Some item takes each rank.
    chances /= (copies[:, None] * chances).sum(axis=0).clip(0.5, 2)
    balanced: Floats = chances / chances.sum(axis=1, keepdims=True)
    return balanced


def _characteristic(above: Floats, turns: NDArray[np.complex128]) -> NDArray[np.complex128]:
    """Of the number of items above each cell, with a row for each turn."""
    product = np.ones((len(turns), above.shape[1]), complex)
    at_once = min(_AT_ONCE, len(above))
    powers = turns[:, None] ** np.arange(at_once + 1)
    batches = np.pad(above, ((0, -len(above) % at_once), (0, 0)))
    batches = batches.reshape(at_once, -1, above.shape[1])
    counts = np.zeros((at_once + 1, *batches.shape[1:]))
    counts[0] = 1
    for done, chances in enumerate(batches, 1):
        moved = counts[:done] * chances
        counts[:done] -= moved
        counts[1 : done + 1] += moved
    for batch in counts.swapaxes(0, 1):
        product *= powers @ batch
    return product
