"""Who is out of line."""

from collections.abc import Iterator

import numpy as np

from bayesrank_gui.analysis.columns import WHOLE, WORD, Field, ResultColumn, worded
from bayesrank_gui.analysis.results.listing import Listing
from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.words import counted, first_few
from bayesrank_gui.answers.base import Answer, Excerpt, Verdict, excerpt_of
from bayesrank_gui.answers.outliers.funnel import FunnelData, looks_for_outliers, suits_funnel
from bayesrank_gui.answers.pick import contest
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


def _columns(listing: Listing) -> Iterator[ResultColumn]:
    """For counted bad outcomes: their number, and who has too many or few for it to be luck."""
    results, terms = listing.first, listing.first.terms
    if not terms.bad:
        return
    every = np.arange(len(listing.names))
    counts = (listing.values("ratings", every) * (1 - listing.values("average", every))).round()
    field, title = Field("bad_outcomes", counts, WHOLE), terms.outcomes[0]
    yield ResultColumn(
        title, "As your table counts them.", (field,), is_for_scripts=False, follows="ratings"
    )
    if not listing.is_overview and looks_for_outliers(results):
        data, sides = FunnelData(results), np.zeros(len(every))
        sides[results.rated] = (data.alarms == 2) * np.where(data.is_good, 1, -1)
        good, bad = ("high", "low") if results.settings.lower_is_better else ("low", "high")
        yield ResultColumn(
            "Out of line",
            f"The share of {terms.bad} is outside the funnel's outer limits.",
            (Field("out_of_line", worded(sides, {1: good, -1: bad}), WORD, sides),),
            is_idle=not sides.any(),
            is_for_scripts=False,
            tones={good.capitalize(): "good", bad.capitalize(): "bad"},
        )


def _verdict(results: Results) -> Verdict | None:
    if not (alarm := out_of_line(results)):
        return None
    pick = contest(results)
    return Verdict(alarm, (outlier_details(results), pick.headline), raw_leader=pick.raw_leader)


def _excerpts(results: Results) -> Iterator[Excerpt]:
    if looks_for_outliers(results) and len(worst := FunnelData(results).beyond(2)):
        yield excerpt_of("Out of line, the furthest first", results.rated[worst])


ANSWER = Answer(
    applies=lambda results: bool(results.terms.bad) or suits_funnel(results),
    verdict=_verdict,
    columns=_columns,
    file_order=50,
    excerpts=_excerpts,
    plot=lambda results: "funnel" if len(results.ranked) > 1 and suits_funnel(results) else "",
    starts_with_worst=looks_for_outliers,
)
