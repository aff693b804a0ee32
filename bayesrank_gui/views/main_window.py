"""The main window. It puts the parts together and leaves the work to them."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QEvent, QSettings, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QStackedWidget

from bayesrank_gui.models.background import window_first
from bayesrank_gui.models.document import Document
from bayesrank_gui.models.jobs import Jobs
from bayesrank_gui.views.commands.clipboard import ClipboardCommands
from bayesrank_gui.views.commands.data import DataCommands
from bayesrank_gui.views.commands.exports import ExportCommands
from bayesrank_gui.views.commands.files import FileCommands
from bayesrank_gui.views.commands.item_pages import ItemPageCommands
from bayesrank_gui.views.commands.listing import Commands, menu_table
from bayesrank_gui.views.commands.menus import Menus
from bayesrank_gui.views.commands.shell import Shell
from bayesrank_gui.views.panels.banners import Notice
from bayesrank_gui.views.panels.help_window import GUIDE, HelpWindow
from bayesrank_gui.views.panels.status_bar import StatusBar
from bayesrank_gui.views.panels.welcome import Welcome
from bayesrank_gui.views.widgets.parts import ask, column, holder, settle_layouts
from bayesrank_gui.views.widgets.style import app_icon
from bayesrank_gui.views.workspace import Workspace

_USUAL_SIZE = QSize(1400, 860)


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.document, self.jobs = Document(self), Jobs(self)
        self.workspace = Workspace(self.document, self.jobs)
        self.notice, self.status = Notice(), StatusBar(self.document, self.jobs)
        shell = Shell(self, self.document, self.jobs, self.workspace, self.notice, self.status)
        self.files, self.exports = FileCommands(shell), ExportCommands(shell)
        self.clipboard, self.edits = ClipboardCommands(shell), DataCommands(shell)
        self.welcome = Welcome(
            self.clipboard.paste,
            self.files.choose_and_open,
            self.files.start_blank,
            self.files.open_example,
            self.files.open,
        )
        self.files.recent.changed.connect(self.welcome.list_recent)
        commands = Commands(
            self.files,
            self.exports,
            ItemPageCommands(shell),
            self.clipboard,
            self.edits,
            self.workspace,
            self.quit,
            self.show_help,
            self.show_about,
        )
        self.menus = Menus(self, shell, self.files, menu_table(commands))
        self.help: HelpWindow | None = None
        self._pages = QStackedWidget()
        self._pages.addWidget(self.welcome)
        self._pages.addWidget(self.workspace)
        layout = column(self.notice, self._pages, self.status, spacing=4, margins=(8, 5, 8, 3))
        layout.setStretch(1, 1)
        self.setCentralWidget(holder(layout))
        self.setWindowIcon(app_icon())
        self.setAcceptDrops(True)
        document = self.document
        for signal in (document.project_changed, document.history.cleanChanged, document.saved):
            signal.connect(self._show_state)
        # Last, when every pane has its new content.
        self.workspace.tabs.built.connect(lambda: document.analysed.connect(settle_layouts))
        document.refused.connect(self.notice.warn)
        self.status.notes_wanted.connect(self.workspace.show_notes)
        self._restore_layout()
        self._show_state()
        self.welcome.paste_button.setFocus()

    def show_help(self) -> None:
        self.help = self.help or HelpWindow(self)
        self.help.show_page(GUIDE)

    def show_about(self) -> None:
        from bayesrank_gui.views.panels.about import show_about  # Not worth a slower launch.

        show_about(self)

    def quit(self) -> None:
        """Closes every window, this one first, until the user keeps one open."""
        for window in sorted(open_windows(), key=lambda each: each is not self):
            # Any question is about this window, so it comes to the front.
            window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
            window.raise_()
            if not window.close():
                return

    def shut_down(self) -> None:
        """Ends the threads and removes the recovery files."""
        self.jobs.stop()
        self.document.runner.stop()
        self.files.recovery.close()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.UpdateRequest:
            with window_first():
                return super().event(event)
        if event.type() == QEvent.Type.PaletteChange and self.centralWidget():
            self.workspace.apply_theme()
        return super().event(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not (self._may_drop_jobs() and self.files.may_discard()):
            event.ignore()
        else:
            self._save_layout()
            self.shut_down()
            event.accept()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        mime = event.mimeData()
        if any(url.isLocalFile() for url in mime.urls()) or (mime.hasText() and not mime.hasUrls()):
            # A copy, or the program that the cells came from would delete them.
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        files = [url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()]
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        if files:
            # Later, or the program that they came from would hang while a question is open.
            QTimer.singleShot(0, self, partial(self.files.open_dropped, list(map(Path, files))))
        else:
            self.clipboard.paste_from(event.mimeData())

    def _may_drop_jobs(self) -> bool:
        unfinished = [
            f"{j.label} is not finished." for j in self.jobs.running if not j.is_cancelled
        ]
        return not unfinished or ask(self, "\n".join(unfinished), ["&Close anyway"]) is not None

    def _show_state(self) -> None:
        is_empty = self.document.project.is_empty
        name = self.document.name.replace("[*]", "[*][*]")  # Qt's placeholder, doubled to show it.
        self.setWindowTitle("BayesRank[*]" if is_empty else f"{name}[*] – BayesRank")
        self.setWindowModified(self.document.has_unsaved_work)
        page = self.welcome if is_empty else self.workspace
        if self._pages.currentWidget() is not page:
            self._pages.setCurrentWidget(page)
            (self.welcome.paste_button if is_empty else self.workspace.data_or_strip).setFocus()

    def _restore_layout(self) -> None:
        settings = QSettings()
        geometry = settings.value("layout/window")
        if not (isinstance(geometry, QByteArray) and self.restoreGeometry(geometry)):
            self.resize(_USUAL_SIZE.boundedTo(self.screen().availableSize() - QSize(6, 36)))
        self.workspace.panes.restore_layout(settings)

    def _save_layout(self) -> None:
        settings = QSettings()
        settings.setValue("layout/window", self.saveGeometry())
        self.workspace.panes.save_layout(settings)


def open_windows() -> list[MainWindow]:
    widgets = QApplication.topLevelWidgets()
    return [widget for widget in widgets if isinstance(widget, MainWindow) and widget.isVisible()]
