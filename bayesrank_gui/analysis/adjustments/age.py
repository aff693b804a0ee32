"""Sentences about weighing ratings by their age."""

from collections.abc import Iterator

from bayesrank_gui.analysis.adjustments.base import Adjustment, Fact, Phrases
from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.words import plural, roughly
from bayesrank_gui.tables.cells.dates import written_day

_UNITS = {"year": 365.25, "month": 30.44, "day": 1.0}


def span_text(days: float) -> str:
    """ "45 days", "6 months", "2.5 years"."""
    unit = next((unit for unit, size in _UNITS.items() if days >= 1.99 * size and days > 90), "day")
    number = roughly(days / _UNITS[unit]) if unit != "day" else f"{days:g}"
    return f"{number} {unit if number == '1' else plural(unit)}"


def recency_text(results: Results) -> str:
    adjustments, units = results.adjustments, results.terms.units
    if adjustments.half_life is None:
        return ""
    if not adjustments.fades:
        return f"Recent {units} do not clearly predict better here, so all count the same."
    return (
        f"Recent {units} count more: their weight halves every {span_text(adjustments.half_life)}."
    )


def recency_reason(results: Results, item: int) -> str:
    if not results.adjustments.fades:
        return ""
    average = results.terms.labelled(results.digits.short(results.value("fair_average", item)))
    worth = results.value("effective_ratings", item)
    count = "less than one" if worth < 0.95 else f"about {roughly(worth)}"
    return f"With recent ones counting more, that is {average}, worth {count} of today's."


def _rule(results: Results) -> str:
    adjustments = results.adjustments
    if not adjustments.fades:
        return recency_text(results)
    origin = "learned from the table" if results.settings.half_life == "auto" else "as chosen"
    return (
        f"A rating given t days before {written_day(adjustments.last_day)} weighs "
        f"2^(-t/{adjustments.half_life:g}), with the half-life {origin}."
    )


def _facts(results: Results) -> Iterator[Fact]:
    if results.adjustments.half_life is not None:
        yield "Age", _rule(results)


def _phrases(results: Results) -> Phrases | None:
    if not results.adjustments.fades:
        return None
    units = results.terms.units
    name = "fair average" if results.adjustments.judged else "recent average"
    name = f"recent {results.terms.average}" if results.rivalry else name
    said = f"recent {units} count more", f"with recent {units} counting more"
    return Phrases(f"The {units}’ dates", *said, name)


ADJUSTMENT = Adjustment(
    lambda listing: recency_text(listing.first), _facts, recency_reason, _phrases
)
