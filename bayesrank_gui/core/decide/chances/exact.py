"""The whole distribution of each item's rank, for short lists.

Given an item's value, the number of others above it is Poisson-binomial. Its characteristic
function is a product over items, so one item is left out by a division. Lists of one shape are
worked out together, since for a short one a call costs more than its work.
"""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import scipy
from numpy.typing import NDArray

from bayesrank_gui.core.arrays import Floats
from bayesrank_gui.core.decide.chances.grid import cells
from bayesrank_gui.core.posterior.base import Posteriors
from bayesrank_gui.core.posterior.scenarios import Scenarios
from bayesrank_gui.core.posterior.tabulated import for_many_values
from bayesrank_gui.core.progress import chunks, side_by_side

_AT_ONCE = 16  # Items whose count is worked out directly, which is quicker than their factors.
_NO_GAP = 1e-30  # For the first turn, which is 1.
_POSTERIORS_AT_ONCE = 800  # Few enough for the processor's cache.
_FEWEST_POINTS, _POINTS_PER_ITEM = 72, 1.0
_NODES_PER_POINT, _FEWEST_NODES = 4, 8
_KNOWN_Z, _FARTHEST_Z = 1.7, 4.0
_GOLDEN = (5**0.5 - 1) / 2


def rank_distributions(lists: Sequence[tuple[Scenarios, Floats]]) -> list[Floats]:
    """For each list and its kinds' copies: a row for each kind, and a column for each rank."""
    alike, found = defaultdict(list), dict[int, Floats]()
    for index, (scenarios, copies) in enumerate(lists):
        alike[scenarios.shares.shape, int(copies.sum()), type(scenarios.posteriors)].append(index)
    batches = [
        indices[some]
        for indices in alike.values()
        for some in chunks(
            len(indices), _POSTERIORS_AT_ONCE // lists[indices[0]][0].shares.size + 1
        )
    ]

    def work(batch: list[int]) -> Floats:
        each, copies = zip(*(lists[index] for index in batch), strict=True)
        every = each[0].posteriors.joined([one.posteriors for one in each])
        return _of_alike(every, np.array([one.shares for one in each]), np.array(copies))

    for batch, chances in zip(batches, side_by_side(work, batches), strict=True):
        found.update(zip(batch, chances, strict=True))
    return [found[index] for index in range(len(lists))]


def _of_alike(every: Posteriors, shares: Floats, copies: Floats) -> Floats:
    """`shares` are by list, branch, scenario and kind."""
    (lists, _, count, kinds), items = shares.shape, int(copies[0].sum())
    points = _grid(every, (shares * copies[:, None, None]).reshape(lists, -1), items)
    table = for_many_values(every).chance_above(points.repeat(shares[0].size, axis=0))
    above = np.zeros((lists, kinds, count, points.shape[1] + 2))
    above[..., 1:-1] = np.einsum("lbsk,lbskp->lksp", shares, table.reshape(*shares.shape, -1))
    above[..., -1] = 1
    inside, above = (each.reshape(lists, kinds, -1) for each in cells(above))
    size = items | 1  # An odd size keeps every factor away from zero.
    turns = np.exp(-2j * np.pi * np.arange(size // 2 + 1) / size)
    kind = np.tile(np.arange(kinds), lists).repeat(copies.ravel().astype(np.intp))
    by_item = above[np.arange(lists), kind.reshape(lists, items).T]
    everyone = _characteristic(by_item.reshape(items, -1), turns)
    # To divide by 1 + p(turn − 1), multiply by its conjugate and divide by gap·(1/gap − p(1 − p)).
    variance, sums = above * (1 - above), np.empty((len(turns), 2, lists, kinds, 2))
    gaps = np.maximum(2 - 2 * turns.real, _NO_GAP)
    parts = (everyone / gaps[:, None]).view(np.float64).reshape(len(turns), lists, -1, 2)
    for gap, part, found in zip(gaps, parts, sums, strict=True):
        weight = inside / (1 / gap - variance)
        found[0] = weight @ part
        weight *= above
        found[1] = weight @ part
    alone, with_own = np.moveaxis(sums.view(complex)[..., 0], 0, -1) / count
    spectrum = alone + (turns.conjugate() - 1) * with_own
    chances = np.fft.irfft(spectrum, size)[..., :items].clip(0, 1)
    # Some item takes each rank.
    chances /= (copies[..., None] * chances).sum(axis=1, keepdims=True).clip(0.5, 2)
    balanced: Floats = chances / chances.sum(axis=2, keepdims=True)
    return balanced


def _grid(every: Posteriors, weights: Floats, items: int) -> Floats:
    """A row of falling latent values for each list, which crowd wherever its items do.

    They are finest at both ends of the list, where a rank is decided by the fewest rivals.
    """
    (lists, size), points = weights.shape, int(_FEWEST_POINTS + _POINTS_PER_ITEM * items)
    nodes = max(_NODES_PER_POINT * points // size, _FEWEST_NODES)
    known = scipy.special.ndtr(np.array([-_KNOWN_Z, _KNOWN_Z])).repeat(len(every))
    twice = every[np.tile(np.arange(len(every)), 2)]
    low, high = twice.latent_quantile(known).reshape(2, lists, size, 1)
    # Each posterior takes other places between the same steps, or equal ones would share them.
    turn = high.argsort(axis=1, kind="stable").argsort(axis=1)
    steps = (np.arange(nodes) + (turn * _GOLDEN + 0.5) % 1) / nodes
    z = _FARTHEST_Z * (1 - 2 * steps)
    values = (high + low + (high - low) * (z / _KNOWN_Z)) / 2
    order = np.argsort(-values.reshape(lists, -1))
    mass = np.take_along_axis(
        (weights[..., None] * np.exp(-z * z / 2)).reshape(lists, -1), order, 1
    )
    reached = mass.cumsum(axis=1)
    apart = np.arange(lists)[:, None]
    wanted = np.sin(np.arange(1, points + 1) / (points + 1) * np.pi / 2) ** 2
    found: Floats = np.interp(
        wanted + 2 * apart,
        ((reached - mass / 2) / reached[:, -1:] + 2 * apart).ravel(),
        np.take_along_axis(values.reshape(lists, -1), order, 1).ravel(),
    )
    return found


def _characteristic(above: Floats, turns: NDArray[np.complex128]) -> NDArray[np.complex128]:
    """Of the number of items above each cell, with a row for each turn."""
    product = np.ones((len(turns), above.shape[1]), complex)
    for start in range(0, len(above), _AT_ONCE):
        some = above[start : start + _AT_ONCE]
        counts = np.zeros((len(some) + 1, above.shape[1]))
        counts[0] = 1
        for done, chances in enumerate(some, 1):
            moved = counts[:done] * chances
            counts[:done] -= moved
            counts[1 : done + 1] += moved
        powers = turns[:, None] ** np.arange(len(counts))
        product *= powers.real @ counts + 1j * (powers.imag @ counts)
    return product
