"""What takes a search, and so comes last: a change that nobody asked about, and tipping points."""

from dataclasses import dataclass, replace

import numpy as np

from bayesrank_gui.analysis.mirroring import settings_in_force
from bayesrank_gui.analysis.results.facets import Periods
from bayesrank_gui.analysis.results.listing import Listing
from bayesrank_gui.analysis.stages.adjusting import Adjusted
from bayesrank_gui.core.adjust.raters import RaterFit
from bayesrank_gui.core.arrays import Floats
from bayesrank_gui.core.dated.change import compare_periods
from bayesrank_gui.core.dated.splits import find_change
from bayesrank_gui.core.decide.tipping import Tipping, nearest_tipping
from bayesrank_gui.core.ranking import rank_items
from bayesrank_gui.project.narrowing.dating import compares_periods, has_periods, split_name
from bayesrank_gui.project.project import Project

MOST_FOR_TIPPING = 200_000  # Ratings. The search ranks the table some thirty times.


@dataclass(frozen=True, eq=False)
class Findings:
    fit: RaterFit | None = None
    """Where the table has raters, even if they are not allowed for."""
    change: Periods | None = None
    """A clear one, while no periods are compared."""
    tried_weights: bool = False
    tipping: Tipping | None = None


def has_any_to_find(adjusted: Adjusted) -> bool:
    is_dated = adjusted.narrowed.days is not None and not adjusted.seen.measure.is_paired
    return is_dated or adjusted.seen.rater is not None or bool(adjusted.table.weights)


def find(project: Project, adjusted: Adjusted, listing: Listing) -> Findings:
    found = Findings(None if adjusted.seen.rater is None else adjusted.table.fit)
    if listing.is_overview:
        return found
    if adjusted.narrowed.days is not None and not compares_periods(project):
        found = replace(found, change=_clear_change(project, adjusted))
    results, weights = listing.first, adjusted.table.weights
    is_small = len(adjusted.table.seen.item) * len(weights) <= MOST_FOR_TIPPING
    if not (weights and is_small and len(results.ranked) > 1 and len(results.leaders) == 1):
        return found
    rated = np.flatnonzero([criterion.is_rated for criterion in results.criteria])
    if len(rated) < 2:
        return found
    now = np.array(weights)[rated]

    def winner(shares: Floats) -> int:
        tried = np.array(weights)  # Those that are filtered out still bear on the raters' offsets.
        tried[rated] = shares * now.sum()
        table = replace(adjusted.table, weights=tuple(tried.tolist()))
        ratings = replace(adjusted, table=table, fit=adjusted.fit and table.fit).lists[0]
        if not ratings.count.any():
            return int(results.ranked[0])
        ranking = rank_items(ratings, results.settings)
        still_leads = ranking.item_ranks[results.ranked[0]] == 1
        return int(results.ranked[0] if still_leads else ranking.order[0])

    if tipping := nearest_tipping(now, int(results.ranked[0]), winner):
        tipping = replace(tipping, criterion=int(rated[tipping.criterion]))
    return replace(found, tried_weights=True, tipping=tipping)


def _clear_change(project: Project, adjusted: Adjusted) -> Periods | None:
    is_dated = ~np.isnan(adjusted.days_of(adjusted.allowed))
    seen, settings = adjusted.allowed[is_dated], settings_in_force(project)
    days = adjusted.days_of(seen)
    split = find_change(seen, days, settings)
    # It must also stand out from how the rows differ on either side of it.
    if split is not None and (steadied := adjusted.in_periods(split)) is not adjusted.allowed:
        seen = steadied[is_dated]
        split = find_change(seen, days, settings)
    if split is None:
        return None
    change = compare_periods(seen, days >= split, settings)
    return Periods(split, split_name(project, split), change, has_periods(project))
