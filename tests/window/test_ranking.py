from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QImage, QTextDocument, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from bayesrank_gui.render.theme import DARK, LIGHT, screen_theme
from tests.benchmarks.common import table_text
from tests.support import DATA, SELLERS

CONTROL = Qt.KeyboardModifier.ControlModifier


def turn_wheel(widget, point, angle):
    idle = (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase)
    QApplication.sendEvent(
        widget,
        QWheelEvent(point, widget.mapToGlobal(point), QPoint(), QPoint(0, angle), *idle, False),
    )


def test_one_paste_ranks_the_three_sellers_and_draws_their_curves(user):
    user.paste(SELLERS)
    assert user.ranking("Seller") == ["Bravo", "Charlie", "Alpha"]
    assert user.ranking("Adjusted rating") == ["94.2%", "92.6%", "91.7%"]
    assert user.ranking("Chance of best") == ["45%", "14%", "41%"]
    assert user.space.verdict.headline.text().endswith(
        "Bravo is the best bet, but the 3 sellers differ by no more than chance."
    )
    peaks = [curve.x[curve.y.argmax()] for curve in user.space.tabs.plots[0].curves]
    assert peaks == pytest.approx([0.96, 0.93, 1], abs=0.003)


def test_the_first_example_is_the_three_sellers(user):
    user.click(user.window.welcome.example_buttons[0])
    assert user.ranking("Adjusted rating") == ["94.2%", "92.6%", "91.7%"]
    assert "made-up" in user.window.windowTitle()


def test_a_dropped_file_opens(user, tmp_path):
    (path := tmp_path / "sellers.tsv").write_text(SELLERS)
    mime = QMimeData()
    mime.setUrls([QUrl.fromLocalFile(path)])
    rest = (
        Qt.DropAction.CopyAction,
        mime,
        Qt.MouseButton.LeftButton,
        Qt.KeyboardModifier.NoModifier,
    )
    for event in (QDragEnterEvent(QPointF(9, 9), *rest), QDropEvent(QPointF(9, 9), *rest)):
        QApplication.sendEvent(user.window, event)
    user.until(lambda: not user.document.project.is_empty)
    user.wait()
    assert user.ranking("Seller")[0] == "Bravo"


def test_a_slider_drag_moves_the_curves_and_is_one_step(user):
    user.paste(SELLERS)
    slider, plot = user.space.method.sliders["prior_weight"].slider, user.space.tabs.plots[0]
    handle = QPoint(
        7 + (slider.width() - 14) * slider.value() // slider.maximum(), slider.height() // 2
    )
    QTest.mousePress(slider, Qt.MouseButton.LeftButton, pos=handle)
    peaks = []
    for step in (20, 40, 60):
        QTest.mouseMove(slider, handle + QPoint(step, 0))
        user.wait()
        peaks += [curve.x[curve.y.argmax()] for curve in plot.curves if curve.item == 0]
    QTest.mouseRelease(slider, Qt.MouseButton.LeftButton)
    assert peaks == sorted(set(peaks), reverse=True)
    assert user.ranking("Seller")[0] == "Charlie"
    assert user.window.menus.actions["undo"].text() == "&Undo Change starting assumption"
    user.press("Ctrl+Z")
    assert user.ranking("Adjusted rating")[0] == "94.2%"


def test_exact_fields_set_the_prior_and_leave_undo_to_the_document(user):
    user.paste(SELLERS)
    for name, text in (("prior_mean", "90\n"), ("prior_weight", "40\n")):
        field = user.space.method.sliders[name].field
        field.setFocus()
        field.selectAll()
        user.type(text)
    assert user.ranking("Adjusted rating") == ["93.3%", "92.5%", "92.0%"]  # 84/90, 222/240, 46/50
    assert user.space.method.prior_label.text() == "90%, worth 40 ratings, as chosen."
    user.press("Ctrl+Z", "Ctrl+Z")
    assert user.ranking("Adjusted rating")[0] == "94.2%"


def test_the_wheel_does_not_change_a_control_that_it_passes_over(user):
    user.paste(SELLERS)
    panel, before = user.space.method, user.document.project
    for control in (
        panel.method_box,
        panel.sliders["prior_mean"].slider,
        panel.sliders["prior_mean"].field,
    ):
        turn_wheel(control, QPointF(5, 5), -120)
    assert user.document.project is before


def test_the_number_sorted_by_is_shown_for_every_method(user):
    user.paste(SELLERS)
    user.space.method.method_box.setFocus()
    user.press("Down", "Down", "Down")
    assert "Cautious rating" in user.space.ranking.ranking.labels
    user.press("Down")
    assert user.ranking("Wilson bound") == ["88.6%", "86.5%", "72.2%"]


def test_a_method_that_does_not_suit_is_disabled_with_its_reason(user):
    user.paste("Shop\tRating\tReviews\nA\t4.5\t10\n")
    wilson = user.space.method.method_box.model().item(4)
    assert not wilson.isEnabled()
    assert "only on yes/no" in wilson.toolTip()


def test_selection_is_shared_by_the_tables_and_the_plots(user):
    user.paste(SELLERS)
    user.click_cell(user.space.ranking, 1, 1)
    assert user.space.data.selected_rows().tolist() == [2]
    assert user.space.why.text.text().startswith("Charlie has 93% from 200 ratings.")
    user.press("Ctrl+2")
    plot = user.space.tabs.plot
    user.click(plot.viewport(), QPoint(400, round(plot.frame().y(0.0))), CONTROL)
    assert user.space.ranking.selected_rows().tolist() == [0, 1]
    assert "7 in 10 chance that Bravo is better than Charlie" in user.space.why.text.text()
    user.press("Esc")
    assert not len(user.document.selection)


def test_the_ranking_sorts_and_searches(user):
    user.paste(SELLERS)
    header = user.space.ranking.horizontalHeader()
    user.click(header.viewport(), QPoint(header.sectionViewportPosition(2) + 20, 20))
    assert user.ranking("Ratings") == ["200", "50", "10"]
    user.press("Ctrl+F")
    user.type("ALP\n")
    assert (user.ranking("Seller"), user.ranking("Rank")) == (["Alpha"], ["3"])
    assert user.space.data.currentIndex().data() == "Alpha"


def test_the_whole_ranking_is_copied_as_text_and_html(user):
    user.paste(SELLERS)
    user.press("Ctrl+Shift+C")
    mime = QApplication.clipboard().mimeData()
    assert [line.split("\t")[:3] for line in mime.text().splitlines()[:2]] == [
        ["Rank", "Seller", "Ratings"],
        ["1", "Bravo", "50"],
    ]
    assert mime.html().count("<tr>") == 4


def test_a_toss_up_is_settled_with_one_click_and_can_be_undone(user):
    user.open(DATA / "workbooks/sellers.xlsx")
    assert user.document.results is None
    user.click(user.card("% positive"))
    assert len(user.ranking("Seller")) == 7
    user.press("Ctrl+Z")
    assert len(user.space.question.cards) == 2


def test_unknown_answers_are_put_in_order(user):
    def arrange(dialog):
        dialog.list.findItems("Skipped it", Qt.MatchFlag.MatchExactly)[0].setCheckState(
            Qt.CheckState.Unchecked
        )
        dialog.list.insertItem(0, dialog.list.takeItem(dialog.list.count() - 1))

    user.paste("Dish\tVerdict\nSoup\tYum\nSoup\tYum\nStew\tYuck\nStew\tYum\nSoup\tSkipped it\n")
    user.will_answer("Use this order", arrange)
    user.click(user.space.verdict.order)
    assert (user.ranking("Dish"), user.ranking("Average")) == (
        ["Soup", "Stew"],
        ["100.0%", "50.0%"],
    )


def test_the_reading_is_corrected_in_place(user):
    user.paste("Shop\tRating\tReviews\nA\t4.5\t100\nB\t3.0\t100\n")
    user.press("Ctrl+R")
    user.fill_in(user.space.details.ratings.high, "10")
    user.pick(user.space.line.direction, "lowest first")
    assert user.window.status.sentence.text().endswith(
        "on a scale of 1 to 10, where lower is better."
    )
    assert user.ranking("Shop") == ["B", "A"]
    user.press("Ctrl+Z", "Ctrl+Z")
    assert user.window.status.sentence.text().endswith("on a scale of 1 to 5.")


def test_the_best_method_of_the_test_is_adopted(user):
    user.paste(table_text("yes_no", 200, "\t"))
    user.space.method.method_box.setFocus()
    user.press("End", "Ctrl+6", "Space")
    page = user.space.tabs.pages["method_test"]
    assert page.table.rowCount() == 6
    user.click(page.adopt_button)
    assert user.document.project.settings.method_id == page.outcome.scores[0].method_id != "average"


@pytest.mark.parametrize("tab", range(5))
@pytest.mark.parametrize("items", [1, 3000])
def test_each_plot_hovers_zooms_and_saves(user, tmp_path, tab, items):
    user.paste(table_text("stars", items, "\t").replace("Item 0", "<b>x</b> " + "long " * 60))
    user.press(f"Ctrl+{tab + 1}")
    plot = user.space.tabs.plot
    frame = plot.frame()
    points = [QPointF(x, y) for x in range(0, plot.width(), 9) for y in range(0, plot.height(), 9)]
    point = next(
        each
        for each in points
        if frame.box.contains(each) and plot.readout(each, frame, plot.results)[1:]
    )
    assert plot.item_at(point, frame) in range(items)
    turn_wheel(plot.viewport(), point, 240)
    assert plot.is_zoomed
    user.press("Ctrl+0")
    assert plot.frame() == frame
    for name in ("plot.png", "plot.svg"):
        user.will_pick(tmp_path / name)
        user.choose("plot")
    assert QImage(str(tmp_path / "plot.png")).width() == 2 * plot.width()
    tags = {
        element.tag.rpartition("}")[2]
        for element in ElementTree.parse(tmp_path / "plot.svg").iter()
    }
    assert "text" in tags
    assert not tags & {"b", "image"}


def test_markup_in_a_name_stays_text(user):
    user.paste(SELLERS.replace("Bravo", "<b>x</b> and more text"))
    labels = [label for label in user.window.findChildren(QLabel) if "<b>" in label.text()]
    assert labels
    assert {label.textFormat() for label in labels} == {Qt.TextFormat.PlainText}
    for index in (user.space.ranking.model().index(0, 1), user.space.data.model().index(1, 0)):
        assert "&lt;b&gt;x&lt;/b&gt;" in index.data(Qt.ItemDataRole.ToolTipRole)


@pytest.mark.parametrize("tab", range(5))
def test_control_characters_in_a_name_reach_no_drawing_or_label(user, tmp_path, tab):
    user.paste(SELLERS.replace("Bravo", "Bra\u202ev\x01o"))
    user.press(f"Ctrl+{tab + 1}")
    user.will_pick(tmp_path / "plot.svg")
    user.choose("plot")
    drawn = "".join(ElementTree.parse(tmp_path / "plot.svg").getroot().itertext())
    tip = user.space.ranking.model().index(0, 1).data(Qt.ItemDataRole.ToolTipRole)
    for text in (drawn, tip, user.space.verdict.headline.text(), user.space.why.text.text()):
        assert "Brav\ufffdo" in text


def test_rare_events_can_be_read_and_their_prior_moved(user):
    user.paste("Line\tPositive\tTotal\nA\t400\t1000000\nB\t240\t1000000\n")
    assert user.ranking("Likely range (95%)")[0] == "0.036 – 0.044%"
    panel = user.space.method
    mean = panel.sliders["prior_mean"]
    assert mean.field.text() == "0.032%"
    assert panel.prior_label.text().startswith("0.032%, the overall average")
    weight = panel.sliders["prior_weight"].field.value()
    mean.slider.setFocus()
    user.press("Right")
    assert 0.00032 < user.document.results.prior.mean < 0.0007
    assert user.document.results.prior.weight == weight


def test_the_judged_disagreement_can_be_set_and_handed_back(user):
    user.paste("Wine\tAverage (out of 100)\tReviews\nA\t93.5\t2\nB\t90\t3\nC\t86.5\t6\n")
    more = user.space.method.more
    user.click(more.toggle)
    for text, first in (("0.4\n", "C"), ("0\n", "A")):
        more.fields["disagreement"].setFocus()
        more.fields["disagreement"].selectAll()
        user.type(text)
        assert user.ranking(user.document.results.noun.capitalize())[0] == first


def test_the_plots_follow_the_theme(user):
    user.paste(SELLERS)
    for name, theme in (("dark", DARK), ("light", LIGHT)):
        user.choose(name)
        user.until(lambda theme=theme: user.space.tabs.plot.theme is screen_theme() is theme)
        assert user.space.tabs.plot.grab().toImage().pixelColor(2, 2).name() == theme.card


def test_it_fits_a_small_screen(user):
    user.paste(table_text("stars", 40, "\t"))
    user.press("Ctrl+R")
    assert user.window.minimumSizeHint().width() <= 1366
    assert user.window.minimumSizeHint().height() <= 700


def test_f1_shows_the_user_guide_whose_links_lead_to_their_section(user):
    user.press("F1")
    browser = user.window.help.browser
    assert browser.toPlainText().startswith("User guide")
    picture = browser.document().resource(
        QTextDocument.ResourceType.ImageResource, QUrl("pictures/cut.png")
    )
    assert 600 < picture.width() < browser.viewport().width()
    browser.anchorClicked.emit(QUrl("tables.md#dates"))
    assert browser.cursorForPosition(QPoint(60, 12)).block().text() == "Dates"


def test_short_names_leave_room_for_their_heading(user):
    user.paste("Hospital\tOperations\tDeaths\nB\t400\t12\nD\t500\t20\n")
    table = user.space.ranking
    user.window.resize(1100, 740)
    user.wait()
    assert table.columnWidth(1) > table.fontMetrics().horizontalAdvance("Hospital")


def test_the_bars_of_a_ten_point_scale_fit_in_their_panel(user):
    user.paste("Entry\tJudge 1\tJudge 2\tJudge 3\nA\t5\t6\t7\nB\t6\t5\t6\nC\t7\t8\t7\nD\t8\t7\t9\n")
    why = user.space.why
    assert len(why.bars.counts) == 10
    assert why.bars.geometry().bottom() < why.parentWidget().height()
