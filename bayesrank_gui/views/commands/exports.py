"""Exports. Each waits, on a worker, for a complete result of the project as it is now."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from bayesrank_gui.analysis.listing import Listing
from bayesrank_gui.analysis.pipeline import Analysis, completed
from bayesrank_gui.analysis.text.table import obstacle
from bayesrank_gui.project.anonymous import for_export
from bayesrank_gui.project.project import Project
from bayesrank_gui.project.storage import replacing
from bayesrank_gui.render.pdf import record_figures, write_pdf
from bayesrank_gui.render.pdf.pages import Figure
from bayesrank_gui.render.plots.images import png_bytes, svg_bytes
from bayesrank_gui.report.files import write_csv, write_workbook
from bayesrank_gui.tables.errors import TableError
from bayesrank_gui.tables.problems import quoted
from bayesrank_gui.views.commands.dialogs import ExportDialog
from bayesrank_gui.views.commands.shell import Shell

_KINDS = {
    "PDF": {".pdf": "PDF reports"},
    "CSV": {".csv": "CSV files"},
    "XLSX": {".xlsx": "Excel workbooks"},
}
_IMAGES = {".png": "PNG images", ".svg": "SVG drawings"}


def finished_results(project: Project, latest: Analysis) -> tuple[Analysis, Listing]:
    """Worker thread."""
    analysis = completed(for_export(project), latest)
    if (blocked := obstacle(analysis)) or not analysis.listing:
        raise TableError(" ".join(blocked or ()))
    return analysis, analysis.listing


class ExportCommands:
    def __init__(self, shell: Shell) -> None:
        self._shell, self._document = shell, shell.document
        shell.workspace.tabs.save_wanted.connect(self.save_plot)

    def export(self, kind: str) -> None:
        shell, document = self._shell, self._document
        shell.workspace.data.finish_editing()
        dialog = ExportDialog(shell.window, document.analysis, document.project.report, kind)
        if not dialog.is_confirmed():
            return
        report, decimal = dialog.options(), dialog.decimal()
        if report != document.project.report:
            document.apply("Change report options", replace(document.project, report=report))
        path = shell.choose_target(f"Save {kind}", _KINDS[kind], f"{document.name} ranking")
        if not path:
            return
        finish = partial(finished_results, document.project, document.analysis)
        if kind == "PDF":
            self._start(path, finish, partial(self._record, path))
        elif kind == "CSV":
            self._start(path, lambda: write_csv(*finish(), path, decimal))
        else:
            self._start(path, lambda: write_workbook(*finish(), path))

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

    def _record(self, path: Path, finished: tuple[Analysis, Listing]) -> None:
        def write(figures: list[Figure]) -> None:
            self._start(path, partial(write_pdf, *finished, figures, path))

        self._shell.jobs.collect(_label(path), record_figures(finished[1]), write, _target(path))

    def _start(
        self, path: Path, work: Callable[[], Any], then: Callable[[Any], None] | None = None
    ) -> None:
        shell = self._shell
        then = then or (
            lambda note: shell.status.flash(f"Exported {quoted(path.name)}. {note or ''}".strip())
        )
        failed = partial(shell.report_failed_write, path)
        shell.jobs.start(_label(path), work, then, failed, target=_target(path))


def _label(path: Path) -> str:
    return f"Writing {quoted(path.name)}"


def _target(path: Path) -> str:
    """The same by whichever name or link the file is reached."""
    return os.path.normcase(os.path.realpath(path))
