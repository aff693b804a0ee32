"""The least that one criterion's share of the total must move for another item to win."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial

import numpy as np

from bayesrank_gui.core.arrays import Floats
from bayesrank_gui.core.progress import checkpoint


@dataclass(frozen=True)
class Tipping:
    criterion: int
    percent: int
    """The first whole share at which the winner changes. The others keep their proportions."""
    winner: int


def with_share(weights: Floats, criterion: int, share: float) -> Floats:
    others = np.where(np.arange(len(weights)) == criterion, 0, weights)
    if not others.any():
        others = (np.arange(len(weights)) != criterion) * 1.0
    moved: Floats = others / others.sum() * (1 - share)
    moved[criterion] = share
    return moved


def nearest_tipping(
    weights: Floats, leader: int, winner: Callable[[Floats], int]
) -> Tipping | None:
    """A total is nearly linear in its weights, so a lead once lost stays lost further on."""

    @cache
    def winner_at(criterion: int, percent: int) -> int:
        checkpoint()
        return winner(with_share(weights, criterion, percent / 100))

    def is_lost(criterion: int, percent: int) -> bool:
        return winner_at(criterion, percent) != leader

    best, reach = None, 100.0
    for criterion, now in enumerate((100 * weights / weights.sum()).tolist()):
        for way in (1, -1):
            steps = [p for p in range(101)[::way] if 0 < way * (p - now) < reach + 1e-9]
            if steps and is_lost(criterion, steps[-1]):
                first = steps[bisect_left(steps[:-1], True, key=partial(is_lost, criterion))]
                if not best or abs(first - now) < reach:
                    best = Tipping(criterion, first, winner_at(criterion, first))
                    reach = abs(first - now)
    return best
