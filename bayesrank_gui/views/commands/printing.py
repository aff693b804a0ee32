"""The report's preview, from which it is printed."""

from PySide6.QtCore import QMarginsF
from PySide6.QtGui import QPageLayout
from PySide6.QtPrintSupport import QPrinter, QPrintPreviewDialog
from PySide6.QtWidgets import QWidget

from bayesrank_gui.render.guard import guarded
from bayesrank_gui.render.pdf.flow import page_size
from bayesrank_gui.render.pdf.paging import Page, print_pages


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
        ranges = printer.pageRanges()
        wanted = [i for i in range(len(self._pages)) if ranges.isEmpty() or ranges.contains(i + 1)]
        try:
            print_pages(printer, self._pages, wanted, self._title)
        except OSError as error:
            self.failure = str(error)
