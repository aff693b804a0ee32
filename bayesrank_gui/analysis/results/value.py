"""Value for money: the rating set against a price, or against any other number."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from bayesrank_gui.analysis.stages.carried import Carried, has_several
from bayesrank_gui.core.arrays import Floats, Ints
from bayesrank_gui.core.standings import Standings
from bayesrank_gui.project.scope import Scope

_LEVEL = 0.75  # Below this chance of being the better, neither of two has a real lead.
_WIDEST_LEVEL_GAP = 0.05  # Of the scale.
_MOST_DUELS = 12
_NEARLY_ALL = 0.8


@dataclass(frozen=True, eq=False)
class Against:
    carried: Carried
    amounts: Floats
    wants_more: bool = False
    is_chosen: bool = False
    """Whether the user has named the column."""
    is_telling: bool = True
    """Not where nearly all have the same amount, as apps that are free do."""

    def __getitem__(self, items: slice) -> "Against":
        return replace(self, carried=self.carried[items], amounts=self.amounts[items])

    @property
    def is_price(self) -> bool:
        return self.carried.is_price and not self.wants_more

    @cached_property
    def is_mixed(self) -> bool:
        """Prices in several currencies cannot be compared."""
        currencies = self.carried.currencies
        return currencies is not None and has_several(currencies)

    @property
    def costs(self) -> Floats:
        return -self.amounts if self.wants_more else self.amounts


def numbers_to_set_against(carried: Sequence[Carried]) -> list[Carried]:
    """Those that are not the same for all items, prices first."""
    varied = [
        each
        for each in carried
        if each.amounts is not None and np.fmin.reduce(each.amounts) < np.fmax.reduce(each.amounts)
    ]
    return sorted(varied, key=lambda each: not each.is_price)


def chosen_against(carried: Sequence[Carried], scope: Scope) -> Against | None:
    numbers = numbers_to_set_against(carried)
    named = [each for each in numbers if each.column == scope.against]
    for each in named or numbers:
        assert each.amounts is not None
        uses = np.unique(each.amounts[~np.isnan(each.amounts)], return_counts=True)[1]
        is_telling = bool(uses.max() <= _NEARLY_ALL * uses.sum())
        return Against(
            each, each.amounts, scope.wants_more and bool(named), bool(named), is_telling
        )
    return None


def best_value(standings: Standings, against: Against) -> Ints:
    """The items that no other beats on one count and matches on the other, best first."""
    items = standings.ranked[~np.isnan(against.amounts[standings.ranked])]
    rank, cost = standings.values("rank", items), against.costs[items]
    order = np.lexsort((cost, rank))
    items, rank, cost = items[order], rank[order], cost[order]
    is_new = (np.diff(rank, prepend=0) != 0) | (np.diff(cost, prepend=np.nan) != 0)
    undercuts = cost < np.minimum.accumulate(np.append(np.inf, cost[:-1]))
    first_alike = np.maximum.accumulate(np.where(is_new, np.arange(len(items)), 0))
    best: Ints = items[undercuts[first_alike]]
    return best


def _are_level(standings: Standings, one: int, other: int) -> bool:
    """An even duel is not enough: one about which little is known has that with anything."""
    both = np.array([one, other])
    deviation = standings.curves(both).deviation.min()
    gap = np.ptp(standings.values("estimate", both))
    is_near = gap <= min(deviation, _WIDEST_LEVEL_GAP * standings.measure.width)
    count, share = (standings.values(key, both) for key in ("effective_ratings", "own_share"))
    is_known = share.min() >= 0.5 or 2 * count.min() >= count.max()
    return bool(is_near and is_known) and 1 - _LEVEL < standings.duel(one, other).chance < _LEVEL


def level_pair(standings: Standings, against: Against) -> tuple[int, int] | None:
    """The first item and another that is level with it: the cheaper of them, then the dearer."""
    first, *others = standings.ranked[:_MOST_DUELS].tolist()
    costs = against.costs
    cheaper = sorted((o for o in others if costs[o] < costs[first]), key=costs.item)
    dearer = [other for other in others[:1] if costs[other] > costs[first]]
    for other in (*cheaper, *dearer):
        if _are_level(standings, first, other):
            return (other, first) if other in cheaper else (first, other)
    return None
