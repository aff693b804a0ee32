"""Whether the choice of method decides who leads."""

from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.words import counted, listed, ordinal
from bayesrank_gui.answers.pick.headline import MOST_TIED
from bayesrank_gui.core.arrays import Ints

_STABLE_WITHIN = 5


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
    if len(leaders) > MOST_TIED:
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
