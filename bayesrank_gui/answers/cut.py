"""Who makes the cut."""

from collections.abc import Iterator

import numpy as np

from bayesrank_gui.analysis.columns import WORD, Field, ResultColumn, worded
from bayesrank_gui.analysis.results.listing import Listing
from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.words import (
    a_chance,
    counted,
    first_few,
    ordinal,
    percent_chance,
    plural,
)
from bayesrank_gui.answers.base import Answer, Line, Verdict, noun_in_groups
from bayesrank_gui.answers.chance import after_chance
from bayesrank_gui.answers.pick import leads
from bayesrank_gui.answers.value import level_on_price
from bayesrank_gui.core.arrays import Floats, Ints

SAFE, BORDERLINE, OUT = 1, 0, -1
PLACES = {SAFE: "Safely in", BORDERLINE: "Borderline", OUT: "Likely out"}
_SAFE_FROM, _OUT_UNDER = 0.9, 0.1
_MOST_NAMED, _PLOTTED_PAST = 5, 4
_RULE = "Safely in from a 90% chance of truly making it, likely out under 10%, else borderline."


def places(p_top: Floats) -> Floats:
    cases = [np.isnan(p_top), p_top >= _SAFE_FROM, p_top < _OUT_UNDER]
    return np.select(cases, [np.nan, SAFE, OUT], BORDERLINE)


def cut_headline(results: Results) -> str:
    """The user has asked for a cut, and the chances are known."""
    top, ranked = results.top, results.ranked
    if len(ranked) == 1:
        return f"With only one {results.noun} ranked, there is no cut to make."
    if top >= len(ranked):
        return f"With only {counted(len(ranked), results.noun)} ranked, all make the best {top:,}."
    return tally_of_places(results.values("agreed_top", ranked), top, results.noun)


def tally_of_places(p_top: Floats, top: int, noun: str, within: str = "") -> str:
    safe, borderline = (int((places(p_top) == place).sum()) for place in (SAFE, BORDERLINE))
    best = ("For first place" if top == 1 else f"For the best {top:,}") + within
    if not safe + borderline:
        return f"{best}, too many {plural(noun)} are close for any to have a good chance."
    sure = f"no {noun} is" if not safe else f"{counted(safe, noun)} {_are(safe)}"
    open_to = f"{borderline:,} {_are(borderline)}" if borderline else "none is"
    return f"{best}, {sure} safely in and {open_to} borderline."


def cut_details(results: Results) -> list[str]:
    if results.top >= len(results.ranked):
        return []
    safe, borderline = _placed(results, SAFE), _placed(results, BORDERLINE)
    chances = [
        f"{results.label(item)} ({percent_chance(results.value('p_top', item))})"
        for item in borderline[:_MOST_NAMED]
    ]
    names = [results.label(item) for item in safe[:_MOST_NAMED]]
    return [
        f"Borderline, with their chances: {first_few(chances, len(borderline))}."
        if chances
        else "",
        cut_tie(results, results.top),
        f"Safely in: {first_few(names, len(safe))}." if names else "",
    ]


def cut_reason(results: Results, item: int) -> str:
    """Empty unless a cut is asked for that this item has a part in."""
    chance = results.value("p_top", item)
    if not results.has_cut or np.isnan(chance):
        return ""
    place = PLACES[int(places(results.values("agreed_top", np.array([item])))[0])].lower()
    return f"For the best {results.top:,}, that is {place}, with {a_chance(chance)}."


def cut_tie(results: Results, kept: int | None) -> str:
    """A warning where only the first `kept` items are given, and the next has the last's rank."""
    if not kept or kept >= len(results.ranked):
        return ""
    rank = results.value("rank", results.ranked[kept - 1])
    left_out = int((results.values("rank", results.ranked[kept:]) == rank).sum())
    if not left_out:
        return ""
    verb = "shares" if left_out == 1 else "share"
    return (
        f"The list is cut within a tie: {counted(left_out, f'more {results.noun}')} "
        f"{verb} {ordinal(rank)} place."
    )


def _placed(results: Results, place: int) -> Ints:
    items: Ints = results.ranked[places(results.values("agreed_top", results.ranked)) == place]
    return items


def _are(count: int) -> str:
    return "is" if count == 1 else "are"


def _verdict(results: Results) -> Verdict | None:
    if not results.has_chances or len(results.ranked) < 2:
        return None
    advice = *cut_details(results), level_on_price(results)
    return after_chance(results, Verdict(cut_headline(results), advice))


def _overview(listing: Listing) -> Verdict | None:
    first = listing.first
    if first.periods or not (listing.has_chances and 1 < first.top < listing.longest_ranking):
        return None
    chances = listing.values("agreed_top", listing.gathered(lambda results: results.ranked))
    headline = tally_of_places(chances, first.top, noun_in_groups(listing), " of each group")
    return Verdict(headline, tuple(leads(listing)))


def _columns(listing: Listing) -> Iterator[ResultColumn]:
    if listing.longest_ranking > 1:
        place = places(listing.values("agreed_top", np.arange(len(listing.names))))
        yield ResultColumn(
            "The cut",
            f"Safely in from a 90% chance of truly being among the best {listing.first.top:,}, "
            "and likely out under 10%.",
            (Field("cut", worded(place, PLACES), WORD, place),),
            is_for_scripts=False,
            widest=max(PLACES.values(), key=len),
            tones={PLACES[SAFE]: "good", PLACES[BORDERLINE]: "warning", PLACES[OUT]: "faint"},
        )


def _line(results: Results) -> Line | None:
    above = np.arange(len(results.ranked)) < results.top
    return Line(above, f"The cut: the best {results.top:,}") if results.has_cut else None


ANSWER = Answer(
    applies=lambda results: results.settings.top is not None,
    verdict=_verdict,
    aside=lambda results: [cut_headline(results)] if results.has_chances else [],
    overview=_overview,
    rank_remark=cut_reason,
    facts=lambda results: [("The cut", _RULE)] if results.has_cut else [],
    columns=_columns,
    file_order=10,
    line=_line,
    last_plotted=lambda results: results.top + _PLOTTED_PAST if results.has_cut else None,
)
