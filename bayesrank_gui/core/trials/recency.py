"""Whether weighing by age helps a table: its latest ratings are hidden, and then predicted."""

from dataclasses import dataclass

import numpy as np

from bayesrank_gui.core.adjust.recency import weigh_by_age
from bayesrank_gui.core.arrays import Floats
from bayesrank_gui.core.dated.half_life import learn_half_life
from bayesrank_gui.core.observations import Observations, ratings_of
from bayesrank_gui.core.progress import checkpoint
from bayesrank_gui.core.ranking import rank_items
from bayesrank_gui.core.settings import Settings
from bayesrank_gui.core.trials.games import squared_misses
from bayesrank_gui.core.trials.methods import LEAST_ITEMS, mean_and_margin

_HIDDEN_SHARE = 0.2  # More would test a forecast of the far future, which a ranking is not.


@dataclass(frozen=True)
class RecencyTrial:
    """Errors are mean squared errors over the items, in the user's scale."""

    hidden_from: float
    """The date of the first hidden rating."""
    half_life: float
    items: int
    error_without: float
    error_with: float
    margin: float
    """The 95% half-width of the difference between the errors."""

    @property
    def clearly_helps(self) -> bool:
        return self.error_without - self.error_with > self.margin

    @property
    def clearly_hurts(self) -> bool:
        return self.error_with - self.error_without > self.margin


def try_recency(
    seen: Observations, days: Floats, settings: Settings, half_life: float | None = None
) -> RecencyTrial | None:
    """With no half-life, one is learned from the ratings that are shown.

    None where there are under three dates, or too few items are rated both early and late.
    """
    seen, days = seen[seen.count > 0], days[seen.count > 0]
    dates, date = np.unique(days, return_inverse=True)
    if len(dates) < 3:
        return None
    earlier = np.cumsum(np.bincount(date, seen.count)) / seen.count.sum()
    # Among ratings of a single date, weighing could change nothing.
    last = 1 + int(np.abs(earlier[1:-1] - (1 - _HIDDEN_SHARE)).argmin())
    shown, shown_days = seen[date <= last], days[date <= last]
    plain, hidden = ratings_of(shown), ratings_of(seen[date > last])
    tested = np.flatnonzero((plain.count > 0) & (hidden.count > 0))
    if min(len(tested), len(hidden.games.first) if hidden.games else len(tested)) < LEAST_ITEMS:
        return None
    if half_life is None:
        half_life = learn_half_life(shown, shown_days)
    errors = []
    for ratings in (plain, ratings_of(weigh_by_age(shown, shown_days, half_life, dates[last]))):
        checkpoint()
        if hidden.games:
            errors.append(squared_misses(ratings, hidden.games, settings))
            continue
        ranking = rank_items(ratings, settings)
        misses = ranking.score[ranking.kind[tested]] - hidden.mean[tested]
        errors.append(((misses * seen.measure.width) ** 2).round(15))
    without, weighed = errors
    return RecencyTrial(
        hidden_from=float(dates[last + 1]),
        half_life=half_life,
        items=len(tested),
        error_without=float(without.mean()),
        error_with=float(weighed.mean()),
        margin=mean_and_margin(without - weighed)[1],
    )
