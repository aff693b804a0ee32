"""The verdict: the headline of the first answer that has one, and what the others add."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from bayesrank_gui.analysis.adjustments.raters import panels_text
from bayesrank_gui.analysis.results.listing import Listing
from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.answers import answers_to
from bayesrank_gui.answers.base import Answer, Verdict
from bayesrank_gui.tables.problems import quoted


def verdict_of(listing: Listing) -> Verdict:
    """At least one item must be ranked."""
    if not listing.is_overview:
        answer = verdict(listing.first)
    elif len(listing.groups) == 1:
        answer = verdict(listing.first)
        answer = replace(answer, advice=(*answer.advice, _only_group(listing)))
    else:
        answer = _overview(listing)
    rows = listing.filter_text, listing.unjudged_text
    settings, said = listing.first.settings, tuple(filter(None, answer.advice))
    first = 0 if settings.target is None and settings.top is None else 1  # What was asked for.
    news = (text for each in answers_to(listing.first) for text in each.news(listing))
    advice = *said[:first], *news, *said[first:]
    return replace(answer, advice=advice, context=(*rows, *_context(listing.first)))


def verdict(results: Results) -> Verdict:
    """At least one item must be ranked."""
    return _led(
        answers_to(results), lambda each: each.verdict(results), lambda each: each.aside(results)
    )


def _overview(listing: Listing) -> Verdict:
    answers = answers_to(listing.first)
    return _led(
        answers, lambda each: each.overview(listing), lambda each: each.overview_aside(listing)
    )


def _led(
    answers: Iterable[Answer],
    lead: Callable[[Answer], Verdict | None],
    aside: Callable[[Answer], Iterable[str]],
) -> Verdict:
    rest = iter(answers)
    found = next(filter(None, map(lead, rest)))
    added = (sentence for answer in rest for sentence in aside(answer))
    return replace(found, advice=(*found.advice, *added, *found.closing), closing=())


def _only_group(listing: Listing) -> str:
    name, title = quoted(listing.groups[0].label), quoted(listing.group_title or "")
    return f"{name} is the only group in {title} with {listing.first.terms.units}."


def _context(results: Results) -> tuple[str, ...]:
    terms, panels = results.terms, panels_text(results.adjustments.fit, results)
    if results.target_trouble:
        return panels, f"The target is not used. {results.target_trouble}"
    return panels, f"A rating here is {terms.definition}." if terms.bad else ""
