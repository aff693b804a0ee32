import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from bayesrank_gui.project.saving import saved_file
from tests.test_cli_update import JULY as LATER
from tests.test_cli_update import JUNE as EARLIER

HEADER = "Date,Agent,Rating\n"
JUNE = HEADER + "2026-06-01,Ann,5\n2026-06-02,Ann,4\n2026-06-03,Bob,2\n"
JULY = HEADER + "2026-07-01,Bob,4\n"
SHOPS = "Shop,Rating,Reviews\nDeli,3.5,20\nMart,4.0,40\n"
MORE_SHOPS = "Shop,Rating,Reviews\nDeli,4.5,20\nMart,3.0,10\n"


@pytest.fixture
def file(tmp_path):
    def write(name, text):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return write


@pytest.fixture
def add(user, monkeypatch):
    def from_the_menu(*paths):
        monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: (list(map(str, paths)), ""))
        user.press("Alt+F", "D")
        if not QApplication.activeModalWidget():  # No window manager hands the keyboard back.
            user.window.activateWindow()
            user.until(QApplication.focusWidget)

    return from_the_menu


def will_press_enter(user):
    def press():
        if dialog := QApplication.activeModalWidget():
            user.dialog_texts.append(dialog.text())
            QTest.keyClick(dialog, Qt.Key.Key_Return)
        else:
            QTimer.singleShot(5, user.window, press)

    press()


def drop(user, *paths):
    mime = QMimeData()
    mime.setUrls([QUrl.fromLocalFile(path) for path in paths])
    held = (Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    for kind in (QDragEnterEvent, QDropEvent):
        event = kind(QPointF(9, 9), Qt.DropAction.CopyAction, mime, *held)
        QApplication.sendEvent(user.window, event)
    user.pause()
    user.wait()


def test_several_files_are_added_in_one_step_and_saved(user, file, add, tmp_path):
    user.open(file("june.csv", JUNE))
    add(file("july.csv", JULY), file("august.csv", HEADER + "2026-08-01,Bob,3\n"))
    assert user.ranked() == [("Ann", 2, 4.5), ("Bob", 3, 3.0)]
    user.press("Ctrl+Z")
    assert user.ranked() == [("Ann", 2, 4.5), ("Bob", 1, 2.0)]
    user.will_pick(saved := tmp_path / "all.bayesrank")
    user.press("Ctrl+Y", "Ctrl+S")
    project = saved_file.decode(saved.read_bytes())
    assert [each.name for each in project.source.added] == ["july.csv", "august.csv"]
    assert project.sheet.height == 6


def test_enter_adds_only_the_new_rows_and_never_the_same_file_again(user, file, add):
    user.open(june := file("june.csv", JUNE))
    will_press_enter(user)
    add(june)
    assert not user.document.history.count()
    will_press_enter(user)
    add(file("both.csv", JUNE + "2026-07-01,Bob,4\n"))
    assert user.dialog_texts[-1] == "“both.csv” has 4 rows. Your data already has 3 of them."
    assert user.ranked() == [("Ann", 2, 4.5), ("Bob", 2, 3.0)]


@pytest.mark.parametrize(("answer", "ranks"), [("Add them up", 2), ("Rank them separately", 4)])
def test_summaries_of_the_same_items_are_asked_about(user, file, add, answer, ranks):
    user.paste(SHOPS)
    user.will_answer(answer)
    add(file("more.csv", MORE_SHOPS))
    assert "2 names are in more than one of the tables" in user.dialog_texts[-1]
    assert len(user.ranked()) == ranks


def test_files_with_no_dates_are_added_as_periods(user, file, add):
    user.paste(SHOPS)
    user.will_answer("Add as the next period")
    add(file("july.csv", MORE_SHOPS))
    assert sorted(user.ranked()) == [("Deli", 40, 4.0), ("Mart", 50, 3.8)]
    will_press_enter(user)
    add(file("august.csv", "Shop,Rating,Reviews\nDeli,1.5,10\n"))
    assert [row[3] for row in user.cells()] == ["1", "1", "2", "2", "3", ""]
    user.press("Ctrl+Z", "Ctrl+Z")
    assert user.cells()[0] == ["Deli", "3.5", "20"]


def test_a_pasted_summary_of_the_same_items_is_asked_about_too(user):
    user.paste(SHOPS)
    user.will_answer(
        "Add to my data", lambda _: QTimer.singleShot(0, lambda: will_press_enter(user))
    )
    user.paste(MORE_SHOPS)
    assert sorted(user.ranked()) == [("Deli", 40, 4.0), ("Mart", 50, 3.8)]


def test_a_file_that_does_not_fit_or_has_gone_changes_nothing(user, file, add, tmp_path):
    user.open(file("june.csv", JUNE))
    add(file("july.csv", JULY), file("shops.csv", SHOPS))
    assert "“shops.csv”. It has no column headed “Agent”" in user.window.notice.label.text()
    add(tmp_path / "gone.csv")
    assert "Could not add “gone.csv”" in user.window.notice.label.text()
    assert not user.document.history.count()


@pytest.mark.parametrize(("answer", "rows"), [("Add to my data", 4), ("Open instead", 1), ("", 3)])
def test_a_file_dropped_on_a_table_is_added_or_opened(user, file, answer, rows):
    user.open(file("june.csv", JUNE))
    user.will_answer(answer)
    drop(user, file("july.csv", JULY))
    assert user.document.project.sheet.height == rows + 1


def test_files_dropped_together_are_read_as_one(user, file):
    drop(user, file("june.csv", JUNE), file("july.csv", JULY))
    assert user.ranked() == [("Ann", 2, 4.5), ("Bob", 2, 3.0)]


def test_an_export_never_overwrites_an_added_file(user, file, add):
    user.open(file("june.csv", JUNE))
    add(july := file("july.csv", JULY))
    user.will_pick(july)
    user.will_answer("Export…")
    user.press("Ctrl+Shift+E")
    assert "Choose another name" in QApplication.activeModalWidget().text()
    QApplication.activeModalWidget().close()
    assert july.read_text() == JULY
    assert user.window.files.recovery.write_now().result()
    assert user.window.files.recovery.slot.read()[1].added_from == (july,)


def test_running_totals_are_an_update_at_one_key_and_that_is_undone_at_another(user, file, add):
    user.open(file("june.csv", EARLIER))
    user.document.change_settings("", user.document.project.settings.changed(target=4.3))
    will_press_enter(user)
    add(file("july.csv", LATER))
    assert "count the same ratings twice" in user.dialog_texts[-1]
    assert ("dyna", 2190, 4.5) in user.ranked()
    assert user.ranking("Earlier rank")[0] == "new"
    assert user.document.results.target == 4.3
    assert "1 is clearly worse, 1 is new and 1 is gone" in user.space.verdict.details.text()
    user.click(user.space.verdict.notes.links[0])
    assert "Earlier rank" not in user.space.ranking.model().labels
    user.press("Ctrl+Z", "Ctrl+Z")
    assert ("Dyna", 2140, 4.6) in user.ranked()


def test_an_older_file_is_compared_with_and_a_pasted_table_updates(user, file, add):
    user.open(file("july.csv", LATER))
    will_press_enter(user)
    add(file("june.csv", EARLIER))
    assert ("dyna", 2190, 4.5) in user.ranked()
    assert "Oldy is gone" in user.space.verdict.details.text()
    will_press_enter(user)
    user.paste(LATER.replace("2190", "2300").replace(",", "\t"))
    assert ("dyna", 2300, 4.5) in user.ranked()
    assert user.ranking("Earlier rank")[0] == "1"
