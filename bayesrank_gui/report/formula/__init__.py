"""The score as a formula for the user's own sheet or query, with the values in use."""

from dataclasses import dataclass

from bayesrank_gui.analysis.listing import Listing
from bayesrank_gui.analysis.pipeline import Analysis
from bayesrank_gui.analysis.text.method import method_name, score_label
from bayesrank_gui.report.formula.inputs import inputs_of
from bayesrank_gui.report.formula.languages import Language, Sheets, Sql
from bayesrank_gui.report.formula.score import number, score_expression
from bayesrank_gui.tables.errors import TableError


@dataclass(frozen=True)
class Formulas:
    sheet: str
    """For Excel, Google Sheets and Calc."""
    sql: str
    notes: tuple[str, ...]


def formulas_for(analysis: Analysis, listing: Listing, decimal: str = ".") -> Formulas:
    """A score that is no such formula is a `TableError` that says why."""
    results = listing.first
    if listing.is_overview and len(listing.groups) > 1:
        raise TableError("Each group has a formula of its own. Open one, or filter to it.")
    prior = number(results.scale.from_unit(results.prior.mean)), number(results.prior.weight)
    if score_expression(results, "n", "t", *prior) is None:
        raise TableError(
            f"The {(score_label(results) or 'score').lower()} of the {method_name(results)} takes "
            "more than a count and an average, so it has no short formula. Rank by the adjusted "
            "rating of the recommended method, and ask again."
        )
    inputs = inputs_of(analysis, listing)

    def written(language: Language) -> str:
        count, total = inputs.count_and_total(language)
        return language.where_rated(count, score_expression(results, count, total, *prior) or "")

    order = "lowest" if results.settings.lower_is_better else "highest"
    notes = (
        *inputs.notes,
        f"Put the {order} first. With no {results.terms.units}, there is no score.",
        listing.filter_text and f"Its numbers suit only the filtered rows. {listing.filter_text}",
        "Its numbers come from today's table, so fetch it again when that has changed much."
        if results.prior.is_fitted or results.prior.origin == "overall"
        else "",
    )
    sheet = written(Sheets(inputs.first_row, inputs.last_row))
    if decimal == ",":
        sheet = sheet.replace(",", ";").replace(".", ",")
    return Formulas(sheet, written(Sql(inputs.titles)), tuple(filter(None, notes)))
