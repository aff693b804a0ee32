"""From the rows in use to the ratings that a method sees: criteria, then raters, then age."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from math import inf

import numpy as np

from bayesrank_gui.analysis.apart import Apart, ByGroup
from bayesrank_gui.analysis.narrowing import Narrowed
from bayesrank_gui.core.adjust.criteria import combine_criteria, one_criterion
from bayesrank_gui.core.adjust.raters import (
    Allowance,
    ItemRaters,
    RaterFit,
    allow_for_raters,
    fit_raters,
)
from bayesrank_gui.core.adjust.recency import weigh_by_age
from bayesrank_gui.core.arrays import Floats, sum_by
from bayesrank_gui.core.dated.half_life import learn_half_life
from bayesrank_gui.core.observations import Observations, ratings_of
from bayesrank_gui.core.ratings import Ratings
from bayesrank_gui.core.settings import Settings
from bayesrank_gui.project.dating import last_day, weighs_by_age
from bayesrank_gui.project.project import Project
from bayesrank_gui.project.weighing import weights_of
from bayesrank_gui.tables.reading import Reading


@dataclass(frozen=True, eq=False)
class WholeTable:
    """What is learned from every row, whatever the filter. Each part is worked out when asked."""

    reading: Reading
    weights: tuple[float, ...]
    """Of the criteria that make up the total, if any do."""
    criterion_fits: dict[int, RaterFit] = field(default_factory=dict)
    """No weight bears on these, so they are handed on."""

    @cached_property
    def seen(self) -> Observations:
        assert self.reading.observations
        return combine_criteria(self.reading.observations, np.array(self.weights))

    @cached_property
    def fit(self) -> RaterFit:
        return fit_raters(self.seen)

    @cached_property
    def allowance(self) -> Allowance:
        return Allowance(self.seen, self.fit, is_whole=True)

    @cached_property
    def allowed(self) -> Observations:
        return self.allowance.applied()

    def criterion_fit(self, index: int) -> RaterFit:
        if index not in self.criterion_fits:
            self.criterion_fits[index] = fit_raters(_of_criterion(self.reading, index))
        return self.criterion_fits[index]


def _of_criterion(reading: Reading, index: int) -> Observations:
    seen = reading.criteria and (reading.criteria.beside or reading.observations)
    assert seen
    return one_criterion(seen, index)


@dataclass(frozen=True, eq=False)
class Adjusted:
    narrowed: Narrowed
    table: WholeTable
    fit: RaterFit | None = None
    """None unless raters are allowed for."""
    half_life: float | None = None
    """In days. None unless it was asked for, and infinite where age was found not to matter."""
    last_day: float = 0.0
    asked: object = None
    """All of the settings that this depends on."""
    apart: Apart | None = None
    """None without criteria."""

    @cached_property
    def seen(self) -> Observations:
        """The rows in use, with their criteria combined."""
        own, whole = self.narrowed.reading.observations, self.table.reading.observations
        assert own
        if own is whole:
            return self.table.seen
        if self.narrowed.combined and set(self.table.weights) == {1}:
            return self.narrowed.combined
        return combine_criteria(own, np.array(self.table.weights), whole, self.narrowed.group_of)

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
    def allowed(self) -> Observations:
        """The rows in use, with raters allowed for."""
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
        seen, whole = self.seen, self.table.seen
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
        counted = self.narrowed.reading.ratings
        return counted if counted and len(set(self.table.weights)) < 2 else ratings_of(self.seen)

    @cached_property
    def ratings(self) -> Ratings:
        return self._ratings(self.allowed, self.seen, self.plain)

    @cached_property
    def without_raters(self) -> Ratings:
        return self._ratings(self.seen, self.seen, self.plain)

    def of_criteria(self) -> ByGroup:
        """Each as if the table were ranked by it alone."""
        reading, found = self.narrowed.reading, []
        for index in range(len(reading.criteria.names) if reading.criteria else 0):
            part, fit = _of_criterion(reading, index), self.fit and self.table.criterion_fit(index)
            found.append(self._ratings(self._allowed(part, fit), part, ratings_of(part)))
        return list(zip(*(r.split_at(self.narrowed.group_starts) for r in found), strict=True))

    def days_of(self, seen: Observations) -> Floats:
        assert self.narrowed.days is not None
        return self.narrowed.days[seen.row]

    def _allowed(self, seen: Observations, fit: RaterFit | None) -> Observations:
        return allow_for_raters(seen, fit, self.narrowed.group_of) if fit else seen

    def _ratings(self, allowed: Observations, seen: Observations, plain: Ratings) -> Ratings:
        if self.half_life is not None:
            allowed = weigh_by_age(allowed, self.days_of(allowed), self.half_life, self.last_day)
        return plain if allowed is seen else replace(ratings_of(allowed), plain=plain)


def weights_in(settings: Settings, reading: Reading) -> tuple[float, ...]:
    """Equal, where none would count at all."""
    names = reading.criteria.names if reading.criteria and not reading.criteria.beside else []
    return tuple(weights_of(settings, names).values())


def adjust(project: Project, narrowed: Narrowed, previous: Adjusted | None) -> Adjusted:
    """Whatever of the previous one still holds is kept, with all that it has worked out."""
    whole, settings = narrowed.whole, project.settings
    assert whole.observations
    table = WholeTable(whole, weights_in(settings, whole))
    if previous and previous.table.reading is whole:
        is_same = previous.table.weights == table.weights
        table = previous.table if is_same else replace(previous.table, weights=table.weights)
    allows = settings.suited_to(whole.observations.scale).allows_for_raters
    allows = allows and whole.observations.rater is not None
    half_life = settings.half_life if weighs_by_age(project) else None
    asked = table, allows, half_life, project.layout
    if previous and previous.narrowed is narrowed and previous.asked == asked:
        return previous
    adjusted = Adjusted(narrowed, table, table.fit if allows else None, asked=asked)
    if half_life == "auto":
        is_known = previous and previous.asked == asked and previous.half_life
        half_life = previous.half_life if previous and is_known else _learned(adjusted)
    if half_life is not None:
        days = np.full(project.sheet.height, np.nan)
        days[table.seen.row] = adjusted.days_of(table.seen)
        adjusted = replace(adjusted, half_life=half_life, last_day=last_day(project, days))
    if previous and _apart_from_weights(previous) == _apart_from_weights(adjusted):
        return replace(adjusted, apart=previous.apart)
    return replace(adjusted, apart=_apart(adjusted))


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
    return adjusted.narrowed, adjusted.fit is None, adjusted.half_life, adjusted.last_day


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
