"""Reading a table by hand, from the line at the top. No header here means anything."""

import pytest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel

from tests.benchmarks.common import table_text
from tests.support import SELLERS

SUMMED = "Zed\tQa\tQb\tQc\tQd\nAsh\t4.5\t20\t80\t4.0 (10)\nElm\t3.5\t10\t40\t3.0 (30)\n"
GRID = "Zed\tQa\tQb\tQc\nAsh\t1\t2\t3\nElm\t4\t5\t3\nAsh\t2\t2\t5\n"


def start(user, text):
    user.paste(text)
    user.pick(user.space.line.names, "Zed")
    return user.space.line


def test_the_three_sellers_have_a_short_line(user):
    user.paste(SELLERS)
    line = user.space.line
    assert line.sentence == "Rank Seller by % positive of Reviews highest first"
    user.click(line.more)
    assert line.sentence == "Rank Seller by % positive as a percentage of Reviews highest first"
    user.click(line.more)
    assert not user.space.details.isVisible()


@pytest.mark.parametrize(
    ("rated", "holds", "partner", "expected"),
    [
        ("Qa", "an average", "Qb", [("Ash", 20, 4.5), ("Elm", 10, 3.5)]),
        ("Qc", "a percentage", "Qb", [("Ash", 20, 0.8), ("Elm", 10, 0.4)]),
        ("Qb", "good outcomes", "Qc", [("Ash", 80, 0.25), ("Elm", 40, 0.25)]),
        ("Qb", "bad outcomes", "Qc", [("Ash", 80, 0.25), ("Elm", 40, 0.25)]),
        ("Qa", "one rating in each row", "Qc", [("Ash", 80, 4.5), ("Elm", 40, 3.5)]),
        ("Qd", "a rating and its count", None, [("Ash", 10, 4), ("Elm", 30, 3)]),
    ],
)
def test_one_column_is_read_in_each_way(user, rated, holds, partner, expected):
    line = start(user, SUMMED)
    user.pick(line.rated, rated)
    user.pick(line.holds, holds)
    if partner:
        user.pick(line.partner, partner)
    if line.direction.is_open:
        user.pick(line.direction, "highest first")
    assert sorted(user.ranked()) == expected
    assert line.sentence.startswith(f"Rank Zed by {rated} as {holds}")


def test_outcomes_are_set_against_each_other_as_they_were_said(user):
    line = start(user, SUMMED)
    user.pick(line.rated, "Qb")
    user.pick(line.holds, "bad outcomes")
    user.pick(line.joint, "against")
    user.pick(line.partner, "Qc")
    assert line.sentence == "Rank Zed by Qb as bad outcomes against Qc lowest first"
    assert sorted(user.ranked()) == [("Ash", 100, 0.8), ("Elm", 50, 0.8)]
    user.pick(line.holds, "good outcomes")
    assert sorted(user.ranked()) == [("Ash", 100, 0.2), ("Elm", 50, 0.2)]
    user.pick(line.joint, "out of")
    assert sorted(user.ranked()) == [("Ash", 80, 0.25), ("Elm", 40, 0.25)]


def test_several_columns_are_read_in_each_way(user):
    line = start(user, GRID)
    user.click(line.rated)
    user.tick("Qa", "Qc")
    user.pick(line.holds, "criteria")
    assert sorted(user.ranked()) == [("Ash", 2, 2.5), ("Elm", 1, 4)]
    user.pick(line.holds, "judges’ scores")
    user.pick(line.repeats, "Add them up")
    assert sorted(user.ranked()) == [("Ash", 6, 2.5), ("Elm", 3, 4)]
    user.pick(line.names, "Each row")
    assert sorted(user.ranked()) == [("Row 1", 3, 2), ("Row 2", 3, 4), ("Row 3", 3, 3)]
    user.pick(line.names, "Zed")
    user.pick(line.holds, "counts of each answer")
    user.will_answer("Use this order")
    user.click(user.space.verdict.order)
    assert ("Elm", 12, round((4 * 1 + 5 * 2 + 3 * 3) / 12, 4)) in user.ranked()


def test_columns_are_ranked_themselves(user):
    line = start(user, GRID)
    user.pick(line.rated, "Qa")
    user.pick(line.names, "Several columns…")
    user.click_entry("Qb")
    user.click_entry("Qc")
    user.press("Return")
    assert sorted(user.ranked()) == [("Qa", 3, 2.3333), ("Qb", 3, 3), ("Qc", 3, 3.6667)]


def test_the_line_is_worked_from_the_keyboard_and_each_change_is_one_step(user):
    user.paste(SELLERS)
    line, steps = user.space.line, user.document.history.count()
    user.press("Shift+F6")
    assert line.names.hasFocus()
    user.press("Return", "Return")
    assert user.document.history.count() == steps
    user.press("Tab", "Right", "Tab", "Alt+Down", "Down", "Return")
    assert (line.direction.value, line.direction.hasFocus()) == ("lowest first", True)
    assert user.ranked()[0][0] != "Bravo"
    user.press("Space", "Esc", "Ctrl+Z")
    assert QApplication.activePopupWidget() is None
    assert (line.direction.value, user.ranked()[0][0]) == ("highest first", "Bravo")


def test_columns_are_ticked_from_the_keyboard(user):
    line = start(user, GRID)
    line.rated.setFocus()
    user.press("Space", "End", "Space", "Up", "Up", "Shift+Space", "Return")
    assert line.rated.value == "Qa, Qb and Qc"


def test_repeated_names_are_added_up_without_their_duplicates(user):
    user.paste(SELLERS + "Delta\t80%\t10\nEcho\t70%\t10\nAlpha\t50%\t30\nBravo\t96%\t50\n")
    line = user.space.line
    assert line.sentence.endswith("with repeated names ranked separately")
    user.pick(line.repeats, "Add them up")
    assert {("Alpha", 40, 0.625), ("Bravo", 100, 0.96)} < set(user.ranked())
    user.pick(line.repeats, "Leave out 1 exact duplicate")
    assert ("Bravo", 50, 0.96) in user.ranked()
    user.choose("duplicates")
    assert ("Bravo", 100, 0.96) in user.ranked()
    assert user.window.status.message.text() == "Brought back 1 duplicate row."


def test_two_quick_changes_to_a_large_table_both_count(user):
    user.paste(table_text("yes_no", 3000, "\t"))
    line = user.space.line
    with user.hurrying():
        user.pick(line.direction, "lowest first")
        user.pick(line.names, "Each row")
    assert user.document.project.settings.lower_is_better
    assert line.names.value == "each row"


def test_a_change_to_a_large_table_never_undoes_a_later_edit(user):
    user.paste(table_text("yes_no", 3000, "\t"))
    with user.hurrying():
        user.pick(user.space.line.names, "Each row")
        user.click_cell(user.space.data, 0, 0)
        user.type("Zeta\n")
    assert user.document.project.sheet.cell(1, 0) == "Zeta"
    assert "Choose once more" in user.window.notice.label.text()


def test_long_headers_are_shortened_and_stay_text(user):
    long = "<b>x</b> & " + "very long " * 30
    user.paste(SELLERS.replace("Seller", long + "a").replace("Reviews", "Reviews " + long))
    line = user.space.line
    assert line.more.geometry().right() < user.window.width() == 1366
    assert "&lt;b&gt;x&lt;/b&gt; &amp; very long" in line.names.toolTip()


def test_no_control_says_role(user):
    user.paste(SUMMED)
    user.press("Ctrl+R")
    widgets = [*user.window.findChildren(QLabel), *user.window.findChildren(QAbstractButton)]
    texts = [
        each.text() + each.toolTip() for each in (*widgets, *user.window.menus.actions.values())
    ]
    assert not [text for text in texts if "role" in text.lower()]
