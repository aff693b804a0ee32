"""Who meets a target, who misses it, and how many more ratings would tell."""

import numpy as np

from bayesrank_gui.core.arrays import Bools, Floats
from bayesrank_gui.core.betas import Betas
from bayesrank_gui.core.duel import SETTLED, most_realistic
from bayesrank_gui.core.funnel import Funnel
from bayesrank_gui.core.ranking import Ranking
from bayesrank_gui.core.scale import Values

MEETS, UNCLEAR, MISSES = 1, 0, -1
_HALVINGS = 14  # Places a number of ratings to about a thousandth of itself.
_MANY_OF_EACH = 50  # Good and bad outcomes, beside which the prior's few are nothing.
_SLACK = 1e-12  # An average that equals the target meets it, whatever rounding has done.


def target_chances(ranking: Ranking, target: float) -> Floats:
    """Each kind's chance of truly being on the good side. NaN if it is not ranked."""
    level = ranking.on_scale.mirrored() if ranking.settings.lower_is_better else ranking.on_scale
    chance = level.chance_above_value(_as_merit(ranking, target))
    return np.where(ranking.is_ranked, chance, np.nan)


def target_calls(ranking: Ranking, target: float, chances: Floats) -> Floats:
    """A call also needs the item's own average on that side: a prior alone blames no one."""
    reaches = _as_merit(ranking, ranking.evidence.mean) >= _as_merit(ranking, target) - _SLACK
    misses = ~reaches & (chances <= 1 - SETTLED)
    misses &= _own_record_blames(ranking, target, ranking.evidence.count, ranking.evidence.mean)
    cases = [np.isnan(chances), reaches & (chances >= SETTLED), misses]
    return np.select(cases, [np.nan, MEETS, MISSES], UNCLEAR)


def _own_record_blames(ranking: Ranking, target: float, count: Floats, mean: Floats) -> Bools:
    """A short list's automatic prior is gloomy, and would make much of one death in ten cases.

    There, an item that was just on target must also be unlikely to have so bad a record.
    """
    if not has_gloomy_prior(ranking):
        return np.ones(len(count), np.bool_)
    funnel = Funnel(target, ranking.disagreement.pooled, ranking.evidence.scale.yes_no)
    is_long = count * np.minimum(mean, 1 - mean) >= _MANY_OF_EACH
    return is_long | (funnel.tails(count, mean) <= 1 - SETTLED)


def has_gloomy_prior(ranking: Ranking) -> bool:
    is_automatic = getattr(ranking.settings.options, "prior", None) == "auto"
    return is_automatic and ranking.scored.prior.origin != "learned"


def ratings_to_tell(ranking: Ranking, target: float, calls: Floats) -> Floats:
    """For each unclear kind, at its own average. Infinite where no realistic number would do."""
    kinds, evidence = np.flatnonzero(calls == UNCLEAR), ranking.evidence
    count, mean, now = evidence.count[kinds], evidence.mean[kinds], ranking.scored.posteriors[kinds]
    worth, start = (
        count / ranking.scored.own_share[kinds],
        Betas.from_moments(now.mean, now.variance),
    )

    shared = 0 if evidence.shared is None else evidence.shared[kinds]
    step = np.sqrt(evidence.rounding[kinds] ** 2 + 12 * shared)

    def would_tell(more: Floats) -> Bools:
        kept = worth / (worth + more)
        future, weight = mean + (start.mean - mean) * kept, (start.a + start.b) / kept
        then = Betas(future * weight, (1 - future) * weight).blurred(step)
        above = then.chance_above_value(target)
        is_sure = np.where(mean >= target, above, 1 - above) >= SETTLED
        is_short = _as_merit(ranking, mean) < _as_merit(ranking, target)
        return is_sure & (~is_short | _own_record_blames(ranking, target, count + more, mean))

    most = most_realistic(count)
    low, high = np.full(len(kinds), 0.5), most
    for _ in range(_HALVINGS):
        middle = np.sqrt(low * high)
        is_enough = would_tell(middle)
        low, high = np.where(is_enough, low, middle), np.where(is_enough, middle, high)
    needed = np.full(len(calls), np.nan)
    needed[kinds] = np.where(would_tell(most), np.ceil(high), np.inf)
    return needed


def _as_merit(ranking: Ranking, value: Values) -> Values:
    return 1 - value if ranking.settings.lower_is_better else value
