"""What every shape of table is read as. Each later step is a function of these."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

import numpy as np

from bayesrank_gui.core.arrays import Bools, Floats, Ints, pairs, ratio, sum_by
from bayesrank_gui.core.games import Games
from bayesrank_gui.core.measures.base import Measure
from bayesrank_gui.core.ratings import Ratings, Tally


@dataclass(frozen=True, eq=False)
class Observations:
    """Parallel arrays. A review counts 1, and a row that sums up reviews has their number."""

    measure: Measure
    item_count: int
    row: Ints
    """In the sheet, where a step finds the date, the group or any other cell that it needs."""
    item: Ints
    count: Floats
    mean: Floats
    """A rater's offset can carry one observation past an end."""
    squares: Floats | None = None
    """As in `Ratings`. None where each observation is one rating, given `count` times."""
    rounding: Floats | None = None
    rater: Ints | None = None
    """-1 where the table does not say who."""
    criterion: Ints | None = None
    review: Ints | None = None
    """Which criteria were rated together, where that is not simply the row."""
    weight: Floats | None = None
    """What each of its ratings is worth, up to 1. None until a step has weighed them."""
    fading: Floats | None = None
    """The factor of `weight` that is due to age. It makes a rating less apt, but no noisier."""
    shared: Floats | None = None
    """As in `Ratings`."""
    tamed: Floats | None = None
    """Where some amounts are wild: the means, with those brought in."""
    yes_no_phi: float = 1.0
    """As in `Ratings`. A step that lowers it also sets `weight`."""
    rival: Ints | None = None
    """Of games: the item that this one played. Each game is here twice, once for either side."""
    ground: Floats | None = None
    """1 at home or listed first, −1 against such a side, and 0 where neither has that edge."""

    def __getitem__(self, kept: Bools | Ints) -> "Observations":
        if kept.dtype == np.bool_ and kept.all():
            return self
        rows = np.flatnonzero(kept) if kept.dtype == np.bool_ else kept
        arrays: dict[str, Any] = {
            name: v[rows] for name, v in vars(self).items() if isinstance(v, np.ndarray)
        }
        return replace(self, **arrays)

    def item_sums(self, values: Floats) -> Floats:
        """Over the observations that have ratings. The others may hold NaN."""
        rated = values if self.count.min(initial=1) > 0 else np.where(self.count > 0, values, 0)
        return sum_by(self.item, rated, self.item_count)

    def split_at(self, starts: Ints) -> Iterator["Observations"]:
        """Runs of items, each from one of the starts to the next, and numbered from 0."""
        if len(starts) == 1:
            yield self
            return
        order, bounds = np.argsort(self.item, kind="stable"), np.append(starts, self.item_count)
        cuts = np.searchsorted(self.item[order], bounds)
        for index, (start, end) in enumerate(pairwise(bounds.tolist())):
            part = self[order[cuts[index] : cuts[index + 1]]]
            yield replace(part, item=part.item - start, item_count=end - start)

    @classmethod
    def of_rows(cls, by_row: Ratings, row: Ints, item: Ints, item_count: int) -> "Observations":
        fields = by_row.count, by_row.mean, by_row.squares, by_row.rounding
        return cls(by_row.measure, item_count, row, item, *fields)

    def from_both_sides(self) -> "Observations":
        """Of games that are each here once."""
        assert self.rival is not None
        ground = np.zeros(len(self.item)) if self.ground is None else self.ground
        return replace(
            self,
            row=np.tile(self.row, 2),
            item=np.concatenate([self.item, self.rival]),
            rival=np.concatenate([self.rival, self.item]),
            count=np.tile(self.count, 2),
            mean=np.concatenate([self.mean, 1 - self.mean]),
            ground=np.concatenate([ground, -ground]),
        )


def ratings_of(seen: Observations) -> Ratings:
    """Each item's observations as one count, mean and spread."""
    if seen.rival is not None:
        return _of_games(seen, seen.rival)
    if seen.weight is not None:
        return _weighed(seen, seen.weight)
    if seen.squares is None or seen.rounding is None:
        return Ratings.from_tally(seen.measure, _tally(seen), seen.item_count)
    if np.array_equal(seen.item, np.arange(seen.item_count)):
        return Ratings(seen.measure, seen.count, seen.mean, seen.squares, seen.rounding)

    total = seen.item_sums
    count = total(seen.count)
    mean = ratio(total(seen.count * seen.mean), count).round(14)
    squares = total(seen.squares + seen.count * (seen.mean - mean[seen.item]) ** 2)
    # Each row was rounded by itself, so their errors partly cancel.
    rounding = ratio(np.sqrt(total((seen.count * seen.rounding) ** 2)), count)
    return Ratings(seen.measure, count, mean, squares.round(11), rounding.round(14))


def _of_games(seen: Observations, rival: Ints) -> Ratings:
    size, worth = seen.item_count, seen.count if seen.weight is None else seen.count * seen.weight
    results = sum_by(3 * seen.item + (2 * seen.mean).astype(np.intp), worth, 3 * size)
    tally = Tally(np.arange(size).repeat(3), np.tile([0, 0.5, 1], size), results)
    once = np.flatnonzero((seen.item < rival) & (seen.count > 0))
    assert seen.ground is not None
    numbers = (each[once] for each in (seen.ground, seen.mean, seen.count, worth))
    games = Games.pooled(size, (seen.item[once], rival[once]), *numbers)
    return replace(Ratings.from_tally(seen.measure, tally, size), games=games)


def _weighed(seen: Observations, weight: Floats) -> Ratings:
    """The count is the sum of the weights. Weighing leaves the variance of one rating unbiased."""
    total, worth = seen.item_sums, seen.count * weight
    count = total(worth)
    mean = ratio(total(worth * seen.mean), count)
    within = 0.0 if seen.squares is None else weight * seen.squares
    squares = total(within + worth * (seen.mean - mean[seen.item]) ** 2)
    if seen.fading is not None:
        squares = np.where(_rests_on_faded(seen, squares, mean), 0, squares)
    variance = ratio(squares, count - ratio(total(worth * weight), count))
    rounding = np.zeros(len(count))
    if seen.rounding is not None:
        rounding = ratio(np.sqrt(total((worth * seen.rounding) ** 2)), count)
    squares = variance * np.maximum(count - 1, 0)
    sample = None if seen.fading is None else ratio(count * count, total(worth * seen.fading))
    mean = seen.measure.clipped(mean).round(14)
    shared = None if seen.shared is None else ratio(total(worth * seen.shared), count).round(14)
    ratings = Ratings(seen.measure, count, mean, squares.round(11), rounding)
    return replace(ratings, sample=sample, shared=shared, yes_no_phi=seen.yes_no_phi)


def _rests_on_faded(seen: Observations, squares: Floats, mean: Floats) -> Bools:
    """Items whose ratings agree but for a faded trace, which is no proof of a tiny spread."""
    within = 0.0 if seen.squares is None else seen.squares
    plain = seen.item_sums(within + seen.count * (seen.mean - mean[seen.item]) ** 2)
    least: Floats = np.minimum(plain, seen.measure.step**2) / 4
    return squares < least


def _tally(seen: Observations) -> Tally:
    if (seen.count != 1).any():
        return Tally(seen.item, seen.mean, seen.count)
    values = np.unique(seen.mean)
    item, value, group = pairs(seen.item, np.searchsorted(values, seen.mean))
    return Tally(item, values[value], sum_by(group, seen.count))
