"""How sure the ranking is. Nothing is drawn at random."""

from dataclasses import dataclass

import numpy as np

from bayesrank_gui.core.arrays import Floats, Ints
from bayesrank_gui.core.decide.chances.exact import rank_distribution
from bayesrank_gui.core.decide.chances.pooled import pooled_rank_ranges
from bayesrank_gui.core.decide.chances.top_ranks import top_rank_chances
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


def compute_chances(ranking: Ranking) -> Chances:
    """At least one item must be ranked."""
    ranked = np.flatnonzero(ranking.is_ranked & (ranking.tier == 0))
    scenarios, copies = ranking.scenarios(ranked), ranking.evidence.copies[ranked]
    items, tail = int(copies.sum()), (1 - ranking.settings.level) / 2
    top, shown = ranking.settings.top_for(ranking.ranked_items), min(LEADERS, items)
    leaders: Ints = np.searchsorted(ranked, ranking.kind[ranking.order[:shown]])
    if items <= EXACT_UP_TO:
        chances = rank_distribution(scenarios, copies)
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

    def spread_out(values: Floats) -> Floats:
        full = np.full(len(ranking.score), np.nan)
        full[ranked] = values
        return full

    columns = (low, high, p_best.clip(0, 1), np.maximum(p_top, p_best).clip(0, 1))
    rank_low, rank_high, p_best, p_top = map(spread_out, columns)
    agreed = p_best, p_top
    if ranking.second_opinion:
        other = compute_chances(ranking.second_opinion)
        agreed = np.minimum(p_best, other.p_best), more_modest(p_top, other.p_top)
    return Chances(top, rank_low, rank_high, p_best, p_top, *agreed, leader_ranks)
