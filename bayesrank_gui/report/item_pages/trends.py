"""The averages over time of all the items of a list, worked out at once."""

from collections.abc import Iterator

import numpy as np

from bayesrank_gui.analysis.results.listing import Listing
from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.stages.adjusting import Adjusted
from bayesrank_gui.answers import level_in
from bayesrank_gui.core.dated.timeline import Timeline, timeline
from bayesrank_gui.core.progress import checkpoint
from bayesrank_gui.report.item_pages.page import Trend
from bayesrank_gui.report.parts.drawn import period_label

FEWEST_POOLED = 4
"""Items in a figure for the list. With fewer, one's own share gives the others' away."""
_WIDEST_GAP = 3  # In periods, so that one mistyped year does not squash all the rest.


class Trends:
    def __init__(self, results: Results, line: Timeline, *, is_numbered: bool) -> None:
        self._results, self._line, self._level = results, line, level_in(results)
        self._unit = "period" if is_numbered else line.unit
        self._labels = [period_label(s, line.unit, is_numbered=is_numbered) for s in line.starts]
        skipped = np.round((line.starts[1:] - line.ends[:-1]) / (line.ends - line.starts)[1:])
        self._places = np.append(0, np.cumsum(1 + skipped.clip(0, _WIDEST_GAP)))
        is_pooled = np.count_nonzero(line.count, axis=0) >= FEWEST_POOLED
        totals = np.nansum(line.count * line.average, axis=0)
        self._overall = np.where(is_pooled, totals / line.count.sum(axis=0), np.nan)

    def of(self, item: int) -> Trend | None:
        """None unless it was rated in two periods."""
        line, results = self._line, self._results
        if np.count_nonzero(line.count[item]) < 2:
            return None
        average = "fair average" if results.adjustments.judged else results.terms.wording.average
        return Trend(
            f"Each dot is one {self._unit}’s {average}, and its bar the likely range. "
            "Where bars overlap, a rise or a fall may be chance.",
            results.measure,
            self._labels,
            self._places,
            line.average[item],
            line.low[item],
            line.high[item],
            self._overall,
            self._level,
        )


def trends_by_group(adjusted: Adjusted, listing: Listing) -> Iterator[tuple[int, Trends]]:
    """With the `start` of each group that has dated ratings."""
    # A share won rises and falls with the rivals, so games get no line.
    if not (history := listing.first.history) or listing.first.rivalry:
        return
    dated = adjusted.allowed[~np.isnan(adjusted.days_of(adjusted.allowed))]
    starts, groups = adjusted.narrowed.group_starts, {g.start: g.results for g in listing.groups}
    for start, seen in zip(starts.tolist(), dated.split_at(starts), strict=True):
        checkpoint()
        days, items = adjusted.days_of(seen), np.arange(seen.item_count)
        settings, is_numbered = listing.first.settings, history.has_periods
        if line := timeline(seen, days, items, settings, "day" if is_numbered else None):
            yield start, Trends(groups[start], line, is_numbered=is_numbered)
