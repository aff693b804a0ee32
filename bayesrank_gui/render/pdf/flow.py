"""Blocks that flow down a page. Lengths are in 96ths of an inch."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QFont,
    QFontMetricsF,
    QPageSize,
    QPainter,
    QTextLayout,
    QTextOption,
)

from bayesrank_gui.render.region import uses_letter_paper
from bayesrank_gui.render.theme import PAPER, colour, paper_font
from bayesrank_gui.tables.display import legible

RESOLUTION, _MARGIN, FOOTER = 96, 54, 16
_TERM_WIDTH = 150


@dataclass(frozen=True, slots=True)
class Block:
    height: float
    draw: Callable[[QPainter], None] | None = None
    """Called with the origin at the block's top left. None is a gap, which starts no page."""
    keep_with_next: bool = False
    header: "Block | None" = None
    """Repeated above this block if it starts a page."""

    def paint(self, painter: QPainter, left: float = 0, top: float = 0) -> None:
        if self.draw:
            before = painter.transform()
            painter.translate(left, top)
            self.draw(painter)
            painter.setTransform(before)


def page_size() -> QPageSize:
    return QPageSize(
        QPageSize.PageSizeId.Letter if uses_letter_paper() else QPageSize.PageSizeId.A4
    )


def text_area() -> QRectF:
    page = QRectF(page_size().rectPixels(RESOLUTION))
    return page.adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN - FOOTER)


def wrap(text: str, font: QFont, width: float, most_lines: int = 40) -> list[str]:
    """Breaks at spaces where it can, and within a word where it must."""
    lines = []
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    option.setUseDesignMetrics(True)
    for part in legible(text).splitlines() or [""]:
        layout, units = QTextLayout(part, font), part.encode("utf-16-le")
        layout.setTextOption(option)
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(width)
            start = 2 * line.textStart()
            lines.append(units[start : start + 2 * line.textLength()].decode("utf-16-le").rstrip())
        layout.endLayout()
    if len(lines) > most_lines:
        rest = " ".join(lines[most_lines - 1 : most_lines + 1]) + "…"
        lines[most_lines - 1 :] = [
            QFontMetricsF(font).elidedText(rest, Qt.TextElideMode.ElideRight, width)
        ]
    return lines


def paragraph(
    text: str,
    size: int,
    *,
    ink: str = PAPER.text,
    heavy: bool = False,
    indent: float = 0,
    inset: float = 0,
) -> Block:
    """`indent` narrows it on the left, and `inset` on the right."""
    font, leading = paper_font(size, heavy=heavy), size * (1.45 if size < 18 else 1.25)
    lines = wrap(text, font, text_area().width() - indent - inset) if text else []

    def draw(painter: QPainter) -> None:
        painter.setFont(font)
        painter.setPen(colour(ink))
        for index, line in enumerate(lines):
            painter.drawText(QPointF(indent, index * leading + size * 1.05), line)

    return Block(len(lines) * leading, draw)


def stacked(blocks: Iterable[Block]) -> Block:
    """One block, so that its parts stay on one page."""
    parts = list(blocks)

    def draw(painter: QPainter) -> None:
        for part in parts:
            part.paint(painter)
            painter.translate(0, part.height)

    return Block(sum(part.height for part in parts), draw)


def heading(text: str, gap: float = 20) -> list[Block]:
    title = stacked([paragraph(text, 14, heavy=True), Block(3)])
    return [Block(gap), replace(title, keep_with_next=True)]


def term(name: str, text: str, size: int, gap: float = 7) -> Block:
    left = paragraph(name, size, heavy=True, inset=text_area().width() - _TERM_WIDTH)
    right = paragraph(text, size, indent=_TERM_WIDTH + 12)
    return stacked(
        [replace(left, height=0), right, Block(max(left.height - right.height, 0) + gap)]
    )
