"""Whether the items differ at all, which several answers must say first."""

from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.words import counted
from bayesrank_gui.core.decide.pick import CLEAR


def are_alike(results: Results) -> bool:
    """Not said beside one that stands out, which can hide among many that are alike."""
    if not (results.has_chances and results.differ_by_chance) or results.prior.shrinkage.apart:
        return False
    if len(results.leaders) == len(results.ranked):
        return False
    return bool(results.values("p_best", results.contenders).max() < CLEAR)


def by_chance(results: Results) -> str:
    """To follow a colon, or to be capitalised."""
    return f"the {counted(len(results.ranked), results.noun)} differ by no more than chance"
