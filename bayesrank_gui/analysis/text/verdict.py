"""The verdict: who leads, how sure that is, and what a reader would otherwise find puzzling."""

from dataclasses import dataclass, replace

import numpy as np

from bayesrank_gui.analysis.results import Results
from bayesrank_gui.analysis.text.surprises import (
    best_average,
    outsider_remark,
    range_width,
    why_not_best_average,
)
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
_MOST_NAMED, _MOST_TIED = 4, 3
_STABLE_WITHIN = 5
_FINEST_GAP = 1e-9  # Anything less is a tie in all but the last bits.


@dataclass(frozen=True)
class Verdict:
    """A part is empty where there is nothing to say."""

    headline: str
    rivals: str = ""
    outsider: str = ""
    raw_leader: str = ""
    closeness: str = ""
    measure: str = ""

    @property
    def details(self) -> str:
        parts = (self.measure, self.rivals, self.raw_leader, self.outsider, self.closeness)
        return " ".join(filter(None, parts))


def verdict(results: Results) -> Verdict:
    """At least one item must be ranked."""
    terms = results.terms
    measure = f"A rating here is {terms.measure}." if terms.bad else ""
    return replace(_contest(results), measure=measure)


def _contest(results: Results) -> Verdict:
    ranked = results.ranked
    name = results.label(ranked[0])
    if len(ranked) == 1:
        return Verdict(f"{name} is the only ranked {results.noun}, so there is no contest.")
    leaders = results.leaders
    raw_leader, closeness = why_not_best_average(results), _closeness(results)
    if not results.has_chances:
        lead = f"{name} ranks first." if len(leaders) == 1 else f"{_tie(results, leaders)}."
        return Verdict(lead, raw_leader=raw_leader, closeness=closeness)
    others = ranked[len(leaders) :]
    chances = results.values("p_best", others)
    running = np.flatnonzero(chances >= IN_THE_RUNNING)
    rivals = others[running[np.argsort(-chances[running], kind="stable")]]
    outsider = ""
    if len(rivals) and (
        remark := outsider_remark(results, int(ranked[0]), rival := int(rivals[0]))
    ):
        if raw_leader and rival == best_average(results):
            raw_leader += f" {results.label(rival)} {remark}"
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
    leaders = results.leaders
    if len(leaders) > 1:
        return _tie_stability(results, leaders)
    leader = int(leaders[0])
    everyone = results.ranks_by_method(results.ranked)
    ranks = everyone[0]
    name, firsts, total = results.label(leader), int((ranks == 1).sum()), len(ranks)
    if firsts == total and (everyone[1:] == 1).any():
        return f"{name} is first or joint first under all {total} settings."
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
    return f"{text} and in the top five under {'all ' if near == total else ''}{near}."


def _tie_stability(results: Results, leaders: Ints) -> str:
    """Speaks of all who share the lead: the order in which they are listed means nothing."""
    total = len(results.alternatives)
    firsts = (results.ranks_by_method(leaders) == 1).sum(axis=1).tolist()
    shares = {n: f"all {total}" if n == total else f"{n} of {total}" for n in set(firsts)}
    leading = "first or joint first under"
    if len(leaders) > _MOST_TIED:
        span = (
            shares[firsts[0]] if len(shares) == 1 else f"{min(firsts)} to {max(firsts)} of {total}"
        )
        tied = counted(len(leaders), results.noun)
        return f"The {tied} that share first place are each {leading} {span} settings."
    names = [results.label(item) for item in leaders]
    if len(shares) == 1:
        return f"{listed(names)} are each {leading} {shares[firsts[0]]} settings."
    rest = (f"{name} under {shares[n]}" for name, n in zip(names[1:], firsts[1:], strict=True))
    return listed([f"{names[0]} is {leading} {shares[firsts[0]]} settings", *rest]) + "."


def _tie(results: Results, leaders: Ints) -> str:
    if len(leaders) > _MOST_TIED:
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
    first = f"{name} ranks first"
    if results.settings.lower_is_better:
        first += f" ({results.terms.reversal})"
    if chance >= CLEAR:
        judgement = " and is the clear leader"
    elif chance >= PROBABLE:
        judgement = " and is the favourite, though not certain"
    elif chance < max(IN_THE_RUNNING, results.values("p_best", results.ranked).max() / 2):
        judgement = " on the evidence so far, but another is probably better"
    else:
        judgement = ", but it is too close to call"
    return f"{first}{judgement}: {a_chance(chance)} of being the best."


def _rivals(results: Results, rivals: Ints) -> str:
    if not len(rivals):
        first, second = results.ranked[:2].tolist()
        if results.value("rank", second) == 1:
            return ""
        if results.value("p_best", first) < 0.5:
            return f"The remaining chance is spread thinly over many {plural(results.noun)}."
        scores = results.digits.apart(results.value("score", second), results.value("score", first))
        against = results.terms.labelled(" against ".join(scores))
        return f"Next is {results.label(second)}, with {against}."
    named = [
        f"{results.label(item)} ({percent_chance(results.value('p_best', item))})"
        for item in rivals[:_MOST_NAMED]
    ]
    if len(rivals) > _MOST_NAMED:
        named.append(f"{spelled(len(rivals) - _MOST_NAMED)} more")
    return f"Also in the running to be best: {listed(named)}."


def _closeness(results: Results) -> str:
    """Said only where the gap is small beside both the leader's own range and the scale."""
    five = results.ranked[:5]
    gap = float(np.ptp(results.values("score", five)))
    small = min(range_width(results, five[0]) / 2, results.scale.width / 20)
    if len(five) < 5 or not _FINEST_GAP < gap < small:
        return ""
    return f"Only {results.digits.gap(gap)} separate the top five."
