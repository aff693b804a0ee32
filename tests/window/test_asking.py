"""Filters, groups, targets, cuts and carried columns, as they are asked for in the window."""

import re

import pytest
from pypdf import PdfReader
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.support import HOSPITALS, SELLERS, analysis_of

SHOP = """Product\tCategory\tPrice\tRating\tReviews\tLaunched\tSold
Ash\tKettles\t$20\t4.2\t300\t03/04/2026\t900
Birch\tKettles\t$60\t4.8\t400\t05/06/2026\t150
Cedar\tKettles\t$70\t4.5\t200\t07/01/2026\t40
Damson\tKettles\t$10\t3.1\t150\t02/02/2026\t1200
Elm\tToasters\t$35\t3.9\t500\t01/03/2026\t300
Fir\tToasters\t$45\t4.4\t250\t09/09/2026\t80
Gorse\tIrons\t$25\t4.0\t100\t04/04/2026\t60
"""
LONG = "Item\tRating\tReviews\n" + "".join(
    f"Item {chr(65 + n)}\t{4.9 - n / 10:.1f}\t{200 + n}\n" for n in range(26)
)


@pytest.fixture
def shop(user):
    user.paste(SHOP)
    return user


def popup():
    return QApplication.activePopupWidget()


def type_in_popup(user, text):
    keys = {"\t": Qt.Key.Key_Tab, "\n": Qt.Key.Key_Return}
    for character in text:
        QTest.keyClick(popup().focusWidget(), keys.get(character, character))
    user.wait()


def open_range(user, column):
    user.pick(user.space.asking.links["filter"], column)
    user.click(popup().link)


def names(user):
    return [name for name, _, _ in user.ranked()]


def links(user):
    return [link.text() for link in user.space.asking.links.values() if link.isVisible()]


def test_three_sellers_meet_no_control_that_they_have_no_use_for(user):
    user.paste(SELLERS)
    assert links(user) == []
    assert not any(part.isVisible() for part in user.space.asking.parts.values())


def test_three_clicks_filter_by_a_value_and_undo_takes_it_back(shop):
    shop.click(shop.space.asking.links["filter"])
    shop.click_entry("Category")
    shop.click_entry("Toasters")
    assert names(shop) == ["Fir", "Elm"]
    assert shop.space.asking.parts["filter"].value == "Category: Toasters"
    model = shop.space.data.data
    assert [row for row in range(1, 8) if not model.is_filtered_out(row)] == [5, 6]
    shop.press("Ctrl+Z")
    assert len(names(shop)) == 7


def test_unticking_one_value_filters_it_out(shop):
    shop.press("Ctrl+Shift+L", "Down", "Return", "Ctrl+A", "Space", "Return")
    assert shop.space.asking.parts["filter"].value == "Category: not Irons"
    assert "Gorse" not in names(shop)
    shop.pick(shop.space.asking.parts["filter"], "Show all rows")
    assert "Gorse" in names(shop)


def test_a_long_list_of_values_is_searched_by_typing(user):
    user.paste(LONG)
    user.press("Ctrl+Shift+L", "Return")
    type_in_popup(user, "item q\n")
    assert names(user) == ["Item Q"]


def test_a_range_of_prices_includes_its_ends_and_refuses_words(shop):
    open_range(shop, "Price")
    type_in_popup(shop, "cheap\n")
    assert "needs a number" in popup().hint.text()
    popup().fields[0].clear()
    type_in_popup(shop, "20\t$45\n")
    assert sorted(names(shop)) == ["Ash", "Elm", "Fir", "Gorse"]


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        ("03/04/2026 is 3 April", ["Cedar", "Damson", "Elm"]),
        ("03/04/2026 is 4 March", ["Ash", "Damson", "Elm"]),
    ],
)
def test_a_range_of_dates_first_asks_what_the_column_leaves_open(shop, order, expected):
    open_range(shop, "Launched")
    with shop.hurrying():  # With no screen, Qt closes a drop-down that follows another.
        shop.click_entry(order)
        type_in_popup(shop, "\t2026-Q1\n")
    assert sorted(names(shop)) == expected


def test_a_filter_that_no_row_passes_says_so_and_can_be_removed(shop):
    open_range(shop, "Price")
    type_in_popup(shop, "1000\n")
    assert shop.space.verdict.headline.text() == "No row passes the filter."
    shop.pick(shop.space.asking.parts["filter"], "Show all rows")
    assert len(names(shop)) == 7


def test_groups_show_their_leaders_and_open_from_the_keyboard(shop):
    shop.press("Ctrl+G", "Return")
    rows = [cell.split()[0] for cell in shop.ranking("Product")]
    assert rows == ["Irons", "Gorse", "Kettles", "Birch", "Cedar", "Ash", "Toasters", "Fir", "Elm"]
    shop.click_cell(shop.space.ranking, 3, 1)
    assert shop.space.why.title.text() == "Why this rank in Kettles"
    shop.press("Return")
    assert shop.ranking("Product") == ["Birch", "Cedar", "Ash", "Damson"]
    assert shop.space.asking.title.text() == "Kettles"
    shop.press("Alt+Left")
    assert len(shop.ranking("Product")) == 9


def test_a_target_is_a_line_and_one_off_the_scale_is_refused(shop):
    shop.press("Ctrl+Shift+T")
    type_in_popup(shop, "7\n")
    assert "off the scale" in popup().hint.text()
    popup().fields[0].clear()
    type_in_popup(shop, "4,3\n")
    assert shop.ranking("Product")[:4] == ["Birch", "Cedar", "Fir", "Target: 4.3"]
    shop.pick(shop.space.verdict.question, "Who meets a target?")
    shop.click(popup().links["Remove"])
    assert shop.document.project.settings.target is None


def test_a_target_for_deaths_is_typed_as_deaths(user):
    user.paste(HOSPITALS + "Hill\t300\t15\n")
    user.press("Ctrl+Shift+T")
    type_in_popup(user, "5%\n")
    assert user.document.project.settings.target == 0.95
    assert (
        user.space.verdict.headline.text() == "Lake clearly misses the target of 5% deaths or less."
    )


def test_the_cut_is_a_line_under_the_kth_place(shop):
    shop.press("Ctrl+K")
    type_in_popup(shop, "two\n")
    assert "whole number" in popup().hint.text()
    popup().fields[0].clear()
    type_in_popup(shop, "2\n")
    assert shop.ranking("Product")[2] == "The cut: the top 2"
    assert shop.ranking("The cut")[0] == "Safely in"


def test_worst_first_turns_the_table_the_plot_and_the_reason(user):
    user.paste(LONG)
    user.click(user.space.asking.links["turn"])
    assert user.ranking("Item")[:2] == ["Item Z", "Item Y"]
    assert user.document.results.names[user.space.tabs.plot.curves[0].item] == "Item Z"
    assert user.space.why.text.text().startswith("Item Z")


def test_any_number_can_be_carried_and_set_against_the_rating(shop):
    shop.choose("carry")
    shop.click_entry("Sold")
    shop.press("Return", "Ctrl+9")
    assert shop.ranking("Sold")[0] == "150"
    page = shop.space.tabs.pages["value"]
    shop.pick(page.against, "Sold")
    shop.pick(page.direction, "more is better")
    results = shop.document.results
    assert results.names[results.best_value].tolist() == ["Birch", "Ash", "Damson"]


def test_four_offers_are_typed_by_hand_with_their_prices(user):
    user.window.files.start_blank()
    user.wait()
    user.click(user.space.folding.prices)
    user.type("A\t4.7\t212\t$59\nB\t4.7\t148\t$39\nC\t5\t3\t$45\nD\t4.1\t90\t$19\n")
    assert (
        user.space.verdict.headline.text() == "Pick B at $39: level with A at $59, and $20 cheaper."
    )


def test_an_offer_about_which_little_is_known_is_not_called_level(user):
    rows = "Acme\t4.6\t120\t$50\nBolt\t4.7\t35\t$69\nCorvo\t4.2\t900\t$29\nDyna\t5\t3\t$45\n"
    user.paste(f"Offer\tRating\tReviews\tPrice\n{rows}")
    assert user.space.verdict.headline.text().endswith(
        "Acme at $50: level with Bolt at $69, and $19 cheaper."
    )


def test_value_is_not_weighed_where_nearly_all_are_free(user):
    user.paste(re.sub(r"\$(?!60)\d+", "$0", SHOP))
    assert "Best value" not in user.space.ranking.ranking.labels
    assert "cheaper" not in user.space.verdict.headline.text() + user.space.verdict.details.text()


def test_an_overview_shows_and_names_those_that_miss_the_target(shop):
    shop.press("Ctrl+G", "Return")
    shop.press("Ctrl+Shift+T")
    type_in_popup(shop, "3.5\n")
    assert "Clearly missing it: Damson in Kettles." in shop.space.verdict.details.text()
    assert shop.ranking("Product")[3:8] == ["Birch", "Cedar", "Ash", "Target: 3.5", "Damson"]


def test_the_two_ends_of_a_range_settle_each_others_day_order(user):
    user.paste(re.sub(r"(\d\d)/(\d\d)/2026", r"2026-\2-\1", SHOP))
    open_range(user, "Launched")
    type_in_popup(user, "1/2/2026\t28/2/2026\n")
    assert names(user) == ["Damson"]


def test_links_that_have_no_room_are_in_a_list(shop):
    bar = shop.space.asking
    shop.space.folding.unfold()
    shop.space.panes.splitters["tables"].setSizes([700, 340])
    shop.wait()
    assert not bar.links["columns"].isVisible()
    shop.pick(bar.rest, "Columns")
    assert popup().entries[-1].text == "Source row"
    shop.press("Esc")


def test_all_that_was_asked_is_saved_and_is_in_the_pictures(shop, tmp_path):
    shop.press("Ctrl+Shift+L", "Down", "Return", "Down", "Return")
    shop.press("Ctrl+Shift+T")
    type_in_popup(shop, "4\n")
    asked = shop.document.project
    shop.will_pick(tmp_path / "shop.bayesrank")
    shop.press("Ctrl+S", "Ctrl+N")
    shop.open(tmp_path / "shop.bayesrank")
    assert (shop.document.project.scope, shop.document.project.settings) == (
        asked.scope,
        asked.settings,
    )
    shop.will_pick(tmp_path / "some.png")
    shop.choose("plot")
    assert QImage(tmp_path / "some.png").height() > 2 * shop.space.tabs.plot.height()
    shop.will_pick(tmp_path / "report.pdf")
    shop.will_answer("Export…")
    shop.press("Ctrl+E")
    text = " ".join(page.extract_text() for page in PdfReader(tmp_path / "report.pdf").pages)
    for words in ("Kettles", "who meets the target of 4?"):
        assert words in " ".join(text.split())


def test_the_funnel_frames_a_table_with_far_larger_counts_than_the_last(user):
    user.paste(HOSPITALS)
    user.press("Ctrl+8")
    plot = user.space.tabs.plot
    plot.prepare(analysis_of("Plant,Units,Defects\nA,2000000,9\nB,7000000,40\n").results)
    left, right = plot.view.viewRange()[0]
    assert 10**left < 2e6 < 7e6 < 10**right


def test_a_list_of_values_says_where_it_ends_and_the_search_goes_further(user):
    user.paste(
        "Item\tRating\tReviews\n"
        + "".join(f"No{n:05}x\t4.{n % 9}\t{n % 70 + 5}\n" for n in range(10_050))
    )
    user.press("Ctrl+Shift+L", "Return")
    assert popup().unlisted.isVisible()
    assert popup().unlisted.text().startswith("50 more are not listed")
    type_in_popup(user, "1004")
    assert not popup().unlisted.isVisible()
    user.press("Ctrl+A", "Return")
    assert sorted(names(user)) == ["No01004x", *(f"No1004{n}x" for n in range(10))]
