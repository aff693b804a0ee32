"""Who meets a target, and who misses it."""

from collections.abc import Iterator
from math import isinf

import numpy as np

from bayesrank_gui.analysis.columns import (
    CHANCE,
    WHOLE,
    WORD,
    Field,
    Format,
    ResultColumn,
    Tone,
    worded,
)
from bayesrank_gui.analysis.results.listing import Listing
from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.words import capitalised, percent_chance, roughly
from bayesrank_gui.answers.base import (
    Answer,
    Excerpt,
    Level,
    Line,
    Verdict,
    excerpt_of,
    named_in_groups,
    noun_in_groups,
    one_or_all,
)
from bayesrank_gui.answers.target.sentences import (
    STANDINGS,
    brief_tally,
    missing,
    tally_of_calls,
    target_name,
    target_reason,
    target_verdict,
)
from bayesrank_gui.core.decide.target import MEETS, MISSES, UNCLEAR

STANDING_TONES: dict[float, Tone] = {MEETS: "good", MISSES: "bad", UNCLEAR: "faint"}
_LOWEST, _IN_VIEW = 10, 12
_RULE = (
    "Meeting or missing it takes a 95% chance, with the likely range and the average on that side."
)
_TO_TELL = Format(lambda more: "too near" if isinf(more) else roughly(more), "%.0f", WHOLE.workbook)


def _columns(listing: Listing) -> Iterator[ResultColumn]:
    results, numbers = listing.first, listing.numbers
    calls = listing.values("standing", np.arange(len(listing.names)))
    target, units = target_name(results), results.terms.units
    yield ResultColumn(
        "Chance of meeting",
        f"The chance of truly meeting the target of {target}.",
        (Field("p_target", numbers["p_target"], CHANCE),),
        widest=percent_chance(1),
    )
    yield ResultColumn(
        "Against target",
        f"Meeting or missing {target} takes the whole likely range, and the average, on that side.",
        (Field("standing", worded(calls, STANDINGS), WORD, numbers["p_target"]),),
        detail=f"({target})",
        widest=WORD.show(max(STANDINGS.values(), key=len)),
        tones={capitalised(word): STANDING_TONES[call] for call, word in STANDINGS.items()},
    )
    yield ResultColumn(
        f"More {units} to tell",
        f"About how many more {units} like those so far would make an unclear one clear.",
        (Field("to_tell", numbers["to_tell"], _TO_TELL),),
        is_idle=UNCLEAR not in calls,
        is_for_scripts=False,
        widest=_TO_TELL.show(np.inf),
    )


def _overview(listing: Listing) -> Verdict:
    calls = listing.values("standing", listing.gathered(lambda results: results.ranked))
    named = named_in_groups(listing, missing)
    return Verdict(
        tally_of_calls(listing.first, calls, noun_in_groups(listing)),
        (named and f"Clearly missing it: {named}.",),
    )


def _level(results: Results) -> Level:
    assert results.target is not None
    return Level(results.target, "target", target_name(results))


def _line(results: Results) -> Line:
    lead = results.values("score", results.contenders) - _level(results).value
    is_good = (-lead if results.settings.lower_is_better else lead) >= 0
    is_good = np.pad(is_good, (0, len(results.ranked) - len(is_good)))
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
    id="target",
    question=lambda results: f"Who meets the target of {target_name(results)}?",
    verdict=one_or_all(target_verdict, _overview),
    brief=brief_tally,
    reason=target_reason,
    facts=lambda _: [("Target", _RULE)],
    columns=_columns,
    file_order=20,
    line=_line,
    flagged=missing,
    excerpts=_excerpts,
    level=_level,
    plot=lambda _: "ranges",
    last_plotted=lambda results: len(results.ranked),
    starts_with_worst=lambda results: (
        len(results.ranked) > _IN_VIEW and bool(len(missing(results)))
    ),
    looks_past_leaders=lambda _: True,
)
