"""The heading that the PDF and the workbook share."""

from datetime import date

from bayesrank_gui.analysis.pipeline import Analysis, Results
from bayesrank_gui.analysis.text.words import counted, plural
from bayesrank_gui.core.arrays import Ints

_MONTHS = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
]


def report_title(analysis: Analysis) -> str:
    return analysis.project.report.title.strip() or f"Ranking of {plural(analysis.reading.noun)}"


def provenance(analysis: Analysis, results: Results, day: date) -> str:
    source = analysis.project.source
    origin = source.name or "a pasted or typed table"
    origin += f", sheet {source.sheet}" if source.sheet else ""
    items = counted(len(results.names), results.noun)
    ratings = counted(results.ratings.count.sum(), "rating")
    return (
        f"{day.day} {_MONTHS[day.month - 1]} {day.year}  ·  {items}, {ratings}  ·  Source: {origin}"
    )


def exported_items(analysis: Analysis, results: Results) -> Ints:
    return results.ranking.order[: analysis.project.report.items]
