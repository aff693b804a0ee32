"""Breaks blocks into numbered pages, and paints those in a PDF."""

from typing import IO

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QRectF, Qt
from PySide6.QtGui import QPainter, QPdfWriter

from bayesrank_gui import __version__
from bayesrank_gui.core.progress import checkpoint
from bayesrank_gui.render.marks import RIGHT, label
from bayesrank_gui.render.pdf.flow import FOOTER, RESOLUTION, Block, page_size, text_area
from bayesrank_gui.render.theme import PAPER, paper_font
from bayesrank_gui.tables.display import isolated

Page = list[Block]


def pdf_writer(buffer: QBuffer, title: str) -> QPdfWriter:
    writer = QPdfWriter(buffer)
    writer.setResolution(RESOLUTION)
    writer.setPageSize(page_size())
    writer.setPageMargins(QMarginsF())
    writer.setTitle(title)
    writer.setCreator(f"BayesRank {__version__}")
    return writer


def write_pages(pages: list[Page], title: str, stream: IO[bytes]) -> None:
    """It uses the pages up. Held to the end, a long report's blocks or bytes stall the window."""
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)

    def pass_on() -> None:
        stream.write(buffer.data().data())
        buffer.buffer().clear()
        buffer.seek(0)

    writer = pdf_writer(buffer, title)
    with QPainter(writer) as painter:
        for index, page in enumerate(pages):
            if index:
                writer.newPage()
            paint_page(painter, pages, index, title)
            page.clear()
            pass_on()
    pass_on()


def paint_page(painter: QPainter, pages: list[Page], index: int, title: str) -> None:
    area, top = text_area(), text_area().top()
    painter.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
    for block in pages[index]:
        checkpoint(index / len(pages))
        block.paint(painter, area.left(), top)
        top += block.height
    footer = QRectF(area.left(), area.bottom() + FOOTER, area.width(), FOOTER)
    painter.setFont(paper_font(10))
    label(painter, footer.adjusted(0, 0, -140, 0), f"{isolated(title)}  ·  BayesRank", PAPER.muted)
    label(painter, footer, f"Page {index + 1:,} of {len(pages):,}", PAPER.muted, RIGHT)


def paginate(blocks: list[Block]) -> list[Page]:
    pages: list[Page] = [[]]
    used, height = 0.0, text_area().height()
    for index, block in enumerate(blocks):
        if not index % 2000:
            checkpoint()
        needed, last = block.height, index
        while blocks[last].keep_with_next and last + 1 < len(blocks):
            last += 1
            needed += blocks[last].height
        if used + needed > height and used:
            if not block.draw:
                used = height
                continue
            pages.append([block.header] if block.header else [])
            used = block.header.height if block.header else 0.0
        pages[-1].append(block)
        used += block.height
    return pages
