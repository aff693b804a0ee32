"""Paints pages on a printer, as the print dialog asks."""

from PySide6.QtGui import QPaintEngine, QPainter
from PySide6.QtPrintSupport import QPrinter

from bayesrank_gui.render.pdf.flow import RESOLUTION, page_size
from bayesrank_gui.render.pdf.paging import Page, paint_page


def print_pages(printer: QPrinter, pages: list[Page], title: str) -> None:
    """Each page is scaled to fit the paper, whichever that is."""
    whole = page_size().sizePixels(RESOLUTION)
    factor = min(printer.width() / whole.width(), printer.height() / whole.height())
    painter, wanted = QPainter(), _sheets(printer, len(pages))
    if not painter.begin(printer):
        raise OSError("The printer could not be started.")
    with painter:
        painter.scale(factor, factor)
        for sheet, index in enumerate(wanted):
            if sheet:
                printer.newPage()
            paint_page(painter, pages, index, title)


def _sheets(printer: QPrinter, count: int) -> list[int]:
    """Qt leaves the range and the order to us, and the copies where no driver makes them."""
    ranges = printer.pageRanges()
    wanted = [index for index in range(count) if ranges.isEmpty() or ranges.contains(index + 1)]
    if printer.paintEngine().type() == QPaintEngine.Type.Picture:  # The preview.
        return wanted
    if printer.pageOrder() == QPrinter.PageOrder.LastPageFirst:
        wanted.reverse()
    copies = 1 if printer.supportsMultipleCopies() else printer.copyCount()
    if printer.collateCopies():
        return wanted * copies
    return [index for index in wanted for _ in range(copies)]
