"""The controls under "More…"."""

import json

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from bayesrank_gui.tables.roles import Role
from tests.support import SELLERS

REVIEWS = (
    "Dish\tRating\tWho\tNote\nSoup\t4\tAl\tx\nSoup\t5\tBo\ty\nStew\t2\tAl\tz\nStew\t3\tBo\tw\n"
)


def more(user, text):
    user.paste(text)
    user.click(user.space.line.more)
    return user.space.details


def tick(user, box):
    user.click(box, QPoint(7, box.height() // 2))


def select(user, box, text):
    box.setFocus()
    user.press("Space")
    box.view().setCurrentIndex(box.model().index(box.findText(text), 0))
    user.press("Return")


def test_only_controls_with_a_use_are_shown(user):
    details = more(user, SELLERS)
    table, ratings = details.table, details.ratings
    assert table.header_box.isVisible()
    idle = (table.encoding_box, table.carry_down, ratings.low, ratings.order, ratings.whole_box)
    assert not any(each.isVisible() for each in (*idle, ratings.unsigned, details.sides))
    user.press("Ctrl+R")
    assert not details.isVisible()


def test_a_number_is_made_to_mean_no_answer(user):
    ratings = more(user, REVIEWS).ratings
    user.fill_in(ratings.codes, "3, Skip")
    assert user.ranked() == [("Soup", 2, 4.5), ("Stew", 1, 2)]
    user.press("Ctrl+Z")
    assert (ratings.codes.text(), user.ranked()[1]) == ("", ("Stew", 2, 2.5))


def test_a_bare_half_is_told_from_half_a_percent(user):
    ratings = more(user, "Shop\tShare positive\tReviews\nA\t0.9\t1000\nB\t0.5\t1000\n").ratings
    select(user, ratings.whole_box, "0.5%")
    assert ("B", 1000, 0.005) in user.ranked()
    select(user, ratings.whole_box, "a half (50%)")
    assert ("B", 1000, 0.5) in user.ranked()


def test_minus_signs_on_counts_are_ignored(user):
    ratings = more(user, "Post\tLikes\tDislikes\nA\t9\t-1\nB\t2\t8\nC\t5\t5\nD\t6\t4\n").ratings
    assert len(user.ranked()) == 3
    tick(user, ratings.unsigned)
    assert ("A", 10, 0.9) in user.ranked()


def test_names_carry_down_and_show_in_the_empty_cells(user):
    rows = "Soup\t4\nSoup\t5\n\t3\nStew\t2\nStew\t3\nStew\t1\n"
    table, data = more(user, "Dish\tRating\n" + rows).table, user.space.data
    cell = data.visualRect(data.model().index(2, 0)).adjusted(2, 2, -2, -2)
    assert (user.ranked()[0], data.data.carried_name(3, 0)) == (("Soup", 2, 4.5), "")
    tick(user, table.carry_down)
    assert (user.ranked()[0], data.data.carried_name(3, 0)) == (("Soup", 3, 4), "Soup")
    image = data.viewport().grab(cell).toImage()
    assert len({image.pixel(x, image.height() // 2) for x in range(image.width())}) > 1


def test_the_other_columns_are_named_and_change_no_result(user):
    parts = more(user, REVIEWS).sides.parts
    before = user.ranked()
    user.pick(parts[Role.RATER], "Who")
    user.pick(parts[Role.SHOWN], "Note")
    user.click(QApplication.activePopupWidget().done)
    assert user.document.project.layout.roles[2:] == (Role.RATER, Role.SHOWN)
    user.pick(parts[Role.RATER], "none")
    assert (user.document.project.layout.roles[2], user.ranked()) == (Role.IGNORED, before)


def test_another_encoding_reads_the_file_again_as_one_step(user, tmp_path):
    (path := tmp_path / "cafes.csv").write_bytes(
        SELLERS.replace("Bravo", "Café").encode("mac-roman")
    )
    user.open(path)
    user.press("Ctrl+R")
    box = user.space.details.table.encoding_box
    detected, garbled = box.currentText(), user.ranked()[0][0]
    select(user, box, "Western (Mac)")
    assert (box.currentText(), user.ranked()[0][0]) == ("Western (Mac)", "Café")
    assert user.window.files.recovery.write_now().result()
    assert user.window.files.recovery.slot.read()[1].encoding == "macintosh"
    user.press("Ctrl+Z")
    assert (box.currentText(), user.ranked()[0][0]) == (detected, garbled)
    assert garbled != "Café"


def test_a_recovery_file_from_before_encodings_keeps_its_origin(user, tmp_path):
    user.paste(SELLERS)
    recovery = user.window.files.recovery
    assert recovery.write_now().result()
    old = {"saved_at": None, "imported_from": "a.csv", "sheet_names": [], "fingerprint": None}
    recovery.slot.work.with_suffix(".origin").write_text(json.dumps(old))
    origin = recovery.slot.read()[1]
    assert (origin.imported_from.name, origin.encoding) == ("a.csv", "")
