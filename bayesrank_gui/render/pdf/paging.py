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
_LEAST_TAIL = 0.3  # Of a page.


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


def fullness(page: Page) -> float:
    return sum(block.height for block in page) / text_area().height()


def ends_well(pages: list[Page]) -> bool:
    return len(pages) == 1 or fullness(pages[-1]) >= _LEAST_TAIL


def with_full_tail(pages: list[Page]) -> list[Page]:
    """A nearly empty last page takes over the end of the one before."""
    if ends_well(pages):
        return pages
    before, last = pages[-2:]
    last = last[1:] if len(last) > 1 and last[1].header is last[0] else last
    for start in range(len(before) - 1, 0, -1):
        first = before[start]
        if first.draw and not before[start - 1].keep_with_next:
            tail = [*filter(None, [first.header]), *before[start:], *last]
            if fullness(tail) > 1:
                break
            if fullness(tail) >= _LEAST_TAIL:
                return [*pages[:-2], before[:start], tail]
    return pages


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
                pages[-1].append(block)  # It counts again if the next page takes it over.
                used = height
                continue
            pages.append([block.header] if block.header else [])
            used = block.header.height if block.header else 0.0
        pages[-1].append(block)
        used += block.height
    return pages
