"""What a small screen shows first, and what stays still."""

import re

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from bayesrank_gui.project.narrowing.side_choices import within
from bayesrank_gui.views.widgets.parts import NumberField
from tests.support import SELLERS, example

DOZEN = "Product\tRating\tReviews\tPrice\n" + "".join(
    f"Model {n} cordless stick vacuum with a pet brush\t{4.9 - n / 12:.1f}\t{9 + 70 * n}"
    f"\t${400 - 37 * (n % 7)}.99\n"
    for n in range(12)
)


def top_of(widget):
    return widget.mapTo(widget.window(), QPoint()).y()


def whole_rows(table):
    return table.viewport().height() // table.verticalHeader().defaultSectionSize()


def test_the_reason_comes_before_the_method_for_the_eye_and_the_keyboard(user):
    user.paste(SELLERS)
    space = user.space
    assert top_of(space.why) < top_of(space.method)
    assert space.method.visibleRegion().boundingRect() == space.method.rect()
    space.tabs.bar.setFocus()
    unmarked = space.why.grab().toImage()
    user.press("F6")
    assert space.why.hasFocus()
    assert space.why.grab().toImage() != unmarked
    user.press("F6")
    assert space.method.method_box.hasFocus()
    user.press("Shift+Tab")
    assert QApplication.focusWidget() is space.why


def test_the_sliders_stay_put_while_the_words_above_them_change(user):
    user.paste(example("headphones.csv"))
    space = user.space
    slider, reasons = space.method.sliders["prior_weight"].slider, set()
    place = top_of(slider)
    for row, modifier in enumerate([Qt.NoModifier, Qt.ControlModifier, Qt.ControlModifier]):
        user.click_cell(space.ranking, row, 1, modifier)
        slider.setFocus()
        user.press("PgUp")
        reasons.add(len(space.why.text.text()))
        assert top_of(slider) == place
    assert len(reasons) > 1


@pytest.mark.parametrize("table", [example("offers.csv"), DOZEN], ids=["offers", "dozen"])
def test_a_short_table_stays_open_with_the_price_in_view(user, table):
    user.paste(table)
    data, ranking = user.space.data, user.space.ranking
    assert data.isVisible()
    assert whole_rows(data) >= len(table.splitlines()) - 1
    price = ranking.ranking.labels.index("Price")
    right = ranking.columnViewportPosition(price) + ranking.columnWidth(price)
    assert 0 < right <= ranking.viewport().width()


def test_columns_that_gave_way_to_the_price_come_back_with_the_room(user):
    user.paste(DOZEN)
    ranking = user.space.ranking
    columns = range(len(ranking.ranking.columns))
    assert any(map(ranking.isColumnHidden, columns))
    user.click(user.space.folding.hide_button)
    assert not any(map(ranking.isColumnHidden, columns))
    assert min(map(ranking.columnWidth, columns)) > 30


@pytest.mark.parametrize(("table", "group"), [("products.csv", 1), ("agents.csv", 2)])
def test_the_overview_of_groups_has_twelve_rows_under_every_tab(user, table, group):
    user.paste(example(table))
    user.document.apply("Rank within", within(user.document.project, group))
    if table == "agents.csv":  # This adds a line of notes under the headline.
        user.document.change_settings("Age", user.document.project.settings.changed(half_life=30.0))
    user.wait()
    assert user.space.verdict.notes.isVisible() == (table == "agents.csv")
    for page in user.space.tabs.pages:
        user.space.show_page(page)
        user.wait()
        assert whole_rows(user.space.ranking) >= 12, page


@pytest.mark.parametrize(
    ("table", "value"), [("restaurants.csv", r"\d\.\d\d? stars"), ("couriers.csv", r"0:\d\d:\d\d")]
)
@pytest.mark.parametrize("moved", ["prior_mean", "prior_weight"])
def test_one_slider_leaves_the_other_as_it_was_shown(user, table, value, moved):
    user.paste(example(table))
    method = user.space.method
    (other,) = (method.sliders[name] for name in {"prior_mean", "prior_weight"} - {moved})
    shown = other.field.text()
    method.sliders[moved].slider.setFocus()
    user.press("Right")
    assert other.field.text() == shown
    assert re.match(rf"{value}, worth (\d+|\d\.\d|0\.\d\d?) ", method.prior_label.text())


def test_a_column_of_times_is_not_called_a_rating(user):
    user.paste(example("couriers.csv"))
    tip = user.space.data.model().headerData(3, Qt.Orientation.Horizontal, Qt.ToolTipRole)
    assert "Amount" in tip
    assert "rating" not in tip


def test_the_comparison_says_which_methods_ignore_the_judges(user):
    user.paste(example("contest.csv"))
    user.press("Ctrl+5")
    page = user.space.tabs.pages["compare"]
    assert "that allow for harsh and lenient judges" in page.sentence.text()
    assert "Normal and Average ignore them, and put Folding Umbrella in " in page.sentence.text()
    assert user.document.results.ignores_raters.tolist() == [False] * 3 + [True] * 4
    user.space.method.method_box.setFocus()
    user.press("Down")
    assert user.document.results.ignores_raters.tolist() == [True] * 4 + [False] * 3
    user.choose("undo")
    user.document.change_settings("Off", user.document.project.settings.changed(raters=False))
    user.wait()
    assert "All of them ignore that there are harsh and lenient judges" in page.sentence.text()


def test_the_hint_under_a_long_reason_brings_no_scroll_bar(user):
    user.paste(example("contest.csv"))
    why = user.space.why
    words = why.bars.geometry().bottom() + why.fontMetrics().height() * 1.5
    assert why.layout().totalHeightForWidth(why.width()) <= words


def test_criteria_do_not_push_the_cut_out_of_view(user):
    user.paste(example("contest.csv"))
    user.document.change_settings("Cut", user.document.project.settings.asking("cut", 10))
    user.wait()
    ranking = user.space.ranking
    cut = ranking.ranking.labels.index("The cut")
    right = ranking.columnViewportPosition(cut) + ranking.columnWidth(cut)
    assert 0 < right <= ranking.viewport().width()


def test_under_a_cut_the_methods_are_compared_on_both_sides_of_it(user):
    user.paste(example("contest.csv"))
    user.document.change_settings("Cut", user.document.project.settings.asking("cut", 10))
    user.press("Ctrl+5")
    compared = user.space.tabs.pages["compare"].plot.compared
    assert {1, 10, 11} <= set(user.document.results.values("rank", compared))


@pytest.mark.parametrize("key", [Qt.Key.Key_E, Qt.Key.Key_K])
def test_a_number_field_leaves_the_keys_of_commands_alone(key, qtbot):
    class AsOnLinux(NumberField):  # Off the screen, fields have no use for these keys.
        def event(self, event):
            event.accept()
            return True

    qtbot.addWidget(field := AsOnLinux("Weight", 0, 100, 0))
    offer = QKeyEvent(QEvent.Type.ShortcutOverride, key, Qt.KeyboardModifier.ControlModifier)
    offer.ignore()
    QApplication.sendEvent(field, offer)
    assert not offer.isAccepted()
