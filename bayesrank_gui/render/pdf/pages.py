"""Lays the outline out as blocks, in the order of the report."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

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

_Fit = tuple[int, int, int]
"""The size of type, the padding, and the most lines for a name."""
_FULL, _FITS = (10, 3, 30), ((11, 6, 6), (11, 4, 3), (10, 3, 2), (10, 2, 1))
_TOGETHER = 5  # Facts at a list's end or start, so that a page has more than a line or two of it.
_MOST_RATERS, _ROW = 500, 19
_SHARES = (0.27, 0.1, 0.19, 0.2, 0.11, 0.13)


def report_blocks(outline: Outline, figures: Sequence[Figure]) -> Iterator[Block]:
    yield from _first_page(outline)
    if outline.moves:
        yield from heading(outline.moves_heading)
        moves = [term(name, text, 10) for name, text in outline.moves]
        yield from (stacked(moves[:_TOGETHER]), *moves[_TOGETHER:])
    for figure in figures:
        yield from heading(figure.title)
        caption = paragraph(
            outline.listing.first.terms.filled(figure.kind.caption), 11, ink=PAPER.muted
        )
        yield stacked([caption, Block(6), _picture(figure)])
    if outline.rest:
        yield from _table(outline.listing, outline.rest, _FULL, goes_on=True)
    if outline.raters:
        yield from rater_blocks(outline.raters, outline.listing.first.terms.rater)
    yield from heading("The data, and what was left out")
    for text in outline.notes:
        yield from (paragraph(text, 11), Block(3))
    yield from heading("How to redo the calculation")
    facts = [term(name, text, 11) for name, text in outline.method]
    yield from (*facts[:-_TOGETHER], stacked(facts[-_TOGETHER:]))


def _first_page(outline: Outline) -> list[Block]:
    """Long names give up lines until everything fits on the page, if it can."""
    opening, key = list(_opening(outline)), paragraph(_key(outline), 10, ink=PAPER.muted)
    closing = [Block(7), key, Block(16), *(term(*fact, 11) for fact in outline.reasons)]

    def laid_out(fit: _Fit, *, goes_on: bool) -> list[Block]:
        tables = (_table(outline.listing, each, fit, goes_on=goes_on) for each in outline.answers)
        return [*opening, *(block for table in tables for block in table), *closing]

    room = text_area().height()
    if sum(len(table.items) for table in outline.answers) * _FITS[-1][0] < room:
        # Columns that need a second table can wait, if the full one is still to come.
        for goes_on, fit in product((True, False) if outline.rest else (True,), _FITS):
            if sum(block.height for block in laid_out(fit, goes_on=goes_on)) <= room:
                return laid_out(fit, goes_on=goes_on)
    return laid_out(_FULL, goes_on=True)


def _table(listing: Listing, table: Excerpt, fit: _Fit, *, goes_on: bool) -> Iterator[Block]:
    yield from heading(table.heading)
    yield from table_blocks(listing, table, *fit, goes_on=goes_on)
    if table.note:
        yield from (Block(7), paragraph(table.note, 11))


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
        f"The {terms.adjusted} (dot) is the best guess of the true {terms.rating}, and the bar is "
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
