"""Exports. Each waits, on a worker, for a complete result of the project as it is now."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QMarginsF
from PySide6.QtGui import QGuiApplication, QPageLayout
from PySide6.QtPrintSupport import QPrinter, QPrintPreviewDialog
from PySide6.QtWidgets import QWidget

from bayesrank_gui.project.saving.storage import replacing
from bayesrank_gui.render.guard import guarded
from bayesrank_gui.render.pdf import unwritable_text, write_pdf
from bayesrank_gui.render.pdf.figures import Figure, record_figures
from bayesrank_gui.render.pdf.fitting import pages_of
from bayesrank_gui.render.pdf.flow import page_size
from bayesrank_gui.render.pdf.paging import Page
from bayesrank_gui.render.pdf.printing import print_pages
from bayesrank_gui.render.plots.images import image_of, png_bytes, svg_bytes
from bayesrank_gui.report.as_shown import shown_text, table_columns
from bayesrank_gui.report.delimited import PIPE
from bayesrank_gui.report.exporting import finished_outline, write_csv, write_workbook
from bayesrank_gui.report.outline import Outline
from bayesrank_gui.tables.problems import quoted
from bayesrank_gui.views.commands.export_dialog import ExportDialog
from bayesrank_gui.views.commands.shell import Shell

_KINDS = {
    "PDF": {".pdf": "PDF reports"},
    "CSV": {".csv": "CSV files"},
    "XLSX": {".xlsx": "Excel workbooks"},
}
_PRINTING = "Preparing to print"
_IMAGES = {".png": "PNG images", ".svg": "SVG drawings"}


class ExportCommands:
    def __init__(self, shell: Shell) -> None:
        self._shell, self._document = shell, shell.document
        shell.workspace.tabs.save_wanted.connect(self.save_plot)
        shell.workspace.tabs.copy_wanted.connect(self.copy_plot)

    def export(self, kind: str) -> None:
        shell, document = self._shell, self._document
        if not (dialog := self._ask(kind)):
            return
        project = replace(document.project, report=dialog.options())
        dialect = dialog.dialect() if kind == "CSV" else PIPE
        path = shell.choose_target(f"Save {kind}", _KINDS[kind], f"{document.name} ranking")
        if not path:
            return
        outline = partial(finished_outline, project, document.analysis)

        def write_table() -> str:
            finished = outline()
            columns = table_columns(finished.listing, says_filter=True)
            write_csv(shown_text(columns, finished.items, dialect), path)
            return finished.tie  # The file has no room for it.

        if kind == "PDF":
            self._start(path, outline, partial(self._record, path))
        elif kind == "CSV":
            self._start(path, write_table)
        else:
            self._start(path, lambda: write_workbook(outline(), path))

    def print_report(self) -> None:
        jobs, document = self._shell.jobs, self._document
        if not (dialog := self._ask("Print")):
            return
        project, latest = replace(document.project, report=dialog.options()), document.analysis

        def start(work: Callable[[], Any], then: Callable[[Any], None]) -> None:
            warn, wait = self._shell.notice.warn, self._shell.is_user_busy
            jobs.start(
                _PRINTING,
                work,
                then,
                lambda error: warn(str(error)),
                destination=_PRINTING,
                must_wait=wait,
            )

        def lay_out(outline: Outline, figures: list[Figure]) -> None:
            start(
                lambda: (pages_of(outline, figures), unwritable_text(outline)),
                lambda laid_out: self._preview(outline.title, *laid_out),
            )

        def record(outline: Outline) -> None:
            jobs.collect(_PRINTING, record_figures(outline), partial(lay_out, outline), _PRINTING)

        start(partial(finished_outline, project, latest), record)

    def copy_plot(self) -> None:
        if plot := self._shell.workspace.tabs.plot:
            QGuiApplication.clipboard().setImage(image_of(plot))
            self._shell.status.flash("Copied the plot as a picture.")

    def save_plot(self) -> None:
        shell, plot = self._shell, self._shell.workspace.tabs.plot
        if not plot or not (
            path := shell.choose_target(
                "Save plot", _IMAGES, f"{self._document.name} {plot.name.lower()}"
            )
        ):
            return
        data = svg_bytes(plot) if path.suffix.lower() == ".svg" else png_bytes(plot)

        def write() -> None:
            with replacing(path) as stream:
                stream.write(data)

        self._start(path, write)

    def _ask(self, kind: str) -> ExportDialog | None:
        document = self._document
        self._shell.workspace.data.finish_editing()
        if not document.analysis.listing:
            return None
        if not (dialog := ExportDialog(self._shell, kind)).is_confirmed():
            return None
        if (report := dialog.options_to_keep()) != document.project.report:
            document.apply("Change report options", replace(document.project, report=report))
        return dialog

    def _preview(self, title: str, pages: list[Page], warning: str) -> None:
        if warning:
            self._shell.notice.warn(warning)
        preview = Preview(self._shell.window, pages, title)
        preview.exec()
        preview.deleteLater()
        if preview.failure:
            self._shell.notice.warn(preview.failure)

    def _record(self, path: Path, outline: Outline) -> None:
        def write(figures: list[Figure]) -> None:
            self._start(path, partial(write_pdf, outline, figures, path), written)

        def written(warning: str) -> None:
            self._shell.status.flash(f"Exported {quoted(path.name)}.")
            if warning:
                self._shell.notice.warn(warning)

        self._shell.jobs.collect(_label(path), record_figures(outline), write, _destination(path))

    def _start(
        self, path: Path, work: Callable[[], Any], then: Callable[[Any], None] | None = None
    ) -> None:
        shell = self._shell
        then = then or (
            lambda note: shell.status.flash(f"Exported {quoted(path.name)}. {note or ''}".strip())
        )
        failed = partial(shell.report_failed_write, path)
        shell.jobs.start(_label(path), work, then, failed, destination=_destination(path))


def _label(path: Path) -> str:
    return f"Writing {quoted(path.name)}"


def _destination(path: Path) -> str:
    """The same by whichever name or link the file is reached."""
    return os.path.normcase(os.path.realpath(path))


class Preview(QPrintPreviewDialog):
    def __init__(self, parent: QWidget, pages: list[Page], title: str) -> None:
        self._printer = printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setPageSize(page_size())
        printer.setPageMargins(QMarginsF(), QPageLayout.Unit.Point)
        printer.setFullPage(True)  # The report has margins of its own.
        printer.setDocName(title)
        super().__init__(printer, parent)
        self._pages, self._title = pages, title
        self.failure = ""
        self.paintRequested.connect(self._paint)
        self.resize(parent.height(), parent.height())

    @guarded
    def _paint(self, printer: QPrinter) -> None:
        try:
            print_pages(printer, self._pages, self._title)
        except OSError as error:
            self.failure = str(error)
