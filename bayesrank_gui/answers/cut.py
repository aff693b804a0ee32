"""Who makes the cut."""

from collections.abc import Iterator

import numpy as np

from bayesrank_gui.analysis.columns import WORD, Field, ResultColumn, worded
from bayesrank_gui.analysis.results.listing import Listing
from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.words import (
    a_chance,
    capitalised,
    counted,
    first_few,
    is_or_are,
    ordinal,
    plural,
)
from bayesrank_gui.answers.base import (
    Answer,
    Line,
    Verdict,
    named_in_groups,
    noun_in_groups,
    one_or_all,
)
from bayesrank_gui.answers.chance import are_alike, by_chance
from bayesrank_gui.core.arrays import Floats, Ints
from bayesrank_gui.tables.vocabulary import words

SAFE, BORDERLINE, OUT = 1, 0, -1
PLACES = {SAFE: "Safely in", BORDERLINE: "Borderline", OUT: "Likely out"}
_SAFE_FROM, _OUT_UNDER = 0.9, 0.1
_MOST_NAMED, _ROOM_FOR_NAMES, _PLOTTED_PAST = 16, 170, 4
_RULE = "Safely in from a 90% chance of truly making it, likely out under 10%, else borderline."


def places(p_top: Floats) -> Floats:
    cases = [np.isnan(p_top), p_top >= _SAFE_FROM, p_top < _OUT_UNDER]
    return np.select(cases, [np.nan, SAFE, OUT], BORDERLINE)


def _tally(results: Results, p_top: Floats, noun: str, within: str = "") -> str:
    safe, borderline = (int((places(p_top) == place).sum()) for place in (SAFE, BORDERLINE))
    top = f"in {_top(results)}{within}"
    if not safe + borderline:
        return f"Too many {plural(noun)} are close for any to have a good chance of being {top}."
    sure = f"{counted(safe, noun)} {is_or_are(safe)}" if safe else f"No {noun} is"
    if not borderline:
        return f"{sure} safely {top}, and none is borderline."
    deserve = "ones deserve" if borderline > 1 else "one deserves"
    return f"{sure} safely {top}, and {borderline:,} borderline {deserve} {next_step(results)}."


def _top(results: Results) -> str:
    return "first place" if results.top == 1 else f"the top {results.top:,}"


def next_step(results: Results) -> str:
    is_contest = results.terms.rater in words("appointed_raters") or results.noun == "entry"
    return "a second round" if is_contest else "a closer look"


def _verdict(results: Results) -> Verdict | None:
    ranked = results.ranked
    if len(ranked) < 2:
        return None
    if results.top >= len(ranked):
        count = counted(len(ranked), results.noun)
        return Verdict(f"With only {count} ranked, all are in {_top(results)}.")
    if not results.has_chances:
        return Verdict(f"The cut comes after {results.label(ranked[results.top - 1])}.")
    headline = _tally(results, results.values("agreed_top", ranked), results.noun)
    borderline, safe = (_named(results, place) for place in (BORDERLINE, SAFE))
    return Verdict(
        headline,
        (
            f"{capitalised(by_chance(results))}." if are_alike(results) else "",
            borderline and f"For {next_step(results)}: {borderline}.",
            cut_tie(results, results.top),
            safe and f"Safely in: {safe}.",
        ),
    )


def _overview(listing: Listing) -> Verdict | None:
    first = listing.first
    if first.periods or not (listing.has_chances and 1 < first.top < listing.longest_ranking):
        return None
    chances = listing.values("agreed_top", listing.gathered(lambda results: results.ranked))
    named = named_in_groups(listing, lambda results: _placed(results, BORDERLINE))
    headline = _tally(first, chances, noun_in_groups(listing), " of their group")
    return Verdict(headline, (named and f"Borderline: {named}.",))


def _aside(listing: Listing) -> str:
    own = None if listing.is_overview else _verdict(listing.first)
    return own.headline if own else ""


def _remark(results: Results, item: int) -> str:
    chance = results.value("p_top", item)
    if not results.has_cut or np.isnan(chance):
        return ""
    place = PLACES[int(places(results.values("agreed_top", np.array([item])))[0])].lower()
    text = f"That is {place}, with {a_chance(chance)} of truly being in {_top(results)}."
    last = int(results.ranked[results.top - 1])
    if results.value("rank", item) <= results.value("rank", last):
        return text
    gap = results.digits.gap(abs(results.value("score", last) - results.value("score", item)))
    return f"{text} The cut is missed by {gap}."


def _named(results: Results, place: int) -> str:
    """As many as a line holds."""
    items = _placed(results, place)
    names = [results.label(item) for item in items[:_MOST_NAMED]]
    fitting = np.cumsum([len(name) + len(", ") for name in names]) <= _ROOM_FOR_NAMES
    return first_few(names[: max(fitting.sum(), 1)], len(items))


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
    return Line(above, f"The cut: {_top(results)}") if results.has_cut else None


ANSWER = Answer(
    applies=lambda results: results.settings.top is not None,
    id="cut",
    question=lambda results: f"Who makes {_top(results)}?",
    verdict=one_or_all(_verdict, _overview),
    aside=_aside,
    rank_remark=_remark,
    facts=lambda results: [("The cut", _RULE)] if results.has_cut else [],
    columns=_columns,
    file_order=10,
    line=_line,
    last_plotted=lambda results: results.top + _PLOTTED_PAST if results.has_cut else None,
)
