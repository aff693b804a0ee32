"""Questions about a table, as cards."""

import io

import pandas as pd
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication

from tests.support import SELLERS, example
from tests.tables.test_two_steps import VISITS

CALLBACKS = "Team\tCallback rate\tCalls\nNorth\t4%\t200\nSouth\t9%\t300\nWest\t6%\t150\n"
SALES = "Shop\tProduct\tRating\n" + "".join(
    f"{'ABC'[n % 3]}\t{'PQRS'[n % 4]}x\t{n % 3 + 2 + (1, -1)[n // 12 % 2] * (n < 48)}\n"
    for n in range(60)
)
TOTALS = "Entry\tScore\n" + "".join(f"{'AB'[n % 2]}x\t{22 + n}\n" for n in range(13))


def test_a_card_shows_what_it_would_rank_and_nothing_else_looks_like_a_ranking(user):
    user.paste(SALES)
    space, card = user.space, user.card("3 shops")
    assert card.card.items == tuple(
        (name, f"{mean}.00 from 20 ratings") for name, mean in (("C", 4), ("B", 3), ("A", 2))
    )
    assert space.data.isVisible()
    assert not any(each.isVisible() for each in (space.ranking, space.tabs, space.method))
    user.click(card)
    assert user.ranked()[0] == ("C", 20, 4)
    assert all(each.isVisible() for each in (space.ranking, space.tabs, space.method))
    assert not space.question.isVisible()


def test_the_answer_brings_its_columns_into_view(user):
    header, *rows = SALES.splitlines()
    notes = "".join(f"Remark {letter}\t" for letter in "abcdefghijkl")
    user.paste("\n".join([notes + header, *("-\t" * 12 + row for row in rows)]))
    user.click(user.card("3 shops"))
    data = user.space.data
    user.until(lambda: 0 <= data.columnViewportPosition(12) < data.viewport().width())


def test_a_pasted_question_is_answered_with_enter(user):
    user.paste(CALLBACKS)
    assert user.space.question.cards[0].hasFocus()
    user.card("Low is better").setFocus()
    user.press("Return")
    assert user.ranked()[0][0] == "North"
    assert user.space.ranking.hasFocus()
    user.press("Ctrl+Z")
    assert user.card("High is better").card.items[0] == ("South", "9.0% of 300")


def test_the_line_settles_the_question_of_direction(user):
    user.paste(CALLBACKS)
    assert user.space.line.direction.value == "which first?"
    user.pick(user.space.line.direction, "highest first")
    assert user.ranked()[0][0] == "South"


def test_none_of_these_leads_to_the_line(user):
    user.paste(SALES)
    user.click(user.space.question.other)
    user.click_entry("Product")
    assert user.space.line.sentence.startswith("Rank Product by Rating as one rating in each row")
    assert len(user.ranked()) == 4


def test_a_scale_that_is_on_no_card_is_typed(user):
    user.paste(TOTALS)
    user.pick(user.space.line.rated, "Score")
    user.pick(user.space.line.holds, "one rating in each row")
    user.click(user.space.question.other)
    user.type("36\n")
    assert user.document.results.measure.high == 36


def test_a_question_pasted_over_data_can_be_undone(user):
    user.paste(SELLERS)
    user.click_cell(user.space.data, 1, 1)
    user.will_answer("Replace my data")
    user.paste(SALES)
    assert user.space.question.cards[0].hasFocus()
    assert not user.space.ranking.isVisible()
    user.press("Ctrl+Z")
    assert user.space.ranking.isVisible()
    assert user.ranked()[0][0] == "Bravo"


def test_a_question_does_not_interrupt_typing(user):
    user.window.files.start_blank()
    user.wait()
    data = user.space.data
    corner = data.mapToGlobal(data.rect().topLeft())
    with user.hurrying():
        user.type("Ash\t31\t10\nElm\t34\t20\nFir\t2")
    assert user.space.question.isVisible()
    assert data.is_typing
    assert data.mapToGlobal(data.rect().topLeft()).x() == corner.x()
    user.type("8\t5\nOak\t30\t7\n")
    assert data.hasFocus()
    assert user.cells()[2:4] == [["Fir", "28", "5"], ["Oak", "30", "7"]]


def test_a_card_of_an_earlier_table_does_nothing(user):
    user.paste(CALLBACKS)
    with user.hurrying():
        user.click_cell(user.space.data, 0, 1)
        user.type("5%\n")
        edited = user.document.project
        user.click(user.card("Low is better"))
    assert user.document.project is edited


def test_the_second_half_of_a_double_click_answers_nothing(user):
    user.paste(CALLBACKS)
    card, left, at = user.card("Low is better"), Qt.MouseButton.LeftButton, QPointF(20, 20)
    for kind in (QEvent.Type.MouseButtonDblClick, QEvent.Type.MouseButtonRelease):
        event = QMouseEvent(kind, at, at, left, left, Qt.KeyboardModifier.NoModifier)
        QApplication.sendEvent(card, event)
    assert user.document.project.questions


def test_what_to_rank_and_then_by_what_are_two_clicks_that_undo(user):
    user.paste(VISITS.to_csv(index=False, sep="\t"))
    user.click(user.card("4 products"))
    assert user.space.question.cards[0].hasFocus()
    user.click(user.card("By “Rating after”"))
    means = VISITS.groupby("Product")["Rating after"].mean().round(4)
    assert {name: mean for name, _, mean in user.ranked()} == means.to_dict()
    user.press("Ctrl+Z", "Ctrl+Z")
    assert user.card("3 shops").isVisible()


def test_a_card_opens_another_sheet(user, tmp_path):
    path = tmp_path / "book.xlsx"
    with pd.ExcelWriter(path) as writer:
        VISITS.to_excel(writer, sheet_name="Visits", index=False)
        pd.read_csv(io.StringIO(example("restaurants.csv"))).to_excel(
            writer, sheet_name="Inns", index=False
        )
        VISITS.iloc[:, 1:].to_excel(writer, sheet_name="Goods", index=False)
    user.open(path)
    card = user.space.question.cards[-1]
    name = card.card.choice.sheet
    user.click(card)
    user.until(lambda: user.document.project.source.sheet == name)
    assert user.space.sheet_box.currentText() == name
