"""The heading that the PDF and the workbook share."""

from datetime import date

from bayesrank_gui.analysis.pipeline import Analysis
from bayesrank_gui.analysis.results import Results
from bayesrank_gui.analysis.text.words import counted, ordinal, plural
from bayesrank_gui.core.arrays import Ints
from bayesrank_gui.project.project import Source
from bayesrank_gui.tables.cells.dates import written_day
from bayesrank_gui.tables.display import isolated, legible, one_line


def report_title(analysis: Analysis) -> str:
    title = legible(analysis.project.report.title.strip())
    return title or f"Ranking of {plural(analysis.reading.noun)}"


def provenance(analysis: Analysis, results: Results, day: date) -> str:
    source = analysis.project.source
    origin = "; ".join(map(_source_name, (source, *source.added)))
    items = counted(len(results.names), results.noun)
    ratings = results.terms.count(results.ratings.count.sum())
    written = written_day((day - date(1970, 1, 1)).days)
    return f"{written}  ·  {items}, {ratings}  ·  Source: {origin}"


def _source_name(source: Source) -> str:
    name = isolated(one_line(source.name)) or "a pasted or typed table"
    return f"{name}, sheet {isolated(one_line(source.sheet))}" if source.sheet else name


def exported_items(analysis: Analysis, results: Results) -> Ints:
    return results.order[: analysis.project.report.items]


def cut_tie(results: Results, kept: int | None) -> str:
    """A warning where only the first `kept` items are given, and the next has the last's rank."""
    if not kept or kept >= len(results.ranked):
        return ""
    rank = results.value("rank", results.ranked[kept - 1])
    left_out = int((results.values("rank", results.ranked[kept:]) == rank).sum())
    if not left_out:
        return ""
    verb = "shares" if left_out == 1 else "share"
    return (
        f"The list is cut within a tie: {counted(left_out, f'more {results.noun}')} "
        f"{verb} {ordinal(rank)} place."
    )
