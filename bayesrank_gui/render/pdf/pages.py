"""What the report says, in order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPicture

from bayesrank_gui.analysis.listing import Listing
from bayesrank_gui.analysis.pipeline import Analysis
from bayesrank_gui.analysis.text.criteria import APART, tipping_text, weights_text
from bayesrank_gui.analysis.text.line import ranked_by
from bayesrank_gui.analysis.text.method import caveat, listing_facts, listing_method
from bayesrank_gui.analysis.text.stability import stability
from bayesrank_gui.analysis.text.table import omissions, what_was_read
from bayesrank_gui.analysis.text.verdict import verdict_of
from bayesrank_gui.analysis.text.words import counted, plural, spelled
from bayesrank_gui.core.arrays import Ints
from bayesrank_gui.render.pdf.fairness import moves, raters
from bayesrank_gui.render.pdf.flow import Block, heading, paragraph, stacked, term, text_area
from bayesrank_gui.render.pdf.wide_table import table_blocks
from bayesrank_gui.render.theme import PAPER, colour
from bayesrank_gui.report.summary import exported_items, provenance, report_title, tie_warning

_FIRST_PAGE_ITEMS, _MOST_NAME_LINES, _MOST_PROBLEMS = 10, 30, 200
_FIRST_PAGE_COLUMNS, _MOST_COLUMNS = 8, 100
_SETTINGS = "These are the usual ranking formulas, and a weaker and a stronger starting assumption."


@dataclass(frozen=True)
class Figure:
    title: str
    caption: str
    picture: QPicture
    height: int


def report_blocks(
    analysis: Analysis, listing: Listing, figures: Sequence[Figure]
) -> Iterator[Block]:
    items = exported_items(analysis, listing)
    if listing.is_overview:
        yield from _overview(analysis, listing, items)
    else:
        yield from _one_ranking(analysis, listing, items, figures)
    yield from raters(analysis, listing)
    yield from heading("The data, and what was left out")
    nothing = f"Nothing {'else ' if listing.filter_text else ''}was left out."
    notes = list(omissions(analysis, _MOST_PROBLEMS)) or [nothing]
    read = [
        ranked_by(analysis.project, _MOST_COLUMNS),
        what_was_read(analysis),
        listing.filter_text,
    ]
    for text in [*read, *notes]:
        yield paragraph(text, 11)
    yield from heading("How to redo the calculation")
    yield from (term(name, text, 11) for name, text in listing_facts(listing))


def _overview(analysis: Analysis, listing: Listing, items: Ints) -> Iterator[Block]:
    most = analysis.project.report.items
    yield from _opening(analysis, listing)
    yield from heading(f"The best {spelled(most)} of each group" if most else "Each group")
    yield from table_blocks(listing, items, 10, 3, _MOST_NAME_LINES)
    yield from _tie_note(listing, most)
    yield from _closing(analysis, listing)
    yield from moves(listing, items)


def _one_ranking(
    analysis: Analysis, listing: Listing, items: Ints, figures: Sequence[Figure]
) -> Iterator[Block]:
    yield from _first_page(analysis, listing, items)
    yield from moves(listing, items)
    for figure in figures:
        yield from heading(figure.title)
        yield stacked([paragraph(figure.caption, 11, ink=PAPER.muted), Block(6), _picture(figure)])
    if len(items) > _FIRST_PAGE_ITEMS:
        everything = len(items) == len(listing.names)
        count = counted(len(listing.names), listing.first.noun)
        yield from heading(f"All {count}" if everything else f"The best {len(items):,} of {count}")
        yield from table_blocks(listing, items, 10, 3, _MOST_NAME_LINES)
        yield from _tie_note(listing, len(items))


def _first_page(analysis: Analysis, listing: Listing, items: Ints) -> list[Block]:
    """Long names give up lines until everything fits on the page."""
    first = items[:_FIRST_PAGE_ITEMS]
    opening, closing = (
        list(_opening(analysis, listing)),
        [*_tie_note(listing, len(first)), *_closing(analysis, listing)],
    )
    whole = len(first) == len(listing.names)
    title = heading("The ranking" if whole else f"The top {spelled(len(first))}")
    for size, padding, lines in ((11, 6, 6), (11, 4, 3), (10, 3, 2), (10, 2, 1)):
        table = table_blocks(listing, first, size, padding, lines)
        blocks = [*opening, *title, *table, *closing]
        if sum(block.height for block in blocks) <= text_area().height():
            break
    return blocks


def _opening(analysis: Analysis, listing: Listing) -> Iterator[Block]:
    yield paragraph(report_title(analysis), 26, heavy=True)
    yield Block(4)
    yield paragraph(provenance(analysis, listing, date.today()), 11, ink=PAPER.muted)
    yield paragraph(ranked_by(analysis.project, _FIRST_PAGE_COLUMNS), 11, ink=PAPER.muted)
    if note := analysis.project.report.note.strip():
        yield Block(10)
        yield paragraph(note if note.count("\n") < 6 else " ".join(note.split()), 12)
    yield Block(16)
    outcome = verdict_of(listing)
    details = replace(outcome, raw_leader="").details  # That has a heading of its own.
    words = stacked(
        [
            Block(13),
            paragraph(outcome.headline, 16, heavy=True, indent=20, inset=16),
            Block(4 * bool(details)),
            paragraph(details, 12, indent=20, inset=16),
            Block(13),
        ]
    )

    def draw(painter: QPainter) -> None:
        painter.fillRect(QRectF(0, 0, text_area().width(), words.height), colour(PAPER.window))
        painter.fillRect(QRectF(0, 0, 4, words.height), colour(PAPER.accent))

    yield stacked([Block(0, draw), words])


def _closing(analysis: Analysis, listing: Listing) -> Iterator[Block]:
    results = listing.first
    key = (
        "The adjusted rating (dot) is the best guess of the true rating, and the bar is where that "
    )
    key += "likely lies. The ring is the plain average."
    if weights_text(results):
        key += f" {APART}"
    if listing.is_split.any():
        key += f" ± marks {plural(results.noun)} whose raters are split."
    yield Block(7)
    yield paragraph(key, 10, ink=PAPER.muted)
    yield Block(16)
    stable = stability(results)
    for name, text in (
        ("Why not the best average?", verdict_of(listing).raw_leader),
        ("Does the method matter?", stable and f"{stable} {_SETTINGS}"),
        ("Do the weights matter?", tipping_text(results, analysis.findings)),
        ("How it was ranked", listing_method(listing)),
        ("What this cannot tell", caveat(results)),
    ):
        if text:
            yield term(name, text, 11)


def _tie_note(listing: Listing, kept: int | None) -> list[Block]:
    note = tie_warning(listing, kept)
    return [Block(7), paragraph(note, 11)] if note else []


def _picture(figure: Figure) -> Block:
    def draw(painter: QPainter) -> None:
        # Qt replays a picture at the screen's resolution, not at the page's.
        factor = figure.picture.logicalDpiX() / painter.device().logicalDpiX()
        painter.scale(factor, factor)
        painter.drawPicture(QPointF(), figure.picture)

    return Block(figure.height, draw)
