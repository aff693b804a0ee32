"""Which rates of deaths or defects are out of line."""

from bayesrank_gui.analysis.funnel_data import FunnelData, looks_for_outliers
from bayesrank_gui.analysis.results import Results
from bayesrank_gui.analysis.text.words import counted, first_few
from bayesrank_gui.core.arrays import Ints

_MOST_NAMED = 3


def out_of_line(results: Results) -> str:
    """A headline. Empty unless a rate is beyond the funnel's outer limit."""
    if not (results.has_chances and looks_for_outliers(results)):
        return ""
    data = FunnelData(results)
    if not (len(worst := data.beyond(2)) or len(data.doubtful)):
        return ""
    overall, terms = results.digits.short(data.height(data.funnel.centre)), results.terms
    if len(worst) > 1:
        some = f"{len(worst):,} of {counted(len(results.rated), results.noun)}"
        return f"{some} are out of line with the overall share of {terms.bad}, {overall}."
    place, verb = (worst[0], "is") if len(worst) else (data.doubtful[0], "may be")
    name, rate = results.label(results.rated[place]), results.digits.short(data.heights[place])
    share = f"a share of {terms.bad} of {rate} against {overall} overall"
    return f"{name} {verb} out of line, with {share}."


def outlier_details(results: Results) -> str:
    data = FunnelData(results)
    worst, near = data.beyond(2), data.beyond(1)
    near = near if len(worst) else near[1:]  # The headline has named the first.
    said = [f"Out of line: {_named(data, worst)}."] if len(worst) > 1 else []
    said += [f"Worth a look, though it may be luck: {_named(data, near)}."] if len(near) else []
    return " ".join(said)


def _named(data: FunnelData, places: Ints) -> str:
    results = data.results
    named = [
        f"{results.label(results.rated[at])} ({results.digits.short(data.heights[at])})"
        for at in places[:_MOST_NAMED]
    ]
    return first_few(named, len(places))
