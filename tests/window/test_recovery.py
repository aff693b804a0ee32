"""Unsaved work comes back, and a failure in the background is never silent."""

import importlib
import json
import os
import sys
from pathlib import Path

import pytest

from bayesrank_gui.models import recovery, runner
from bayesrank_gui.project.saving import saved_file, storage
from bayesrank_gui.views import crashes
from bayesrank_gui.views.startup import start_windows
from tests.support import DATA, SELLERS
from tests.window.test_documents import dismiss_message, recovery_files

FORMAT_1 = (DATA / "format-1/every-option.bayesrank").read_bytes()


class Panic(BaseException):
    """What a library written in Rust raises."""


def raising(error):
    def fail(*_, **__):
        raise error

    return fail


def leave_work_of_version_1(saved_at=None):
    (folder := recovery.data_folder() / "recovery").mkdir(parents=True)
    (folder / "old.bayesrank").write_bytes(FORMAT_1)
    files = {"saved_at": saved_at, "imported_from": None, "sheet_names": []}
    (folder / "old.origin").write_text(json.dumps(files, ensure_ascii=False), encoding="utf-8")
    return folder


def crash_and_start_again(user):
    kept = user.window.files.recovery
    kept.write_now().result()
    kept.slot.lock.unlock()
    kept.close()  # Without its lock, it leaves the files alone.
    user.turn_to(*start_windows(None))


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_work_on_a_file_from_a_folder_whose_name_is_not_utf8_comes_back(user, tmp_path):
    (folder := tmp_path / os.fsdecode(b"caf\xe9")).mkdir()
    (path := folder / "sellers.csv").write_text(SELLERS)
    user.window.files.open(path)
    user.wait()
    user.type("Zulu\n")
    crash_and_start_again(user)
    assert user.document.files.imported_from == path
    assert user.cells()[0][0] == "Zulu"


@pytest.mark.parametrize(
    "lock",
    ["", "4242\nbayesrank-gui\nanother-machine\n0123\n4567\n", "\0\0\0"],
    ids=["empty", "from another machine", "damaged"],
)
def test_a_lock_that_nobody_holds_hides_no_work(user, lock):
    (leave_work_of_version_1() / "old.lock").write_text(lock)
    user.pause()
    user.turn_to(*start_windows(None))
    assert user.document.project.sheet.row(1) == saved_file.decode(FORMAT_1).sheet.row(1)


def test_a_lock_that_is_held_is_respected_however_old(user):
    user.paste(SELLERS)
    user.until(recovery_files)
    os.utime(recovery_files()[0].with_suffix(".lock"), (0, 0))
    assert recovery.abandoned_slots() == []


@pytest.mark.parametrize("is_changed", [False, True])
def test_recovered_work_asks_only_if_its_file_has_changed(user, tmp_path, is_changed):
    (path := tmp_path / "work.bayesrank").write_bytes(FORMAT_1)
    user.open(path)
    user.type("Zulu\n")
    crash_and_start_again(user)
    if is_changed:
        path.write_bytes(FORMAT_1 + b"\n")
    user.will_answer("Cancel")
    user.press("Ctrl+S")
    assert (b"Zulu" in path.read_bytes()) != is_changed


def test_work_left_by_version_1_knows_its_file_and_asks_before_replacing_it(user, tmp_path):
    (path := tmp_path / "café.bayesrank").write_bytes(FORMAT_1 + b"\n")
    leave_work_of_version_1(str(path))
    user.turn_to(*start_windows(None))
    user.will_answer("Cancel")
    user.press("Ctrl+S")
    assert path.read_bytes() == FORMAT_1 + b"\n"
    assert user.dialog_texts[-1].startswith("“café.bayesrank” may have been changed")


def test_any_failure_to_write_the_recovery_file_is_shown_and_logged(user, monkeypatch):
    monkeypatch.setattr(storage, "save_project", raising(ValueError("no good")))
    user.paste(SELLERS)
    user.until(user.window.notice.isVisible)
    assert "recovery copy could not be written. ValueError" in user.window.notice.label.text()
    assert "no good" in crashes.log_path().read_text()


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_is_reported_though_the_log_cannot_be_written_either(user, monkeypatch):
    monkeypatch.setattr(storage, "save_project", raising(OSError(28, "No space left on device")))
    crashes.log_path().parent.mkdir(exist_ok=True)
    crashes.log_path().symlink_to("/dev/full")
    user.paste(SELLERS)
    user.until(user.window.notice.isVisible)
    assert "recovery copy could not be written. No space" in user.window.notice.label.text()


@pytest.mark.qt_no_exception_capture
class TestAWorkerThatFailsIsReported:
    @pytest.fixture(autouse=True)
    def as_in_the_app(self, monkeypatch):
        monkeypatch.setattr(sys, "excepthook", crashes.report_exception)

    def test_while_loading_libraries(self, user, monkeypatch):
        with monkeypatch.context() as patch:
            patch.setattr(importlib, "import_module", raising(ImportError("no SciPy")))
            user.document.runner.warm_up()
            assert "no SciPy" in dismiss_message(user)
            user.pause()

    def test_while_reading(self, user, tmp_path, monkeypatch):
        monkeypatch.setattr(
            "bayesrank_gui.views.commands.files.read_bytes", raising(Panic("in the reader"))
        )
        user.window.files.open(tmp_path / "any.xlsx")
        assert "in the reader" in dismiss_message(user)
        assert not user.window.jobs.running

    def test_while_ranking_and_it_lives_on(self, user, monkeypatch):
        with user.hurrying(), monkeypatch.context() as patch:
            patch.setattr(runner, "ranked", raising(Panic("in the sums")))
            user.paste(SELLERS)
            assert "in the sums" in dismiss_message(user)
            patch.undo()
            user.choose("sort_down")
        assert user.ranking("Seller")[0] == "Bravo"

    def test_with_no_promise_of_a_copy_that_could_not_be_written(self, user, monkeypatch):
        user.paste(SELLERS)
        monkeypatch.setattr(storage, "save_project", raising(OSError("The disk is full")))
        crashes.report_exception(ValueError, ValueError("any"), None)
        assert "Your work is still here: save it now." in dismiss_message(user)
