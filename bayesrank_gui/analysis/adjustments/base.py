"""What is said about one step from the ratings as given to those that a method sees."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from bayesrank_gui.analysis.results.listing import Listing
from bayesrank_gui.analysis.results.ranking import Results

Fact = tuple[str, str]
"""A name, and a text that is never empty."""


@dataclass(frozen=True)
class Phrases:
    subject: str
    """Before "are allowed for"."""
    once: str = ""
    """After "A ranks 3rd once"."""
    average: str = ""
    """After "The average"."""
    average_name: str = "fair average"


@dataclass(frozen=True)
class Adjustment:
    """Each gives nothing where it has nothing to say."""

    summary: Callable[[Listing], str]
    facts: Callable[[Results], Iterable[Fact]]
    reason: Callable[[Results, int], str] = lambda results, item: ""
    """What it did to one item."""
    phrases: Callable[[Results], Phrases | None] = lambda results: None
    """None unless it moves averages or counts."""
