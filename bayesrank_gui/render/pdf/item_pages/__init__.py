"""Writes a PDF for each item. Nothing here is a widget, so it may run on any thread."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, Qt
from PySide6.QtGui import QPainter

from bayesrank_gui.core.progress import checkpoint
from bayesrank_gui.render.fonts import font_warning
from bayesrank_gui.render.pdf.item_pages.layout import paint_page
from bayesrank_gui.render.pdf.paging import pdf_writer
from bayesrank_gui.report.item_pages.batch import Batch
from bayesrank_gui.report.item_pages.folder import filling
from bayesrank_gui.report.item_pages.page import ItemPage


def write_item_pages(batch: Batch, folder: Path, replaceable: Sequence[str]) -> str:
    """`replaceable` names the files that the user has agreed to lose. Gives any warning."""
    with filling(folder, [file.name for file in batch.files], replaceable) as drafts:
        for done, file in enumerate(batch.files):
            checkpoint(done / len(batch.files))
            (drafts / file.name).write_bytes(_pdf_of(batch.pages(file)))
    return font_warning(batch.names)


def _pdf_of(pages: list[ItemPage]) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = pdf_writer(buffer, f"{pages[0].name}: {pages[0].title}")
    with QPainter(writer) as painter:
        painter.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        for index, page in enumerate(pages):
            if index:
                checkpoint()
                writer.newPage()
            paint_page(painter, page)
    return bytes(buffer.data().data())
