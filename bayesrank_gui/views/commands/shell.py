"""The parts of the window that its commands work with."""

from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from bayesrank_gui.models.document import Document
from bayesrank_gui.models.jobs import Jobs, cancel_job_for
from bayesrank_gui.project.saving import storage
from bayesrank_gui.tables.errors import TableError
from bayesrank_gui.tables.problems import quoted
from bayesrank_gui.views.panels.banners import Notice
from bayesrank_gui.views.panels.status_bar import StatusBar
from bayesrank_gui.views.widgets.parts import ask, message_box
from bayesrank_gui.views.workspace import Workspace

OPENABLE = "Tables (*.bayesrank *.csv *.tsv *.txt *.xlsx *.xlsm *.xls *.ods);;All files (*)"
_FOLDER = "folder"


def reason_for(error: TableError | OSError) -> str:
    return storage.explain(error) if isinstance(error, OSError) else str(error)


@dataclass(frozen=True)
class Shell:
    window: QWidget
    document: Document
    jobs: Jobs
    workspace: Workspace
    notice: Notice
    status: StatusBar

    def is_user_busy(self) -> bool:
        return self.workspace.is_user_busy()

    def cancel_opening(self) -> None:
        """The user has since asked for another table than the one being read."""
        cancel_job_for(self.document)

    def choose_source(self, filters: str) -> Path | None:
        name, _ = QFileDialog.getOpenFileName(self.window, "Open", str(_last_folder()), filters)
        return _remembered(Path(name)) if name else None

    def choose_sources(self, title: str, filters: str) -> list[Path]:
        names, _ = QFileDialog.getOpenFileNames(self.window, title, str(_last_folder()), filters)
        return [_remembered(Path(name)) for name in names]

    def choose_folder(self, title: str) -> Path | None:
        name = QFileDialog.getExistingDirectory(self.window, title, str(_last_folder()))
        return _remembered(Path(name)) if name else None

    def choose_target(
        self, title: str, kinds: dict[str, str], name: str, folder: Path | None = None
    ) -> Path | None:
        """A file to write, never an imported one. `kinds` maps each suffix to its description."""
        filters = [f"{label} (*{suffix})" for suffix, label in kinds.items()]
        start = (folder or _last_folder()) / f"{name}{next(iter(kinds))}"
        chosen, used = QFileDialog.getSaveFileName(
            self.window, title, str(start), ";;".join(filters)
        )
        if not chosen:
            return None
        path = Path(chosen)
        if path.suffix.lower() not in kinds:
            path = Path(chosen + list(kinds)[filters.index(used) if used in filters else 0])
            # The dialog asked about replacing a file of another name.
            if (
                path.exists()
                and ask(self.window, f"Replace {quoted(path.name)}?", ["&Replace"]) is None
            ):
                return None
        files = self.document.files
        if any(storage.is_same_file(path, own) for own in (files.imported_from, *files.added_from)):
            self.report_failed_write(
                path, TableError("It is the table that you imported. Choose another name.")
            )
            return None
        return _remembered(path)

    def report_failed_write(self, path: Path, error: TableError | OSError) -> None:
        kept = "\n\nThe file that was there is unchanged." * path.is_file()
        text = f"Could not write {quoted(path.name)}. {reason_for(error)}{kept}"
        message_box(self.window, QMessageBox.Icon.Warning, text).open()


def _last_folder() -> Path:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    folder = Path(str(QSettings().value(_FOLDER, documents)))
    return folder if folder.is_dir() else Path.home()


def _remembered(path: Path) -> Path:
    QSettings().setValue(_FOLDER, str(path.parent))
    return path
