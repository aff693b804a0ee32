"""Who meets a target, and who misses it."""

from collections.abc import Iterator
from math import isinf

import numpy as np

from bayesrank_gui.analysis.columns import CHANCE, WHOLE, WORD, Field, Format, ResultColumn, worded
from bayesrank_gui.analysis.results.listing import Listing
from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.words import percent_chance, roughly
from bayesrank_gui.answers.base import (
    Answer,
    Excerpt,
    Level,
    Line,
    Verdict,
    excerpt_of,
    groups_text,
    named_in_groups,
    noun_in_groups,
)
from bayesrank_gui.answers.chance import by_chance
from bayesrank_gui.answers.target.sentences import (
    STANDINGS,
    brief_tally,
    missing,
    parts_the_items,
    shared_shortfall,
    tally_of_calls,
    target_details,
    target_headline,
    target_name,
    target_reason,
)
from bayesrank_gui.core.decide.target import UNCLEAR

_LOWEST = 10
_RULE = (
    "Meeting or missing it takes the whole likely range on that side, with at least a 95% chance, "
    "and the item's own average on that side too. All others are unclear."
)
_TO_TELL = Format(lambda more: "too near" if isinf(more) else roughly(more), "%.0f", WHOLE.workbook)


def _columns(listing: Listing) -> Iterator[ResultColumn]:
    results, numbers = listing.first, listing.numbers
    calls = listing.values("standing", np.arange(len(listing.names)))
    target, units = target_name(results), results.terms.units
    yield ResultColumn(
        "Chance of meeting",
        f"The probability of truly meeting the target of {target}.",
        (Field("p_target", numbers["p_target"], CHANCE),),
        widest=percent_chance(1),
    )
    yield ResultColumn(
        "Against target",
        f"Meeting or missing {target} takes the whole likely range, and the average, on that side.",
        (Field("standing", worded(calls, STANDINGS), WORD, numbers["p_target"]),),
        detail=f"({target})",
        widest=WORD.show(max(STANDINGS.values(), key=len)),
        tones={"Meets": "good", "Misses": "bad", "Unclear": "faint"},
    )
    yield ResultColumn(
        f"More {units} to tell",
        f"About how many more {units} at today's average would make an unclear one clear.",
        (Field("to_tell", numbers["to_tell"], _TO_TELL),),
        is_for_scripts=False,
        widest=_TO_TELL.show(np.inf),
    )


def _verdict(results: Results) -> Verdict:
    alike = "" if parts_the_items(results) else by_chance(results)
    headline = target_headline(results, follows_count=bool(alike))
    shared = [shared_shortfall(results)] if alike and len(missing(results)) else []
    return Verdict(f"{alike} {headline}".strip(), (*shared, *target_details(results)))


def _overview(listing: Listing) -> Verdict:
    calls = listing.values("standing", listing.gathered(lambda results: results.ranked))
    named = named_in_groups(listing, missing)
    return Verdict(
        tally_of_calls(listing.first, calls, noun_in_groups(listing)),
        (named and f"Clearly missing it: {named}.",),
        closing=(f"Each of the {groups_text(listing)} has a ranking of its own.",),
    )


def _level(results: Results) -> Level:
    assert results.target is not None
    return Level(results.target, "target", target_name(results))


def _line(results: Results) -> Line:
    lead = results.values("score", results.ranked) - _level(results).value
    is_good = (-lead if results.settings.lower_is_better else lead) >= 0
    return Line(is_good, f"Target: {target_name(results)}")


def _excerpts(results: Results) -> Iterator[Excerpt]:
    if not len(short := missing(results)):
        yield excerpt_of("The lowest in the ranking", results.ranked[::-1][:_LOWEST])
        return
    yield excerpt_of("Clearly missing the target, the worst first", short)
    if len(unclear := results.ranked[results.values("standing", results.ranked) == UNCLEAR]):
        yield excerpt_of("Not yet clear, the lowest first", unclear[::-1])


ANSWER = Answer(
    applies=lambda results: results.target is not None,
    verdict=_verdict,
    overview=_overview,
    brief=brief_tally,
    reason=target_reason,
    facts=lambda _: [("Target", _RULE)],
    columns=_columns,
    file_order=20,
    line=_line,
    flagged=missing,
    excerpts=_excerpts,
    level=_level,
    last_plotted=lambda results: len(results.ranked),
    looks_past_leaders=lambda _: True,
)
