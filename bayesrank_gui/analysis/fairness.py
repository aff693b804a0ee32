"""What the adjustments found for the items of one ranking."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import pairwise, repeat

import numpy as np

from bayesrank_gui.analysis.adjusting import Adjusted
from bayesrank_gui.analysis.apart import Alone
from bayesrank_gui.core.adjust.raters import RaterFit
from bayesrank_gui.core.adjust.repeats import Repeats
from bayesrank_gui.core.arrays import Floats, Ints
from bayesrank_gui.core.dated.change import Change, compare_periods
from bayesrank_gui.core.dated.periods import Unit
from bayesrank_gui.core.dated.timeline import Timeline, timeline
from bayesrank_gui.core.measures.base import Measure
from bayesrank_gui.core.observations import ratings_of
from bayesrank_gui.core.progress import checkpoint
from bayesrank_gui.core.ranking import rank_items
from bayesrank_gui.core.ratings import Ratings
from bayesrank_gui.core.settings import Settings
from bayesrank_gui.project.narrowing.dating import has_periods, split_in_use, split_name
from bayesrank_gui.project.project import Project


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
        return adjusted.ratings if adjusted.half_life is None else ratings_of(adjusted.allowed)


@dataclass(frozen=True, eq=False)
class Criterion:
    name: str
    label: str
    scale: Measure
    share: float | None
    """Of the total. None where it only stands beside an overall rating."""
    is_reversed: bool
    alone: Alone

    @property
    def is_rated(self) -> bool:
        return self.alone.is_rated

    @property
    def estimate(self) -> Floats:
        """On its own scale."""
        return self.alone.estimate_on(self.scale, is_reversed=self.is_reversed)


@dataclass(frozen=True, eq=False)
class Periods:
    split: float
    """The first day of the later one."""
    name: str
    change: Change


@dataclass(frozen=True, eq=False)
class History:
    """The dated ratings of one ranking's items."""

    _adjusted: Adjusted
    _start: int
    has_periods: bool

    def timeline(self, items: Ints, settings: Settings) -> Timeline | None:
        seen = self._adjusted.allowed
        seen = seen[np.isin(seen.item, items + self._start)]
        seen = seen[~np.isnan(self._adjusted.days_of(seen))]
        unit: Unit | None = "day" if self.has_periods else None
        return timeline(seen, self._adjusted.days_of(seen), items + self._start, settings, unit)


@dataclass(frozen=True, eq=False)
class Fairness:
    rater_noun: str = "rater"
    fit: RaterFit | None = None
    """None unless raters are allowed for."""
    judged: Judged | None = None
    """None unless they also differ."""
    half_life: float | None = None
    last_day: float = 0.0
    criteria: tuple[Criterion, ...] = ()
    periods: Periods | None = None
    history: History | None = None
    repeats: Repeats | None = None
    """Where the rows in use have any, however they are counted."""
    rows_differ: bool = False
    """Whether added rows differ more than luck explains, in any group."""
    allows_for_row_spread: bool = False
    discounted: Callable[[int], tuple[float, float]] | None = None
    """An item's count and average after these two steps, if either is taken."""

    @property
    def is_asked(self) -> bool:
        """Whether there is a fair average to report, even if it is the plain one."""
        return self.fit is not None or self.half_life is not None or self.discounts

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


def fairness_by_group(
    project: Project, adjusted: Adjusted, settings: Settings
) -> Iterator[Fairness]:
    parts = _judged(adjusted, settings), _criteria(adjusted, settings)
    groups = zip(adjusted.narrowed.group_starts, *parts, _periods(project, adjusted), strict=False)
    noun, age = adjusted.table.reading.rater_noun, (adjusted.half_life, adjusted.last_day)
    is_dated = adjusted.narrowed.days is not None
    is_numbered = is_dated and has_periods(project)
    table = adjusted.table
    is_idle = adjusted.seen is adjusted.combined and table.independence.counting != "all"
    repeats = None if is_idle else table.repeats
    rows = adjusted.row_spread is not None, table.independence.allows_for_row_spread
    discounts = adjusted.seen is not adjusted.combined or all(rows)
    for start, judged, criteria, periods in groups:
        history = History(adjusted, int(start), is_numbered) if is_dated else None
        own = partial(_discounted, adjusted, int(start)) if discounts else None
        yield Fairness(
            noun, adjusted.fit, judged, *age, criteria, periods, history, repeats, *rows, own
        )


def _discounted(adjusted: Adjusted, start: int, item: int) -> tuple[float, float]:
    ratings, spread = adjusted.discounted, adjusted.row_spread
    count = ratings.count[start + item] * (spread.weight[start + item] if spread else 1)
    return float(count), float(ratings.average[start + item])


def _judged(adjusted: Adjusted, settings: Settings) -> Iterator[Judged | None]:
    if not (adjusted.fit and adjusted.fit.matters):
        yield from repeat(None)
        return
    whole, bounds = _AllJudged(adjusted), [*adjusted.narrowed.group_starts.tolist(), None]
    for group, (start, end) in enumerate(pairwise(bounds)):
        yield Judged(whole, group, slice(start, end), settings)


def _criteria(adjusted: Adjusted, settings: Settings) -> Iterator[tuple[Criterion, ...]]:
    criteria, weights = adjusted.narrowed.reading.criteria, adjusted.weights_in_use.tolist()
    if not (criteria and adjusted.apart):
        yield from repeat(())
        return
    shares = [weights[i] / sum(weights) if weights else None for i in range(len(criteria.names))]
    turned = [name in criteria.reversed for name in criteria.names]
    facts = list(zip(criteria.names, criteria.labels, criteria.scales, shares, turned, strict=True))
    for parts in adjusted.apart.by_group(settings):
        yield tuple(Criterion(*f, part) for f, part in zip(facts, parts, strict=True))


def _periods(project: Project, adjusted: Adjusted) -> Iterator[Periods | None]:
    if (split := split_in_use(project)) is None:
        yield from repeat(None)
        return
    for seen in adjusted.in_periods(split).split_at(adjusted.narrowed.group_starts):
        checkpoint()
        change = compare_periods(seen, adjusted.days_of(seen) >= split, project.settings)
        yield Periods(split, split_name(project, split), change)
