"""How sure the ranking is. Nothing is drawn at random."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from bayesrank_gui.core.arrays import Floats, Ints
from bayesrank_gui.core.decide.chances.exact import rank_distributions
from bayesrank_gui.core.decide.chances.pooled import pooled_rank_ranges
from bayesrank_gui.core.decide.chances.top_ranks import top_rank_chances
from bayesrank_gui.core.posterior.scenarios import Scenarios
from bayesrank_gui.core.progress import checkpoint
from bayesrank_gui.core.ranking import Ranking, more_modest

EXACT_UP_TO = 100
LEADERS = 12


@dataclass(frozen=True, eq=False)
class Chances:
    """One entry for each kind of item. NaN for one that is not ranked, or is in a later tier."""

    top: int
    rank_low: Floats
    rank_high: Floats
    p_best: Floats
    p_top: Floats
    agreed_best: Floats
    agreed_top: Floats
    """These decide the words. Each is the more modest of the chance and any second opinion."""
    leader_ranks: Floats
    """For each of the first items in the ranking, its chance of each of as many first ranks."""


def chances_of_each(rankings: Sequence[Ranking]) -> list[Chances]:
    """Each must rank an item. Many at once are quicker than one at a time."""
    every = [*rankings, *filter(None, (each.second_opinion for each in rankings))]
    kinds = [np.flatnonzero(each.is_ranked & (each.tier == 0)) for each in every]
    lists = []
    for each, own in zip(every, kinds, strict=True):
        checkpoint()
        lists.append((each.scenarios(own), each.evidence.copies[own]))
    short = [index for index, (_, copies) in enumerate(lists) if copies.sum() <= EXACT_UP_TO]
    exact = dict(zip(short, rank_distributions([lists[index] for index in short]), strict=True))
    found = [_of_one(each, kinds[i], *lists[i], exact.get(i)) for i, each in enumerate(every)]
    others = iter(found[len(rankings) :])
    return [
        _agreed(own, next(others)) if ranking.second_opinion else own
        for ranking, own in zip(rankings, found, strict=False)
    ]


def _agreed(own: Chances, other: Chances) -> Chances:
    best, top = np.minimum(own.p_best, other.p_best), more_modest(own.p_top, other.p_top)
    return replace(own, agreed_best=best, agreed_top=top)


def _of_one(
    ranking: Ranking, ranked: Ints, scenarios: Scenarios, copies: Floats, chances: Floats | None
) -> Chances:
    """`chances` are of each rank, where the list is short enough to have them."""
    checkpoint()
    items, tail = int(copies.sum()), (1 - ranking.settings.level) / 2
    top, shown = ranking.settings.top_for(ranking.ranked_items), min(LEADERS, items)
    leaders: Ints = np.searchsorted(ranked, ranking.kind[ranking.order[:shown]])
    if chances is not None:
        reached = chances.cumsum(axis=1)
        low, high = ((reached < share).sum(axis=1) + 1.0 for share in (tail, 1 - tail))
        p_best, p_top = chances[:, 0], reached[:, min(top, items) - 1]
        leader_ranks = chances[leaders, :shown]
    else:
        low, high = pooled_rank_ranges(ranking.merit[ranked], scenarios, copies, tail)
        p_best, p_top, leader_ranks = top_rank_chances(scenarios, copies, top, leaders)
        # The chances are the more exact, so a range gives way where the two disagree.
        low = np.where(p_best >= tail, 1, np.maximum(low, 2))
        low = np.where(p_top >= tail, np.minimum(low, top), np.maximum(low, top + 1))
        high = np.where(p_top >= 1 - tail, np.minimum(high, top), np.maximum(high, top + 1))
        high = np.where(p_best >= 1 - tail, 1, np.maximum(high, np.maximum(low, 2)))
    found = np.full((4, len(ranking.score)), np.nan)
    found[:, ranked] = low, high, p_best, np.maximum(p_top, p_best)
    rank_low, rank_high, (p_best, p_top) = found[0], found[1], found[2:].clip(0, 1)
    return Chances(top, rank_low, rank_high, p_best, p_top, p_best, p_top, leader_ranks)
