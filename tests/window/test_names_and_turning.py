"""Names in several columns, and tables that are turned round, from the line at the top."""

from PySide6.QtCore import Qt

REVIEWS = "Product\tSize\tStars\nMug\tS\t5\nMug\tL\t2\nMug\tS\t4\nJug\tS\t3\nJug\tS\t1\nMug\tL\t3\n"
BY_BOTH = [("Jug – S", 2, 2), ("Mug – L", 2, 2.5), ("Mug – S", 2, 4.5)]


def test_a_second_column_of_names_is_ticked_with_keys_and_undone(user):
    user.paste(REVIEWS)
    user.press("Shift+F6", "Return", "Down", "Space", "Return")
    assert user.space.line.sentence.startswith("Rank Product and Size by Stars")
    assert sorted(user.ranked()) == BY_BOTH
    user.press("Ctrl+Z")
    assert sorted(user.ranked()) == [("Jug", 2, 2), ("Mug", 4, 3.5)]


def test_one_click_still_picks_one_column(user):
    user.paste(REVIEWS)
    user.click(user.space.line.names)
    user.click_entry("Size", on_box=True)
    user.press("Return")
    assert sorted(user.ranked()) == BY_BOTH
    user.pick(user.space.line.names, "Size")
    assert sorted(user.ranked()) == [("L", 2, 2.5), ("S", 4, 3.25)]


def test_rows_keep_their_numbers_when_no_column_names_them(user):
    user.paste("Shop\tUp\tDown\nAsh\t5\t1\nElm\t7\t3\n")
    user.pick(user.space.line.names, "Each row")
    model = user.space.data.model()
    assert [model.headerData(row, Qt.Orientation.Vertical) for row in (0, 1)] == ["2", "3"]
    assert sorted(user.ranking("Source row")) == ["2", "3"]


def test_a_turned_table_says_so_and_is_turned_back(user):
    user.paste("\tTea\tCoffee\nYes\t30\t20\nNo\t10\t20\n")
    line = user.space.line
    assert line.turned.isVisible()
    line.turn_back.setFocus()
    user.press("Space")
    assert user.cells()[0] == ["Yes", "30", "20"]
    assert not line.turned.isVisible()
    user.press("Ctrl+Z")
    assert user.ranked() == [("Tea", 40, 0.75), ("Coffee", 40, 0.5)]
    user.click(line.turn_back)
    assert user.cells()[1] == ["No", "10", "20"]
