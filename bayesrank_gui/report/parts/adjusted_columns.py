"""The columns that adjustments and criteria add to the ranking."""

from collections.abc import Iterator

import numpy as np

from bayesrank_gui.analysis.adjustments import adjusted_average, phrases_in
from bayesrank_gui.analysis.adjustments.criteria import share_text
from bayesrank_gui.analysis.adjustments.raters import move_text
from bayesrank_gui.analysis.columns import (
    TEXT,
    Field,
    Format,
    ResultColumn,
    rating_format,
    unused_key,
)
from bayesrank_gui.analysis.results.listing import Listing
from bayesrank_gui.analysis.words import capitalised, plural, roughly
from bayesrank_gui.core.arrays import Floats
from bayesrank_gui.tables.problems import quoted
from bayesrank_gui.tables.sheet import blank_texts

_EFFECTIVE = Format(
    lambda n: "<0.1" if n < 0.1 else roughly(n) if n < 10 else f"{n:,.0f}", "%.10g", "#,##0.0"
)
MOST_EXPLAINED = 1000  # The first so many of each ranking.


def criterion_columns(listing: Listing, taken: set[str]) -> Iterator[ResultColumn]:
    """`taken` holds the headers that files use already."""
    for index, criterion in enumerate(listing.first.criteria):
        values = _estimates(listing, index)
        tip = f"The adjusted rating for {quoted(criterion.name)} alone"
        if criterion.share is not None:
            tip += f", which is {share_text(criterion.share)} of the total"
        if criterion.is_reversed:
            tip += (
                f". {'High' if listing.first.settings.lower_is_better else 'Low'} is better on it"
            )
        finer = listing.digits.usual - listing.first.measure.decimals
        style = rating_format(criterion.scale, criterion.scale.decimals + finer)
        notes = ["adjusted", *(["reversed"] if criterion.is_reversed else [])]
        share = "" if criterion.share is None else f" {share_text(criterion.share)}"
        field = Field(unused_key(criterion.name, taken, "criterion"), values, style)
        yield ResultColumn(
            f"{criterion.label}{share} ({', '.join(notes)})",
            f"{tip}.",
            (field,),
            follows="low",
            widest=style.show(criterion.scale.high),
        )


def _estimates(listing: Listing, index: int) -> Floats:
    is_known = all(each.alone.is_worked_out for g in listing.groups for each in g.results.criteria)
    if listing.defers_criteria and not is_known:
        return np.full(len(listing.names), np.nan)
    return listing.joined(lambda results: results.criterion_estimates[index])


def explaining_column(listing: Listing) -> Iterator[ResultColumn]:
    """For files that people read. It takes a moment to write."""
    if not listing.first.adjustments.judged:
        return
    said = blank_texts(len(listing.names))
    for group in listing.groups:
        for item in group.results.ranked[:MOST_EXPLAINED].tolist():
            said[group.start + item] = move_text(group.results, item)
    label = f"Allowing for the {plural(listing.first.terms.rater)}"
    yield ResultColumn(label, "", (Field("why_moved", said, TEXT),), True, is_for_scripts=False)


def adjusted_columns(listing: Listing) -> Iterator[ResultColumn]:
    results, numbers = listing.first, listing.numbers
    adjustments, units = results.adjustments, results.terms.units
    if not listing.has_effective_counts:
        return
    rating = rating_format(results.measure, listing.digits.usual)
    steps = [each.average for each in phrases_in(results) if each.average]
    yield ResultColumn(
        capitalised(adjusted_average(results) or "fair average"),
        f"The average {', and '.join(steps) or 'as it is'}. The method starts from this.",
        (Field("fair_average", numbers["fair_average"], rating),),
        is_idle=not steps or not _moves_any(listing),
        follows="average",
        widest=rating.show(results.measure.from_axis(1.0)),
    )
    yield ResultColumn(
        "Counts as",
        f"The effective number of {units}: how many fresh, separate ones would say as much.",
        (Field("effective_ratings", numbers["effective_ratings"], _EFFECTIVE),),
        is_idle=not (adjustments.fades or _discounts_much(listing)),
        follows="fair_average",
    )


def _discounts_much(listing: Listing) -> bool:
    if not listing.first.adjustments.discounts:
        return False
    given, worth = (listing.values(key, listing.order) for key in ("ratings", "effective_ratings"))
    return bool((worth < given / 2).any())


def _moves_any(listing: Listing) -> bool:
    """Where every judge rates every entry, their harshness cancels."""
    plain, fair = (listing.values(key, listing.order) for key in ("average", "fair_average"))
    return not np.allclose(plain, fair, rtol=0, atol=1e-9, equal_nan=True)
