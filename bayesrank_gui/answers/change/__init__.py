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
    named_in_groups,
    noun_in_groups,
)
from bayesrank_gui.answers.change.columns import change_columns
from bayesrank_gui.answers.change.periods import (
    CHANGE_RULE,
    brief_changes,
    change_reason,
    compared_gains,
    periods_verdict,
    tally_of_changes,
)
from bayesrank_gui.answers.change.update import (
    UPDATE_RULE,
    brief_update,
    update_aside,
    update_notes,
    update_reason,
    update_verdict,
)


def _verdict(listing: Listing) -> Verdict | None:
    results = listing.first
    if not (periods := results.periods):
        return update_verdict(listing) if results.question == "change" else None
    if len(listing.groups) == 1:
        return periods_verdict(results, periods)
    calls = np.concatenate([compared_gains(group.results) for group in listing.groups])
    moved = named_in_groups(listing, lambda results: results.changed)
    headline = tally_of_changes(calls, noun_in_groups(listing), periods)
    return Verdict(headline, (moved and f"Changed: {moved}.",))


def _aside(listing: Listing) -> str:
    own = _verdict(listing)
    return own.headline if own else update_aside(listing)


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
    id="change",
    question=lambda _: "What has changed?",
    verdict=_verdict,
    aside=_aside,
    notes=update_notes,
    brief=lambda results: brief_changes(results) if results.periods else brief_update(results),
    reason=lambda results, item: change_reason(results, item) or update_reason(results, item),
    facts=_facts,
    columns=change_columns,
    file_order=70,
    flagged=lambda results: results.changed,
    excerpts=_excerpts,
    plot=lambda results: "time" if results.periods else "",
    looks_past_leaders=lambda results: results.periods is not None or results.question == "change",
)
