"""Ratings as the typical rater would have given them, weighed by how sure that is."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from bayesrank_gui.core.adjust.raters.cells import raters_in
from bayesrank_gui.core.adjust.raters.covariance import Means, means_of
from bayesrank_gui.core.adjust.raters.fit import RaterFit, RaterModel
from bayesrank_gui.core.arrays import Floats, Ints, ratio, sum_by
from bayesrank_gui.core.measures.base import Measure
from bayesrank_gui.core.observations import Observations

_WEIGHT_DECIMALS = 9  # So that a complete panel weighs exactly 1.
# Where an item is most of what is known of its raters, taking it out would only magnify noise.
_MOST_OWN_PART = 0.5
_FAR_FROM_AN_END = 1e100


@dataclass(frozen=True, eq=False)
class ItemRaters:
    """An entry for each item."""

    count: Ints
    """How many different raters it is known to have."""
    offset: Floats
    """Their mean offset, going by other items. Near an end, its average moves by less."""


@dataclass(frozen=True, eq=False)
class _Judging:
    """How each item was rated."""

    totals: Floats
    raters: Ints
    """How many different ones it is known to have."""
    means: Means
    """The shares of its raters who have an offset."""
    noise: Floats
    """The variance of its average, were those offsets known."""
    stretch: Floats
    """The variance of its mean offset without its own average, over that with it."""

    @classmethod
    def of(cls, seen: Observations, given: Means, model: RaterModel) -> "_Judging":
        size, totals = seen.item_count, sum_by(seen.item, seen.count, seen.item_count)
        cells = given.tocoo()
        known = model.place[cells.col] >= 0
        item, place = cells.row[known].astype(np.intp), model.place[cells.col[known]]
        shape = size, len(model.covariance.own)
        means = means_of(item, place, cells.data[known] / totals[item], shape)
        # Each of the other raters brings a whole offset, unseen.
        others = seen[np.flatnonzero(np.append(model.place < 0, True)[raters_in(seen)])]
        repeats = np.where(raters_in(others) < 0, 1, others.count)
        unseen = ratio(sum_by(others.item, others.count * repeats, size), totals)
        noise = ratio(model.of_noise + model.of_raters * unseen, totals)
        of_offset = model.of_noise * model.covariance.of_means(
            means, model.everyone, np.zeros(size, np.intp)
        )
        own_part = np.minimum(of_offset / (model.of_items + noise), _MOST_OWN_PART)
        own_part[np.diff(means.indptr) == 0] = 0
        return cls(totals, _raters_of(given), means, noise, 1 / (1 - own_part))


@dataclass(frozen=True, eq=False)
class Allowance:
    """`seen` is any part of the fitted table."""

    seen: Observations
    fit: RaterFit
    is_whole: bool = False
    """Whether it is the very table that was fitted, which spares pairing items and raters again."""

    @property
    def raters(self) -> ItemRaters:
        if self.fit.model is None:
            return ItemRaters(_raters_of(self._given()), np.zeros(self.seen.item_count))
        return ItemRaters(self._judging.raters, self._item_means(self._offsets).round(12))

    def applied(self, group: Ints | None = None) -> Observations:
        """`group` gives each item a list, from 0.

        What a whole list shares is kept apart, so a group comes out as a filter to it would.
        """
        seen, model = self.seen, self.fit.model
        if model is None or not seen.count.any():
            return seen
        judging, (moved, reach) = self._judging, self._moved
        group = np.zeros(seen.item_count, np.intp) if group is None else group
        lists, in_group = _lists(judging, group)
        weight = _weights(model, judging, group, lists, in_group)[seen.item]
        return replace(
            moved,
            weight=weight if seen.weight is None else seen.weight * weight,
            shared=(model.of_noise * model.covariance.of_level(lists)[group] * reach**2)[seen.item],
            yes_no_phi=min(model.spread / (model.of_noise + model.of_raters), 1),
        )

    @cached_property
    def _moved(self) -> tuple[Observations, Floats]:
        """The ratings less their offsets, and how much of an offset reaches each item."""
        seen, model, judging = self.seen, self.fit.model, self._judging
        assert model
        average = self._item_means(seen.mean)
        reach = _reach(model, seen.measure, judging.totals, average)
        move = -reach * self._item_means(self._offsets)
        slowing = _within_ends(seen.measure, average, move) - move
        lost = _lost_squares(model, judging.raters, judging.totals) * reach**2
        squares = lost[seen.item] * seen.count
        mean = seen.mean - reach[seen.item] * self._offsets + slowing[seen.item]
        squares = squares if seen.squares is None else seen.squares + squares
        return replace(seen, mean=mean, squares=squares), reach

    @cached_property
    def _judging(self) -> _Judging:
        assert self.fit.model
        return _Judging.of(self.seen, self._given(), self.fit.model)

    def _given(self) -> Means:
        """How many ratings each item has from each of its known raters."""
        if self.is_whole:
            return self.fit.given(self.seen.item_count)
        seen = self.seen[(raters_in(self.seen) >= 0) & (self.seen.count > 0)]
        shape = seen.item_count, len(self.fit.offset)
        return means_of(seen.item, raters_in(seen), seen.count, shape)

    @cached_property
    def _offsets(self) -> Floats:
        """Each rating's offset, with what its own item's average put into it taken out again.

        A good item makes its raters look lenient. Left so, items would seem too much alike.
        """
        assert self.fit.model
        offsets: Floats = np.append(self.fit.offset, 0.0)[raters_in(self.seen)]
        above = self._item_means(self.seen.mean - offsets) - self.fit.model.overall
        offsets -= ((self._judging.stretch - 1) * above)[self.seen.item]
        return offsets

    def _item_means(self, values: Floats) -> Floats:
        return ratio(self.seen.item_sums(self.seen.count * values), self._judging.totals)


def allow_for_raters(seen: Observations, fit: RaterFit, group: Ints | None = None) -> Observations:
    return Allowance(seen, fit).applied(group)


def _raters_of(given: Means) -> Ints:
    return np.asarray(np.diff(given.indptr), np.intp)


def _reach(model: RaterModel, measure: Measure, totals: Floats, average: Floats) -> Floats:
    """The share of an offset that shows in each item. Where all say yes, the harsh do too."""
    needed = min(model.usual_variance, (model.of_raters + model.of_noise) ** 0.5)
    return np.minimum(measure.smoothed_variance(totals, totals * average) / needed, 1)


def _within_ends(measure: Measure, average: Floats, move: Floats) -> Floats:
    """A move slows as it nears an end, so items there keep their order."""
    low, high = measure.to_axis(measure.low), measure.to_axis(measure.high)
    gap = np.where(move > 0, high - average, average - low).clip(None, _FAR_FROM_AN_END)
    slowed: Floats = gap * np.tanh(ratio(move, gap))
    return slowed


def _lists(judging: _Judging, group: Ints) -> tuple[Means, Floats]:
    """Each list's raters, and each item's share of its list's ratings."""
    by_group = sum_by(group, judging.totals)
    in_group = ratio(judging.totals, by_group[group])
    shares = means_of(group, np.arange(len(group)), in_group, (len(by_group), len(group)))
    return shares @ judging.means, in_group


def _weights(
    model: RaterModel, judging: _Judging, group: Ints, lists: Means, in_group: Floats
) -> Floats:
    """What makes spread / (n·weight) an average's noise plus the variance of its offset."""
    means, totals = judging.means, judging.totals
    # An item is part of its list's mean, which hides that share of its variance.
    of_offset = model.of_noise * ratio(model.covariance.of_means(means, lists, group), 1 - in_group)
    variance = totals * (judging.noise + of_offset * judging.stretch)
    return (model.spread / np.maximum(variance, model.spread)).round(_WEIGHT_DECIMALS)


def _lost_squares(model: RaterModel, raters: Ints, totals: Floats) -> Floats:
    """Offsets absorb some noise, half of it with two items, so raters seem to agree too well."""
    each = max(model.of_noise - model.remaining, 0)
    return each * ratio(np.maximum(raters - 1.0, 0), totals)
