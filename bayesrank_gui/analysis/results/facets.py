"""The sides of a ranking that some tables have: criteria, two periods, and a history."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import repeat

import numpy as np

from bayesrank_gui.analysis.mirroring import settings_in_force
from bayesrank_gui.analysis.stages.adjusting import Adjusted
from bayesrank_gui.analysis.stages.apart import Alone
from bayesrank_gui.core.adjust.criteria import reconciled
from bayesrank_gui.core.arrays import Floats, Ints
from bayesrank_gui.core.dated.change import Change, compare_periods
from bayesrank_gui.core.dated.periods import Unit
from bayesrank_gui.core.dated.timeline import Timeline, timeline
from bayesrank_gui.core.measures.base import Measure
from bayesrank_gui.core.progress import checkpoint
from bayesrank_gui.core.settings import Settings
from bayesrank_gui.core.standings import Standings
from bayesrank_gui.project.narrowing.dating import has_periods, split_in_use, split_name
from bayesrank_gui.project.project import Project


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


@dataclass(frozen=True, eq=False)
class Periods:
    split: float
    """The first day of the later one."""
    name: str
    change: Change
    are_numbered: bool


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


def criteria_by_group(adjusted: Adjusted, settings: Settings) -> Iterator[tuple[Criterion, ...]]:
    criteria, weights = adjusted.narrowed.reading.criteria, adjusted.weights_in_use.tolist()
    if not (criteria and adjusted.apart):
        yield from repeat(())
        return
    shares = [weights[i] / sum(weights) if weights else None for i in range(len(criteria.names))]
    turned = [name in criteria.reversed for name in criteria.names]
    facts = list(zip(criteria.names, criteria.labels, criteria.scales, shares, turned, strict=True))
    for parts in adjusted.apart.by_group(settings):
        yield tuple(Criterion(*f, part) for f, part in zip(facts, parts, strict=True))


def periods_by_group(project: Project, adjusted: Adjusted) -> Iterator[Periods | None]:
    if (split := split_in_use(project)) is None or adjusted.seen.measure.is_paired:
        yield from repeat(None)
        return
    for seen in adjusted.in_periods(split).split_at(adjusted.narrowed.group_starts):
        checkpoint()
        change = compare_periods(seen, adjusted.days_of(seen) >= split, settings_in_force(project))
        yield Periods(split, split_name(project, split), change, has_periods(project))


def history_by_group(project: Project, adjusted: Adjusted) -> Iterator[History | None]:
    is_dated = adjusted.narrowed.days is not None
    is_numbered = is_dated and has_periods(project)
    for start in adjusted.narrowed.group_starts.tolist():
        yield History(adjusted, start, is_numbered) if is_dated else None


def estimates_adding_up(criteria: Sequence[Criterion], standings: Standings) -> list[Floats]:
    """Each on its own scale. Weighed by their shares, they give the item's adjusted rating."""
    measure, every = standings.measure, np.arange(len(standings.ratings))
    places = np.array([measure.to_axis(each.alone.estimate) for each in criteria])
    shares = np.array([(each.share or 0) * each.is_rated for each in criteria])
    if shares.any():
        total = measure.to_axis(standings.values("estimate", every))
        places = reconciled(places, shares / shares.sum(), total)
    return [
        each.scale.from_axis(1 - own if each.is_reversed else own)
        for each, own in zip(criteria, places, strict=True)
    ]
