"""The rows that stand between the items of a table: group headings, the cut and the target."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from bayesrank_gui.analysis.listing import Group, Listing
from bayesrank_gui.analysis.text.change import brief_changes
from bayesrank_gui.analysis.text.pick import lead_text
from bayesrank_gui.analysis.text.target import brief_tally, target_name
from bayesrank_gui.analysis.text.update import brief_update
from bayesrank_gui.analysis.text.words import counted, short_name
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
        state = lead_text(results) if results.target is None else brief_tally(results)
        changes = brief_changes(results) if results.fairness.periods else brief_update(results)
        return " · ".join(filter(None, (size, state, changes)))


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
    results, lines = group.results, []
    if not results.has_cut and results.target is None:
        return
    if results.has_cut:
        lines.append(
            (np.arange(len(results.ranked)) < results.top, f"The cut: the best {results.top:,}")
        )
    if results.target is not None:
        lead = results.values("score", results.ranked) - results.target
        is_good = (-lead if results.settings.lower_is_better else lead) >= 0
        lines.append((is_good, f"Target: {target_name(results)}"))
    ranked = items[results.values("rank", items) > 0]
    for above, text in lines:
        place = int((np.isin(ranked, results.ranked[above]) != is_reversed).sum())
        # At the end of a list that is cut short, a line may belong further down.
        is_exact = place < len(ranked) or place == (above != is_reversed).sum()
        if 0 < place < len(ranked) or (is_exact and not only_between):
            yield place, Caption(text)
