"""The other reasonable ways to rank the same ratings."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from bayesrank_gui.core.arrays import Ints
from bayesrank_gui.core.estimate.methods import DEFAULT_METHOD, METHODS
from bayesrank_gui.core.estimate.shrinkage import LEAST_WEIGHT, MOST_WEIGHT
from bayesrank_gui.core.measures.base import Measure
from bayesrank_gui.core.progress import checkpoint
from bayesrank_gui.core.ranking import Ranking, rank_items
from bayesrank_gui.core.ratings import Ratings
from bayesrank_gui.core.settings import Settings

PRIOR_FACTOR = 4
LESS_CAUTIOUS, MORE_CAUTIOUS = "Less cautious", "More cautious"


@dataclass(frozen=True, eq=False)
class Alternative:
    label: str
    rank: Ints
    """The rank of each kind of item."""
    kind: Ints
    ignores_raters: bool
    """Whether some are harsh or lenient, and this way of ranking does not allow for it."""


def suitable_methods(settings: Settings, measure: Measure) -> list[Settings]:
    """These settings under each method that suits the scale, the method in use first."""
    methods = sorted(METHODS, key=lambda method: method.id != settings.method_id)
    return [settings.changed(method_id=m.id) for m in methods if not m.unsuitable(measure)]


def rank_alternatives(
    ratings_for: Callable[[Settings], Ratings], ranking: Ranking
) -> tuple[Alternative, ...]:
    """The ranking in use, every other method, and the Bayesian one with its prior varied.

    Each gets the ratings that it would get if it were chosen. The three Bayesian ones stand
    together, first or last, and so those that ignore the raters do too.
    """
    in_use, *others = suitable_methods(ranking.settings, ranking.evidence.measure)
    rankings = {in_use.method.short_label: ranking}
    for settings in sorted(others, key=lambda each: each.method is DEFAULT_METHOD):
        checkpoint()
        rankings[settings.method.short_label] = rank_items(ratings_for(settings), settings)
    bayes, listed = rankings[DEFAULT_METHOD.short_label], list(rankings.items())
    for label, factor in ((MORE_CAUTIOUS, PRIOR_FACTOR), (LESS_CAUTIOUS, 1 / PRIOR_FACTOR)):
        checkpoint()
        weight = float(np.clip(bayes.scored.prior.weight * factor, LEAST_WEIGHT, MOST_WEIGHT))
        varied = bayes.settings.with_options({**bayes.scored.values_used, "prior_weight": weight})
        place = 1 if bayes is ranking else len(rankings)
        listed.insert(place, (label, rank_items(ratings_for(varied), varied)))
    fair, plain = (ratings_for(bayes.settings.changed(raters=on)) for on in (True, False))
    raters_differ = not np.array_equal(fair.mean, plain.mean)
    return tuple(
        Alternative(
            label, each.rank, each.kind, raters_differ and not each.settings.allows_for_raters
        )
        for label, each in listed
    )
