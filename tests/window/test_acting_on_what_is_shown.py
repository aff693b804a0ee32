"""Commands given while the ranking still shows the table as it was before an edit."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from bayesrank_gui.analysis.pipeline import analyse
from bayesrank_gui.models.following import followed
from bayesrank_gui.project.editing import edits
from bayesrank_gui.project.reading.interpret import decide
from bayesrank_gui.tables.questions import Choice
from tests.support import read_with

# Ranked in the order C, A, E, B, D.
SHOPS = "Shop\tUp\tDown\nA\t80\t20\nB\t40\t60\nC\t95\t5\nD\t20\t80\nE\t60\t40\n"
REVIEWS = "Shop\tRating\n" + "C\t5\nA\t4\nE\t3\nB\t2\nD\t1\n" * 3
CTRL = Qt.KeyboardModifier.ControlModifier


def pick(user, place, *modifier):
    user.click_cell(user.space.ranking, place, 1, *modifier)


def delete_the_best(user):
    pick(user, 0)
    user.press("Ctrl+-")


def column(user, index):
    return [row[index] for row in user.cells()[:-1]]


@pytest.mark.parametrize("table", [SHOPS, REVIEWS], ids=["a row each", "reviews"])
@pytest.mark.parametrize("command", ["Ctrl+-", "Ctrl+L"])
def test_the_item_that_was_clicked_is_the_one_that_goes(user, table, command):
    user.paste(table)
    with user.hurrying():
        delete_the_best(user)
        pick(user, 4 if table is SHOPS else 1)
        user.press(command)
    assert user.ranking("Shop") == list("AEB" if table is SHOPS else "EBD")


def test_the_item_that_was_clicked_is_the_one_that_is_copied(user):
    user.paste(SHOPS)
    with user.hurrying():
        delete_the_best(user)
        pick(user, 4)
        user.press("Ctrl+C")
    assert QApplication.clipboard().text().splitlines()[1].split("\t")[1] == "D"


def test_the_items_that_were_clicked_are_merged_after_a_sort(user):
    user.paste(SHOPS)
    with user.hurrying():
        user.choose("sort_down")
        pick(user, 1)
        pick(user, 3, CTRL)
        user.choose("merge")
    assert user.cells()[-2] == ["B", "120", "80"]
    assert column(user, 0) == list("EDCB")


def test_a_paste_goes_to_the_row_of_the_item_that_was_clicked(user):
    user.paste(SHOPS)
    with user.hurrying():
        delete_the_best(user)
        pick(user, 1)
        user.paste("Z\t1\t2")
    assert column(user, 0) == list("ZBDE")


@pytest.mark.parametrize("clicks_again", [False, True])
def test_deleting_the_same_item_twice_deletes_no_other(user, clicks_again):
    user.paste(SHOPS)
    with user.hurrying():
        delete_the_best(user)
        if clicks_again:
            pick(user, 0)
        user.press("Ctrl+-")
    assert column(user, 0) == list("ABDE")


@pytest.mark.parametrize("name", ["Same", ""], ids=["namesakes", "unnamed"])
def test_items_that_no_name_tells_apart_are_found_by_their_cells(user, name):
    user.paste(SHOPS)
    user.press(*["Shift+Down"] * 4)
    user.paste(name) if name else user.press("Del")
    with user.hurrying():
        delete_the_best(user)
        pick(user, 4)
        user.press("Ctrl+-")
    assert column(user, 1) == ["80", "40", "60"]


def test_of_rows_that_are_wholly_alike_no_second_is_taken_for_the_deleted_one(user):
    user.paste(SHOPS.replace("D\t20\t80", "C\t95\t5"))
    with user.hurrying():
        delete_the_best(user)
        delete_the_best(user)
    assert column(user, 0) == list("ABCE")
    assert "Select them again" in user.window.status.message.text()


def test_a_surveys_column_is_the_one_of_the_item_that_was_clicked(user):
    answers = "Agree\tStrongly agree\tStrongly disagree\tDisagree\n" * 6
    user.paste("Food\tStaff\tBeds\tView\n" + "Neutral\tAgree\tDisagree\tAgree\n" + answers)
    assert user.ranking("Item") == ["Staff", "Food", "View", "Beds"]
    with user.hurrying():
        for place in (0, 2):
            pick(user, place)
            user.choose("delete_columns")
    assert user.space.data.data.titles == ["Food", "Beds"]


def test_a_click_on_a_row_that_is_still_highlighted_selects_it(user):
    user.paste(SHOPS)
    user.click_cell(user.space.data, 2, 0)
    with user.hurrying():
        user.choose("sort_down")
        user.click_cell(user.space.data, 0, 0)
        delete_the_best(user)
    assert column(user, 0) == list("EDBA")


def test_a_large_selection_keeps_its_items_through_an_undone_sort(user):
    user.paste("Shop\tUp\tDown\n" + "".join(f"S{n:02}\t{90 - n}\t{n}\n" for n in range(60)))
    user.choose("sort_down")
    pick(user, 0)
    user.press(*["Shift+Down"] * 24, "Ctrl+Z")
    assert user.space.data.selected_rows().tolist() == list(range(25))
    user.press("Ctrl+-")
    assert column(user, 0) == [f"S{n}" for n in range(25, 60)]


def test_a_cursor_that_is_not_shown_has_nothing_deleted(user):
    user.paste(SHOPS)
    pick(user, 0)
    user.choose("delete_columns")
    user.press("Esc", "Ctrl+-")
    assert user.document.history.count() == 1


def test_an_item_left_out_from_the_ranking_comes_back_with_the_same_keys(user):
    user.paste(SHOPS)
    pick(user, 0)
    user.press("Ctrl+L", "Ctrl+L")
    assert user.ranking("Shop") == list("CAEBD")


def test_a_note_does_not_lead_to_the_row_that_has_taken_its_rows_place(user):
    user.paste(SHOPS.replace("\t95", "\tmany"))
    user.click(user.window.status.attention)
    with user.hurrying():
        user.click_cell(user.space.data, 0, 0)
        user.press("Ctrl+-")
        user.click_cell(user.space.tabs.notes, 0, 0)
    assert user.space.data.currentIndex().row() == 0


def test_the_selection_stays_on_its_item_where_rows_are_added_up():
    text = "Shop,Rating,Reviews\nA,4.5,10\nA,4.0,30\nA,3.0,5\nB,3.5,9\nC,3.1,5\n"
    project = decide(read_with(text, "item average count"), Choice(pooled=True))
    before, after = analyse(project), analyse(edits.sort_rows(project, 0, descending=True))
    assert list(after.reading.names[followed(np.array([1, 2]), before, after)]) == ["B", "C"]
