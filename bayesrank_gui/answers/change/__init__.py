"""What has changed: between two periods, or since an update."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from bayesrank_gui.analysis.adjustments.base import Fact
from bayesrank_gui.analysis.results.listing import Listing
from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.answers.base import (
    Answer,
    Excerpt,
    Verdict,
    excerpt_of,
    groups_text,
    named_in_groups,
    noun_in_groups,
)
from bayesrank_gui.answers.change.columns import change_columns
from bayesrank_gui.answers.change.periods import (
    CHANGE_RULE,
    both_periods,
    brief_changes,
    change_details,
    change_headline,
    change_reason,
    compared_gains,
    tally_of_changes,
)
from bayesrank_gui.answers.change.update import (
    UPDATE_RULE,
    brief_update,
    update_notes,
    update_reason,
    update_sentences,
)


def _verdict(results: Results) -> Verdict | None:
    if not (periods := results.periods):
        return None
    return Verdict(change_headline(results, periods), (*change_details(results, periods),))


def _aside(results: Results) -> tuple[str, ...]:
    own = _verdict(results)
    return (own.headline, *own.advice, both_periods(results)) if own else ()


def _overview(listing: Listing) -> Verdict | None:
    if not (periods := listing.first.periods):
        return None
    calls = np.concatenate([compared_gains(group.results) for group in listing.groups])
    moved = named_in_groups(listing, lambda results: results.changed)
    return Verdict(
        tally_of_changes(calls, noun_in_groups(listing), periods),
        (moved and f"Changed: {moved}.",),
        closing=(f"Each of the {groups_text(listing)} has a ranking of its own.",),
    )


def _overview_aside(listing: Listing) -> tuple[str, ...]:
    if not (own := _overview(listing)):
        return ()
    return own.headline, *own.advice, max(both_periods(group.results) for group in listing.groups)


def _facts(results: Results) -> Iterator[Fact]:
    if results.periods:
        yield f"Change from {results.periods.name} on", CHANGE_RULE
    else:
        yield "Change since the earlier table", f"{UPDATE_RULE} {CHANGE_RULE}"


def _excerpts(results: Results) -> Iterator[Excerpt]:
    if len(results.changed):
        yield replace(excerpt_of("Clearly changed", results.changed), is_about_change=True)


ANSWER = Answer(
    applies=lambda results: results.change is not None,
    verdict=_verdict,
    aside=_aside,
    overview=_overview,
    overview_aside=_overview_aside,
    news=update_sentences,
    notes=update_notes,
    brief=lambda results: brief_changes(results) if results.periods else brief_update(results),
    reason=lambda results, item: change_reason(results, item) or update_reason(results, item),
    facts=_facts,
    columns=change_columns,
    file_order=70,
    flagged=lambda results: results.changed,
    excerpts=_excerpts,
    plot=lambda results: "time" if results.periods else "",
    looks_past_leaders=lambda results: results.periods is not None,
)
