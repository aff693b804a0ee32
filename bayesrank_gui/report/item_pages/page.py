"""All that one item's page shows. Whoever draws it has nothing else, and so can leak nothing."""

from dataclasses import dataclass
from typing import NamedTuple

from bayesrank_gui.analysis.columns import Tone
from bayesrank_gui.answers.base import Level
from bayesrank_gui.core.arrays import Floats
from bayesrank_gui.core.measures.base import Measure


class Cell(NamedTuple):
    """One result column's heading, and what stands under it for this item."""

    label: str
    text: str
    tone: Tone | None = None


class Mark(NamedTuple):
    value: float
    text: str


@dataclass(frozen=True)
class Span:
    """The item's average, adjusted rating and likely range, and the lines to hold them against."""

    heading: str
    caption: str
    measure: Measure
    averages: dict[str, Mark]
    """By label: the plain one, and any fair one."""
    estimate_label: str
    estimate: Mark
    low: Mark
    high: Mark
    overall: Mark | None
    goals: tuple[Mark, ...]
    """Any target and any cut."""


@dataclass(frozen=True)
class Counts:
    heading: str
    caption: str
    bars: list[tuple[str, float]]


class CriterionRow(NamedTuple):
    """The marks' values run from 0 to 1 along the criterion's scale."""

    label: str
    weight: str
    own: Mark | None
    overall: Mark | None


@dataclass(frozen=True)
class Criteria:
    caption: str
    rows: list[CriterionRow]
    total: CriterionRow | None


@dataclass(frozen=True, eq=False)
class Trend:
    """The arrays have an entry for each period, which is NaN where there is nothing to show."""

    caption: str
    measure: Measure
    labels: list[str]
    places: Floats
    """Along the axis, counted in periods."""
    average: Floats
    low: Floats
    high: Floats
    overall: Floats
    level: Level | None


@dataclass(frozen=True)
class ItemPage:
    name: str
    title: str
    basis: str
    """The date, the group and the filter."""
    note: str
    headline: str
    details: str = ""
    calls: tuple[Cell, ...] = ()
    """The words of the team's table, such as "Misses"."""
    figures: tuple[Cell, ...] = ()
    everyone: str = ""
    """What the list is called: "All agents"."""
    span: Span | None = None
    counts: Counts | None = None
    criteria: Criteria | None = None
    trend: Trend | None = None
    footnote: str = ""
