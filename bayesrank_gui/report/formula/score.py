"""Scores in words that a spreadsheet and a database both understand."""

from collections.abc import Callable

from bayesrank_gui.analysis.results.listing import Listing
from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.core.estimate.methods.wilson import normal_point
from bayesrank_gui.core.estimate.shrinkage import number


def score_inputs(listing: Listing) -> tuple[str, str]:
    """The keys of the count and the average that the method is given."""
    is_fair = listing.has_effective_counts
    return ("effective_ratings", "fair_average") if is_fair else ("ratings", "average")


def estimate_expression(
    results: Results, count: str, total: str, mean: str, weight: str
) -> str | None:
    """`total` is the count times the average. None where the estimate needs the spread too."""
    if results.rivalry:
        return None
    if results.prior.origin in ("normal", "flat"):
        return f"{total} / ({count})" if results.prior.origin == "flat" else None
    return results.prior.shrinkage.expression(results.measure, count, total, mean, weight)


def score_expression(
    results: Results, count: str, total: str, mean: str, weight: str
) -> str | None:
    settings = results.settings
    if settings.percentile is not None:
        return None
    if results.prior_decides:
        return estimate_expression(results, count, total, mean, weight)
    if settings.method_id == "average":
        return f"{total} / ({count})"
    if settings.method_id != "wilson":
        return None
    z, sign = normal_point(settings.level), "+" if settings.lower_is_better else "-"
    root = f"SQRT({total} * ({count} - {total}) / ({count}) + {number(z * z / 4)})"
    return (
        f"({total} + {number(z * z / 2)} {sign} {number(z)} * {root}) / ({count} + {number(z * z)})"
    )


def in_sheet_units(
    expression: Callable[..., str | None], results: Results, count: str, average: str, *prior: str
) -> str | None:
    """Over the workbook's cells, which hold a duration in days. `prior` is its mean and weight."""
    if (unit := results.measure.sheet_unit) == 1:
        return expression(results, count, f"{count}*{average}", *prior)
    mean = f"({prior[0]}*{unit:g})"
    text = expression(results, count, f"{count}*{average}*{unit:g}", mean, prior[1])
    return text and f"({text})/{unit:g}"
