"""Whether the items differ at all, which several answers must say first."""

from dataclasses import replace

from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.words import counted
from bayesrank_gui.answers.base import Verdict

CLEAR = 0.9


def by_chance(results: Results) -> str:
    """Not said beside one that stands out, which can hide among many that are alike."""
    if not (results.has_chances and results.differ_by_chance):
        return ""
    if len(results.leaders) == len(results.ranked):
        return ""
    if results.values("p_best", results.ranked).max() >= CLEAR:
        return ""
    if results.prior.shrinkage.apart:
        return ""
    return f"The {counted(len(results.ranked), results.noun)} differ by no more than chance."


def after_chance(results: Results, verdict: Verdict) -> Verdict:
    return replace(verdict, headline=f"{by_chance(results)} {verdict.headline}".strip())
