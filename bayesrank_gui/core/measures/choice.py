"""One way to take a column of ratings, which the user can choose in place of their average."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bayesrank_gui.core.measures.base import Measure


@dataclass(frozen=True)
class Given:
    """The ratings as the table has them."""

    measure: Measure
    are_single: bool
    """Whether each is known by itself, and not only in an average."""
    threshold: float | None = None
    has_plain_numbers: bool = False
    """Whether they are written as numbers, one in a cell, and are no criteria."""


@dataclass(frozen=True)
class MeasureChoice:
    id: str
    label: Callable[[Given], str]
    example: str
    measure: Callable[[Given], Measure | str]
    """Or why these ratings cannot give it."""
    thresholds: Callable[[Measure], Sequence[float | None]] = lambda _: [None]
    """Those worth offering, if it takes one."""
