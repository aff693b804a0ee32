"""What is learned from every row, whatever the filter."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from bayesrank_gui.analysis.plan import Independence
from bayesrank_gui.analysis.stages.mixing import Mixing
from bayesrank_gui.core.adjust.criteria import combine_criteria, one_criterion
from bayesrank_gui.core.adjust.dispersion import RowSpread, row_spread
from bayesrank_gui.core.adjust.raters import Allowance, RaterFit, fit_raters
from bayesrank_gui.core.adjust.repeats import (
    RepeatCells,
    Repeats,
    judge_repeats,
    latest_of_each_criterion,
    with_means_of,
)
from bayesrank_gui.core.adjust.wild import with_wild_tamed
from bayesrank_gui.core.arrays import Floats, Ints
from bayesrank_gui.core.estimate.estimators import disagreement_of
from bayesrank_gui.core.observations import Observations, ratings_of
from bayesrank_gui.core.ratings import Ratings
from bayesrank_gui.tables.reading import Reading


@dataclass(frozen=True, eq=False)
class WholeTable:
    """Each part is worked out when asked."""

    reading: Reading
    weights: tuple[float, ...]
    """Of the criteria that make up the total, if any do."""
    independence: Independence
    days: Floats | None
    criterion_fits: dict[int, RaterFit] = field(default_factory=dict)
    criterion_ratings: dict[int, Ratings] = field(default_factory=dict)
    """No weight bears on these two, so they are handed on."""

    @cached_property
    def combined(self) -> Observations:
        assert self.reading.observations
        return combine_criteria(self.reading.observations, np.array(self.weights))

    @cached_property
    def plain(self) -> Ratings:
        counted = self.reading.ratings
        return counted if counted and len(set(self.weights)) < 2 else ratings_of(self.combined)

    @cached_property
    def repeats(self) -> Repeats | None:
        cells = self._cells
        return judge_repeats(self.combined, cells, self.independence.counting) if cells else None

    @cached_property
    def _cells(self) -> RepeatCells | None:
        return RepeatCells.of(self.combined)

    @cached_property
    def seen(self) -> Observations:
        assert self.reading.observations
        return self.corrected(self.discounted(self.combined), self.reading.observations)

    @cached_property
    def fit(self) -> RaterFit:
        return fit_raters(self.seen)

    @cached_property
    def allowance(self) -> Allowance:
        return Allowance(self.seen, self.fit, is_whole=True)

    @cached_property
    def allowed(self) -> Observations:
        return self.allowance.applied()

    @cached_property
    def lent(self) -> Ratings:
        """What a part borrows from. Raters and age would change that too little to work out."""
        is_one_list = np.zeros(self.seen.item_count, np.intp)
        seen = self.with_row_spread(self.seen, self.row_spread(self.seen, is_one_list))
        return self.plain if seen is self.combined else ratings_of(seen)

    def lent_of(self, criterion: int) -> Ratings:
        if criterion not in self.criterion_ratings:
            seen = self.discounted(of_criterion(self.reading, criterion))
            self.criterion_ratings[criterion] = ratings_of(seen)
        return self.criterion_ratings[criterion]

    def criterion_fit(self, index: int) -> RaterFit:
        if index not in self.criterion_fits:
            seen = self.discounted(of_criterion(self.reading, index))
            self.criterion_fits[index] = fit_raters(seen)
        return self.criterion_fits[index]

    def discounted(self, seen: Observations) -> Observations:
        """Any of its rows, with each rater's repeats counted for what they are worth."""
        is_whole = seen is self.combined
        seen = with_wild_tamed(seen) if self.independence.tames_wild_values else seen
        if not self.repeats:
            return seen
        cells = self._cells if is_whole else RepeatCells.of(seen)
        return self.repeats.applied(seen, cells, self.days) if cells else seen

    def corrected(
        self, seen: Observations, given: Observations, group: Ints | None = None
    ) -> Observations:
        """`seen` is `given`, combined and discounted. A correction may skip some criteria."""
        if not (self.repeats and self.repeats.counting == "latest" and self.weights):
            return seen
        whole, weights = self.reading.observations, np.array(self.weights)
        merged = combine_criteria(latest_of_each_criterion(given, self.days), weights, whole, group)
        return with_means_of(seen, merged)

    def row_spread(
        self, seen: Observations, group: Ints, mixing: Mixing | None = None
    ) -> RowSpread | None:
        """Where added rows differ, whether or not that is allowed for."""
        if not (self.reading.strata and seen.count.any() and self.plain.count.any()):
            return None
        phi = disagreement_of(self.plain.grouped[0], self.independence.chosen_phi).pooled
        strata = self.reading.strata
        return row_spread(
            seen, phi, group, mixing.divided(strata) if mixing and mixing.fit else strata
        )

    def with_row_spread(self, seen: Observations, spread: RowSpread | None) -> Observations:
        return spread.applied(seen) if spread and self.independence.allows_for_row_spread else seen


def of_criterion(reading: Reading, index: int) -> Observations:
    seen = reading.criteria and (reading.criteria.beside or reading.observations)
    assert seen
    return one_criterion(seen, index)
