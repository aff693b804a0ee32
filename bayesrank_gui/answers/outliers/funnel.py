"""The funnel plot's points and limits. Counted deaths are drawn as deaths, as analysts expect."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bayesrank_gui.analysis.adjustments import adjusted_average
from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.words import capitalised, counted, roughly
from bayesrank_gui.core.arrays import Bools, Floats, Ints, Values
from bayesrank_gui.core.decide.funnel import WARNING, Funnel, alarm_tail

LEAST_ITEMS = 4


def suits_funnel(results: Results) -> bool:
    """Where a funnel is what the table's owner would look for."""
    is_asked = results.target is not None or bool(results.terms.bad or results.terms.share)
    is_bad_rate = results.measure.yes_no and results.settings.lower_is_better
    return (is_asked or is_bad_rate) and len(results.rated) >= LEAST_ITEMS


def looks_for_outliers(results: Results) -> bool:
    """Whoever counts deaths or defects, and asks nothing else, looks first for the worst."""
    is_asked = results.target is not None or results.has_cut or results.weighs_value
    is_asked = is_asked or results.periods is not None
    return bool(results.terms.bad) and not is_asked and suits_funnel(results)


@dataclass(frozen=True, eq=False)
class FunnelData:
    """Arrays have an entry for each of `results.rated`. Heights are in the user's scale."""

    results: Results

    @cached_property
    def funnel(self) -> Funnel:
        results = self.results
        centre = results.overall_average if results.target is None else results.target
        funnel = Funnel(results.measure, centre, results.disagreement[0])
        return funnel.allowing_for(self.counts, self._means) if results.target is None else funnel

    @property
    def outer_tail(self) -> float:
        return alarm_tail(len(self.counts))

    @cached_property
    def counts(self) -> Floats:
        """Effective ones, where the ratings are adjusted."""
        ratings, rated = self.results.ratings, self.results.rated
        worth = self.results.values("effective_ratings", rated)
        return (
            worth
            if ratings.sample is None
            else worth * (ratings.sample / ratings.count.clip(1e-300))[rated]
        )

    @cached_property
    def heights(self) -> Floats:
        return self.height(self._means)

    @cached_property
    def alarms(self) -> Ints:
        """1 beyond the inner limits, and 2 beyond the outer with the likely range on that side."""
        results, centre = self.results, self.funnel.centre
        low, high = (results.values(key, results.rated) for key in ("low", "high"))
        is_far = (self._tails < self.outer_tail) & ((low > centre) | (high < centre))
        return (self._tails < WARNING).astype(np.intp) + is_far

    @cached_property
    def is_good(self) -> Bools:
        return np.not_equal(self._means > self.funnel.centre, self.results.settings.lower_is_better)

    @cached_property
    def outliers(self) -> Ints:
        """Places in the arrays: the bad side first, and on each side the furthest out."""
        beyond = np.flatnonzero(self.alarms)
        return beyond[np.lexsort((self._tails[beyond], self.is_good[beyond]))]

    def beyond(self, alarm: int) -> Ints:
        """Places of those on the bad side with just this alarm, the furthest out first."""
        places: Ints = self.outliers[(self.alarms == alarm)[self.outliers]]
        return places[~self.is_good[places]]

    @property
    def doubtful(self) -> Ints:
        """Places of those beyond the bad outer limit whose likely range still holds the centre."""
        places = self.beyond(1)
        return places[self._tails[places] < self.outer_tail]

    def height(self, average: Values) -> Values:
        return 1 - average if self.results.terms.bad else average

    def limits(self, counts: Floats, tail: float) -> list[Floats]:
        return [self.height(end) for end in self.funnel.limits(counts, tail)]

    @property
    def height_name(self) -> str:
        terms = self.results.terms
        if not terms.bad and (adjusted := adjusted_average(self.results)):
            return capitalised(adjusted)
        return (
            f"Share with {terms.bad}" if terms.bad else capitalised(terms.definition or "average")
        )

    @property
    def finding(self) -> str:
        items, outside = len(self.counts), len(self.outliers)
        among, by_luck = counted(items, self.results.noun), round(2 * WARNING * items)
        if not outside:
            return f"All {among} are inside the inner band"
        text = f"{outside:,} of {among} {'is' if outside == 1 else 'are'} outside the inner band"
        return f"{text}, where about {roughly(by_luck)} would be usual" if by_luck else text

    @cached_property
    def _means(self) -> Floats:
        return self.results.ratings.average[self.results.rated]

    @cached_property
    def _tails(self) -> Floats:
        return self.funnel.tails(self.counts, self._means)
