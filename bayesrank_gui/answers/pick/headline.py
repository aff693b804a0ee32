"""Which to pick, how sure that is, and what is at stake."""

from math import isnan

import numpy as np

from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.words import a_chance, counted, listed, percent_chance, plural
from bayesrank_gui.answers.chance import CLEAR, by_chance

PROBABLE, IN_THE_RUNNING = 2 / 3, 0.05
MOST_TIED = 3


def tie_text(results: Results) -> str:
    leaders = results.leaders
    if len(leaders) > MOST_TIED:
        return f"{counted(len(leaders), results.noun)} share first place"
    return f"{listed([results.label(item) for item in leaders])} share first place"


def pick_headline(results: Results) -> str:
    """There are two items or more, with their chances."""
    leaders = results.leaders
    chances = results.values("p_best", leaders)
    if len(leaders) > 1:
        return _tied(results)
    chance, name = chances[0], results.label(leaders[0])
    order = f" ({results.terms.reversal})" if results.settings.lower_is_better else ""
    if has_clear_leader(results):
        judgement = f"is the clear pick{order}"
    elif near := _will_do(results):
        return f"Little is at stake{order}{_named_as_level(results, near)}."
    elif chance >= PROBABLE:
        judgement = f"is the pick{order}, though not certain"
    elif _is_outdone(results) and chance < results.values("p_best", results.ranked).max() / 2:
        judgement = f"ranks first{order} on the evidence so far, but another is probably better"
    elif chance >= IN_THE_RUNNING and _has_best_estimate(results) and not _is_outdone(results):
        judgement = f"is the best bet{order}"
    else:
        judgement = f"ranks first{order}, but it is too close to call"
    return f"{name} {judgement}: {a_chance(chance)} of being the best."


def safe_pick(results: Results) -> str:
    """Only where it is another, by a margin that shows, and the list is not sorted that way."""
    stakes = results.stakes
    if not stakes or results.settings.percentile is not None or _will_do(results):
        return ""
    if results.value("rank", stakes.safe_item) == 1 or has_clear_leader(results):
        return ""
    rating = results.digits.writer("low")(stakes.cautious_rating)
    side = "less" if results.settings.lower_is_better else "more"
    return (
        f"The safe pick is {results.label(stakes.safe_item)}, with three chances in four of truly "
        f"reaching {results.terms.labelled(rating)} or {side}."
    )


def cost_text(results: Results) -> str:
    stakes, first = results.stakes, int(results.ranked[0])
    if not stakes or not stakes.cost > 0 or has_clear_leader(results):
        return ""
    gap = results.digits.gap(stakes.cost)
    only = "only " if stakes.cost <= stakes.tiny else ""
    return (
        f"Picking {results.label(first)} is expected to give up {only}{gap} against the true best."
    )


def lead_text(results: Results) -> str:
    """How sure a group's lead is, in a few words."""
    ranked = results.ranked
    if len(ranked) < 2:
        return f"Only one {results.noun}" if len(ranked) else f"No ranked {plural(results.noun)}"
    if len(results.leaders) > 1:
        return f"{len(results.leaders):,} share the lead"
    if not results.has_chances:
        return ""
    chance = results.value("p_best", ranked[0])
    words = (
        "Clear lead"
        if has_clear_leader(results)
        else "Likely lead"
        if chance >= PROBABLE
        else "Unsure lead"
    )
    return f"{words}: {percent_chance(chance)} sure"


def has_clear_leader(results: Results) -> bool:
    return len(results.ranked) > 1 and results.value("agreed_best", results.ranked[0]) >= CLEAR


def _tied(results: Results) -> str:
    leaders, tie = results.leaders, tie_text(results)
    chances = results.values("p_best", leaders)
    if len(set(map(percent_chance, chances))) == 1:
        return f"{tie}, each with {a_chance(chances[0])} of being the best."
    likeliest = f"{results.label(leaders[chances.argmax()])} has {a_chance(chances.max())}"
    return f"{tie}. {likeliest} of being the best."


def _will_do(results: Results) -> int:
    """How many lead by next to nothing, where picking the first costs next to nothing."""
    stakes = results.stakes
    if not stakes or isnan(stakes.cost) or stakes.cost > stakes.tiny:
        return 0
    estimates = results.values("estimate", results.ranked)
    is_near = np.abs(estimates - estimates[0]) <= stakes.tiny / 2
    count = len(is_near) if is_near.all() else int(is_near.argmin())
    return 0 if count < 2 or has_clear_leader(results) else count


def _named_as_level(results: Results, count: int) -> str:
    if count <= MOST_TIED:
        return f": {listed([results.label(item) for item in results.ranked[:count]], 'or')} will do"
    if count == len(results.ranked):
        return f": any of the {counted(count, results.noun)} will do"
    # Beside "no more than chance", a line drawn under the first few would contradict it.
    return (
        "" if by_chance(results) else f": any of the first {counted(count, results.noun)} will do"
    )


def _is_outdone(results: Results) -> bool:
    """Whether another shows a higher chance of being the best."""
    chances = results.values("p_best", results.ranked)
    return percent_chance(chances.max()) != percent_chance(chances[0])


def _has_best_estimate(results: Results) -> bool:
    estimates = results.values("estimate", results.ranked)
    best = estimates.min() if results.settings.lower_is_better else estimates.max()
    return bool(estimates[0] == best)
