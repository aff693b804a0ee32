"""A ranking as other layers see it: by item and in the user's units, with no word of kinds."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from bayesrank_gui.core.arrays import Bools, Floats, Ints, PerItem
from bayesrank_gui.core.decide.alternatives import Alternative, rank_alternatives
from bayesrank_gui.core.decide.chances import Chances, chances_of_each
from bayesrank_gui.core.decide.duel import Duel, duel
from bayesrank_gui.core.decide.pick import CLEAR, Stakes, differ_by_chance, stakes_of
from bayesrank_gui.core.decide.rivalry import Rivalry
from bayesrank_gui.core.decide.target import (
    ratings_to_tell,
    target_calls,
    target_chances,
)
from bayesrank_gui.core.estimate.disagreement import PhiBasis, splits_raters
from bayesrank_gui.core.estimate.methods.base import Prior
from bayesrank_gui.core.measures.base import Measure
from bayesrank_gui.core.posterior.base import Posteriors, quantiles
from bayesrank_gui.core.ranking import Ranking
from bayesrank_gui.core.ratings import Ratings
from bayesrank_gui.core.settings import Settings


@dataclass(frozen=True, eq=False)
class Curves:
    """A few posteriors."""

    _measure: Measure
    _posteriors: Posteriors

    @property
    def deviation(self) -> Floats:
        return self._posteriors.variance**0.5 * self._measure.width

    def quantiles(self, *shares: float) -> Floats:
        """A row for each share."""
        return self._measure.from_axis(quantiles([self._posteriors], *shares)[0])

    def heights(self, index: int, x: Floats) -> Floats:
        """In proportion to the density of one of them."""
        return self._posteriors[index : index + 1].density(self._measure.to_axis(x))


@dataclass(frozen=True, eq=False)
class Standings:
    """Scores and ranges at first. The chances and the other methods' ranks are added later."""

    ratings: Ratings
    _ranking: Ranking
    _chances: Chances | None = None
    _alternatives: tuple[Alternative, ...] = ()
    target: float | None = None
    """In the user's scale, and on it."""

    def with_chances(self) -> Self:
        return self.each_with_chances([self])[0]

    @classmethod
    def each_with_chances(cls, many: Sequence[Self]) -> list[Self]:
        """Quicker than one at a time. One that ranks nothing stays as it is."""
        found = iter(chances_of_each([each._ranking for each in many if len(each.ranked)]))
        return [replace(each, _chances=next(found)) if len(each.ranked) else each for each in many]

    def with_alternatives(self, ratings_for: Callable[[Settings], Ratings] | None = None) -> Self:
        found = rank_alternatives(ratings_for or (lambda _: self.ratings), self._ranking)
        return replace(self, _alternatives=found)

    @staticmethod
    def find_ranges(many: Sequence["Standings"]) -> None:
        """Quicker than leaving each to find its own."""
        Ranking.find_ranges([each._ranking for each in many])

    @property
    def measure(self) -> Measure:
        return self.ratings.measure

    @property
    def settings(self) -> Settings:
        return self._ranking.settings

    @property
    def order(self) -> Ints:
        """All items: the ranked best first, then those with too few ratings, then the unrated."""
        return self._ranking.order

    @property
    def rated(self) -> Ints:
        return self.order[: self._ranking.evidence.item_count]

    @property
    def ranked(self) -> Ints:
        return self.order[: self._ranking.ranked_items]

    @property
    def contenders(self) -> Ints:
        """The ranked, less any who stray from the rest and so have no chances."""
        if not self.rivalry:
            return self.ranked
        is_first: Bools = self._ranking.tier[self._ranking.kind[self.ranked]] == 0
        return self.ranked[is_first]

    @property
    def has_second_opinion(self) -> bool:
        """Whether a call takes more than its own chance."""
        return self._ranking.scored.second_opinion is not None

    @property
    def weighs_by_spread(self) -> bool:
        """Whether the effective counts allow for how far each item's own ratings vary."""
        return self._ranking.scored.worth is not None

    @cached_property
    def rivalry(self) -> Rivalry | None:
        """Where the ratings are games."""
        players = self._ranking.scored.players
        return Rivalry(self.ratings, self._ranking, players) if players else None

    @property
    def leaders(self) -> Ints:
        """All that share first place."""
        is_first: Bools = self.values("rank", self.ranked) == 1
        return self.ranked[is_first]

    @property
    def leads_clearly(self) -> bool:
        return len(self.ranked) > 1 and self.value("agreed_best", self.ranked[0]) >= CLEAR

    @property
    def top(self) -> int:
        return self.settings.top_for(self._ranking.ranked_items)

    @property
    def has_cut(self) -> bool:
        """Whether the user has asked for a cut that leaves some out."""
        return self.settings.top is not None and self.top < self._ranking.ranked_items

    @cached_property
    def stakes(self) -> Stakes | None:
        return stakes_of(self._ranking, self._chances.p_best) if self._chances else None

    @cached_property
    def differ_by_chance(self) -> bool:
        return differ_by_chance(self._ranking)

    @property
    def overall_average(self) -> float:
        return self.measure.from_axis(self._ranking.evidence.overall_mean)

    @property
    def prior(self) -> Prior:
        return self._ranking.scored.prior

    @property
    def formula(self) -> str:
        """Gives the estimate where `prior_decides`, and otherwise the score."""
        return self._ranking.scored.formula

    @property
    def prior_decides(self) -> bool:
        """Whether the scores come from the posteriors."""
        return self._ranking.scored.score is None

    @property
    def options_in_effect(self) -> Mapping[str, float]:
        return self._ranking.scored.values_used

    @property
    def disagreement(self) -> tuple[float, PhiBasis]:
        return self._ranking.disagreement.pooled, self._ranking.disagreement.origin

    @property
    def has_chances(self) -> bool:
        return self._chances is not None

    @property
    def leader_ranks(self) -> Floats:
        """For each of the first items, its chance of each of as many first ranks."""
        return self._chances.leader_ranks if self._chances else np.empty((0, 0))

    @property
    def alternatives(self) -> list[str]:
        """The names of the other ways to rank, after the one in use."""
        return [other.label for other in self._alternatives]

    @property
    def ignores_raters(self) -> Bools:
        """For each of the `alternatives`."""
        return np.array([other.ignores_raters for other in self._alternatives], bool)

    @cached_property
    def numbers(self) -> dict[str, PerItem]:
        """NaN where an item has no such number."""
        ranking, measure = self._ranking, self.measure
        evidence, (low, high) = ranking.evidence, ranking.likely_range
        found = {
            "rank": np.where(ranking.rank > 0, ranking.rank, np.nan),
            "average": measure.from_axis(evidence.plain_mean),
            "fair_average": measure.from_axis(evidence.mean),
            "effective_ratings": ranking.worth / measure.count_scale,
            "estimate": measure.from_axis(ranking.estimate),
            "score": measure.from_axis(ranking.score),
            "low": measure.from_axis(low),
            "high": measure.from_axis(high),
            "own_share": ranking.scored.own_share,
            "rounding": evidence.rounding * measure.width,
        }
        for key in ("rank_low", "rank_high", "p_best", "p_top", "agreed_best", "agreed_top"):
            found[key] = getattr(self._chances, key) if self._chances else np.full(len(low), np.nan)
        found |= self._against_target()
        numbers = {key: PerItem(values, ranking.kind, np.nan) for key, values in found.items()}
        return {
            **numbers,
            "ratings": PerItem(evidence.plain_count / measure.count_scale, ranking.kind, 0),
        }

    def _against_target(self) -> dict[str, Floats]:
        if self.target is None:
            return {}
        ranking, target = self._ranking, self.measure.to_axis(self.target)
        chances = target_chances(ranking, target)
        calls = target_calls(ranking, target, chances)
        to_tell = ratings_to_tell(ranking, target, calls) if self._chances else calls * np.nan
        return {"p_target": chances, "standing": calls, "to_tell": to_tell}

    def value(self, key: str, item: int) -> float:
        return self.numbers[key].item(item)

    def values(self, key: str, items: Ints) -> Floats:
        return self.numbers[key][items]

    @cached_property
    def is_split(self) -> Bools:
        """For each item, whether its raters fall into opposed camps."""
        split: Bools = np.append(splits_raters(self._ranking.evidence), False)[self._ranking.kind]
        return split

    def typical(self, counts: Floats | None = None) -> Floats:
        """The prior's mean for items with so many ratings, or else for a usual one."""
        prior = self.prior
        mean = np.array([prior.mean]) if counts is None else prior.shrinkage.means(counts)
        return self.measure.from_axis(mean)

    @property
    def prior_mean(self) -> float:
        return self.measure.from_axis(self.prior.mean)

    @property
    def prior_curve(self) -> Curves | None:
        return None if self.prior.curve is None else Curves(self.measure, self.prior.curve)

    def bars(self, item: int) -> list[tuple[str, float]]:
        """A histogram of its ratings, from the lowest. Empty if they are not known one by one."""
        if (tally := self.ratings.single_ratings) is None or not self.value("ratings", item):
            return []
        own = tally.item == item
        return self.measure.bars(tally.value[own], tally.count[own])

    def apartness(self, item: int) -> float:
        """From 0 to 1, how far it stands apart. Here and below, the items must have ratings."""
        kind = self._ranking.kind[[item]]
        count, mean = self._ranking.worth[kind], self._ranking.evidence.mean[kind]
        return float(self.prior.shrinkage.apartness(count, mean)[0])

    def curves(self, items: Ints) -> Curves:
        return Curves(self.measure, self._ranking.on_scale[self._ranking.kind[items]])

    def duel(self, first: int, second: int) -> Duel:
        return duel(self._ranking, self._ranking.kind[first], self._ranking.kind[second])

    def ranks_by_method(self, items: Ints) -> Ints:
        """A row for each item and a column for each alternative."""
        ranks = np.array([other.rank[other.kind[items]] for other in self._alternatives], np.intp)
        return ranks.reshape(len(self._alternatives), len(items)).T
