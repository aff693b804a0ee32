"""How far to trust a ranking: whether the method decides it, and what it cannot tell."""

from bayesrank_gui.analysis.pipeline import Analysis
from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.words import counted, listed, ordinal, plural
from bayesrank_gui.answers.pick.headline import MOST_TIED
from bayesrank_gui.core.arrays import Ints
from bayesrank_gui.tables.roles import Role, Shape
from bayesrank_gui.tables.vocabulary import tokens, words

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


def caveat(analysis: Analysis, results: Results) -> str:
    doubt = "The ranges allow for chance, but not for bias."
    change = "A real change is not proof of its cause." if results.change else ""
    return " ".join(filter(None, (_of_source(analysis, results), doubt, change)))


def _of_source(analysis: Analysis, results: Results) -> str:
    layout, titles, noun = analysis.project.layout, analysis.reading.titles, results.noun
    said = {word for column in layout.rated_columns for word in tokens(titles[column])}
    said |= {word for column in layout.columns(Role.COUNT) for word in tokens(titles[column])}
    is_voted = results.terms.are_ratings and not said.isdisjoint(words("votes"))
    if not results.terms.are_ratings or (layout.shape is Shape.YES_NO and not is_voted):
        what = "values" if layout.holds_amounts else "counts"
        return (
            f"The {what} are taken at face value. Any head start or handicap of one {noun}, such "
            "as harder cases, is not allowed for."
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
