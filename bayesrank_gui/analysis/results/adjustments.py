"""What the adjustments found for the items of one ranking."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import pairwise, repeat

import numpy as np

from bayesrank_gui.analysis.stages.adjusting import Adjusted
from bayesrank_gui.analysis.stages.mixing import Mixing
from bayesrank_gui.core.adjust.mix import Mixed
from bayesrank_gui.core.adjust.raters import RaterFit
from bayesrank_gui.core.adjust.repeats import Repeats
from bayesrank_gui.core.arrays import Floats, Ints
from bayesrank_gui.core.observations import ratings_of
from bayesrank_gui.core.progress import work_out
from bayesrank_gui.core.ranking import rank_items
from bayesrank_gui.core.ratings import Ratings
from bayesrank_gui.core.settings import Settings


@dataclass(frozen=True, eq=False)
class Judged:
    """An entry for each item, in the user's scale."""

    _whole: "_AllJudged"
    _group: int
    _items: slice
    _settings: Settings

    @cached_property
    def unallowed(self) -> Floats:
        """The average before the raters' offsets are taken off."""
        return self._whole.adjusted.discounted.average[self._items]

    def work_out(self, *, with_ranks: bool) -> None:
        work_out(self, "offset", "average", *(["rank_otherwise"] if with_ranks else []))

    @property
    def raters(self) -> Ints:
        return self._whole.adjusted.raters.count[self._items]

    @cached_property
    def offset(self) -> Floats:
        """How much higher its raters score than most."""
        return self._whole.adjusted.raters.offset[self._items] * self._whole.fair.measure.width

    @cached_property
    def average(self) -> Floats:
        """With that taken off, and before any weighing by age."""
        return self._whole.fair.average[self._items]

    @cached_property
    def rank_otherwise(self) -> Ints:
        """If raters were not allowed for. 0 for an item with no rank."""
        return rank_items(
            self._whole.adjusted.without_raters[self._group], self._settings
        ).item_ranks


@dataclass(frozen=True, eq=False)
class _AllJudged:
    """For all groups at once. It only explains a ranking, so it is worked out when asked."""

    adjusted: Adjusted

    @cached_property
    def fair(self) -> Ratings:
        adjusted = self.adjusted
        is_last_step = adjusted.half_life is None and not adjusted.mixed
        return adjusted.ratings if is_last_step else ratings_of(adjusted.with_raters)


@dataclass(frozen=True, eq=False)
class Mix:
    """The column that is allowed for."""

    mixing: Mixing
    mixed: Mixed | None
    """None where there is an obstacle."""
    _start: int

    def move(self, item: int) -> tuple[float, float]:
        """Its average before and after."""
        assert self.mixed
        measure, ends = self.mixed.seen.measure, self.mixed.means[:, self._start + item]
        before, after = measure.from_axis(measure.clipped(ends)).tolist()
        return before, after

    def cause(self, item: int) -> tuple[str, float, float] | None:
        """The level that moves it most by being common, with its share there and overall."""
        assert self.mixed
        fit = self.mixing.fit
        assert fit
        before, after = self.move(item)
        own = self.mixed.shares[[self._start + item]].toarray()[0]
        effect = np.maximum(own - fit.shares, 0) * fit.offset * np.sign(before - after)
        if effect[place := int(effect.argmax())] <= 0:
            return None
        name = self.mixing.levels.names[np.flatnonzero(fit.place == place)[0]]
        return name, float(own[place]), float(fit.shares[place])


@dataclass(frozen=True, eq=False)
class Wild:
    """The wild amounts among the rows in use, the furthest first."""

    is_tamed: bool
    items: Ints
    values: Floats
    counted_as: Floats

    def among(self, start: int) -> "Wild":
        return replace(self, items=self.items - start)


@dataclass(frozen=True, eq=False)
class Adjustments:
    fit: RaterFit | None = None
    """None unless raters are allowed for."""
    judged: Judged | None = None
    """None unless they also differ."""
    half_life: float | None = None
    last_day: float = 0.0
    repeats: Repeats | None = None
    """Where the rows in use have any, however they are counted."""
    rows_differ: bool = False
    """Whether added rows differ more than luck explains, in any group."""
    allows_for_row_spread: bool = False
    discounted: Callable[[int], tuple[float, float]] | None = None
    """An item's count and average after these two steps, if either is taken."""
    wild: Wild | None = None
    mix: Mix | None = None

    @property
    def is_asked(self) -> bool:
        """Whether there is a fair average to report, even if it is the plain one."""
        is_allowed_for = self.fit is not None or self.mix is not None
        return is_allowed_for or self.half_life is not None or self.discounts or self.tames

    @property
    def mixes(self) -> bool:
        return self.mix is not None and self.mix.mixed is not None

    @property
    def tames(self) -> bool:
        return self.wild is not None and self.wild.is_tamed

    @property
    def discounts_repeats(self) -> bool:
        return self.repeats is not None and self.repeats.counting != "all"

    @property
    def discounts_rows(self) -> bool:
        return self.rows_differ and self.allows_for_row_spread

    @property
    def discounts(self) -> bool:
        """Whether some ratings count for less because they are not independent."""
        return self.discounts_repeats or self.discounts_rows

    @property
    def fades(self) -> bool:
        return self.half_life is not None and bool(np.isfinite(self.half_life))


def adjustments_by_group(adjusted: Adjusted, settings: Settings) -> Iterator[Adjustments]:
    table, age = adjusted.table, (adjusted.half_life, adjusted.last_day)
    wild, is_plain = _wild(adjusted), adjusted.seen.count is adjusted.combined.count
    is_idle = is_plain and table.independence.counting != "all"
    repeats = None if is_idle else table.repeats
    rows = adjusted.row_spread is not None, table.independence.allows_for_row_spread
    discounts = not is_plain or all(rows)
    starts = adjusted.narrowed.group_starts.tolist()
    for start, judged in zip(starts, _judged(adjusted, settings), strict=False):
        own = partial(_discounted, adjusted, start) if discounts else None
        mix = Mix(adjusted.mixing, adjusted.mixed, start) if adjusted.mixing else None
        yield Adjustments(
            adjusted.fit,
            judged,
            *age,
            repeats,
            *rows,
            own,
            wild.among(start) if wild else None,
            mix,
        )


def _discounted(adjusted: Adjusted, start: int, item: int) -> tuple[float, float]:
    ratings, spread = adjusted.discounted, adjusted.row_spread
    count = ratings.count[start + item] * (spread.weight[start + item] if spread else 1)
    return float(count / ratings.measure.count_scale), float(ratings.average[start + item])


def _judged(adjusted: Adjusted, settings: Settings) -> Iterator[Judged | None]:
    if not (adjusted.fit and adjusted.fit.matters):
        yield from repeat(None)
        return
    whole, bounds = _AllJudged(adjusted), [*adjusted.narrowed.group_starts.tolist(), None]
    for group, (start, end) in enumerate(pairwise(bounds)):
        yield Judged(whole, group, slice(start, end), settings)


def _wild(adjusted: Adjusted) -> Wild | None:
    seen = adjusted.combined
    if seen.tamed is None or not len(wild := np.flatnonzero(seen.tamed != seen.mean)):
        return None
    wild = wild[np.argsort(-np.abs(seen.mean - seen.tamed)[wild])]
    values, counted_as = (seen.measure.from_axis(each[wild]) for each in (seen.mean, seen.tamed))
    return Wild(adjusted.table.independence.tames_wild_values, seen.item[wild], values, counted_as)
