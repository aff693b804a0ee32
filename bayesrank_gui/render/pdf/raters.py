"""The report's table of raters."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from bayesrank_gui.analysis.words import capitalised, counted, plural
from bayesrank_gui.render.marks import LEFT, RIGHT, label
from bayesrank_gui.render.pdf.flow import Block, heading, paragraph, text_area
from bayesrank_gui.render.theme import PAPER, colour, paper_font
from bayesrank_gui.report.parts.rater_rows import RaterRows

_MOST_RATERS, _ROW = 500, 19
_SHARES = (0.27, 0.1, 0.19, 0.2, 0.11, 0.13)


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
