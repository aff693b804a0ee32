"""The least that one criterion's share of the total must move for another item to win."""

from collections.abc import Callable
from dataclasses import dataclass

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
    best, reach = None, 100.0
    for criterion, now in enumerate((100 * weights / weights.sum()).tolist()):
        for way in (1, -1):
            steps = [p for p in range(101)[::way] if 0 < way * (p - now) < reach + 1e-9]
            low, high, found = 0, len(steps), None
            while low < high:
                checkpoint()
                middle = (low + high) // 2 if found else high - 1
                if (other := winner(with_share(weights, criterion, steps[middle] / 100))) != leader:
                    high, found = middle, Tipping(criterion, steps[middle], other)
                else:
                    low = middle + 1
            if found and (not best or abs(found.percent - now) < reach):
                best, reach = found, abs(found.percent - now)
    return best
