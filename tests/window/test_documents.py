import csv
import os
import subprocess
import sys

import pytest
from pypdf import PdfReader
from PySide6.QtWidgets import QApplication, QMessageBox

from bayesrank_gui.models import recovery
from bayesrank_gui.models.recent import recent_files
from bayesrank_gui.project.saving.examples import examples
from bayesrank_gui.views import crashes
from bayesrank_gui.views.main_window import MainWindow
from bayesrank_gui.views.startup import start_windows
from tests.benchmarks.common import table_text
from tests.support import SELLERS
from tests.tables.test_files import workbook

EDIT_AND_WAIT = """
import pathlib, sys
from PySide6.QtWidgets import QApplication
from bayesrank_gui.views.startup import start_windows
from bayesrank_gui.models import recovery
recovery.data_folder = lambda: pathlib.Path(sys.argv[1])
qt = QApplication([])
(window,) = start_windows(pathlib.Path(sys.argv[2]))
model = window.workspace.data.data
window.document.replaced.connect(lambda: model.setData(model.index(0, 2), "77"))
qt.exec()
"""


def recovery_files():
    return list((recovery.data_folder() / "recovery").glob("*.bayesrank"))


def dismiss_message(user):
    user.until(lambda: isinstance(QApplication.activeModalWidget(), QMessageBox))
    text = QApplication.activeModalWidget().text()
    QApplication.activeModalWidget().accept()
    return text


def test_work_is_saved_and_reopened(user, tmp_path):
    user.paste(SELLERS)
    assert user.window.isWindowModified()
    user.will_pick(tmp_path / "Shops")
    user.press("Ctrl+S")
    assert not user.window.isWindowModified()
    assert user.window.windowTitle() == "Shops[*] – BayesRank"
    user.press("Ctrl+N")
    assert user.window.welcome.isVisible()
    user.open(recent_files()[0])
    assert user.ranking("Adjusted rating") == ["94.2%", "92.6%", "91.7%"]


def test_a_cell_still_being_typed_is_saved_too(user, tmp_path):
    user.paste(SELLERS)
    user.type("Zulu")
    user.will_pick(tmp_path / "work.bayesrank")
    user.press("Ctrl+S")
    assert b"Zulu" in (tmp_path / "work.bayesrank").read_bytes()


def test_the_imported_table_is_never_overwritten(user, tmp_path):
    (path := tmp_path / "sellers.csv").write_text(SELLERS)
    user.open(path)
    user.press("Ctrl+S")
    user.will_answer("Export…")
    user.choose("csv")
    assert "the table that you imported" in dismiss_message(user)
    assert path.read_text() == SELLERS
    assert (tmp_path / "sellers.csv.bayesrank").exists()


def test_a_failed_save_is_reported_and_the_work_stays_unsaved(user, tmp_path):
    user.paste(SELLERS)
    user.will_pick(tmp_path / "missing" / "work.bayesrank")
    user.press("Ctrl+S")
    assert dismiss_message(user).startswith("Could not write “work.bayesrank”.")
    assert user.window.isWindowModified()


def test_a_bad_file_leaves_the_open_work_untouched(user, tmp_path):
    user.paste(SELLERS)
    (path := tmp_path / "photo.csv").write_bytes(b"\xff\xd8\xff\xe0")
    user.open(path)
    assert "This is a picture" in user.window.notice.label.text()
    assert user.ranking("Seller")[0] == "Bravo"


def test_a_cancelled_read_leaves_the_open_work_untouched(user, tmp_path):
    user.paste(SELLERS)
    (path := tmp_path / "long.csv").write_text(table_text("yes_no", 20_000))
    user.window.files.open(path)
    user.window.status.cancel.click()
    user.wait()
    assert user.ranking("Seller")[0] == "Bravo"


def test_another_sheet_is_chosen_and_undone(user, tmp_path):
    header = ["Shop", "Up", "Down"]
    (path := tmp_path / "two.xlsx").write_bytes(
        workbook(May={"A1": header, "A2": ["A", 5, 1]}, June={"A1": header, "A2": ["B", 2, 1]})
    )
    user.open(path)
    user.space.sheet_box.setFocus()
    user.press("Down")
    assert (user.ranking("Shop"), user.space.sheet_box.currentText()) == (["B"], "June")
    user.press("Ctrl+Z")
    assert (user.ranking("Shop"), user.space.sheet_box.currentText()) == (["A"], "May")


def test_the_exports_show_the_numbers_on_the_screen(user, tmp_path):
    user.window.files.open_example(examples()[2])
    user.wait()
    for kind in ("csv", "pdf"):
        user.will_pick(path := tmp_path / f"out.{kind}")
        user.will_answer("Export…")
        user.choose(kind)
        user.until(path.exists)
    shown = user.ranking("Adjusted rating")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as stream:
        assert [row["Adjusted rating"] for row in csv.DictReader(stream)] == shown
    printed = "".join(
        "".join(page.extract_text().split()) for page in PdfReader(tmp_path / "out.pdf").pages
    )
    for row in zip(*map(user.ranking, user.space.ranking.ranking.labels), strict=True):
        assert "".join(row).replace(" ", "") in printed


def test_closing_asks_and_only_dont_save_removes_the_recovery_file(user):
    user.paste(SELLERS)
    user.until(recovery_files)
    user.will_answer("Cancel")
    assert not user.window.close()
    assert recovery_files()
    user.will_answer("Don't save")
    assert user.window.close()
    assert not list((recovery.data_folder() / "recovery").iterdir())


def test_the_window_remembers_its_layout(user):
    user.paste(SELLERS)
    user.space.panes.splitters["middle"].moveSplitter(200, 1)
    sizes = user.space.panes.splitters["middle"].sizes()
    user.will_answer("Don't save")
    user.window.close()
    user.turn_to(MainWindow())
    user.paste(SELLERS)
    assert user.space.panes.splitters["middle"].sizes() == pytest.approx(sizes, abs=3)


def test_work_comes_back_after_a_kill_and_never_from_a_living_window(user, tmp_path):
    (path := tmp_path / "sellers.csv").write_text(SELLERS)
    command = [sys.executable, "-c", EDIT_AND_WAIT, recovery.data_folder(), path]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as other:
        try:
            user.until(recovery_files)
            assert recovery.abandoned_slots() == []
        finally:
            other.kill()
        other.stdout.read()  # On Windows that was a launcher, and Python ends a moment later.
    if os.name == "posix":
        assert recovery_files()[0].stat().st_mode & 0o077 == 0
    (window,) = start_windows(None)
    user.turn_to(window)
    assert user.cells()[0] == ["Alpha", "100%", "77"]
    assert window.notice.isVisible()
    assert window.isWindowModified()
    assert window.document.files.imported_from == path
    assert recovery.abandoned_slots() == []


def test_an_unreadable_recovery_file_is_set_aside(user):
    (folder := recovery.data_folder() / "recovery").mkdir(parents=True)
    (folder / "old.bayesrank").write_bytes(b"{")
    user.turn_to(*start_windows(None))
    assert "could not be recovered" in user.window.notice.label.text()
    assert (folder / "old.unreadable").read_bytes() == b"{"


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_exception_is_shown_and_logged_and_the_work_is_kept(user, monkeypatch):
    user.paste(SELLERS)
    monkeypatch.setattr(sys, "excepthook", crashes.report_exception)
    plot = user.space.tabs.plot
    plot.curves = None
    plot.viewport().repaint()
    plot.refresh()
    assert "Your work is still here" in dismiss_message(user)
    assert "TypeError" in crashes.log_path().read_text()
    assert b"Bravo" in recovery_files()[0].read_bytes()
