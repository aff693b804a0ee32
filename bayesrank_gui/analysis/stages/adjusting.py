"""From the rows in use to the ratings that a method sees: criteria, repeats, raters, mix, age."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import pairwise
from math import inf

import numpy as np

from bayesrank_gui.analysis.plan import AdjustingKey, row_conditions
from bayesrank_gui.analysis.stages.apart import Apart, ByGroup
from bayesrank_gui.analysis.stages.mixing import Mixing
from bayesrank_gui.analysis.stages.narrowing import Narrowed
from bayesrank_gui.analysis.stages.whole_table import WholeTable, of_criterion
from bayesrank_gui.core.adjust.criteria import combine_criteria
from bayesrank_gui.core.adjust.dispersion import RowSpread
from bayesrank_gui.core.adjust.mix import Mixed
from bayesrank_gui.core.adjust.raters import (
    Allowance,
    ItemRaters,
    RaterFit,
    allow_for_raters,
)
from bayesrank_gui.core.adjust.recency import weigh_by_age
from bayesrank_gui.core.arrays import Floats, sum_by
from bayesrank_gui.core.dated.half_life import learn_half_life
from bayesrank_gui.core.observations import Observations, ratings_of
from bayesrank_gui.core.ratings import Partition, Ratings
from bayesrank_gui.project.narrowing.dating import last_day
from bayesrank_gui.project.narrowing.filtering import passing_or_all
from bayesrank_gui.project.project import Project
from bayesrank_gui.tables.roles import Role


@dataclass(frozen=True, eq=False)
class Adjusted:
    narrowed: Narrowed
    table: WholeTable
    key: AdjustingKey
    fit: RaterFit | None = None
    """None unless raters are allowed for."""
    half_life: float | None = None
    """In days. None unless it was asked for, and infinite where age was found not to matter."""
    last_day: float = 0.0
    apart: Apart | None = None
    """None without criteria."""
    mixing: Mixing | None = None

    @cached_property
    def combined(self) -> Observations:
        """The rows in use, with their criteria combined."""
        own, whole = self.narrowed.reading.observations, self.table.reading.observations
        assert own
        if own is whole:
            return self.table.combined
        if self.narrowed.combined and set(self.table.weights) == {1}:
            return self.narrowed.combined
        return combine_criteria(own, np.array(self.table.weights), whole, self.narrowed.group_of)

    @cached_property
    def seen(self) -> Observations:
        """And with repeats counted for what they are worth."""
        table, own = self.table, self.combined
        if own is table.combined:
            return table.seen
        if table.seen is not table.combined and self._has_whole_items:
            return replace(own, count=table.seen.count, mean=table.seen.mean)
        assert self.narrowed.reading.observations
        given, group = self.narrowed.reading.observations, self.narrowed.group_of
        return table.corrected(table.discounted(own), given, group)

    @cached_property
    def row_spread(self) -> RowSpread | None:
        """Where added rows differ, whether or not that is allowed for."""
        if wider := self._unhidden:
            return None if wider.row_spread is None else wider.row_spread[self.narrowed.shown]
        return self.table.row_spread(self.seen, self.narrowed.group_of, self.mixing)

    @cached_property
    def weights_in_use(self) -> Floats:
        """Zero for a criterion that none of the rows in use has."""
        seen, weights = self.narrowed.reading.observations, np.array(self.table.weights)
        if not seen or seen.criterion is None or not len(weights):
            return weights
        return np.where(sum_by(seen.criterion, seen.count, len(weights)) > 0, weights, 0)

    @cached_property
    def raters(self) -> ItemRaters:
        if not self._has_whole_items:
            return self._allowance.raters
        whole, origin = self.table.allowance.raters, self.narrowed.origin
        return ItemRaters(whole.count[origin], whole.offset[origin])

    @cached_property
    def mixed(self) -> Mixed | None:
        return self.mixing.applied(self.with_raters) if self.mixing else None

    @property
    def allowed(self) -> Observations:
        """The rows in use, with raters and the mix of cases allowed for."""
        return self.mixed.seen if self.mixed else self.with_raters

    @cached_property
    def with_raters(self) -> Observations:
        if not self.fit:
            return self.seen
        seen, table = self.seen, self.table
        if seen is table.seen:
            return table.allowed
        if not self._has_whole_items:
            return self._allowance.applied(self.narrowed.group_of)
        group = np.zeros(table.seen.item_count, np.intp)
        group[self.narrowed.origin] = self.narrowed.group_of
        return replace(table.allowance.applied(group), item=seen.item, item_count=seen.item_count)

    @cached_property
    def _has_whole_items(self) -> bool:
        """Whether the items are at most put in groups, so that their raters are known already."""
        seen, whole = self.combined, self.table.combined
        # Where a group lacks a criterion, its totals are not those of the whole table.
        is_same = np.array_equal(seen.row, whole.row) and (
            not self.table.weights or np.array_equal(seen.mean, whole.mean)
        )
        return bool(is_same and np.bincount(self.narrowed.origin).max() == 1)

    @cached_property
    def _allowance(self) -> Allowance:
        assert self.fit
        return Allowance(self.seen, self.fit)

    @cached_property
    def plain(self) -> Ratings:
        if self.narrowed.reading.observations is self.table.reading.observations:
            return self.table.plain
        counted = self.narrowed.reading.ratings
        return (
            counted if counted and len(set(self.table.weights)) < 2 else ratings_of(self.combined)
        )

    @cached_property
    def discounted(self) -> Ratings:
        """With only the repeats allowed for."""
        return self.plain if self.seen is self.combined else ratings_of(self.seen)

    @cached_property
    def ratings(self) -> Ratings:
        if wider := self._unhidden:
            return wider.ratings.only(self.narrowed.shown)
        return self._ratings(self.allowed, self.combined, self.plain, self.row_spread)

    @cached_property
    def lists(self) -> list[Ratings]:
        """The ratings of each group, as they are ranked."""
        return self._lists(lambda each: each.ratings, lambda: self.table.lent)

    @cached_property
    def without_raters(self) -> list[Ratings]:
        def ratings(each: Adjusted) -> Ratings:
            mixed = each.mixing and each.mixing.applied(each.seen)
            return each._ratings(
                mixed.seen if mixed else each.seen, each.combined, each.plain, each.row_spread
            )

        return self._lists(ratings, lambda: self.table.lent)

    def of_criteria(self) -> ByGroup:
        """Each as if the table were ranked by it alone."""
        criteria = self.narrowed.reading.criteria
        found = [
            self._lists(partial(Adjusted._of_criterion, index=i), partial(self.table.lent_of, i))
            for i in range(len(criteria.names) if criteria else 0)
        ]
        return list(zip(*found, strict=True))

    def in_periods(self, split: float) -> Observations:
        """For judging a change. Added rows that differ within a period count for less."""
        seen = self.allowed
        if not self.table.independence.allows_for_row_spread:
            return seen
        cell = 2 * seen.item + (self.days_of(seen) >= split)
        cells = replace(self.with_raters, item=cell, item_count=2 * seen.item_count)
        if not (
            spread := self.table.row_spread(cells, self.narrowed.group_of.repeat(2), self.mixing)
        ):
            return seen
        return replace(
            seen, weight=spread.weight[cell] * (1 if seen.weight is None else seen.weight)
        )

    def days_of(self, seen: Observations) -> Floats:
        assert self.narrowed.days is not None
        return self.narrowed.days[seen.row]

    def _of_criterion(self, index: int) -> Ratings:
        table, group, part = (
            self.table,
            self.narrowed.group_of,
            of_criterion(self.narrowed.reading, index),
        )
        seen = table.discounted(part)
        allowed = allow_for_raters(seen, table.criterion_fit(index), group) if self.fit else seen
        if mixing := self.mixing and replace(
            self.mixing, whole=table.discounted(of_criterion(table.reading, index))
        ):
            allowed = mixed.seen if (mixed := mixing.applied(allowed)) else allowed
        spread = table.row_spread(seen, group, self.mixing)
        return self._ratings(allowed, part, ratings_of(part), spread)

    def _ratings(
        self,
        allowed: Observations,
        given: Observations,
        plain: Ratings,
        row_spread: RowSpread | None,
    ) -> Ratings:
        allowed = self.table.with_row_spread(allowed, row_spread)
        if self.half_life is not None:
            allowed = weigh_by_age(allowed, self.days_of(allowed), self.half_life, self.last_day)
        return plain if allowed is given else replace(ratings_of(allowed), plain=plain)

    def _lists(
        self, ratings_in: Callable[["Adjusted"], Ratings], lent: Callable[[], Ratings]
    ) -> list[Ratings]:
        narrowed = self.narrowed
        if not (wider := self._unhidden):
            if not narrowed.is_part:
                return [ratings_in(self)]
            return Partition(lent(), ratings_in(self), narrowed.group_starts, narrowed.origin).lists
        lists, found = wider._lists(ratings_in, lent), []
        for start, end in pairwise([*narrowed.group_starts.tolist(), None]):
            group = wider.narrowed.group_of[self.narrowed.shown[start]]
            items = self.narrowed.shown[start:end] - wider.narrowed.group_starts[group]
            found.append(lists[group].only(items))
        return found

    @cached_property
    def _unhidden(self) -> "Adjusted | None":
        unhidden = self.narrowed.unhidden
        return replace(self, narrowed=unhidden, apart=None) if unhidden else None


def adjust(
    project: Project, key: AdjustingKey, narrowed: Narrowed, previous: Adjusted | None
) -> Adjusted:
    """Whatever of the previous one still holds is kept, with all that it has worked out."""
    if previous and previous.narrowed is narrowed and previous.key == key:
        return previous
    table = WholeTable(key.whole, key.weights, key.independence, narrowed.days)
    if previous and (previous.key.whole, previous.key.independence) == (
        key.whole,
        key.independence,
    ):
        is_same = previous.key.weights == key.weights
        table = previous.table if is_same else replace(previous.table, weights=key.weights)
    adjusted = Adjusted(narrowed, table, key, table.fit if key.allows_for_raters else None)
    if (column := key.layout.column(Role.ALLOWED_FOR)) is not None:
        known_mix = previous.mixing if previous and previous.key == key else None
        adjusted = replace(adjusted, mixing=known_mix or mixing_of(project, adjusted, column))
    if (half_life := key.half_life) == "auto":
        known = previous.half_life if previous and previous.key == key else None
        half_life = known or _learned(adjusted)
    if half_life is not None:
        days = np.full(project.sheet.height, np.nan)
        days[table.seen.row] = adjusted.days_of(table.seen)
        adjusted = replace(adjusted, half_life=half_life, last_day=last_day(project, days))
    if previous and _apart_from_weights(previous) == _apart_from_weights(adjusted):
        return replace(adjusted, apart=previous.apart)
    return replace(adjusted, apart=_apart(adjusted))


def mixing_of(project: Project, adjusted: Adjusted, column: int) -> Mixing:
    table, conditions = adjusted.table, [c for c in row_conditions(project) if c.column == column]
    return Mixing(
        table.reading.titles[column],
        project.sheet.columns[column],
        table.allowed if adjusted.fit else table.seen,
        passing_or_all(project, conditions) if conditions else None,
    )


def _apart(adjusted: Adjusted) -> Apart | None:
    narrowed = adjusted.narrowed
    if not (criteria := narrowed.reading.criteria):
        return None
    seen, size = criteria.beside or narrowed.reading.observations, len(criteria.names)
    assert seen
    assert seen.criterion is not None
    cell = narrowed.group_of[seen.item] * size + seen.criterion
    counts = sum_by(cell, seen.count, len(narrowed.group_starts) * size)
    return Apart(counts.reshape(-1, size) > 0, adjusted.of_criteria)


def _apart_from_weights(adjusted: Adjusted) -> object:
    age = adjusted.half_life, adjusted.last_day
    return adjusted.narrowed, adjusted.table.independence, adjusted.fit is None, age


def _learned(adjusted: Adjusted) -> float:
    table = adjusted.table
    seen = table.seen[~np.isnan(adjusted.days_of(table.seen))]
    if not len(seen.item):
        return inf
    if (fit := adjusted.fit) and seen is not table.seen:
        seen = allow_for_raters(seen, fit)
    elif fit:  # It is large, so it is kept only where it will be ranked.
        is_ranked = adjusted.narrowed.reading.observations is table.reading.observations
        seen = table.allowed if is_ranked else table.allowance.applied()
    return learn_half_life(seen, adjusted.days_of(seen))
