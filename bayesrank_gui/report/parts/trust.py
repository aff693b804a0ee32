"""How far to trust a ranking: whether the method decides it, and what it cannot tell."""

from itertools import compress

import numpy as np

from bayesrank_gui.analysis.pipeline import Analysis
from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.words import counted, listed, ordinal, plural
from bayesrank_gui.answers.games.circles import is_divided
from bayesrank_gui.answers.pick.headline import MOST_TIED
from bayesrank_gui.core.arrays import Bools
from bayesrank_gui.tables.problems import quoted
from bayesrank_gui.tables.roles import Role, Shape
from bayesrank_gui.tables.vocabulary import tokens, words

_WAYS = "ways of ranking"


def stability(results: Results) -> str:
    """Whether the leader would lead under other methods and priors."""
    if not results.alternatives or len(results.ranked) < 2 or is_divided(results):
        return ""
    ignoring, uneven = results.ignores_raters, uneven_raters(results)
    lead = _one_leader if len(results.leaders) == 1 else _tied_leaders
    every = np.ones(len(ignoring), bool)
    if not ignoring.any():
        return f"{lead(results, every)}."
    if ignoring.all():
        return f"{lead(results, every)}. All of them ignore that there are {uneven}."
    blind = listed(list(compress(results.alternatives, ignoring)))
    if ignoring[0]:
        return f"{lead(results, every)}. {blind} ignore that there are {uneven}."
    text = f"{lead(results, ~ignoring, f'{_WAYS} that allow for {uneven}')}. {blind} ignore them"
    if len(results.leaders) > 1:
        return f"{text}."
    ranks = results.ranks_by_method(results.leaders)[0, ignoring]
    places = " to ".join(map(ordinal, sorted({ranks.min(), ranks.max()})))
    return f"{text}, and put {results.label(results.leaders[0])} in {places} place."


def uneven_raters(results: Results) -> str:
    return f"harsh and lenient {plural(results.terms.rater)}"


def _one_leader(results: Results, among: Bools, ways: str = _WAYS) -> str:
    everyone = results.ranks_by_method(results.ranked)[:, among]
    ranks, name = everyone[0], results.label(results.ranked[0])
    firsts = int((ranks == 1).sum())
    if firsts == len(ranks):
        first = "first or joint first" if (everyone[1:] == 1).any() else "first"
        return f"{name} comes {first} in all {firsts} {ways}"
    lowest = ordinal(ranks.max())
    return f"{name} comes first in {firsts} of the {len(ranks)} {ways}, and {lowest} at worst"


def _tied_leaders(results: Results, among: Bools, ways: str = _WAYS) -> str:
    """Speaks of all who share the lead: the order in which they are listed means nothing."""
    leaders, total = results.leaders, int(among.sum())
    firsts = (results.ranks_by_method(leaders)[:, among] == 1).sum(axis=1)
    shares = [f"all {total}" if n == total else f"{n} of the {total}" for n in firsts.tolist()]
    leading, is_even = "first or joint first in", firsts.min() == firsts.max()
    if len(leaders) > MOST_TIED:
        share = shares[0] if is_even else f"{firsts.min()} to {firsts.max()} of the {total}"
        tied = counted(len(leaders), results.noun)
        return f"The {tied} that share first place each come {leading} {share} {ways}"
    names = [results.label(item) for item in leaders]
    if is_even:
        return f"{listed(names)} each come {leading} {shares[0]} {ways}"
    rest = (f"{name} in {n}" for name, n in zip(names[1:], firsts[1:], strict=True))
    return listed([f"{names[0]} comes {leading} {shares[0]} {ways}", *rest])


def caveat(analysis: Analysis, results: Results) -> str:
    doubt = "The ranges allow for chance, but not for bias."
    change = "A real change is not proof of its cause." if results.change else ""
    return " ".join(filter(None, (_of_source(analysis, results), doubt, change)))


def _of_source(analysis: Analysis, results: Results) -> str:
    layout, titles, noun = analysis.project.layout, analysis.reading.titles, results.noun
    if results.rivalry:
        return (
            f"Each {noun} is taken to have one strength against all comers. Margins of victory "
            "do not count."
        )
    said = {word for column in layout.rated_columns for word in tokens(titles[column])}
    said |= {word for column in layout.columns(Role.COUNT) for word in tokens(titles[column])}
    is_voted = results.terms.are_ratings and not said.isdisjoint(words("votes"))
    if not results.terms.are_ratings or (layout.shape is Shape.YES_NO and not is_voted):
        what = "values" if layout.holds_amounts else "counts"
        allowed = [quoted(titles[c]) for c in layout.columns(Role.EXPECTED)]
        if (mix := results.adjustments.mix) and mix.mixed:
            allowed.append(quoted(mix.mixing.title))
        beyond = f"beyond {listed(allowed)}" if allowed else "such as harder cases"
        return (
            f"The {what} are taken at face value. Any head start or handicap of one {noun}, "
            f"{beyond}, is not allowed for."
        )
    raters = results.terms.rater
    if raters in words("appointed_raters"):
        bias = f"One {raters}'s liking for one {noun} cannot be told from an honest opinion."
        return f"The scores are the opinions of these {plural(raters)}. {bias}"
    if layout.shape is Shape.SURVEY or noun in words("people"):
        alike = (
            f", and each {noun} may have met different people" if noun in words("people") else ""
        )
        return f"Only those who answered are heard{alike}."
    return "Fake or self-selected reviews are not corrected."
