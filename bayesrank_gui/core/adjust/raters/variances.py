"""The three variances of rating = overall + item + rater + noise, by restricted likelihood.

Each round sets a variance to its effects' sum of squares over their degrees of freedom (Schall,
Biometrika 78, 1991).
"""

from dataclasses import dataclass

import numpy as np

from bayesrank_gui.core.adjust.raters.cells import Cells
from bayesrank_gui.core.adjust.raters.covariance import (
    Covariance,
    exact_covariance,
    quick_covariance,
)
from bayesrank_gui.core.adjust.raters.effects import solve
from bayesrank_gui.core.arrays import Floats, ratio

_MOST_ROUNDS = 50
_SETTLED = 2e-3  # A change in the log of a penalty, which is a thousandth of a deviation.
_PENALTIES = (1e-4, 1e4)  # Beyond these an effect is free or nil, and the algebra loses its digits.
_LEAST_FREEDOM = 1e-6
_ROUGH_ROUNDS, _ROUGHNESS = 2, 100  # The first penalties are far out, so rough effects will do.
# With few ratings the penalties lean on each other and jumps can swing, so late rounds make none.
_JUMPING_ROUNDS, _SLOWEST_RATE = range(_ROUGH_ROUNDS + 1, 16), 0.98


@dataclass(frozen=True, eq=False)
class Learned:
    offset: Floats
    covariance: Covariance
    of_items: float
    of_raters: float
    of_noise: float


def learn_variances(
    cells: Cells,
    least_squares: float,
    tolerance: float,
    known_noise: float | None = None,
    *,
    suspects_raters: bool = False,
) -> Learned:
    """With `suspects_raters`, cells that cannot tell the raters apart do not make them alike."""
    find_covariance = exact_covariance if cells.is_small else quick_covariance
    usual_count = float(cells.count.mean())
    least, most = np.multiply(_PENALTIES, usual_count)
    penalties, offset = np.full(2, usual_count), np.zeros(cells.raters)
    rounds: list[tuple[Floats, Floats]] = []
    while len(rounds) < _MOST_ROUNDS:
        item_penalty, rater_penalty = penalties.tolist()
        is_rough = not cells.is_small and len(rounds) < _ROUGH_ROUNDS
        slack = tolerance * _ROUGHNESS if is_rough else tolerance
        effects = solve(cells, item_penalty, rater_penalty, offset, slack)
        offset = effects.rater
        item_variance, covariance = find_covariance(cells, item_penalty, rater_penalty)
        used = [
            (1 - item_penalty * item_variance).sum(),
            (1 - rater_penalty * covariance.by_rater).sum(),
        ]
        freedom = np.maximum(used, _LEAST_FREEDOM)
        noise = max(effects.squares, least_squares) / max(len(cells.item) - 1 - freedom.sum(), 1)
        noise = known_noise or noise
        # A few items often look exactly alike by luck, and raters would then be blamed for every
        # difference. A prior in proportion to the items' deviation keeps that off zero.
        squares = np.array([effects.item @ effects.item + noise / item_penalty, offset @ offset])
        squares[1] += suspects_raters * noise / rater_penalty / 3
        wanted = noise * freedom / np.maximum(squares, np.finfo(float).eps)
        wanted = wanted.clip(least, most)
        if not is_rough and np.abs(np.log(wanted / penalties)).max() < _SETTLED:
            break
        rounds.append((penalties, wanted))
        jumps = not cells.is_small and len(rounds) in _JUMPING_ROUNDS
        penalties = _ahead(rounds).clip(least, most) if jumps else wanted
    return Learned(offset, covariance, noise / item_penalty, noise / rater_penalty, float(noise))


def _ahead(rounds: list[tuple[Floats, Floats]]) -> Floats:
    """Where the rounds are heading, by the secant. Each has the penalties that it took and gave.

    Where most raters rate little, a round closes only a small share of the gap.
    """
    (took_before, gave_before), (took, gave) = rounds[-2:]
    moved = took - took_before
    rate = ratio((gave - gave_before) * moved, moved**2).clip(0, _SLOWEST_RATE)
    ahead: Floats = (took + (gave - took) / (1 - rate)).clip(gave / 2, gave * 2)
    return ahead
