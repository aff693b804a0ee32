"""The verdict: the answer to the question in force, after whatever must be known to read it."""

from dataclasses import replace

from bayesrank_gui.analysis.adjustments.mix import mix_warning
from bayesrank_gui.analysis.adjustments.raters import panels_text
from bayesrank_gui.analysis.results.listing import Listing
from bayesrank_gui.answers import answers_to
from bayesrank_gui.answers.base import Verdict
from bayesrank_gui.tables.problems import quoted


def verdict_of(listing: Listing) -> Verdict:
    """At least one item must be ranked."""
    answers = answers_to(listing.first)
    found = ((answer, answer.verdict(listing)) for answer in answers)
    leading, verdict = next((answer, verdict) for answer, verdict in found if verdict)
    asides = (answer.aside(listing) for answer in answers if answer is not leading)
    own = list(filter(None, verdict.advice))
    return replace(verdict, advice=(*_warnings(listing), *own[:1], *asides, *own[1:]))


def _warnings(listing: Listing) -> list[str]:
    results = listing.first
    said = [
        *(answer.warning(listing) for answer in answers_to(results)),
        mix_warning(results),
        panels_text(results.adjustments.fit, results),
        listing.unjudged_text,
    ]
    if results.terms.bad and not results.settings.lower_is_better:
        said.append(f"A higher share of {results.terms.bad} counts as better here.")
    if results.target_trouble:
        said.append(f"{results.target_trouble.removesuffix('.')}, so it is not used.")
    if listing.is_overview and len(listing.groups) == 1:
        name, title = quoted(listing.groups[0].label), quoted(listing.group_title or "")
        said.append(f"{name} is the only group in {title} with {results.terms.units}.")
    return said
