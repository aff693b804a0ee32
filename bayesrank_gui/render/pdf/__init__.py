"""The PDF report. Its figures are recorded on the GUI thread; the rest may run on any thread."""

import sys
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

import numpy as np
from PySide6.QtCore import QLoggingCategory
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication

from bayesrank_gui.project.saving.storage import replacing
from bayesrank_gui.render.fonts import font_warning
from bayesrank_gui.render.pdf.figures import Figure, planned_figures, record_figures
from bayesrank_gui.render.pdf.fitting import pages_of
from bayesrank_gui.render.pdf.paging import write_pages
from bayesrank_gui.report.outline import Outline
from bayesrank_gui.report.parts.columns import shown_columns
from bayesrank_gui.tables.errors import TableError


def page_count(outline: Outline) -> int:
    return len(pages_of(outline, planned_figures(outline)))


def write_pdf(outline: Outline, figures: Sequence[Figure], path: Path) -> str:
    """Gives any warning about what was written."""
    pages = pages_of(outline, figures)
    with replacing(path) as stream:
        write_pages(pages, outline.title, stream)
    return unwritable_text(outline)


def unwritable_text(outline: Outline) -> str:
    """A warning, or empty."""
    listing = outline.listing
    shown = np.concatenate([outline.items, *(table.items for table in outline.answers)])
    return font_warning(
        chain(
            listing.names[shown],
            (group.label for group in listing.groups),
            outline.raters.names if outline.raters else (),
            (column.label for column in shown_columns(listing)),
            *(each.cells[shown] for each in listing.carried),
            (outline.title, outline.note),
        )
    )


def start_without_window() -> None:
    if QApplication.instance() is None:
        # Qt's offscreen platform finds no fonts on Windows, where a display is always there.
        QApplication(
            ["bayesrank", *([] if sys.platform == "win32" else ["-platform", "offscreen"])]
        )
        # Qt names every font that lacks a script, where one plain warning is enough.
        QLoggingCategory.setFilterRules("qt.text.font.db.warning=false")
    if not QFontDatabase.families():
        raise TableError(
            "A PDF needs a font, and none is installed. Install one, such as Noto Sans."
        )


def write_pdf_without_window(outline: Outline, path: Path) -> str:
    start_without_window()
    return write_pdf(outline, list(record_figures(outline)), path)
