"""Sentences about the criteria and their weights."""

from collections.abc import Iterator

from bayesrank_gui.analysis.adjustments.base import Adjustment, Fact
from bayesrank_gui.analysis.results.facets import Criterion
from bayesrank_gui.analysis.results.findings import Findings
from bayesrank_gui.analysis.results.listing import Listing
from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.words import listed
from bayesrank_gui.tables.problems import quoted

_RULE = (
    "They are combined within each review, each as a share of its own scale. A skipped one is "
    "filled in from the item's other reviews. For the table, each criterion is adjusted by itself, "
    "and then all are moved together until they give the adjusted rating."
)


ADDING_UP = "The criteria are adjusted too. Weighed by their shares, they give the adjusted rating."


def share_text(share: float) -> str:
    return f"{share * 100:.3g}%" if 0 < share < 0.01 else f"{share:.0%}"


def weights_text(results: Results) -> str:
    """Empty unless the criteria make up the total."""
    criteria = [each for each in results.criteria if each.share]
    if not criteria:
        return ""
    if len(criteria) == 1:
        return f"The total is {_named(results, criteria[0])} alone."
    if len({each.share for each in criteria}) == 1:
        return f"The total weighs {listed([_named(results, each) for each in criteria])} equally."
    shares = [f"{share_text(each.share or 0)} {_named(results, each)}" for each in criteria]
    per_point = {round((each.share or 0) / each.scale.width, 12) for each in criteria}
    reason = ", as when their points are added up" * (len(per_point) == 1)
    return f"The total is {listed(shares)}{reason}."


def _gaps_text(listing: Listing) -> str:
    """Empty unless the groups differ in their criteria."""
    criteria = (each for group in listing.groups for each in group.results.criteria)
    lacks = any(each.share and not each.is_rated for each in criteria)
    return "A group with no rating for one of them is ranked by the others." if lacks else ""


def tipping_text(results: Results, findings: Findings | None) -> str:
    if not findings or not findings.tried_weights:
        return ""
    leader, tipping = results.label(results.ranked[0]), findings.tipping
    if not tipping:
        return f"{leader} stays first however far any one weight is moved."
    criterion = results.criteria[tipping.criterion]
    assert criterion.share is not None
    way = "rose" if tipping.percent > 100 * criterion.share else "fell"
    return (
        f"{results.label(tipping.winner)} would pass {leader} if the weight of "
        f"{quoted(criterion.label)} {way} from {share_text(criterion.share)} to {tipping.percent}%."
    )


def _named(results: Results, criterion: Criterion) -> str:
    """Where the scales differ, each is given."""
    name, scales = quoted(criterion.label), {each.scale for each in results.criteria}
    top = f"out of {criterion.scale.high:g}"
    asides = [top] * (scales != {results.measure} and f"({top})" not in name.lower())
    if criterion.is_reversed:
        asides.append(f"{'high' if results.settings.lower_is_better else 'low'} is better")
    return f"{name} ({', '.join(asides)})" if asides else name


def _facts(results: Results) -> Iterator[Fact]:
    if weights := weights_text(results):
        yield "Criteria", f"{weights} {_RULE}"


ADJUSTMENT = Adjustment(
    lambda listing: f"{weights_text(listing.first)} {_gaps_text(listing)}".strip(), _facts
)
