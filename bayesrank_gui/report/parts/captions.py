"""The rows that stand between the items of a table: group headings, the cut and the target."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from bayesrank_gui.analysis.results.listing import Group, Listing
from bayesrank_gui.analysis.words import counted, short_name
from bayesrank_gui.answers import answers_to
from bayesrank_gui.core.arrays import Ints


@dataclass(frozen=True)
class Caption:
    text: str
    group: Group | None = None
    """The group that it heads. Without one, it is a line across the table."""

    @property
    def detail(self) -> str:
        if not self.group:
            return ""
        results = self.group.results
        size = counted(len(results.ranked), results.noun) if len(results.ranked) > 1 else ""
        answers = sorted(answers_to(results), key=lambda answer: answer.file_order)
        return " · ".join(filter(None, (size, *(answer.brief(results) for answer in answers))))


def with_captions(
    listing: Listing, items: Ints, *, by_rank: bool = True, is_reversed: bool = False
) -> tuple[Ints, list[Caption]]:
    """The items, which come group by group, with `~n` where the nth caption stands."""
    if not len(items):
        return items, []
    groups = listing.group_numbers(items)
    starts = np.flatnonzero(np.diff(groups, prepend=-1)).tolist()
    found: list[tuple[int, Caption]] = []
    for start, end in zip(starts, [*starts[1:], len(items)], strict=True):
        group = listing.groups[groups[start]]
        if listing.is_overview:
            found.append((start, Caption(short_name(group.label), group)))
        if by_rank:
            lines = _lines(group, items[start:end] - group.start, is_reversed, listing.is_overview)
            found += sorted(((start + place, line) for place, line in lines), key=lambda p: p[0])
    places, captions = [place for place, _ in found], [caption for _, caption in found]
    return np.insert(items, places, ~np.arange(len(places))), captions


def _lines(
    group: Group, items: Ints, is_reversed: bool, only_between: bool
) -> Iterator[tuple[int, Caption]]:
    results = group.results
    lines = [line for answer in answers_to(results)[::-1] if (line := answer.line(results))]
    if not lines:
        return
    ranked = items[results.values("rank", items) > 0]
    for above, text in lines:
        place = int((np.isin(ranked, results.ranked[above]) != is_reversed).sum())
        # At the end of a list that is cut short, a line may belong further down.
        is_exact = place < len(ranked) or place == (above != is_reversed).sum()
        if 0 < place < len(ranked) or (is_exact and not only_between):
            yield place, Caption(text)
