"""What every shape of table becomes: for each item a count, a mean and perhaps a spread."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise, repeat

import numpy as np

from bayesrank_gui.core.arrays import NO_ITEMS, Floats, Ints, group_equal, ratio, sum_by
from bayesrank_gui.core.games import Games
from bayesrank_gui.core.measures.base import Measure
from bayesrank_gui.core.measures.share import YES_NO


@dataclass(frozen=True, eq=False)
class Tally:
    """How often each item was given each rating, as three parallel arrays."""

    item: Ints
    value: Floats
    count: Floats


@dataclass(frozen=True, eq=False)
class Evidence:
    """The rated items with equal ones merged into one "kind". Methods work on kinds."""

    measure: Measure
    count: Floats
    mean: Floats
    squares: Floats
    rounding: Floats
    copies: Floats
    """How many items are of each kind."""
    sample: Floats
    """As in `Ratings`, and otherwise the count."""
    plain_count: Floats
    plain_mean: Floats
    shared: Floats | None = None
    yes_no_phi: float = 1.0
    place: "Place | None" = None
    games: Games | None = None
    """Each of their players is a kind."""

    @cached_property
    def item_count(self) -> int:
        return int(self.copies.sum())

    @cached_property
    def overall_mean(self) -> float:
        """The mean of all ratings, whichever item they went to."""
        weights = self.count * self.copies
        return float((weights * self.mean).sum() / weights.sum())


@dataclass(frozen=True, eq=False)
class Ratings:
    measure: Measure
    count: Floats
    mean: Floats
    """Zero for an item with no ratings."""
    squares: Floats
    """The sum of squared deviations from the mean, or NaN where the table does not tell."""
    rounding: Floats
    """The step to which the mean was rounded, or zero where it is exact."""
    tally: Tally | None = None
    sample: Floats | None = None
    """After weighing by age, how many plain ratings would give a mean as steady (Kish's count)."""
    shared: Floats | None = None
    """The variance of how harsh a list's raters are, taken together. It moves all items alike."""
    yes_no_phi: float = 1.0
    """The share of a yes or no's variance that is left once raters' offsets are taken off."""
    plain: "Ratings | None" = None
    """As they were given, where these have been adjusted."""
    place: "Place | None" = None
    """Where these are a part of a table, which they then borrow from."""
    among: "tuple[Ratings, Ints] | None" = None
    """Where these are some items of a list whose others are only hidden: that list, and which."""
    games: Games | None = None

    @classmethod
    def from_tally(cls, measure: Measure, tally: Tally, size: int) -> "Ratings":
        count = sum_by(tally.item, tally.count, size)
        # Rounded so that one set of ratings gives one mean, in whatever order it is summed.
        mean = ratio(sum_by(tally.item, tally.count * tally.value, size), count).round(14)
        squares = sum_by(tally.item, tally.count * (tally.value - mean[tally.item]) ** 2, size)
        return cls(measure, count, mean, squares.round(11), np.zeros(size), tally)

    @classmethod
    def from_shares(cls, count: Floats, share: Floats, step: Floats | float = 0.0) -> "Ratings":
        """Yes/no ratings from the share of yes, which may have been rounded to `step`."""
        share = np.where(count > 0, share, 0.0)
        rounding = _rounding_that_matters(share, count, step, unit=1.0)
        return cls(YES_NO, count, share, count * share * (1 - share), rounding)

    @classmethod
    def from_averages(
        cls,
        measure: Measure,
        count: Floats,
        average: Floats,
        step: Floats | float = 0.0,
        deviation: Floats | float = np.nan,
    ) -> "Ratings":
        """Averages, their rounding step and their standard deviations, all in the user's scale."""
        mean = np.where(count > 0, measure.to_axis(average), 0.0)
        squares = np.maximum(count - 1, 0) * (deviation / measure.width) ** 2
        rounding = _rounding_that_matters(mean, count, step / measure.width, measure.step)
        return cls(measure, count, mean, squares, rounding)

    def __len__(self) -> int:
        return len(self.count)

    @property
    def average(self) -> Floats:
        """In the user's units."""
        return self.measure.from_axis(self.mean)

    @property
    def total_count(self) -> float:
        """As the table counts."""
        counted_twice = self.games.count.sum() if self.games else 0
        return float(self.count.sum() - counted_twice) / self.measure.count_scale

    @property
    def as_given(self) -> "Ratings":
        return self if self.plain is None else self.plain

    def on_axis_of(self, measure: Measure) -> "Ratings":
        stretch = self.measure.width / measure.width
        mean = np.where(self.count > 0, measure.to_axis(self.average), 0)
        count = self.count * (measure.count_scale / self.measure.count_scale)
        return Ratings(measure, count, mean, self.squares * stretch**2, self.rounding * stretch)

    def reordered(self, order: Ints) -> "Ratings":
        """Of ratings as they were given. `order` lists every item once."""
        tally = self.tally and replace(self.tally, item=np.argsort(order)[self.tally.item])
        fields = self.count, self.mean, self.squares, self.rounding
        count, mean, squares, rounding = (field[order] for field in fields)
        return Ratings(self.measure, count, mean, squares, rounding, tally)

    def only(self, items: Ints) -> "Ratings":
        """These items, which keep the scores that they have among all."""
        tally, place = self.tally, np.full(len(self), -1)
        place[items] = np.arange(len(items))
        if tally:
            kept = place[tally.item] >= 0
            tally = Tally(place[tally.item[kept]], tally.value[kept], tally.count[kept])
        count, mean, squares, rounding = (
            field[items] for field in (self.count, self.mean, self.squares, self.rounding)
        )
        sample, shared = (x if x is None else x[items] for x in (self.sample, self.shared))
        adjusted = sample, shared, self.yes_no_phi, self.plain and self.plain.only(items)
        own = Ratings(self.measure, count, mean, squares, rounding, tally, *adjusted)
        return replace(own, among=(self, items), games=self.games and self.games.renumbered(place))

    def split_at(self, starts: Ints) -> Iterator["Ratings"]:
        """Runs of items, each from one of the starts to the next."""
        if len(starts) == 1:
            yield self
            return
        bounds, tally = np.append(starts, len(self)), self.tally
        by_item = np.argsort(tally.item, kind="stable") if tally else NO_ITEMS
        cuts = np.searchsorted(tally.item[by_item] if tally else NO_ITEMS, bounds)
        plains = self.plain.split_at(starts) if self.plain else repeat(None)
        for index, (start, end) in enumerate(pairwise(bounds.tolist())):
            own = by_item[cuts[index] : cuts[index + 1]]
            part = tally and Tally(tally.item[own] - start, tally.value[own], tally.count[own])
            count, mean, squares, rounding = (
                field[start:end] for field in (self.count, self.mean, self.squares, self.rounding)
            )
            sample, shared = (x if x is None else x[start:end] for x in (self.sample, self.shared))
            adjusted = sample, shared, self.yes_no_phi, next(plains)
            games = self.games and self.games.among(start, end)
            yield Ratings(
                self.measure, count, mean, squares, rounding, part, *adjusted, games=games
            )

    @cached_property
    def grouped(self) -> tuple[Evidence, Ints]:
        """The kinds of rated item, and each item's kind (-1 if it has no ratings)."""
        rated = np.flatnonzero(self.count > 0)
        own = [self.count, self.mean, self.squares, self.rounding]
        sample, plain = self.count if self.sample is None else self.sample, self.as_given
        more = [sample, plain.count, plain.mean]
        is_adjusted = self.sample is not None or self.plain is not None
        keys = [each[rated] for each in (own + more if is_adjusted else own)]
        member, group = (
            (np.arange(len(rated)),) * 2 if self.measure.is_paired else group_equal(*keys)
        )
        kind = np.full(len(self), -1, np.intp)
        kind[rated] = group
        copies, members = np.bincount(group).astype(np.float64), rated[member]
        count, mean, squares, rounding = (each[members] for each in own)
        rest = [each[members] for each in more] if is_adjusted else [count, count, mean]
        fields = count, mean, squares, rounding, copies, rest[0], rest[1], rest[2]
        shared = None if self.shared is None else self.shared[members]
        games = self.games and self.games.renumbered(kind)
        return Evidence(self.measure, *fields, shared, self.yes_no_phi, self.place, games), kind

    @cached_property
    def single_ratings(self) -> Tally | None:
        """The ratings one by one, unless the table holds only averages."""
        if self.plain:
            return self.plain.single_ratings
        if self.tally or not self.measure.yes_no:
            return self.tally
        yes = (self.count * self.mean).round()
        return Tally(
            np.tile(np.arange(len(self)), 2),
            np.repeat([0.0, 1.0], len(self)),
            np.concatenate([self.count - yes, yes]),
        )


@dataclass(frozen=True, eq=False)
class Partition:
    """The groups of a table, or the one list that a filter leaves of it."""

    whole: Ratings
    joined: Ratings
    """The parts, one after another."""
    starts: Ints
    origin: Ints
    """What `whole` numbers each of their items."""

    @cached_property
    def lists(self) -> list[Ratings]:
        split = enumerate(self.joined.split_at(self.starts))
        return [replace(each, place=Place(self, index)) for index, each in split]


@dataclass(frozen=True, eq=False)
class Place:
    parts: Partition
    index: int


def _rounding_that_matters(
    mean: Floats, count: Floats, step: Floats | float, unit: float
) -> Floats:
    """The step where several totals round to this mean (98% of 20,785), else 0 (96% of 50)."""
    slack = 1e-6
    lowest = np.ceil(np.maximum((mean - step / 2) * count / unit + slack, 0))
    highest = np.floor(np.minimum((mean + step / 2) * count / unit - slack, count / unit + slack))
    return np.where(highest > lowest, step, 0.0)
