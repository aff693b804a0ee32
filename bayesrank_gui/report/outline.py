"""All that a report says. The PDF, the workbook and the copied text only lay it out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np

from bayesrank_gui.analysis.adjustments.base import Fact
from bayesrank_gui.analysis.adjustments.criteria import tipping_text
from bayesrank_gui.analysis.asking.line import ranked_by
from bayesrank_gui.analysis.method_words import ranking_method, score_label
from bayesrank_gui.analysis.pipeline import Analysis
from bayesrank_gui.analysis.results.listing import Listing
from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.words import capitalised, counted, plural
from bayesrank_gui.answers import answers_to, asked
from bayesrank_gui.answers.base import Excerpt
from bayesrank_gui.answers.pick.surprises import why_not_best_average
from bayesrank_gui.core.arrays import Ints
from bayesrank_gui.project.project import Project, Source
from bayesrank_gui.report.parts.accounting import notes_by_kind, rows_text, what_was_read
from bayesrank_gui.report.parts.excerpts import answer_tables, other_items, tie_warning
from bayesrank_gui.report.parts.facts import adjustments_text, listing_facts
from bayesrank_gui.report.parts.moves import moves, moves_heading
from bayesrank_gui.report.parts.rater_rows import RaterRows, rater_rows
from bayesrank_gui.report.parts.trust import caveat, stability
from bayesrank_gui.report.parts.verdict import verdict_of
from bayesrank_gui.tables.cells.dates import written_day
from bayesrank_gui.tables.display import isolated, legible, one_line
from bayesrank_gui.tables.headers import column_titles
from bayesrank_gui.tables.layout import Layout
from bayesrank_gui.tables.roles import Role, Shape
from bayesrank_gui.tables.vocabulary import meaning

_FIRST_COLUMNS, _MOST_COLUMNS, _LONGEST_SUBJECT = 8, 100, 50
_SUBJECTS = frozenset({"aspect", "thing", "group"})
_SENTENCE_END = re.compile(r"\.(?= |$)")


@dataclass(frozen=True, eq=False)
class Outline:
    listing: Listing
    items: Ints
    """Those that the user has asked to export."""
    tie: str
    """Where they stop within a tie."""
    title: str
    note: str
    provenance: str
    basis: list[Fact]
    """Which column was ranked and which way, the filter, the adjustments, and the rows."""
    headline: str
    details: str
    answers: list[Excerpt]
    reasons: list[Fact]
    moves_heading: str
    moves: list[Fact]
    rest: Excerpt | None
    raters: RaterRows | None
    """None unless the user has asked to name them."""
    notes: list[str]
    method: list[Fact]
    """Without what the opening and the reasons have said."""
    has_appendix: bool
    layout: Layout


def outline_of(analysis: Analysis, listing: Listing) -> Outline:
    """The analysis must be complete."""
    project, results, outcome = analysis.project, listing.first, verdict_of(listing)
    most = project.report.items
    items, answers = listing.best(most), answer_tables(listing, most)
    is_pick = results.question == "pick" and not listing.is_overview
    surprise = why_not_best_average(results) if is_pick else ""
    stable = stability(results) if results.question == "pick" else ""
    every_column = ranked_by(project, analysis.reading.given, _MOST_COLUMNS)
    return Outline(
        listing,
        items,
        tie_warning(listing, most),
        title=legible(project.report.title.strip()) or usual_title(project, results),
        note=project.report.note.strip(),
        provenance=_provenance(analysis, listing),
        basis=_facts(
            (
                "Columns",
                first_columns := ranked_by(project, analysis.reading.given, _FIRST_COLUMNS),
            ),
            ("Filter", listing.filter_text),
            ("Adjustments", adjustments_text(listing)),
            ("Rows", rows_text(analysis)),
        ),
        headline=outcome.headline,
        details=outcome.details,
        answers=answers,
        reasons=_facts(
            ("Why not the best average?", "" if surprise in outcome.sentences else surprise),
            ("Does the method matter?", stable),
            ("Do the weights matter?", tipping_text(results, analysis.findings)),
            *(() if listing.is_overview else _next_steps(results)),
            ("How it was ranked", ranking_method(listing)),
            ("What this cannot tell", caveat(analysis, results)),
        ),
        moves_heading=moves_heading(results),
        moves=moves(listing, answers[0].items),
        rest=other_items(listing, most, answers),
        raters=rater_rows(analysis) if project.report.names_raters else None,
        notes=[
            *([] if every_column == first_columns else [every_column]),
            what_was_read(analysis),
            *notes_by_kind(analysis),
        ],
        method=list(_still_to_say(listing)),
        has_appendix=project.report.appendix,
        layout=project.layout,
    )


def usual_title(project: Project, results: Results) -> str:
    """ "Agents by Courtesy: who is out of line?" Headers that say nothing are left out."""
    layout, question = project.layout, asked(results).question(results)
    titles = column_titles(project.sheet, layout)

    def particular(columns: Sequence[int]) -> str:
        said = meaning(header := titles[columns[0]]) if len(columns) == 1 else None
        is_telling = said and layout.header_rows and (said.unknown or said.concepts & _SUBJECTS)
        is_usable = is_telling and len(header) <= _LONGEST_SUBJECT and "?" not in header
        return isolated(one_line(header)) if is_usable else ""

    subject = capitalised(plural(results.noun))
    if results.noun == "item":
        subject = particular(layout.columns(Role.ITEM))
    is_rated = layout.shape is not Shape.LEVELS and not (results.terms.events or results.rivalry)
    aspect = particular(layout.rated_columns) if is_rated else ""
    subject = f"{subject} by {aspect}" if subject and aspect else subject or aspect
    return f"{subject}: {question[0].lower()}{question[1:]}" if subject else question


def _next_steps(results: Results) -> Iterator[Fact]:
    return (fact for answer in answers_to(results) for fact in answer.next_steps(results))


def _facts(*facts: Fact) -> list[Fact]:
    return [fact for fact in facts if fact[1]]


def _still_to_say(listing: Listing) -> Iterator[Fact]:
    said = f"{ranking_method(listing)} {adjustments_text(listing)}"
    for name, text in listing_facts(listing):
        if name == "Sorted by" and not score_label(listing.first):
            continue
        ends = [found.end() for found in _SENTENCE_END.finditer(text)]
        repeated = max((end for end in ends if text[:end] in said), default=0)
        if rest := text[repeated:].strip():
            yield name, rest


def _provenance(analysis: Analysis, listing: Listing) -> str:
    source = analysis.project.source
    origin = "; ".join(map(_source_name, (source, *source.added)))
    items = counted(len(np.unique(analysis.narrowed.origin)), listing.first.noun)
    total = sum(group.results.ratings.as_given.total_count for group in listing.groups)
    written = written_day((date.today() - date(1970, 1, 1)).days)
    return f"{written}  ·  {items}, {listing.first.terms.count(total)}  ·  Source: {origin}"


def _source_name(source: Source) -> str:
    name = isolated(one_line(source.name)) or "a pasted or typed table"
    return f"{name}, sheet {isolated(one_line(source.sheet))}" if source.sheet else name
