"""Who meets a target, who misses it, and how many more ratings would tell."""

import numpy as np

from bayesrank_gui.core.arrays import Bools, Floats, Values, bisect, ratio
from bayesrank_gui.core.decide.duel import SETTLED, most_realistic
from bayesrank_gui.core.ranking import Ranking, more_modest

MEETS, UNCLEAR, MISSES = 1, 0, -1
_HALVINGS = 14  # Places a number of ratings to about a thousandth of itself.
_SLACK = 1e-12  # An average that equals the target meets it, whatever rounding has done.


def target_chances(ranking: Ranking, target: float) -> Floats:
    """Each kind's chance of truly being on the good side. NaN if it is not ranked."""
    level = ranking.on_scale.mirrored() if ranking.settings.lower_is_better else ranking.on_scale
    chance = level.chance_above_value(_as_merit(ranking, target))
    return np.where(ranking.is_ranked, chance, np.nan)


def target_calls(ranking: Ranking, target: float, chances: Floats) -> Floats:
    """A call also needs the item's own average on that side: a prior alone blames no one."""
    reaches = _as_merit(ranking, ranking.own_level) >= _as_merit(ranking, target) - _SLACK
    if other := ranking.second_opinion:
        chances = more_modest(chances, target_chances(other, target))
    low, high = np.sort([_as_merit(ranking, end) for end in ranking.likely_range], axis=0)
    sure, merit = sure_from(ranking.settings.level), _as_merit(ranking, target)
    meets = reaches & (chances >= sure) & (low >= merit - _SLACK)
    misses = ~reaches & (chances <= 1 - sure) & (high <= merit + _SLACK)
    return np.select([np.isnan(chances), meets, misses], [np.nan, MEETS, MISSES], UNCLEAR)


def sure_from(level: float) -> float:
    """The chance at which the whole likely range is on one side, and no less than is settled."""
    return max((1 + level) / 2, SETTLED)


def ratings_to_tell(ranking: Ranking, target: float, calls: Floats) -> Floats:
    """For each unclear kind, at its own average. Infinite where no realistic number would do."""
    kinds, evidence = np.flatnonzero(calls == UNCLEAR), ranking.evidence
    count, mean = evidence.count[kinds], ranking.own_level[kinds]
    now = ranking.scored.posteriors[kinds]
    worth, measure = count / ranking.scored.own_share[kinds], evidence.measure
    # Between two ends a posterior is a Beta, whose variance is V/(trials + 1).
    trials = np.maximum(ratio(measure.variance(now.mean), now.variance) - measure.is_bounded, 1e-3)

    shared = 0 if evidence.shared is None else evidence.shared[kinds]
    step = np.sqrt(evidence.rounding[kinds] ** 2 + 12 * shared)

    def would_tell(more: Floats) -> Bools:
        kept = worth / (worth + more)
        future = mean + (now.mean - mean) * kept
        variance = measure.variance(future) / (trials / kept + measure.is_bounded)
        then = measure.posteriors(future, variance).blurred(step)
        above = then.chance_above_value(target)
        return np.where(mean >= target, above, 1 - above) >= sure_from(ranking.settings.level)

    most = most_realistic(count)
    ends = np.log(np.full(len(kinds), 0.5)), np.log(most)
    high = np.exp(bisect(lambda log: would_tell(np.exp(log)), *ends, _HALVINGS)[1])
    needed = np.full(len(calls), np.nan)
    needed[kinds] = np.where(would_tell(most), np.ceil(high / measure.count_scale), np.inf)
    other = ranking.second_opinion
    return np.maximum(needed, ratings_to_tell(other, target, calls)) if other else needed


def _as_merit(ranking: Ranking, value: Values) -> Values:
    return 1 - value if ranking.settings.lower_is_better else value
