"""The PDF report. Its figures are recorded on the GUI thread; the rest may run on any thread."""

import sys
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication

from bayesrank_gui.project.saving.storage import replacing
from bayesrank_gui.render.pdf.figures import Figure, planned_figures, record_figures
from bayesrank_gui.render.pdf.pages import report_blocks
from bayesrank_gui.render.pdf.paging import Page, paginate, write_pages
from bayesrank_gui.report.outline import Outline
from bayesrank_gui.tables.errors import TableError


def pages_of(outline: Outline, figures: Sequence[Figure]) -> list[Page]:
    return paginate(list(report_blocks(outline, figures)))


def page_count(outline: Outline) -> int:
    return len(pages_of(outline, planned_figures(outline.listing)))


def write_pdf(outline: Outline, figures: Sequence[Figure], path: Path) -> None:
    pages = pages_of(outline, figures)
    with replacing(path) as stream:
        write_pages(pages, outline.title, stream)


def start_without_window() -> None:
    if QApplication.instance() is None:
        # Qt's offscreen platform finds no fonts on Windows, where a display is always there.
        QApplication(
            ["bayesrank", *([] if sys.platform == "win32" else ["-platform", "offscreen"])]
        )
    if not QFontDatabase.families():
        raise TableError(
            "A PDF needs a font, and none is installed. Install one, such as Noto Sans."
        )


def write_pdf_without_window(outline: Outline, path: Path) -> None:
    start_without_window()
    write_pdf(outline, list(record_figures(outline.listing)), path)
