"""Lays the parts of the outline out as blocks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from bayesrank_gui.analysis.adjustments.base import Fact
from bayesrank_gui.analysis.adjustments.criteria import ADDING_UP, weights_text
from bayesrank_gui.analysis.results.listing import Listing
from bayesrank_gui.analysis.words import capitalised, counted, plural
from bayesrank_gui.answers.base import Excerpt
from bayesrank_gui.render.marks import LEFT, RIGHT, label
from bayesrank_gui.render.pdf.figures import Figure
from bayesrank_gui.render.pdf.flow import Block, heading, paragraph, stacked, term, text_area
from bayesrank_gui.render.pdf.wide_table import table_blocks
from bayesrank_gui.render.theme import PAPER, colour, paper_font
from bayesrank_gui.report.outline import Outline
from bayesrank_gui.report.parts.rater_rows import RaterRows

_TOGETHER = 3  # Lines at a list's start, so that its heading is not left with one.
_MOST_RATERS, _ROW = 500, 19
_SHARES = (0.27, 0.1, 0.19, 0.2, 0.11, 0.13)
WHOLE_NAMES = 30  # Lines.


class Spacing(NamedTuple):
    size: int
    """Of the type in the first tables, and in the reasons under them."""
    padding: float
    later_padding: float
    """Of the rows in a table that is looked things up in."""
    small: int
    """The size of the type that says how the work was done."""
    gap: float
    """Under a fact."""
    section: float
    """Above a heading."""


def first_page(outline: Outline, spacing: Spacing, most_lines: int) -> Iterator[Block]:
    """`most_lines` is for each name."""
    yield from _opening(outline)
    for table in outline.answers:
        yield from heading(table.heading, spacing.section)
        yield from _table(outline.listing, table, spacing.size, spacing.padding, most_lines)
    yield from (Block(7), paragraph(_key(outline), spacing.size - 1, ink=PAPER.muted))
    yield Block(spacing.section - 4)
    yield from (term(*fact, spacing.size, spacing.gap) for fact in outline.reasons)


def figure_blocks(outline: Outline, figure: Figure, spacing: Spacing) -> Iterator[Block]:
    yield from heading(figure.title, spacing.section - spacing.gap)
    caption = outline.listing.first.terms.filled(figure.kind.caption)
    yield stacked([paragraph(caption, spacing.small, ink=PAPER.muted), Block(4), _picture(figure)])


def later_pages(outline: Outline, spacing: Spacing) -> Iterator[Block]:
    if outline.rest:
        yield from heading(outline.rest.heading, spacing.section)
        yield from _table(outline.listing, outline.rest, 10, spacing.later_padding, WHOLE_NAMES)
    if outline.moves:
        yield from _facts(outline.moves_heading, outline.moves, spacing)
    if outline.raters:
        yield from rater_blocks(outline.raters, outline.listing.first.terms.rater)
    method = outline.method
    if len(outline.notes) == 1:
        method = [("The data", outline.notes[0]), *method]
    else:
        yield from heading("The data, and what was left out", spacing.section)
        for text in outline.notes:
            yield from (paragraph(text, spacing.small), Block(3))
    yield from _facts("How to redo the calculation", method, spacing)


def appendix(outline: Outline, figures: Sequence[Figure], spacing: Spacing) -> Iterator[Block]:
    yield paragraph("Appendix", 20, heavy=True)
    for figure in figures:
        yield from figure_blocks(outline, figure, spacing)


def _facts(title: str, facts: list[Fact], spacing: Spacing) -> Iterator[Block]:
    yield from heading(title, spacing.section)
    terms = [term(*fact, spacing.small, spacing.gap - 2) for fact in facts]
    yield from (replace(each, keep_with_next=True) for each in terms[: _TOGETHER - 1])
    yield from terms[_TOGETHER - 1 :]


def _table(
    listing: Listing, table: Excerpt, size: int, padding: float, most_lines: int
) -> Iterator[Block]:
    yield from table_blocks(listing, table, size, padding, most_lines)
    if table.note:
        yield from (Block(7), paragraph(table.note, size))


def _opening(outline: Outline) -> Iterator[Block]:
    yield paragraph(outline.title, 26 if len(outline.title) < 45 else 20, heavy=True)
    yield Block(4)
    yield paragraph(outline.provenance, 11, ink=PAPER.muted)
    yield paragraph(" ".join(text for _, text in outline.basis), 11, ink=PAPER.muted)
    if note := outline.note:
        yield Block(10)
        yield paragraph(note if note.count("\n") < 6 else " ".join(note.split()), 12)
    yield Block(16)
    words = stacked(
        [
            Block(13),
            paragraph(outline.headline, 16, heavy=True, indent=20, inset=16),
            Block(4 * bool(outline.details)),
            paragraph(outline.details, 12, indent=20, inset=16),
            Block(13),
        ]
    )

    def draw(painter: QPainter) -> None:
        painter.fillRect(QRectF(0, 0, text_area().width(), words.height), colour(PAPER.window))
        painter.fillRect(QRectF(0, 0, 4, words.height), colour(PAPER.accent))

    yield stacked([Block(0, draw), words])


def _key(outline: Outline) -> str:
    listing, terms = outline.listing, outline.listing.first.terms
    parts = [
        f"The {terms.adjusted} (dot) is {terms.guess}, and the bar is "
        f"where that likely lies. The ring is the plain {terms.wording.average}."
    ]
    if weights_text(listing.first):
        parts.append(ADDING_UP)
    tables = [*outline.answers, *filter(None, [outline.rest])]
    if any(listing.is_split[table.items].any() for table in tables):
        parts.append(f"± marks {plural(listing.first.noun)} whose raters are split.")
    return " ".join(parts)


def _picture(figure: Figure) -> Block:
    def draw(painter: QPainter) -> None:
        assert figure.picture is not None
        # Qt replays a picture at the screen's resolution, not at the page's.
        factor = figure.picture.logicalDpiX() / painter.device().logicalDpiX()
        painter.scale(factor, factor)
        painter.drawPicture(QPointF(), figure.picture)

    return Block(figure.height, draw)


def rater_blocks(rows: RaterRows, noun: str) -> Iterator[Block]:
    yield from heading(f"{capitalised(plural(noun))}, the harshest first")
    header = Block(_ROW, partial(_draw_row, rows.headings, is_header=True), keep_with_next=True)
    yield header
    for row in range(min(len(rows), _MOST_RATERS)):
        yield Block(_ROW, partial(_draw_row, rows.cells(row), is_header=False), header=header)
    if (more := len(rows) - _MOST_RATERS) > 0:
        yield paragraph(f"The workbook has {counted(more, f'more {noun}')}.", 11)


def _draw_row(cells: Sequence[str], painter: QPainter, *, is_header: bool) -> None:
    left, width = 0.0, text_area().width()
    painter.setFont(paper_font(10, heavy=is_header))
    for text, share in zip(cells, _SHARES, strict=True):
        box = QRectF(left, 0, width * share, _ROW)
        label(painter, box, text, PAPER.muted if is_header else PAPER.text, RIGHT if left else LEFT)
        left = box.right()
    painter.fillRect(QRectF(0, _ROW - 1, width, 1), colour(PAPER.grid))
