"""The heading that the PDF and the workbook share."""

from datetime import date

import numpy as np

from bayesrank_gui.analysis.listing import Listing
from bayesrank_gui.analysis.pipeline import Analysis
from bayesrank_gui.analysis.text.cut import cut_tie
from bayesrank_gui.analysis.text.words import counted, first_few, plural
from bayesrank_gui.core.arrays import Ints
from bayesrank_gui.project.project import Source
from bayesrank_gui.tables.cells.dates import written_day
from bayesrank_gui.tables.display import isolated, legible, one_line
from bayesrank_gui.tables.problems import quoted


def report_title(analysis: Analysis) -> str:
    title = legible(analysis.project.report.title.strip())
    return title or f"Ranking of {plural(analysis.reading.noun)}"


def provenance(analysis: Analysis, listing: Listing, day: date) -> str:
    source = analysis.project.source
    origin = "; ".join(map(_source_name, (source, *source.added)))
    items = counted(len(np.unique(analysis.narrowed.origin)), listing.first.noun)
    total = sum(group.results.ratings.as_given.count.sum() for group in listing.groups)
    ratings = listing.first.terms.count(total)
    written = written_day((day - date(1970, 1, 1)).days)
    return f"{written}  ·  {items}, {ratings}  ·  Source: {origin}"


def _source_name(source: Source) -> str:
    name = isolated(one_line(source.name)) or "a pasted or typed table"
    return f"{name}, sheet {isolated(one_line(source.sheet))}" if source.sheet else name


def exported_items(analysis: Analysis, listing: Listing) -> Ints:
    return listing.best(analysis.project.report.items)


def tie_warning(listing: Listing, kept: int | None) -> str:
    """Where only the first `kept` items of each group are given, and that parts equal ones."""
    if not listing.is_overview:
        return cut_tie(listing.first, kept)
    tied = [quoted(group.label) for group in listing.groups if cut_tie(group.results, kept)]
    return f"The list is cut within a tie in {first_few(tied[:5], len(tied))}." if tied else ""
