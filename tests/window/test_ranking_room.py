"""The ranking's columns hold their numbers, and a new answer is painted once."""

import pytest
from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QFontMetrics
from PySide6.QtTest import QTest

from bayesrank_gui.render.theme import bold
from bayesrank_gui.views.ranking.header import PADDING


def shop(size, *last_rows):
    rows = [f"Item {n}\t{3 + n * 7 % 20 / 10}\t{20 + n}\t{n % 9}" for n in range(size)]
    return "\n".join(["Item\tRating\tReviews\tPrice", *rows, *last_rows])


@pytest.mark.parametrize("price", ["123456789.25", "-123456789.25"])
def test_a_long_number_far_down_the_list_is_whole(user, price):
    user.paste(shop(80, f"Odd\t2.0\t50\t{price}", "Busy\t1.9\t987654321\t1", "Last\t1.1\t90\t1"))
    table, model = user.space.ranking, user.space.ranking.ranking
    assert price in user.ranking("Price")
    for index, column in enumerate(model.columns):
        font = bold(table.font()) if column.key == "estimate" else table.font()
        texts = (model.text(column, item) for item in model.items.tolist())
        widest = max(map(QFontMetrics(font).horizontalAdvance, texts))
        assert widest <= table.columnWidth(index) - 2 * PADDING, column.label


class PaintCounter(QObject):
    paints = 0

    def eventFilter(self, watched, event):
        self.paints += event.type() == QEvent.Type.Paint
        return False


def test_an_answer_with_new_columns_is_painted_once(user):
    user.paste(shop(20))
    QTest.qWait(20)
    counter, document = PaintCounter(), user.document
    user.space.ranking.viewport().installEventFilter(counter)
    document.change_settings("Change target", document.project.settings.changed(target=4))
    user.wait()
    QTest.qWait(20)
    assert "standing" in [column.key for column in user.space.ranking.ranking.columns]
    assert counter.paints == 1
