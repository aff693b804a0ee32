"""From ratings and settings to scores, ranges and ranks."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from bayesrank_gui.core.arrays import Bools, Floats, Ints
from bayesrank_gui.core.estimate.disagreement import Disagreement
from bayesrank_gui.core.estimate.estimators import estimator_for
from bayesrank_gui.core.estimate.methods.base import Context, Scored
from bayesrank_gui.core.posterior.base import Posteriors, quantiles
from bayesrank_gui.core.posterior.scenarios import Scenarios
from bayesrank_gui.core.ratings import Evidence, Ratings
from bayesrank_gui.core.settings import Settings

_TIE_DECIMALS = 12


@dataclass(frozen=True, eq=False)
class Ranking:
    """Arrays have one entry for each kind of item, unless they say otherwise."""

    settings: Settings
    evidence: Evidence
    kind: Ints
    """The kind of each item, or -1 if it has no ratings."""
    disagreement: Disagreement
    scored: Scored
    posteriors: Posteriors
    estimate: Floats
    score: Floats
    _ends: list[Floats] = field(default_factory=list, init=False)

    @cached_property
    def is_ranked(self) -> Bools:
        return (
            self.evidence.plain_count
            >= self.settings.min_ratings * self.evidence.measure.count_scale
        )

    @cached_property
    def ranked_items(self) -> int:
        return int(self.evidence.copies[self.is_ranked].sum())

    @cached_property
    def tier(self) -> Ints:
        """Above 0 for players who stray from the rest. They are listed last, circle by circle."""
        if not (players := self.scored.players):
            return np.zeros(len(self.score), np.intp)
        circles = players.league.circles
        tier = np.where(circles.is_stray, circles.of_player, 0)[players.numbers]
        return np.asarray(tier - tier.min(initial=tier.max(), where=self.is_ranked))

    @cached_property
    def rank(self) -> Ints:
        """1 is best, equal scores share a rank, and 0 means too few ratings to be ranked."""
        ranked = self._best_first[self.is_ranked[self._best_first]]
        cost, copies = self._cost[ranked], self.evidence.copies[ranked]
        ahead = np.cumsum(copies) - copies
        ahead[1:] *= cost[1:] > cost[:-1]
        rank = np.zeros(len(self.score), np.intp)
        rank[ranked] = np.maximum.accumulate(ahead) + 1
        return rank

    @cached_property
    def order(self) -> Ints:
        """All items: the ranked best first, then those with too few ratings, then the unrated."""
        kinds = len(self.score)
        place = np.full(kinds + 1, 2 * kinds)
        place[self._best_first] = np.arange(kinds) + kinds * ~self.is_ranked[self._best_first]
        items = len(self.kind)
        order: Ints = np.sort(place[self.kind] * items + np.arange(items)) % items
        return order

    @property
    def worth(self) -> Floats:
        """The count that the formula takes."""
        return self.evidence.count if self.scored.worth is None else self.scored.worth

    @property
    def own_level(self) -> Floats:
        """What the estimate would come to, with ever more ratings like the item's own."""
        if players := self.scored.players:
            return players.league.performance[players.numbers]
        return self.evidence.mean

    @property
    def item_ranks(self) -> Ints:
        """For each item. 0 for one with no rank."""
        return np.append(self.rank, 0)[self.kind]

    @property
    def item_estimates(self) -> Floats:
        """For each item, in the user's units. NaN for one with no ratings."""
        return self.evidence.measure.from_axis(np.append(self.estimate, np.nan)[self.kind])

    @cached_property
    def on_scale(self) -> Posteriors:
        """The posteriors with any variance that all items share, which leaves their order alone."""
        shared = self.evidence.shared
        # `blurred` takes a step of rounding, whose variance is a twelfth of its square.
        return self.posteriors if shared is None else self.posteriors.blurred(np.sqrt(12 * shared))

    @property
    def likely_range(self) -> tuple[Floats, Floats]:
        if not self._ends:
            self.find_ranges([self])
        return self._ends[0], self._ends[1]

    @staticmethod
    def find_ranges(rankings: Sequence["Ranking"]) -> None:
        """Ahead of their use, since many at once cost little more than one. They share a level."""
        if missing := [each for each in rankings if not each._ends]:
            tail = (1 - missing[0].settings.level) / 2
            found = quantiles([each.on_scale for each in missing], tail, 1 - tail)
            for each, ends in zip(missing, found, strict=True):
                low, high = each.evidence.measure.clipped(ends)
                each._ends[:] = np.minimum(low, each.estimate), np.maximum(high, each.estimate)

    @cached_property
    def merit(self) -> Posteriors:
        """The posteriors, turned so that higher is always better."""
        return self.posteriors.mirrored() if self.settings.lower_is_better else self.posteriors

    def scenarios(self, kinds: Ints) -> Scenarios:
        """As `merit`, but with what all items share kept apart from what each has alone."""
        if not (modelled := self.scored.modelled):
            return Scenarios.single(self.merit[kinds])
        found = modelled.scenarios(kinds)
        return found.mirrored() if self.settings.lower_is_better else found

    @cached_property
    def second_opinion(self) -> "Ranking | None":
        """Nothing is called clear unless this agrees."""
        if (other := self.scored.second_opinion) is None:
            return None
        return _ranked(self.settings, self.evidence, self.kind, self.disagreement, other)

    @cached_property
    def _cost(self) -> Floats:
        cost = self.score if self.settings.lower_is_better else -self.score
        return (cost + 2 * self.tier if self.scored.players else cost).round(_TIE_DECIMALS)

    @cached_property
    def _best_first(self) -> Ints:
        """Kinds by score, then by posterior mean, then with more ratings first."""
        by_cost = np.argsort(self._cost)
        same = np.diff(self._cost[by_cost]) == 0
        if not same.any():
            return by_cost
        places = np.flatnonzero(np.append(same, False) | np.insert(same, 0, False))
        tied = np.sort(by_cost[places])
        mean = self.scored.posteriors[tied].mean.round(_TIE_DECIMALS)
        shortfall = mean if self.settings.lower_is_better else -mean
        by_cost[places] = tied[
            np.lexsort((-self.evidence.count[tied], shortfall, self._cost[tied]))
        ]
        return by_cost


def rank_items(ratings: Ratings, settings: Settings) -> Ranking:
    """At least one item must have a rating."""
    evidence, kind = ratings.grouped
    if ratings.among:
        every, kinds = (
            rank_items(ratings.among[0], settings),
            np.empty(len(evidence.count), np.intp),
        )
        kinds[kind[kind >= 0]] = every.kind[ratings.among[1]][kind >= 0]
        return _ranked(settings, evidence, kind, every.disagreement[kinds], every.scored[kinds])
    choices = settings.disagreement, settings.level, settings.lower_is_better, settings.home
    context = Context(estimator_for(evidence.measure), evidence, *choices)
    scored = settings.method.score(context, settings.options)
    disagreement = scored.modelled.disagreement if scored.modelled else context.disagreement
    return _ranked(settings, evidence, kind, disagreement, scored)


def _ranked(
    settings: Settings, evidence: Evidence, kind: Ints, disagreement: Disagreement, scored: Scored
) -> Ranking:
    estimate, modelled = scored.posteriors.mean, scored.modelled
    posteriors = modelled.posteriors if modelled else scored.posteriors.blurred(evidence.rounding)
    if scored.score is not None:
        score = scored.score
    elif settings.percentile is not None:
        share = settings.percentile / 100
        score = posteriors.quantile(1 - share if settings.lower_is_better else share)
    else:
        score = estimate
    # A Normal spills over the ends of the scale, where no true rating can be.
    estimate, score = evidence.measure.clipped(estimate), evidence.measure.clipped(score)
    return Ranking(settings, evidence, kind, disagreement, scored, posteriors, estimate, score)


def more_modest(chance: Floats | float, other: Floats | float) -> Floats:
    """The nearer to a half, or a half where they point different ways."""
    return np.asarray(np.median([chance, other, np.full_like(chance, 0.5)], axis=0))
