"""A grid along the latent axis that is fine wherever items crowd, however narrow they are."""

from collections.abc import Callable

import numpy as np

from bayesrank_gui.core.arrays import Floats
from bayesrank_gui.core.posterior.base import Posteriors
from bayesrank_gui.core.posterior.tabulated import for_many_values
from bayesrank_gui.core.progress import checkpoint

_MOST_ROUNDS = 40
_MOST_PIECES = 8


def chance_table(
    merit: Posteriors, copies: Floats, floor: float, cells_above: Callable[[Floats], Floats]
) -> Floats:
    """Each kind's chance of lying above each grid point, from the highest point down to `floor`.

    `cells_above` says how many cells should lie above a point, given how many items are expected
    above it. The first column stands for infinity.
    """
    points = np.linspace(merit.latent_quantile(1 - 1e-5).max(), floor, 25)
    table = for_many_values(merit)
    above = table.chance_above(points)
    for _ in range(_MOST_ROUNDS):
        checkpoint()
        wanted = np.diff(cells_above((copies[:, None] * above).sum(axis=0)))
        pieces = np.ceil(wanted).clip(1, _MOST_PIECES).astype(int)
        cell, cut = np.nonzero(np.arange(1, _MOST_PIECES) < pieces[:, None])
        if not len(cell):
            break
        added = points[cell] + (cut + 1) * (np.diff(points) / pieces)[cell]
        points = np.concatenate([points, added])
        order = np.argsort(-points)
        points, above = points[order], np.hstack([above, table.chance_above(added)])[:, order]
    return np.hstack([np.zeros((len(merit), 1)), above])


def cells(above: Floats) -> tuple[Floats, Floats]:
    """Each kind's chance of lying in each cell, and of lying above that cell's middle."""
    return np.diff(above), (above[..., 1:] + above[..., :-1]) / 2
