"""What is typed or pasted lands where the user meant it to, and whole."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from bayesrank_gui.project.saving.examples import examples
from tests.benchmarks.common import table_text
from tests.support import SELLERS
from tests.tables.test_files import workbook

LONG = "long " * 8000 + "end"


@pytest.fixture
def months(user, tmp_path):
    header = ["Shop", "Up", "Down"]
    (path := tmp_path / "two.xlsx").write_bytes(
        workbook(May={"A1": header, "A2": ["A", 5, 1]}, June={"A1": header, "A2": ["B", 2, 1]})
    )
    user.open(path)


def ask_for_june(user):
    user.space.sheet_box.setFocus()
    user.press("Down")
    user.click_cell(user.space.data, 0, 0)


@pytest.mark.usefixtures("months")
def test_typing_stays_in_its_sheet_while_another_finishes_loading(user):
    with user.hurrying():
        ask_for_june(user)
        user.type("Zu")
    user.type("lu\n")
    user.until(lambda: user.document.project.source.sheet == "June")
    assert user.cells()[0][0] == "B"
    user.press("Ctrl+Z")
    assert user.cells()[0][0] == "Zulu"


@pytest.mark.usefixtures("months")
def test_a_dialog_acts_on_the_sheet_that_it_was_opened_for(user):
    def rename_slowly(dialog):
        user.until(lambda: not user.window.jobs.running)
        dialog.findChild(QLineEdit).setText("City")
        dialog.finished.connect(lambda: user.pause())  # Hidden, but its answer is not yet used.

    with user.hurrying():
        ask_for_june(user)
        user.will_answer("Rename", rename_slowly)
        user.choose("rename")
    user.until(lambda: user.document.project.source.sheet == "June")
    assert user.space.data.data.titles[0] == "Shop"


@pytest.mark.usefixtures("months")
def test_typing_does_not_land_in_the_sheet_that_undo_brings_back(user):
    ask_for_june(user)
    user.type("Zulu")
    user.choose("undo")
    user.press("Return")
    assert user.cells()[0][0] == "B"
    user.choose("redo")
    assert user.cells()[0][0] == "Zulu"


def test_typing_does_not_land_in_a_table_whose_paste_finishes(user):
    user.click(user.window.welcome.blank_button)
    with user.hurrying():
        user.paste(table_text("yes_no", 3000, "\t"))
        user.type("Zu")
    user.type("lu\n")
    user.until(user.window.notice.isVisible)
    assert user.cells() == [["Zulu", "", ""], ["", "", ""]]
    assert "Paste again" in user.window.notice.label.text()


@pytest.mark.parametrize("start", ["blank", "example", "paste"])
def test_a_file_still_being_read_does_not_replace_a_newer_table(user, tmp_path, start):
    (path := tmp_path / "slow.csv").write_text("Shop,Up,Down\nA,5,1\n")
    user.will_answer("Don't save")
    with user.hurrying():
        user.open(path)
        if start == "blank":
            user.click(user.window.welcome.blank_button)
        elif start == "example":
            user.window.files.open_example(examples()[0])
        else:
            user.paste(SELLERS)
        wanted = user.document.project
    user.pause()
    assert user.document.project is wanted


def test_a_slow_paste_fills_the_cell_that_was_selected_for_it(user):
    user.paste(table_text("yes_no", 3000, "\t"))
    user.click_cell(user.space.data, 0, 0)
    with user.hurrying():
        user.paste("Zulu")
        user.press("Down")
    assert [row[0] for row in user.cells()[:2]] == ["Zulu", "Item 1"]


def test_a_slow_copy_does_not_replace_a_newer_one(user):
    user.paste(table_text("yes_no", 3000, "\t"))
    with user.hurrying():
        user.press("Ctrl+A", "Ctrl+C")
        user.click_cell(user.space.data, 1, 0)
        user.press("Ctrl+C")
    assert QApplication.clipboard().text().splitlines()[:2] == ["Item 1"]


def test_a_paste_waits_for_a_slow_copy(user):
    user.paste(table_text("yes_no", 3000, "\t"))
    QApplication.clipboard().setText("Older")
    with user.hurrying():
        user.press("Ctrl+A", "Ctrl+C", "Ctrl+End", "Home", "Ctrl+V")
    assert user.cells()[3000:-1] == user.cells()[:3000]


def test_a_long_cell_is_edited_whole(user):
    user.paste(SELLERS.replace("Alpha", LONG))
    user.press("F2", "End")
    user.type("!\n")
    assert user.cells()[0][0][30_000:] == LONG[30_000:] + "!"


def test_a_long_title_is_renamed_whole(user):
    def add_to_the_end(dialog):
        for key in (Qt.Key.Key_End, "!"):
            QTest.keyClick(dialog.findChild(QLineEdit), key)

    user.paste(SELLERS)
    user.will_answer("Rename", lambda dialog: dialog.findChild(QLineEdit).setText(LONG))
    user.choose("rename")
    user.will_answer("Rename", add_to_the_end)
    user.choose("rename")
    assert len(user.document.project.sheet.cell(0, 0)) == len(LONG) + 1


@pytest.mark.parametrize(
    ("command", "row"),
    [("column_left", ["Bravo", "x", "96%", "50"]), ("column_right", ["Bravo", "96%", "x", "50"])],
)
def test_typing_goes_into_a_new_column(user, command, row):
    user.paste(SELLERS)
    user.click_cell(user.space.data, 1, 1)
    user.choose(command)
    user.type("x\n")
    assert user.cells()[1] == row


def test_typing_goes_into_the_first_new_row(user):
    user.paste(SELLERS)
    user.click_cell(user.space.data, 0, 0)
    user.click_cell(user.space.data, 2, 0, Qt.KeyboardModifier.ControlModifier)
    user.press("Ctrl+=")
    user.type("x\n")
    assert [row[0] for row in user.cells()] == ["x", "", "Alpha", "Bravo", "Charlie", ""]
