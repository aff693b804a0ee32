"""The verdict: who leads, how sure that is, and what a reader would otherwise find puzzling."""

from dataclasses import dataclass

import numpy as np

from bayesrank_gui.analysis.pipeline import Results
from bayesrank_gui.analysis.text.words import (
    a_chance,
    counted,
    listed,
    ordinal,
    percent_chance,
    plural,
    spelled,
)
from bayesrank_gui.core.arrays import Ints

CLEAR, PROBABLE, IN_THE_RUNNING = 0.9, 2 / 3, 0.05
_MOST_NAMED = 4
_STABLE_WITHIN = 5


@dataclass(frozen=True)
class Verdict:
    """A part is empty where there is nothing to say."""

    headline: str
    rivals: str = ""
    outsider: str = ""
    raw_leader: str = ""
    closeness: str = ""

    @property
    def details(self) -> str:
        parts = (self.rivals, self.raw_leader, self.outsider, self.closeness)
        return " ".join(filter(None, parts))


def verdict(results: Results) -> Verdict:
    """At least one item must be ranked."""
    ranked = results.ranked
    name = results.label(ranked[0])
    if len(ranked) == 1:
        return Verdict(f"{name} is the only ranked {results.noun}, so there is no contest.")
    leaders = ranked[results.values("rank", ranked) == 1]
    raw_leader, closeness = _raw_leader(results), _closeness(results)
    if not results.chances:
        lead = f"{name} ranks first." if len(leaders) == 1 else f"{_tie(results, leaders)}."
        return Verdict(lead, raw_leader=raw_leader, closeness=closeness)
    others = ranked[len(leaders) :]
    chances = results.values("p_best", others)
    running = np.flatnonzero(chances >= IN_THE_RUNNING)
    rivals = others[running[np.argsort(-chances[running], kind="stable")]]
    outsider = ""
    if len(rivals) and (remark := _outsider(results, int(ranked[0]), rival := int(rivals[0]))):
        if raw_leader and rival == _best_average(results):
            raw_leader += f" It {remark}"
        else:
            place = ordinal(results.value("rank", rival))
            outsider = f"{results.label(rival)}, in {place} place, {remark}"
    return Verdict(
        _headline(results, leaders), _rivals(results, rivals), outsider, raw_leader, closeness
    )


def stability(results: Results) -> str:
    """Whether the leader would lead under other methods and priors."""
    if not results.alternatives or len(results.ranked) < 2:
        return ""
    leader = int(results.ranked[0])
    ranks = np.array([other.rank[results.ranking.kind[leader]] for other in results.alternatives])
    name, firsts, total = results.label(leader), int((ranks == 1).sum()), len(ranks)
    if firsts == total:
        return (
            f"{name} is first under all {total} settings, so the method does not decide the winner."
        )
    text = f"{name} is first under {firsts} of {total} settings"
    if len(results.ranked) <= _STABLE_WITHIN:
        return f"{text} and never lower than {ordinal(ranks.max())}."
    near = int((ranks <= _STABLE_WITHIN).sum())
    if near == firsts:
        return f"{text}, and outside the top five under the rest."
    return f"{text} and in the top five under {'all ' * (near == total)}{near}."


def _tie(results: Results, leaders: Ints) -> str:
    if len(leaders) > 3:
        return f"{counted(len(leaders), results.noun)} share first place"
    return f"{listed([results.label(item) for item in leaders])} share first place"


def _headline(results: Results, leaders: Ints) -> str:
    chances = results.values("p_best", leaders)
    if len(leaders) > 1:
        if len(set(map(percent_chance, chances))) == 1:
            return f"{_tie(results, leaders)}, each with {a_chance(chances[0])} of being the best."
        likeliest = f"{results.label(leaders[chances.argmax()])} has {a_chance(chances.max())}"
        return f"{_tie(results, leaders)}. {likeliest} of being the best."
    chance, name = chances[0], results.label(leaders[0])
    first = f"{name} ranks first{' (lower is better)' * results.ranking.settings.lower_is_better}"
    if chance >= CLEAR:
        judgement = " and is the clear leader"
    elif chance >= PROBABLE:
        judgement = " and is the favourite, though not certain"
    elif chance < max(IN_THE_RUNNING, results.values("p_best", results.ranked).max() / 2):
        judgement = " on the evidence so far, but another is probably better"
    else:
        judgement = ", but it is too close to call"
    return f"{first}{judgement}: {a_chance(chance)} that it is the best."


def _rivals(results: Results, rivals: Ints) -> str:
    if not len(rivals):
        first, second = results.ranked[:2].tolist()
        if results.value("rank", second) == 1:
            return ""
        if results.value("p_best", first) < 0.5:
            return f"The remaining chance is spread thinly over many {plural(results.noun)}."
        scores = f"{results.show('score', second)} against {results.show('score', first)}"
        return f"Next is {results.label(second)}, with {scores}."
    named = [
        f"{results.label(item)} ({percent_chance(results.value('p_best', item))})"
        for item in rivals[:_MOST_NAMED]
    ]
    more = [f"{spelled(len(rivals) - _MOST_NAMED)} more"] * (len(rivals) > _MOST_NAMED)
    return f"Also in the running to be best: {listed(named + more)}."


def _outsider(results: Results, leader: int, rival: int) -> str:
    """What to say, after its name, of a rival whose chance is out of line with its rank."""
    chance, rank = results.value("p_best", rival), results.value("rank", rival)
    leading = results.value("p_best", leader)
    is_likeliest = chance > leading and percent_chance(chance) != percent_chance(leading)
    if not is_likeliest and (rank <= 2 or chance < 0.8 * leading):
        return ""
    opening = "is still likelier to be the best" if is_likeliest else "still has such a good chance"
    widths = [results.value("high", i) - results.value("low", i) for i in (rival, leader)]
    count = results.value("ratings", rival)
    if widths[0] <= widths[1]:
        return f"{opening}, once the number of ratings is taken into account." * is_likeliest
    fewer = count < results.value("ratings", leader)
    reason = f"with only {counted(count, 'rating')}" if fewer else "with its wider range"
    span = f"{results.show('low', rival)} to {results.show('high', rival)}"
    return f"{opening} because, {reason}, it could be anywhere from {span}."


def _best_average(results: Results) -> int:
    averages, lower = (
        results.values("average", results.ranked),
        results.ranking.settings.lower_is_better,
    )
    return int(results.ranked[averages.argmin() if lower else averages.argmax()])


def _raw_leader(results: Results) -> str:
    """Why the best plain average did not win."""
    ranked, lower = results.ranked, results.ranking.settings.lower_is_better
    averages = results.values("average", ranked)
    item = _best_average(results)
    rank, count = results.value("rank", item), results.value("ratings", item)
    if rank == 1:
        return ""
    average = results.scale.show_short(results.value("average", item))
    shared = (averages == results.value("average", item)).sum() > 1
    text = f"{results.label(item)} {'shares' if shared else 'has'} the "
    text += f"{'lowest' if lower else 'highest'} average, {average}, but "
    if count < results.value("ratings", ranked[0]):
        text += f"from only {counted(count, 'rating')}, so it"
    else:
        text += "it is less certain, so it"
    return f"{text} counts as {results.show('score', item)} and ranks {ordinal(rank)}."


def _closeness(results: Results) -> str:
    """Said only where the gap is small beside both the leader's own range and the scale."""
    five = results.ranked[:5]
    gap = float(np.ptp(results.values("score", five)))
    doubt = results.value("high", five[0]) - results.value("low", five[0])
    if len(five) < 5 or not 0 < gap < min(doubt / 2, results.scale.width / 20):
        return ""
    shown = results.scale.show_gap(gap)
    return f"{shown.capitalize() if shown[0] == 'l' else 'Only ' + shown} separate the top five."
