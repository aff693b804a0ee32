"""The command that writes a private PDF for each item."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QFormLayout, QLineEdit, QMessageBox, QPlainTextEdit

from bayesrank_gui.analysis.results.ranking import Results
from bayesrank_gui.analysis.words import counted, plural
from bayesrank_gui.project.project import LONGEST_NOTE, LONGEST_TITLE, ReportOptions
from bayesrank_gui.render.pdf.item_pages import write_item_pages
from bayesrank_gui.report.item_pages.batch import Batch, refuse_if_too_long
from bayesrank_gui.report.item_pages.folder import already_there, clash_text
from bayesrank_gui.report.outline import usual_title
from bayesrank_gui.tables.errors import TableError
from bayesrank_gui.tables.problems import quoted
from bayesrank_gui.views.commands.dialogs import Dialog
from bayesrank_gui.views.commands.shell import Shell, reason_for
from bayesrank_gui.views.widgets.parts import ask, message_box, text_label


class ItemPagesDialog(Dialog):
    def __init__(self, shell: Shell, results: Results) -> None:
        project, noun = shell.document.project, results.noun
        self._report = project.report
        self.title = QLineEdit(self._report.title, maxLength=LONGEST_TITLE)
        self.title.setPlaceholderText(usual_title(shell.document.analysis.project, results))
        self.note = QPlainTextEdit(self._report.note, tabChangesFocus=True)
        self.note.setPlaceholderText(f"Optional: a few words to all the {plural(noun)}")
        self.note.setFixedHeight(self.note.fontMetrics().height() * 5)
        self.note.textChanged.connect(self._check_note)
        self._excess = text_label(muted=True)
        files = counted(len(set(shell.document.analysis.narrowed.origin.tolist())), "PDF")
        self._form = form = QFormLayout(horizontalSpacing=12, verticalSpacing=8)
        form.addRow(text_label(f"{files}, each with one {noun}’s results and no other name."))
        form.addRow("&Title", self.title)
        form.addRow("&Note", self.note)
        form.addRow("", self._excess)
        super().__init__(shell.window, f"Export a page for each {noun}", form, "Choose a folder…")
        self._check_note()

    def options(self) -> ReportOptions:
        words = {"title": self.title.text(), "note": self.note.toPlainText()}
        return self._report.model_copy(update=words)

    def _check_note(self) -> None:
        excess = len(self.note.toPlainText()) - LONGEST_NOTE
        self._excess.setText(f"The note is {counted(excess, 'letter')} too long.")
        self._form.setRowVisible(self._excess, excess > 0)
        self.confirm.setEnabled(excess <= 0)


class ItemPageCommands:
    def __init__(self, shell: Shell) -> None:
        self._shell, self._document = shell, shell.document

    def wording(self) -> str:
        return f"Export a Page &for Each {self._document.analysis.reading.noun.title()}…"

    def export(self) -> None:
        shell, document = self._shell, self._document
        try:
            refuse_if_too_long(document.analysis)
        except TableError as error:
            self._tell(str(error))
            return
        if not (listing := document.analysis.listing):
            return
        if not (dialog := ItemPagesDialog(shell, listing.first)).is_confirmed():
            return
        if (report := dialog.options()) != document.project.report:
            document.apply("Change report options", replace(document.project, report=report))
        project, latest = document.project, document.analysis
        if not (folder := shell.choose_folder("Folder for the pages")):
            return

        def plan() -> tuple[Batch, list[str]]:
            batch = Batch(project, latest)
            return batch, already_there(folder, [file.name for file in batch.files])

        self._start("Preparing the pages", folder, plan, lambda found: self._write(folder, *found))

    def _write(self, folder: Path, batch: Batch, there: list[str]) -> None:
        shell, files = self._shell, counted(len(batch.files), "PDF")
        if batch.withheld and ask(shell.window, batch.withheld, ["&Export"]) is None:
            return
        if there:
            text = f"{clash_text(folder, there)} Replace {'them' if len(there) > 1 else 'it'}?"
            if ask(shell.window, text, ["&Replace"], prefers_cancel=True) is None:
                return

        def report(warning: str) -> None:
            shell.status.flash(f"Exported {files} to {quoted(folder.name)}.")
            if warning:
                self._tell(warning)

        write = partial(write_item_pages, batch, folder, there)
        self._start(f"Writing {files}", folder, write, report)

    def _start(
        self, label: str, folder: Path, work: Callable[[], Any], then: Callable[[Any], None]
    ) -> None:
        self._shell.jobs.start(
            label,
            work,
            then,
            lambda error: self._tell(f"Could not write the pages. {reason_for(error)}"),
            destination=os.path.normcase(os.path.realpath(folder)),
            must_wait=self._shell.is_user_busy,
        )

    def _tell(self, text: str) -> None:
        message_box(self._shell.window, QMessageBox.Icon.Warning, text).open()
