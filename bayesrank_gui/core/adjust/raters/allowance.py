"""Ratings as the typical rater would have given them, weighed by the doubt about that."""

from dataclasses import dataclass, replace

import numpy as np

from bayesrank_gui.core.adjust.raters.cells import raters_in
from bayesrank_gui.core.adjust.raters.doubt import Mix
from bayesrank_gui.core.adjust.raters.fit import Model, RaterFit, room
from bayesrank_gui.core.arrays import Floats, Ints, pairs, ratio, sum_by
from bayesrank_gui.core.observations import Observations

_WEIGHT_DECIMALS = 9  # So that a complete panel weighs exactly 1.
# Where an item is most of what is known of its raters, taking it out would only magnify noise.
_MOST_OWN_PART = 0.5


@dataclass(frozen=True, eq=False)
class ItemRaters:
    """An entry for each item."""

    count: Ints
    """How many different raters it is known to have."""
    offset: Floats
    """Their mean offset on 0..1, going by other items. Near an end, its average moves by less."""


@dataclass(frozen=True, eq=False)
class _Judging:
    """How each item was rated."""

    totals: Floats
    mix: Mix
    """The shares of its raters who have an offset."""
    noise: Floats
    """The variance of its average, were those offsets known."""
    stretch: Floats
    """The doubt about its mean offset without its own average, over the doubt with it."""

    @classmethod
    def of(cls, seen: Observations, model: Model) -> "_Judging":
        rater, size = raters_in(seen), seen.item_count
        totals, place = sum_by(seen.item, seen.count, size), np.append(model.place, -1)[rater]
        share, known = ratio(seen.count, totals[seen.item]), place >= 0
        mix = Mix.of(seen.item[known], place[known], share[known], size)
        # Each of the other raters brings a whole offset, unseen.
        unseen = sum_by(seen.item, share * np.where(rater < 0, 1, seen.count) * ~known, size)
        noise = ratio(model.of_noise + model.of_raters * unseen, totals)
        doubt = model.of_noise * model.doubt.of_means(mix, model.everyone, np.zeros(size, np.intp))
        own_part = np.minimum(doubt / (model.of_items + noise), _MOST_OWN_PART)
        own_part[np.bincount(mix.owner, minlength=size) == 0] = 0
        return cls(totals, mix, noise, 1 / (1 - own_part))


def raters_of_items(seen: Observations, fit: RaterFit) -> ItemRaters:
    """`seen` is what `allow_for_raters` is given."""
    if fit.model is None:
        return ItemRaters(_rater_counts(seen), np.zeros(seen.item_count))
    offsets = _offsets(seen, fit, fit.model, _Judging.of(seen, fit.model))
    return ItemRaters(_rater_counts(seen), _item_means(seen, offsets).round(12))


def allow_for_raters(seen: Observations, fit: RaterFit, group: Ints | None = None) -> Observations:
    """`seen` is any part of the fitted table, and `group` gives each of its items a list, from 0.

    Doubt that a whole list shares is kept apart, so a group comes out as a filter to it would.
    """
    if fit.model is None or not seen.count.any():
        return seen
    model, judging = fit.model, _Judging.of(seen, fit.model)
    average = _item_means(seen, seen.mean)
    reach = _reach(model, judging.totals, average)[seen.item]
    shift = -reach * _offsets(seen, fit, model, judging)
    move = _item_means(seen, shift)
    shift += (_within_scale(average, move) - move)[seen.item]
    group = np.zeros(seen.item_count, np.intp) if group is None else group
    lists, in_group = _lists(judging, group)
    weight = _weights(model, judging, group, lists, in_group)[seen.item]
    level = model.doubt.of_means(
        lists, replace(lists, share=0 * lists.share), np.arange(lists.size)
    )
    lost = _lost_squares(seen, model, judging.totals) * reach**2
    return replace(
        seen,
        mean=seen.mean + shift,
        squares=lost if seen.squares is None else seen.squares + lost,
        weight=weight if seen.weight is None else seen.weight * weight,
        shared=model.of_noise * level[group][seen.item] * reach**2,
        yes_no_phi=min(model.spread / (model.of_noise + model.of_raters), 1),
    )


def _offsets(seen: Observations, fit: RaterFit, model: Model, judging: _Judging) -> Floats:
    """Each rating's offset, with what its own item's average put into it taken out again.

    A good item makes its raters look lenient. Left so, items would seem more alike than they are.
    """
    offsets: Floats = np.append(fit.offset, 0.0)[raters_in(seen)]
    above = _item_means(seen, seen.mean - offsets) - model.overall
    offsets -= ((judging.stretch - 1) * above)[seen.item]
    return offsets


def _rater_counts(seen: Observations) -> Ints:
    rater = raters_in(seen)
    known = (rater >= 0) & (seen.count > 0)
    return np.bincount(pairs(seen.item[known], rater[known])[0], minlength=seen.item_count)


def _item_means(seen: Observations, values: Floats) -> Floats:
    sums = sum_by(seen.item, np.where(seen.count > 0, seen.count * values, 0), seen.item_count)
    return ratio(sums, sum_by(seen.item, seen.count, seen.item_count))


def _reach(model: Model, totals: Floats, average: Floats) -> Floats:
    """The share of an offset that shows in each item. Where all say yes, the harsh do too."""
    needed = min(model.usual_room, (model.of_raters + model.of_noise) ** 0.5)
    return np.minimum(room(totals, totals * average) / needed, 1)


def _within_scale(average: Floats, move: Floats) -> Floats:
    """A move slows as it nears an end of the scale, so items there keep their order."""
    gap = np.where(move > 0, 1 - average, average)
    slowed: Floats = gap * np.tanh(ratio(move, gap))
    return slowed


def _lists(judging: _Judging, group: Ints) -> tuple[Mix, Floats]:
    """Each list's raters, and each item's share of its list's ratings."""
    mix, by_group = judging.mix, sum_by(group, judging.totals)
    in_group = ratio(judging.totals, by_group[group])
    shares = mix.share * in_group[mix.owner]
    return Mix.of(group[mix.owner], mix.source, shares, len(by_group)), in_group


def _weights(model: Model, judging: _Judging, group: Ints, lists: Mix, in_group: Floats) -> Floats:
    """What makes spread / (n·weight) an average's noise plus the doubt about its offset."""
    mix, totals = judging.mix, judging.totals
    # An item is part of its list's mean, which hides that share of its doubt.
    doubt = model.of_noise * ratio(model.doubt.of_means(mix, lists, group), 1 - in_group)
    variance = totals * (judging.noise + doubt * judging.stretch)
    return (model.spread / np.maximum(variance, model.spread)).round(_WEIGHT_DECIMALS)


def _lost_squares(seen: Observations, model: Model, totals: Floats) -> Floats:
    """Offsets absorb some noise, half of it with two items, so raters seem to agree too well."""
    each = max(model.of_noise - model.remaining, 0)
    freedom = np.maximum(_rater_counts(seen) - 1, 0)
    return each * ratio(freedom * 1.0, totals)[seen.item] * seen.count
