"""Which items lie further from the overall average than luck would take them."""

from dataclasses import dataclass

import numpy as np

from bayesrank_gui.core.arrays import NO_ITEMS, Floats, Ints
from bayesrank_gui.core.decide.funnel import Funnel, alarm_tail
from bayesrank_gui.core.standings import Standings

WORSE, MAYBE_WORSE, IN_LINE, MAYBE_BETTER, BETTER = range(-2, 3)


@dataclass(frozen=True, eq=False)
class Outliers:
    """Arrays have an entry for each rated item, in the order of `items`."""

    items: Ints
    funnel: Funnel
    counts: Floats
    """Effective ones, where the ratings are adjusted."""
    averages: Floats
    tails: Floats
    calls: Ints
    """Beyond the outer limits it is "maybe" if the range holds the centre or it is excused."""

    @classmethod
    def of(cls, standings: Standings, excused: Ints = NO_ITEMS) -> "Outliers":
        ratings, items, measure = standings.ratings, standings.rated, standings.measure
        centre = standings.overall_average if measure.reference is None else measure.reference
        counts, averages = standings.values("effective_ratings", items), ratings.average[items]
        if ratings.sample is not None:
            counts = counts * (ratings.sample / ratings.count.clip(1e-300))[items]
        funnel = Funnel(measure, centre, standings.disagreement[0])
        funnel = funnel.allowing_for(counts, averages)
        tails = funnel.tails(counts, averages)
        low, high = (standings.values(key, items) for key in ("low", "high"))
        is_far = (tails < alarm_tail(len(items))) & (standings.values("rank", items) > 0)
        side = np.where((averages > centre) != standings.settings.lower_is_better, 1, -1)
        is_clear = ((low > centre) | (high < centre)) & ~np.isin(items, excused)
        calls = np.where(is_far, side, 0) * np.where(is_clear, 2, 1)
        return cls(items, funnel, counts, averages, tails, calls)

    @property
    def outer_tail(self) -> float:
        return alarm_tail(len(self.items))

    def called(self, *calls: int) -> Ints:
        """The items with these calls, the furthest out first."""
        places = np.flatnonzero(np.isin(self.calls, calls))
        return self.items[places[np.argsort(self.tails[places], kind="stable")]]

    def by_item(self, size: int) -> Floats:
        calls = np.full(size, np.nan)
        calls[self.items] = self.calls
        return calls
