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


@dataclass(frozen=True, eq=False)
class Alternative:
    label: str
    rank: Ints
    """The rank of each kind of item."""
    kind: Ints


def suitable_methods(settings: Settings, measure: Measure) -> list[Settings]:
    """These settings under each method that suits the scale, the method in use first."""
    methods = sorted(METHODS, key=lambda method: method.id != settings.method_id)
    return [settings.changed(method_id=m.id) for m in methods if not m.unsuitable(measure)]


def rank_alternatives(
    ratings_for: Callable[[Settings], Ratings], ranking: Ranking
) -> tuple[Alternative, ...]:
    """The ranking in use, every other method, and the Bayesian one with its prior varied.

    Each gets the ratings that it would get if it were chosen.
    """
    rankings = {ranking.settings.method.short_label: ranking}
    for settings in suitable_methods(ranking.settings, ranking.evidence.measure)[1:]:
        checkpoint()
        rankings[settings.method.short_label] = rank_items(ratings_for(settings), settings)
    bayes = rankings[DEFAULT_METHOD.short_label]
    for label, factor in (("Weaker pull", 1 / PRIOR_FACTOR), ("Stronger pull", PRIOR_FACTOR)):
        checkpoint()
        weight = float(np.clip(bayes.scored.prior.weight * factor, LEAST_WEIGHT, MOST_WEIGHT))
        varied = bayes.settings.with_options({**bayes.scored.values_used, "prior_weight": weight})
        rankings[label] = rank_items(ratings_for(varied), varied)
    return tuple(Alternative(label, other.rank, other.kind) for label, other in rankings.items())
