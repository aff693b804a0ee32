"""Scores in words that a spreadsheet and a database both understand."""

from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.core.estimate.methods.wilson import normal_point
from bayesrank_gui.core.estimate.shrinkage import number


def score_inputs(results: Results) -> tuple[str, str]:
    """The keys of the count and the average that the method is given."""
    is_fair = results.adjustments.is_asked
    return ("effective_ratings", "fair_average") if is_fair else ("ratings", "average")


def estimate_expression(
    results: Results, count: str, total: str, mean: str, weight: str
) -> str | None:
    """`total` is the count times the average. None where the estimate needs the spread too."""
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
