import pytest
from PySide6.QtCore import QSettings

from bayesrank_gui.views.main_window import MainWindow
from tests.support import SELLERS

HEADER = "App\tRating\tReviews\tMaker\tLast updated\tVersion\n"
WIDE = HEADER + "".join(
    f"An app with a rather long name, no. {n}\t{4.9 - n / 50:.2f}\t{900 + 7 * n}"
    f"\tMaker {n}\t2020-01-{n % 28 + 1:02}\tv{n}.beta\n"
    for n in range(40)
)


@pytest.fixture
def folded(user):
    user.paste(WIDE)
    assert user.space.folding.strip.isVisible()
    assert not user.space.data.isVisible()
    return user


def whole_rows(table):
    return table.viewport().height() // table.verticalHeader().defaultSectionSize()


def test_a_wide_table_leaves_the_ranking_twelve_rows_and_every_column(folded):
    ranking, plot = folded.space.ranking, folded.space.tabs.plot
    assert whole_rows(ranking) >= 12
    assert ranking.horizontalScrollBar().maximum() == 0
    assert plot.frame().box.height() >= 6 * plot.line_height


def test_a_tall_page_borrows_height_only_while_it_is_open(folded):
    folded.press("Ctrl+5")
    table = folded.space.tabs.pages["compare"].table
    assert table.rowCount() >= 5
    assert table.verticalScrollBar().maximum() == 0
    folded.press("Ctrl+1")
    assert whole_rows(folded.space.ranking) >= 12


def test_sizes_kept_by_the_released_version_do_not_take_that_room(user):
    user.paste(SELLERS)
    for name, splitter in user.space.panes.splitters.items():
        splitter.moveSplitter(600 if name in ("tables", "whole") else 170, 1)
        QSettings().setValue(f"layout/{name}", splitter.saveState())
    user.turn_to(MainWindow())
    user.paste(WIDE)
    assert whole_rows(user.space.ranking) >= 12
    assert user.space.ranking.horizontalScrollBar().maximum() == 0


def test_the_three_sellers_show_everything_and_the_plot_gets_the_spare_height(user):
    user.paste(SELLERS)
    space = user.space
    assert all(each.isVisible() for each in (space.data, space.method, space.tabs.plot))
    assert 3 <= whole_rows(space.ranking) <= 5
    assert space.tabs.plot.height() > 2 * space.ranking.height()


def test_it_opens_and_folds_by_mouse_and_by_keyboard(folded):
    space = folded.space
    folded.click(space.folding.strip)
    assert space.data.hasFocus()
    folded.click(space.folding.hide_button)
    assert not space.data.isVisible()
    folded.press("Ctrl+T")
    assert space.data.hasFocus()
    folded.press("Ctrl+T")
    assert space.folding.strip.hasFocus()
    folded.press("Return")
    assert space.data.hasFocus()


def test_f6_opens_it_on_the_way_through_and_an_edit_keeps_it_open(folded):
    space = folded.space
    folded.press("F6")
    assert space.ranking.hasFocus()
    folded.press("Shift+F6")
    assert space.data.hasFocus()
    folded.press("F6")
    assert (space.ranking.hasFocus(), space.data.isVisible()) == (True, False)
    folded.press("Shift+F6")
    folded.type("Mine\n")
    folded.press("F6")
    assert space.data.isVisible()


def test_typing_opens_it_and_loses_no_letter(folded):
    folded.type("Mine\n")
    assert folded.space.data.isVisible()
    assert folded.cells()[0][0] == "Mine"


def test_search_opens_it_only_to_go_to_a_cell(folded):
    folded.press("Ctrl+F")
    folded.type("Maker 33")
    assert not folded.space.data.isVisible()
    folded.press("Return")
    table = folded.space.data
    assert table.currentIndex().data() == "Maker 33"
    assert table.viewport().rect().contains(table.visualRect(table.currentIndex()).center())


def test_a_note_opens_it_at_its_cell(user):
    user.paste(WIDE.replace("\t1110\t", "\tlots\t"))
    user.press("Ctrl+7")
    user.click_cell(user.space.tabs.notes, 0, 0)
    assert user.space.data.hasFocus()
    assert user.space.data.currentIndex().data() == "lots"


def test_pasted_cells_overwrite_nothing_that_is_out_of_sight(folded):
    before = folded.cells()[:-1]
    folded.click_cell(folded.space.ranking, 2, 1)
    folded.paste("Newcomer\t4.2\t30")
    assert folded.cells()[:-2] == before
    assert folded.space.data.isVisible()
    assert folded.space.data.currentIndex().data() == "Newcomer"


@pytest.mark.parametrize(
    "command", ["clear", "cut", "delete_rows", "delete_columns", "leave_out", "sort_down"]
)
def test_no_command_changes_the_cells_under_a_hidden_cursor(folded, command):
    folded.press("Ctrl+T", "Down", "Ctrl+T", "Esc")
    before = folded.document.project
    folded.choose(command)
    assert folded.document.project is before


def test_items_selected_in_the_ranking_can_still_be_deleted_or_left_out(folded):
    names = folded.ranking("App")
    folded.click_cell(folded.space.ranking, 0, 1)
    folded.press("Ctrl+-")
    assert folded.ranking("App") == names[1:]
    assert not folded.space.data.isVisible()
    folded.click_cell(folded.space.ranking, 0, 1)
    folded.press("Ctrl+L")
    assert folded.ranking("App") == names[2:]
    assert folded.space.data.isVisible()  # The row can be brought back only there.


def test_it_stays_open_while_a_typed_table_outgrows_the_window(user):
    user.paste(SELLERS)
    user.type("A seller with a name that is far too long to fit beside the data\n")
    assert user.space.data.hasFocus()


def test_adding_rows_keeps_it_open_and_another_table_starts_afresh(folded):
    folded.press("Ctrl+T")
    folded.will_answer("Add to my data")
    folded.paste(WIDE.replace("An app", "A game"))
    assert len(folded.ranking("App")) == 80
    assert folded.space.data.isVisible()
    folded.press("Ctrl+T")
    folded.will_answer("Replace my data")
    folded.paste(SELLERS)
    assert folded.space.data.isVisible()


def test_a_table_without_a_ranking_cannot_be_folded(folded):
    folded.will_answer("Replace my data")
    folded.paste("Qa\tQb\tQc\nA\t3\t4\nB\t2\t5\nC\t1\t3\n")
    assert folded.space.question.isVisible()
    folded.press("Ctrl+T")
    assert folded.space.data.isVisible()
