"""The rows of the ranking table: one ranking, or those of all groups, one after another."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from bayesrank_gui.analysis.results.digits import Digits
from bayesrank_gui.analysis.results.ranking import Explained, Results
from bayesrank_gui.analysis.stages.carried import Carried
from bayesrank_gui.core.arrays import Bools, Floats, Ints, PerItem, Texts
from bayesrank_gui.core.progress import checkpoint, chunks

_LEADERS_OF_A_GROUP = 3
_RANGES_AT_ONCE, _CHANCES_AT_ONCE = 100, 1000  # Groups.


@dataclass(frozen=True, eq=False)
class Group:
    name: str
    start: int
    """What the listing numbers the first item of `results`."""
    results: Results

    @property
    def items(self) -> slice:
        return slice(self.start, self.start + len(self.results.names))

    @property
    def label(self) -> str:
        return self.name or "(blank)"


@dataclass(frozen=True, eq=False)
class Listing:
    """Items are numbered as in the narrowed reading."""

    groups: tuple[Group, ...]
    """Those that have ratings. Without groups, there is one."""
    names: Texts
    group_title: str | None = None
    """The header of the column that the items are ranked within."""
    is_overview: bool = False
    """Whether it shows all the groups, and not an open one."""
    repeats_items: bool = False
    """Whether one thing is ranked in several groups."""
    carried: tuple[Carried, ...] = ()
    source_rows: Floats | None = None
    is_row_asked: bool = False
    filter_text: str = ""
    unjudged_text: str = ""
    """How many rows the filter's ranges drop for a blank or unreadable cell."""
    earlier_name: str = ""
    """Of the file that an update replaced."""
    vanished: Sequence[tuple[str, str]] = ()
    """Each name with its group."""

    @property
    def first(self) -> Results:
        """For all that the groups share: the scale, the settings and the words."""
        return self.groups[0].results

    @property
    def explained(self) -> Explained | None:
        """One column stands for all groups."""
        return next(filter(None, (group.results.explained for group in self.groups)), None)

    @property
    def leaders_shown(self) -> int:
        """Of each group in the overview."""
        return self.first.settings.top or _LEADERS_OF_A_GROUP

    @cached_property
    def has_chances(self) -> bool:
        return all(g.results.has_chances or not len(g.results.ranked) for g in self.groups)

    @cached_property
    def has_effective_counts(self) -> bool:
        """Whether the method is given other counts or averages than the table's, in any group."""
        return self.first.adjustments.is_asked or any(
            g.results.weighs_by_spread for g in self.groups
        )

    @property
    def defers_criteria(self) -> bool:
        """Groups get the ranking by each criterion with their chances."""
        return len(self.groups) > 1 and not self.has_chances

    @cached_property
    def order(self) -> Ints:
        return self.best(None)

    def best(self, most: int | None) -> Ints:
        """So many of each group, or all."""
        return self.gathered(lambda results: results.order[:most])

    def worst(self, most: int | None) -> Ints:
        """The ranked from last to first, and then the rest."""
        return self.gathered(
            lambda each: np.append(each.ranked[::-1], each.order[len(each.ranked) :])[:most]
        )

    def gathered(self, pick: Callable[[Results], Ints]) -> Ints:
        return np.concatenate([pick(group.results) + group.start for group in self.groups])

    @cached_property
    def ranked_count(self) -> int:
        return sum(len(group.results.ranked) for group in self.groups)

    @cached_property
    def longest_ranking(self) -> int:
        return max(len(group.results.ranked) for group in self.groups)

    def group_numbers(self, items: Ints) -> Ints:
        """An item of a group that has no ratings gets a neighbouring group."""
        return np.maximum(np.searchsorted(self._starts, items, "right") - 1, 0)

    def with_each(self, change: Callable[[Results], Results]) -> "Listing":
        return self._with([change(group.results) for group in self.groups])

    def with_chances(self) -> "Listing":
        found = []
        for some in chunks(len(self.groups), _CHANCES_AT_ONCE, report=self.is_overview):
            found += Results.each_with_chances([group.results for group in self.groups[some]])
        return self._with(found)._with_ranges()

    def _with(self, results: Sequence[Results]) -> "Listing":
        pairs = zip(self.groups, results, strict=True)
        return replace(self, groups=tuple(Group(g.name, g.start, each) for g, each in pairs))

    def _with_ranges(self) -> "Listing":
        for some in chunks(len(self.groups), _RANGES_AT_ONCE):
            Results.find_ranges([group.results for group in self.groups[some]])
        return self

    @cached_property
    def numbers(self) -> dict[str, PerItem]:
        if not self.is_overview:
            return self.first.numbers
        self._with_ranges()
        every = np.arange(len(self.names))
        joined = {key: np.full(len(every), np.nan) for key in self.first.numbers}
        for group in self.groups:
            checkpoint()
            own = every[: len(group.results.names)]
            for key, values in joined.items():
                values[group.items] = group.results.values(key, own)
        return {key: PerItem(values, every, np.nan) for key, values in joined.items()}

    def joined(self, pick: Callable[[Results], Floats]) -> Floats:
        """From a number for each item of each group."""
        values = np.full(len(self.names), np.nan)
        for group in self.groups:
            values[group.items] = pick(group.results)
        return values

    def value(self, key: str, item: int) -> float:
        return self.numbers[key].item(item)

    def values(self, key: str, items: Ints) -> Floats:
        return self.numbers[key][items]

    @cached_property
    def digits(self) -> Digits:
        """Among many groups some two scores are always close, so the middling group decides."""
        each = sorted(group.results.digits.usual for group in self.groups)
        return Digits(self.first.measure, max(each[len(each) // 2], each[-1] - 1))

    @cached_property
    def is_split(self) -> Bools:
        return self.flags(lambda results: np.flatnonzero(results.is_split))

    @cached_property
    def is_best_value(self) -> Bools:
        return self.flags(lambda results: results.best_value)

    def flags(self, pick: Callable[[Results], Ints]) -> Bools:
        found = np.zeros(len(self.names), np.bool_)
        found[self.gathered(pick)] = True
        return found

    @cached_property
    def _starts(self) -> Ints:
        return np.array([group.start for group in self.groups], np.intp)
