"""Uses the window's features inside a bundle, and writes what it saw into the folder that it is
given. smoke.py runs it. It can import only what the bundle holds, so not QtTest."""

import json
import os
import sys
import time
import traceback
from pathlib import Path

from PySide6.QtCore import QEventLoop, QSettings, QTimer
from PySide6.QtPrintSupport import QPrintPreviewWidget
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox, QPlainTextEdit

from bayesrank_gui import app
from bayesrank_gui.models import recovery
from bayesrank_gui.project.saving.examples import examples
from bayesrank_gui.views import crashes, startup
from bayesrank_gui.views.main_window import open_windows
from bayesrank_gui.views.panels.about import LicencesWindow
from bayesrank_gui.views.ranking.pages import PAGES
from bayesrank_gui.views.widgets.style import app_icon

FOLDER = Path(sys.argv.pop())
seen = {"pages": [], "examples": {}, "saved": {}}


def until(condition):
    deadline = time.monotonic() + 120
    while True:
        QTimer.singleShot(30, (loop := QEventLoop()).quit)
        loop.exec()
        assert not crashes.log_path().exists(), crashes.log_path().read_text("utf-8")
        if condition():
            return
        assert time.monotonic() < deadline


def settle(window):
    document = window.document
    until(lambda: not window.jobs.running and document.is_current and document.analysis.is_complete)


def choose(window, command, file=""):
    QFileDialog.getSaveFileName = lambda *_: (str(FOLDER / file), "")
    assert window.menus.actions[command].isEnabled(), command
    window.menus.actions[command].trigger()
    settle(window)
    if file:
        until((FOLDER / file).exists)


def answer_dialog():
    if dialog := QApplication.activeModalWidget():
        assert not isinstance(dialog, QMessageBox), dialog.text()
        if preview := dialog.findChild(QPrintPreviewWidget):
            seen["previewed"] = preview.pageCount()
        elif "formula" in dialog.windowTitle():
            seen["formula"] = dialog.findChild(QPlainTextEdit).toPlainText()
        dialog.accept()


def paste_and_copy(window):
    clipboard = QApplication.clipboard()
    clipboard.setText((FOLDER / "pasted.txt").read_text("utf-8"))
    choose(window, "paste")
    until(lambda: list((recovery.data_folder() / "recovery").glob("*.bayesrank")))
    for command in ("copy_ranking", "copy_summary"):
        choose(window, command)
        seen[command] = clipboard.text()
    choose(window, "copy_plot")
    seen["copy_plot"] = clipboard.image().width()
    choose(window, "copy_formula")


def export(window):
    for kind in ("pdf", "csv", "xlsx"):
        choose(window, kind, f"out.{kind}")
    for kind in ("png", "svg"):
        choose(window, "plot", f"out.{kind}")
    QFileDialog.getExistingDirectory = lambda *_: str(FOLDER / "pages")
    choose(window, "pages")
    until(lambda: list(FOLDER.glob("pages/*.pdf")))
    choose(window, "print")
    until(lambda: "previewed" in seen)
    choose(window, "save", "out.bayesrank")


def see_every_page(window):
    for page in filter(window.workspace.tabs.has_use, PAGES):
        choose(window, f"tab_{page.id}")
        window.repaint()
        seen["pages"].append(page.id)


def see_every_measure(window):
    for example in examples():
        window.files.open_example(example)
        settle(window)
        seen["examples"][example.file] = window.document.analysis.listing.ranked_count
        see_every_page(window)
    for file in sorted(FOLDER.glob("saved/*.bayesrank")):
        window.files.open(file)
        until(lambda name=file.stem: name in window.windowTitle())
        settle(window)
        choose(window, "copy_ranking")
        seen["saved"][file.stem] = QApplication.clipboard().text()
        see_every_page(window)


def read_licences(window):
    window.menus.actions["about"].trigger()
    buttons = window.findChild(QMessageBox).buttons()
    next(each for each in buttons if "Licences" in each.text()).click()
    licences = window.findChild(LicencesWindow)
    seen["licences"] = licences.text.toPlainText()
    licences.close()


def tour():
    (window,) = open_windows()
    answering = QTimer(window, interval=200, timeout=answer_dialog)
    answering.start()
    paste_and_copy(window)
    export(window)
    see_every_measure(window)
    read_licences(window)
    choose(window, "dark")
    choose(window, "help")
    seen["help"] = window.help.browser.toPlainText()
    seen["icon"] = not app_icon().pixmap(32).isNull()
    seen["platform"] = QApplication.platformName()
    (FOLDER / "seen.json").write_text(json.dumps(seen))
    window.help.close()
    window.menus.actions["quit"].trigger()


def fail(*error):
    traceback.print_exception(*error)
    sys.stderr.flush()
    os._exit(1)


def start_with_tour(file, start=startup.start_windows):
    QTimer.singleShot(0, tour)
    return start(file)


# Away from the settings and the unsaved work of whoever runs this.
QSettings.setDefaultFormat(QSettings.Format.IniFormat)
QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(FOLDER))
recovery.data_folder = lambda: FOLDER / "data"
startup.start_windows, startup.report_exception = start_with_tour, fail
sys.exit(app.main())
