"""A measure says what a number is: its likelihood, its ends, and how it is written.

`core` works on an axis of its own, which is 0 at `origin` and 1 a `width` further on. One rating
of an item whose mean is θ there has the variance φ·V(θ), as in a generalised linear model
(McCullagh and Nelder, 1989).
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import isfinite
from typing import ClassVar, NamedTuple

import numpy as np

from bayesrank_gui.core.arrays import Floats, Ints, Values
from bayesrank_gui.core.posterior.base import Posteriors


@dataclass(frozen=True)
class Wording:
    """What the sentences and headings call things, unless the table has words of its own."""

    unit: str = "rating"
    """One of what was counted."""
    rating: str = "rating"
    """What an item has a true value of."""
    average: str = "average"
    gap: str = "points"
    """Follows a distance between two values."""
    has: str = "averages"
    """Between a name and its average."""
    heading: str = "Average"
    definition: str = ""
    """Of the average, where it is no plain one."""
    estimate: str = ""
    """What the adjusted rating is, where it is no adjusted average."""
    record: str = "average"
    """What an item has to show, before luck is allowed for."""


class Band(NamedTuple):
    """Ratings from `start` up count as `value`, as far as the next band."""

    start: float
    value: float


@dataclass(frozen=True)
class Measure(ABC):
    low: float
    high: float
    """The ends, in the user's units. Either may be infinite."""
    levels: int
    """How many different values one rating can have, or 0 for any."""
    words: tuple[str, ...] = ()
    """What the table calls each level, from the lowest, if it uses words."""
    bands: tuple[Band, ...] = ()
    """Where it recodes the table's own ratings. Below the first band they count as `low`."""

    likelihood: ClassVar[str]
    """Its key among the estimators."""
    most_phi: ClassVar[float]
    yes_no: ClassVar[bool] = False
    """Whether the likelihood is exactly binomial."""
    is_paired: ClassVar[bool] = False
    """Whether one item's gain is another's loss, so that an average depends on whom it met."""
    assumed_phi: ClassVar[float | None] = None
    """For a table of averages. With None, it is judged from how they scatter."""
    has_camps: ClassVar[bool] = False
    """Whether it is news that an item's ratings lie at both ends."""
    sign: ClassVar[str] = ""
    grains: ClassVar[float] = 1.0
    """How many separate chances of an outcome a count of 1 stands for."""
    tick_steps: ClassVar[tuple[float, ...]] = ()
    """The round steps along an axis, where they are not decimal."""

    @property
    @abstractmethod
    def origin(self) -> float: ...

    @property
    @abstractmethod
    def width(self) -> float: ...

    @property
    @abstractmethod
    def step(self) -> float:
        """The least that two ratings can differ by, on the axis."""

    @abstractmethod
    def variance(self, mean: Values) -> Values:
        """The variance function V."""

    @abstractmethod
    def stabilised(self, mean: Floats) -> Floats:
        """The transform under which an average of n ratings has the variance φ/n."""

    @abstractmethod
    def unstabilised(self, value: Floats) -> Floats: ...

    @abstractmethod
    def linked(self, mean: Floats) -> Floats:
        """The link function, under which the effects of an item and of its cases add up."""

    @abstractmethod
    def unlinked(self, value: Floats) -> Floats: ...

    def slope(self, mean: Floats) -> Floats:
        """Of the mean against its link. Under a canonical link that is V."""
        return self.variance(mean)

    @abstractmethod
    def additive_fit(self, count: Floats, mean: Floats, factors: Sequence[Ints]) -> Floats:
        """Each row's expected mean, if the levels of these factors add up under the link."""

    @abstractmethod
    def posteriors(self, mean: Floats, variance: Floats) -> Posteriors:
        """With these moments."""

    @abstractmethod
    def plain_range(self, mean: Floats, trials: Floats, z: float) -> tuple[Floats, Floats]:
        """The score interval, which needs no prior. `trials` is n/φ."""

    @abstractmethod
    def bars(self, values: Floats, counts: Floats) -> list[tuple[str, float]]:
        """A histogram of one item's ratings, from the lowest."""

    @property
    @abstractmethod
    def decimals(self) -> int: ...

    @property
    def wording(self) -> Wording:
        return Wording()

    @property
    def shown_factor(self) -> float:
        """With the sign, it makes 96% of 0.96."""
        return 1.0

    @property
    def sheet_unit(self) -> float:
        """What a spreadsheet's 1 is in the user's units."""
        return 1.0

    @property
    def count_scale(self) -> float:
        """What `core` counts for each 1 that the table counts."""
        return 1.0

    @property
    def known_phi(self) -> float | None:
        """Where the likelihood leaves nothing to measure."""
        return 1.0 if self.yes_no else None

    @property
    def reference(self) -> float | None:
        """A value that is ordinary by definition, whatever the table's average."""
        return None

    @property
    def is_bounded(self) -> bool:
        return isfinite(self.high - self.low)

    def to_axis(self, value: Values) -> Values:
        return (value - self.origin) / self.width

    def from_axis(self, place: Values) -> Values:
        return self.origin + place * self.width

    def recoded(self, given: Floats) -> Floats:
        """From the table's own ratings, by the bands."""
        values = np.array([self.low, *(band.value for band in self.bands)])
        return values[np.searchsorted([band.start for band in self.bands], given + 1e-9)]

    def clipped(self, places: Floats) -> Floats:
        """Within the ends."""
        return places.clip(self.to_axis(self.low), self.to_axis(self.high))

    def smoothed_variance(self, count: Floats, total: Floats) -> Floats:
        """V at the mean under Laplace's rule, where it is never zero."""
        return self.variance((total + 1) / (count + 2))

    def writer(self, decimals: int | None = None) -> Callable[[float], str]:
        """Writes a value as the window does: "94.2%" or "4.50"."""
        places = self.decimals if decimals is None else decimals
        return f"{{:z.{places}{self.sign or 'f'}}}".format

    def show(self, value: float, decimals: int | None = None) -> str:
        return self.writer(decimals)(value)

    def short(self, value: float, decimals: int) -> str:
        """Without needless zeros: "4.5" or "5.0"."""
        whole, point, fraction = self.show(value, decimals).partition(".")
        return whole + point + (fraction[:1] + fraction[1:].rstrip("0"))

    def exact(self, value: float, digits: int = 10) -> str:
        """As it would be typed: "4.25" or "99.5%"."""
        return f"{round(value * self.shown_factor, 10):.{digits}g}{self.sign}"

    def with_unit(self, shown: str) -> str:
        """For a value that stands alone in a sentence."""
        return shown

    def gap_number(self, gap: float, decimals: int) -> str:
        return f"{gap * self.shown_factor:.{decimals}f}"

    def sheet_format(self, decimals: int) -> str:
        """Excel's code for the number format."""
        return f"0.{'0' * decimals}".rstrip(".") + self.sign
