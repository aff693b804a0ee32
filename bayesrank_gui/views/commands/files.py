"""New, Open and Save, the recent files, and recovered work."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from bayesrank_gui.models.document import Files
from bayesrank_gui.models.log import log_error, summary_of
from bayesrank_gui.models.recent import RecentFiles, recent_files
from bayesrank_gui.models.recovery import Recovery, Slot
from bayesrank_gui.project.project import Project
from bayesrank_gui.project.reading.details import read_as_before
from bayesrank_gui.project.reading.interpret import blank_table, with_roles_guessed
from bayesrank_gui.project.saving import saved_file, storage
from bayesrank_gui.project.saving.examples import Example
from bayesrank_gui.project.saving.opening import open_data, read_bytes
from bayesrank_gui.tables.errors import TableError
from bayesrank_gui.tables.problems import quoted
from bayesrank_gui.views.commands.adding import AddCommands, named_files
from bayesrank_gui.views.commands.shell import OPENABLE, Shell, reason_for
from bayesrank_gui.views.widgets.parts import ask

SAVED_KINDS = {saved_file.SUFFIX: "BayesRank files"}


def _read(path: Path, sheet: str | None, encoding: str | None) -> tuple[Project, Files]:
    """Worker thread."""
    data = read_bytes(path)
    opened = open_data(data, path.name, sheet, encoding)
    if opened.is_saved:
        return opened.project, Files(saved_at=path, fingerprint=storage.fingerprint(data))
    files = Files(None, path, opened.sheet_names, encoding=opened.encoding)
    return with_roles_guessed(opened.project), files


class FileCommands:
    def __init__(self, shell: Shell) -> None:
        self._shell, self._document = shell, shell.document
        self.recent = RecentFiles(shell.document)
        self.adding = AddCommands(shell)
        self.recovery = Recovery(shell.document)
        self.recovery.failed.connect(self._warn_of_no_recovery)
        shell.workspace.sheet_box.textActivated.connect(self.open_sheet)
        shell.workspace.question.sheet_wanted.connect(self.open_sheet)
        shell.workspace.details.table.encoding_wanted.connect(self.open_in_encoding)

    def new(self) -> None:
        self._take(Project(), Files())

    def start_blank(self) -> None:
        self._take(blank_table(), Files())

    def open_example(self, example: Example) -> None:
        if self._take(example.load(), Files()) and example.page:
            self._shell.workspace.tabs.show_page_when_ready(example.page)

    def choose_and_open(self) -> None:
        if path := self._shell.choose_source(OPENABLE):
            self.open(path)

    def open(self, path: Path, *more: Path) -> None:
        """The open work stays until the file has been read, and then only if the user agrees."""
        path = path.absolute()

        def opened(result: tuple[Project, Files]) -> None:
            if self._take(*result):
                self.recent.note(path)
                self.adding.add(more)

        self._start_reading(path, opened)

    def open_dropped(self, paths: list[Path]) -> None:
        """On a table with rows, the user says whether they join it or take its place."""
        project = self._document.project
        if project.sheet.height <= project.layout.body_start:
            self.open(*paths)
            return
        question = f"Add the rows of {named_files(paths)} to this table?"
        answer = ask(self._shell.window, question, ["&Add to my data", "&Open instead"])
        if answer == 0:
            self.adding.add(paths)
        elif answer == 1:
            self.open(*paths)

    def open_sheet(self, name: str) -> None:
        def opened(result: tuple[Project, Files]) -> None:
            before = self._document.project
            self._document.apply("Change sheet", replace(result[0], report=before.report))
            self.adding.mention_lost(before)

        source, path = self._document.project.source, self._document.files.imported_from
        if path and name != source.sheet:
            self._shell.workspace.sheet_box.setCurrentText(source.sheet)
            self._start_reading(path, opened, sheet=name)

    def open_in_encoding(self, encoding: str) -> None:
        def opened(result: tuple[Project, Files]) -> None:
            project, files = result
            if files.encoding == self._document.files.encoding:
                self._shell.notice.tell("This file states its own encoding, so no other is used.")
            else:
                self._document.apply_decoded(project, files.encoding)
                self.adding.mention_lost(before)

        path, before = self._document.files.imported_from, self._document.project
        self._shell.workspace.details.table.refresh()  # It shows the new one once that is in use.
        if path and encoding != self._document.files.encoding:
            self._start_reading(path, opened, encoding=encoding, like=before)

    def save(self) -> bool:
        path = self._document.files.saved_at
        return self._write(path) if path else self.save_as()

    def save_as(self) -> bool:
        path = self._shell.choose_target("Save", SAVED_KINDS, self._document.name)
        return path is not None and self._write(path)

    def may_discard(self) -> bool:
        """Asks about unsaved work, and says whether it may now go."""
        self._shell.workspace.data.finish_editing()
        if not self._document.has_unsaved_work:
            return True
        question = f"Save the changes to {quoted(self._document.name)}?"
        answer = ask(self._shell.window, question, ["&Save", "&Don't save"])
        return answer == 1 or (answer == 0 and self.save())

    def recover(self, slot: Slot) -> None:
        try:
            project, files = slot.read()
        except (TableError, OSError) as error:
            # It is set aside, so that it is neither lost nor offered again.
            kept = slot.work.with_suffix(".unreadable")
            with suppress(OSError):
                slot.work.replace(kept)
            slot.lock.unlock()
            self._shell.notice.warn(
                f"Unsaved work could not be recovered. {reason_for(error)} It is kept at {kept}"
            )
            return
        self.recovery.slot = slot
        self._document.load(project, files, is_unsaved=True)
        self._shell.notice.tell(
            "BayesRank did not close properly. Your unsaved work is back: save it to keep it."
        )

    def _start_reading(
        self,
        path: Path,
        opened: Callable[[tuple[Project, Files]], None],
        *,
        sheet: str | None = None,
        encoding: str | None = None,
        like: Project | None = None,
    ) -> None:
        def read() -> tuple[Project, Files]:
            project, files = _read(path, sheet, encoding)
            return read_as_before(project, like) if like else project, files

        def failed(error: TableError | OSError) -> None:
            reason = reason_for(error)
            if isinstance(error, FileNotFoundError) and path in recent_files():
                reason = f"It is no longer in {path.parent}."
                self.recent.forget(path)
            self._shell.notice.warn(f"Could not open {quoted(path.name)}. {reason}")

        self._shell.jobs.start(
            f"Reading {quoted(path.name)}",
            read,
            opened,
            failed,
            destination=self._document,
            must_wait=self._shell.is_user_busy,
        )

    def _take(self, project: Project, files: Files) -> bool:
        if not self.may_discard():
            return False
        self._shell.cancel_opening()
        self._shell.notice.hide()
        self._document.load(project, files)
        self.recovery.write_now()
        return True

    def _write(self, path: Path) -> bool:
        self._shell.workspace.data.finish_editing()
        try:
            if not (agreed := agreed_target(self._shell, path)):
                return False
            path = agreed
            fingerprint = storage.save_project(self._document.project, path)
        except OSError as error:
            self._shell.report_failed_write(path, error)
            return False
        self._document.mark_saved(path, fingerprint)
        self.recovery.write_now()
        self.recent.note(path)
        self._shell.notice.hide()
        self._shell.status.flash(f"Saved {quoted(path.name)}.")
        return True

    def _warn_of_no_recovery(self, error: BaseException) -> None:
        log_error(error)
        reason = storage.explain(error) if isinstance(error, OSError) else f"{summary_of(error)}."
        self._shell.notice.warn(f"The recovery copy could not be written. {reason} Save your work.")


def agreed_target(shell: Shell, path: Path) -> Path | None:
    """`path` if it is safe to write or the user says so, else a copy's, or None for Cancel."""
    files = shell.document.files
    if not _is_changed(path, files):
        return path
    has = "has" if files.fingerprint else "may have"
    question = (
        f"{quoted(path.name)} {has} been changed in another window, or by someone else, since you "
        "opened or saved it.\n\nSave a copy to keep both versions. If you replace it, the other "
        "changes are lost."
    )
    answer = ask(shell.window, question, ["&Save a copy…", "&Replace"])
    if answer != 0:
        return None if answer is None else path
    copy = shell.choose_target("Save a copy", SAVED_KINDS, f"{path.stem} (copy)", path.parent)
    return agreed_target(shell, copy) if copy else None


def _is_changed(path: Path, files: Files) -> bool:
    if not (path.is_file() and storage.is_same_file(path, files.saved_at)):
        return False
    return storage.fingerprint(path.read_bytes()) != files.fingerprint
