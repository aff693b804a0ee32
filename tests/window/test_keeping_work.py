"""Saves, exports and closing never cost work without a question."""

import os
import threading

import pytest
from PySide6.QtWidgets import QApplication

from bayesrank_gui.render.pdf import figures
from bayesrank_gui.views.main_window import MainWindow
from tests.support import SELLERS


@pytest.fixture
def shared(user, tmp_path):
    """A file that this window has open, in which another window has since saved "Other"."""
    first, path = user.window, tmp_path / "shops.bayesrank"
    user.paste(SELLERS)
    user.will_pick(path)
    user.press("Ctrl+S")
    before = path.stat()
    user.turn_to(MainWindow())
    user.open(path)
    user.type("Other\n")  # As long as "Alpha", and the file's time is put back.
    user.press("Ctrl+S")
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    user.turn_to(first)
    user.type("Mine\n")
    return path


def test_a_cancelled_save_leaves_the_other_version_and_mine_unsaved(user, shared):
    user.will_answer("Cancel")
    user.press("Ctrl+S")
    assert b"Other" in shared.read_bytes()
    assert "“shops.bayesrank” has been changed" in user.dialog_texts[-1]
    assert user.window.isWindowModified()


def test_a_copy_keeps_both_versions(user, shared):
    user.will_pick(copy := shared.with_name("copy.bayesrank"))
    user.will_answer("Save a copy…")
    user.press("Ctrl+S")
    assert b"Other" in shared.read_bytes()
    assert b"Mine" in copy.read_bytes()
    assert user.document.files.saved_at == copy


def test_replacing_is_asked_about_only_once(user, shared):
    user.will_answer("Replace")
    user.press("Ctrl+S")
    assert len(user.dialog_texts) == 1
    user.type("Again\n")
    user.will_answer("Cancel")
    user.press("Ctrl+S")
    assert b"Again" in shared.read_bytes()


def test_closing_while_the_plots_are_recorded_asks(user, tmp_path, monkeypatch):
    closed, record = [], figures.record_for_paper

    def record_and_close(*arguments):
        if not closed:
            user.will_answer("Cancel")
            closed.append(user.window.close())
        return record(*arguments)

    (table := tmp_path / "sellers.csv").write_text(SELLERS)
    user.open(table)
    monkeypatch.setattr(figures, "record_for_paper", record_and_close)
    user.will_pick(path := tmp_path / "report.pdf")
    user.will_answer("Export…")
    with user.hurrying():
        user.choose("pdf")
        user.until(path.exists)
        assert closed == [False]
    assert user.dialog_texts[-1] == "Writing “report.pdf” is not finished."


def test_a_slow_export_does_not_overwrite_a_newer_one(user, tmp_path, monkeypatch):
    stalled, may_go_on, fsync = threading.Event(), threading.Event(), os.fsync

    def stall_the_first_export(descriptor):
        if "out.csv" in threading.current_thread().name and not stalled.is_set():
            stalled.set()
            may_go_on.wait(20)
        fsync(descriptor)

    user.paste(SELLERS)
    monkeypatch.setattr(os, "fsync", stall_the_first_export)
    user.will_pick(path := tmp_path / "out.csv")
    with user.hurrying():
        user.will_answer("Export…")
        user.choose("csv")
        user.until(stalled.is_set)
        user.space.data.data.setData(user.space.data.data.index(0, 0), "Newer")
        user.will_answer("Export…")
        user.choose("csv")
        user.until(path.exists)
        may_go_on.set()
    assert b"Newer" in path.read_bytes()
    assert not list(tmp_path.glob(".*.tmp"))


def test_quit_closes_every_window_and_stops_at_one_that_is_kept(user):
    user.paste(SELLERS)
    user.turn_to(MainWindow())
    unsaved, empty = user.windows
    user.will_answer("Cancel")
    user.press("Ctrl+Q")
    assert (unsaved.isVisible(), empty.isVisible()) == (True, False)
    user.turn_to(MainWindow())
    user.will_answer("Don't save")
    user.press("Ctrl+Q")
    assert not any(each.isVisible() for each in QApplication.topLevelWidgets())
