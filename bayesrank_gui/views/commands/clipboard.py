"""Cut, copy and paste."""

import json
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from bayesrank_gui.analysis.asking.adding import remarks_on
from bayesrank_gui.analysis.words import counted, listed
from bayesrank_gui.core.arrays import Ints
from bayesrank_gui.project.adding.paste import (
    Combination,
    Corner,
    Overwritten,
    Pasted,
    pasted_cells,
    pasted_text,
)
from bayesrank_gui.project.editing import edits
from bayesrank_gui.project.editing.copies import Joined
from bayesrank_gui.project.project import Project
from bayesrank_gui.render.region import decimal_mark
from bayesrank_gui.report.clipboard import (
    cells_for_clipboard,
    ranking_for_clipboard,
    summary_for_clipboard,
)
from bayesrank_gui.report.exporting import finished_outline, finished_results, named_results
from bayesrank_gui.report.formula import Formulas
from bayesrank_gui.tables.errors import TableError
from bayesrank_gui.tables.problems import quoted
from bayesrank_gui.tables.roles import Role
from bayesrank_gui.tables.sheet import Sheet, texts
from bayesrank_gui.views.commands.adding import (
    apply_joined,
    ways_to_add,
    with_update,
    with_update_remark,
)
from bayesrank_gui.views.commands.formula_dialog import FormulaDialog
from bayesrank_gui.views.commands.shell import Shell, reason_for
from bayesrank_gui.views.widgets.parts import ask

# The cells exactly as they are, without the apostrophes that guard them in other programs.
_OWN_CELLS = "application/x-bayesrank-cells"
_CLIPBOARD = "the clipboard"  # As the destination of a job.
_QUICK_CHARACTERS, _QUICK_ROWS = 30_000, 2000


def _pasted_own(data: bytes, project: Project, corner: Corner) -> Pasted:
    return pasted_cells(Sheet.from_columns(map(texts, json.loads(data))), project, corner)


class ClipboardCommands:
    def __init__(self, shell: Shell) -> None:
        self._shell, self._document, self._table = shell, shell.document, shell.workspace.data

    def copy(self) -> None:
        ranking = self._shell.workspace.ranking
        if self._table.hasFocus():
            self._copy_cells()
        elif len(items := ranking.selected_items(or_current=ranking.hasFocus())):
            self.copy_ranking(items)

    def cut(self) -> None:
        if self._table.hasFocus():
            self._copy_cells()
            self._document.edit_sheet("Cut", partial(edits.fill, blocks=self._table.sheet_blocks()))

    def copy_ranking(self, items: Ints | None = None) -> None:
        """The whole ranking as the table now gives it, or these items as they are shown."""
        document = self._document
        self._table.finish_editing()
        project = document.project if items is None else document.analysis.project
        finish, decimal = partial(finished_results, project, document.analysis), decimal_mark()

        def write() -> tuple[str, str, str]:
            _, listing = finish()
            chosen = listing.order if items is None else items
            what = f"{counted(len(chosen), 'row')} of the ranking"
            return *ranking_for_clipboard(listing, chosen, decimal), what

        self._copy_later(write)

    def copy_summary(self) -> None:
        self._table.finish_editing()
        outline = partial(finished_outline, self._document.project, self._document.analysis)
        decimal = decimal_mark()
        self._copy_later(lambda: (*summary_for_clipboard(outline(), decimal), "the summary"))

    def copy_formula(self) -> None:
        shell, document = self._shell, self._document
        self._table.finish_editing()
        project, latest = document.project, document.analysis

        def find() -> Formulas:
            return Formulas(*named_results(project, latest))

        def offer(formulas: Formulas) -> None:
            dialog = FormulaDialog(shell.window, formulas)
            dialog.exec()
            dialog.deleteLater()
            if dialog.copied:
                shell.status.flash(f"Copied the formula for {dialog.copied}.")

        def refuse(error: Exception) -> None:
            shell.notice.tell(str(error))

        shell.jobs.start("Writing the formula", find, offer, refuse, must_wait=shell.is_user_busy)

    def _copy_later(self, write: Callable[[], tuple[str, str, str]]) -> None:
        """`write` gives the text, the HTML and what they are."""

        def put(written: tuple[str, str, str]) -> None:
            mime = QMimeData()
            mime.setText(written[0])
            mime.setHtml(written[1])
            QGuiApplication.clipboard().setMimeData(mime)
            self._shell.status.flash(f"Copied {written[2]}.")

        is_quick = len(self._document.analysis.reading.names) <= _QUICK_ROWS / 10
        refuse = partial(self._refuse, "copy")
        self._shell.jobs.start(
            "Copying", write, put, refuse, is_quick=is_quick, destination=_CLIPBOARD
        )

    def paste(self) -> None:
        self._shell.jobs.finish(_CLIPBOARD)  # Or what was copied before would be pasted.
        self.paste_from(QGuiApplication.clipboard().mimeData())

    def paste_from(self, mime: QMimeData | None) -> None:
        self._table.finish_editing()
        project, corner = self._document.project, self._corner()
        if mime and mime.hasFormat(_OWN_CELLS) and not project.is_empty:
            data = bytes(mime.data(_OWN_CELLS).data())
            size, work = len(data), partial(_pasted_own, data, project, corner)
        else:
            text, html = (mime.text(), mime.html()) if mime else ("", "")
            size, work = len(text) + len(html), partial(pasted_text, text, html, project, corner)
        is_quick = size < _QUICK_CHARACTERS and project.sheet.height < _QUICK_ROWS
        place = partial(self._place, self._document.project, corner, self._table.sheet_blocks())
        self._shell.jobs.start(
            "Pasting",
            work,
            place,
            partial(self._refuse, "paste"),
            is_quick=is_quick,
            must_wait=self._shell.is_user_busy,
        )

    def _corner(self) -> Corner:
        """The top left of the selection, or else the empty last row."""
        if blocks := self._table.sheet_blocks():
            return min(rows.start for rows, _ in blocks), min(across.start for _, across in blocks)
        return self._document.project.sheet.height, 0

    def _place(
        self, before: Project, corner: Corner, selected: list[edits.Block], pasted: Pasted
    ) -> None:
        content, document = pasted.content, self._document
        if document.project is not before:
            self._shell.notice.warn(
                "Something changed while the cells were being read. Paste again."
            )
            return
        self._shell.notice.tell(pasted.remark)
        if isinstance(content, Project):
            self._shell.cancel_opening()
            document.apply("Paste table", content)
            self._shell.workspace.expect_question()
        elif isinstance(content, Combination):
            self._combine(content)
        elif isinstance(content, Overwritten):
            document.edit_sheet("Paste", lambda _: content.project)
        elif blocks := [block for block in selected if block[0]]:
            document.edit_sheet("Paste", partial(edits.fill, blocks=blocks, text=content))
        else:
            document.edit_sheet("Paste", lambda project: edits.set_cell(project, *corner, content))
        if not isinstance(content, Project | Combination):
            self._shell.workspace.show_pasted(*corner)

    def _combine(self, both: Combination) -> None:
        question = f"You pasted a whole table with {counted(both.new_rows, 'row')}."
        outcomes = {"&Replace my data": ("Replace table", Joined(both.replaced))}
        if both.addition:
            remarks = with_update_remark(remarks_on(both.addition), both.addition)
            question = f"{question} {remarks}".strip()
            outcomes = with_update(outcomes | ways_to_add(both.addition), both.addition)
        else:
            question += " Its columns differ from yours, so it cannot be added to them."
        if both.renamed:
            moves = [f"{quoted(new)} under {quoted(old)}" for new, old in both.renamed]
            question += f"\n\nIts headers differ. Adding it would put {listed(moves)}."
        if (answer := ask(self._shell.window, question, list(outcomes))) is not None:
            apply_joined(self._shell, *list(outcomes.values())[answer])

    def _copy_cells(self) -> None:
        project, columns = self._document.project, self._table.selected_columns()
        rows = self._table.selected_rows() + project.layout.body_start
        rows = rows[rows < project.sheet.height]
        if not len(rows):
            return
        block = Sheet.from_columns(project.sheet.columns[column].at(rows) for column in columns)
        names = [at for at, c in enumerate(columns) if project.layout.roles[c] is Role.ITEM]

        def write() -> tuple[str, bytes]:
            text = cells_for_clipboard(block, names)
            return text, json.dumps([each.cells.tolist() for each in block.columns]).encode()

        def put(written: tuple[str, bytes]) -> None:
            mime = QMimeData()
            mime.setText(written[0])
            mime.setData(_OWN_CELLS, written[1])
            QGuiApplication.clipboard().setMimeData(mime)

        refuse = partial(self._refuse, "copy")
        self._shell.jobs.start(
            "Copying", write, put, refuse, is_quick=len(rows) < _QUICK_ROWS, destination=_CLIPBOARD
        )

    def _refuse(self, verb: str, error: TableError | OSError) -> None:
        self._shell.notice.warn(f"Could not {verb}. {reason_for(error)}")
