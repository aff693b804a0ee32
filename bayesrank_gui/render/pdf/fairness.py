"""The report's sections on who moved for their raters, and on the raters themselves."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from bayesrank_gui.analysis.listing import Listing
from bayesrank_gui.analysis.pipeline import Analysis
from bayesrank_gui.analysis.rater_rows import rater_rows
from bayesrank_gui.analysis.text.raters import move_text
from bayesrank_gui.analysis.text.words import capitalised, counted, ordinal, plural
from bayesrank_gui.core.arrays import Ints
from bayesrank_gui.render.marks import LEFT, RIGHT, label
from bayesrank_gui.render.pdf.flow import Block, heading, paragraph, term, text_area
from bayesrank_gui.render.theme import PAPER, colour, paper_font

_MOST_MOVES, _MOST_RATERS, _ROW = 30, 500, 19
_SHARES = (0.27, 0.1, 0.19, 0.2, 0.11, 0.13)


def moves(listing: Listing, items: Ints) -> Iterator[Block]:
    if not listing.first.fairness.judged:
        return
    moved = list(islice(_moves(listing, items), _MOST_MOVES + 1))
    if moved:
        yield from heading(
            f"Who moved when the {plural(listing.first.fairness.rater_noun)} were allowed for"
        )
    yield from (term(name, text, 10) for name, text in moved[:_MOST_MOVES])
    if len(moved) > _MOST_MOVES:
        yield paragraph(f"These are the first {_MOST_MOVES}. The workbook has more.", 11)


def raters(analysis: Analysis, listing: Listing) -> Iterator[Block]:
    if not analysis.project.report.names_raters or not (rows := rater_rows(analysis)):
        return
    noun = listing.first.fairness.rater_noun
    yield from heading(f"{capitalised(plural(noun))}, the harshest first")
    header = Block(_ROW, partial(_draw_row, rows.headings, is_header=True), keep_with_next=True)
    yield header
    for row in range(min(len(rows), _MOST_RATERS)):
        yield Block(_ROW, partial(_draw_row, rows.cells(row), is_header=False), header=header)
    if (more := len(rows) - _MOST_RATERS) > 0:
        yield paragraph(f"The workbook has {counted(more, f'more {noun}')}.", 11)


def _moves(listing: Listing, items: Ints) -> Iterator[tuple[str, str]]:
    for item, number in zip(items.tolist(), listing.group_numbers(items).tolist(), strict=True):
        group = listing.groups[number]
        if text := move_text(group.results, own := item - group.start):
            place = ordinal(group.results.value("rank", own))
            yield f"{group.results.label(own)} ({place})", text


def _draw_row(cells: Sequence[str], painter: QPainter, *, is_header: bool) -> None:
    left, width = 0.0, text_area().width()
    painter.setFont(paper_font(10, heavy=is_header))
    for text, share in zip(cells, _SHARES, strict=True):
        box = QRectF(left, 0, width * share, _ROW)
        label(painter, box, text, PAPER.muted if is_header else PAPER.text, RIGHT if left else LEFT)
        left = box.right()
    painter.fillRect(QRectF(0, _ROW - 1, width, 1), colour(PAPER.grid))
