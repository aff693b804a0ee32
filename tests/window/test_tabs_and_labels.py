from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtWidgets import QLabel

from bayesrank_gui.views.ranking.detail_tabs import DetailTabs
from bayesrank_gui.views.ranking.page_widgets import BUILDERS
from bayesrank_gui.views.ranking.pages import PAGES, Page
from tests.support import SELLERS
from tests.window.test_ranking import turn_wheel

HOSPITALS = "Hospital\tOperations\tDeaths\nNorth\t400\t12\nSouth\t500\t20\n"
LEVEL = "Shop\tPositive\tTotal\n" + "".join(f"Shop {c}\t90\t100\n" for c in "ABCDEFGHIJKLMN")


def tabs_in_view(tabs):
    return [tabs.bar.tabText(i) for i in range(tabs.bar.count()) if tabs.bar.isTabVisible(i)]


def test_a_lesser_page_has_a_tab_only_while_it_is_open(user):
    user.paste(SELLERS)
    tabs = user.space.tabs
    assert tabs_in_view(tabs) == ["How sure", "Ranges"]
    released = ["Adjustment", "Rank chances", "Compare methods", "Test methods", "Notes"]
    for number, name in enumerate(released, 3):
        user.press(f"Ctrl+{number}")
        assert tabs_in_view(tabs) == ["How sure", "Ranges", name]
        assert tabs.bar.tabText(tabs.bar.currentIndex()) == name
        assert tabs.bar.rect().contains(tabs.bar.tabRect(0) | tabs.bar.tabRect(number - 1))
    user.press("Ctrl+1")
    assert tabs_in_view(tabs) == ["How sure", "Ranges"]


def test_more_lists_the_lesser_pages(user):
    user.paste(SELLERS)
    user.space.tabs.more.menu().popup(QPoint(0, 0))
    user.press("Down", "Down", "Return")
    assert user.space.tabs.plot.name == "Rank chances"


def test_notes_get_a_tab_when_there_are_some(user):
    user.paste(SELLERS)
    user.type("\t\tlots\n")
    assert tabs_in_view(user.space.tabs)[-1] == "Notes (1)"


def test_a_page_comes_and_goes_with_its_use(user, monkeypatch):
    def is_counted(document):
        return bool(document.results and not document.results.terms.are_ratings)

    page = Page("counts", "Counts", "", has_use=is_counted)
    monkeypatch.setitem(BUILDERS, "counts", lambda *_: QLabel())
    tabs = DetailTabs(user.document, user.window.jobs, (*PAGES, page))
    tabs.setParent(user.window)
    user.paste(HOSPITALS)
    tabs.show_page("counts")
    assert tabs.bar.tabText(tabs.bar.currentIndex()) == "Counts"
    user.will_answer("Replace my data")
    user.paste(SELLERS)
    tabs.show_page("counts")
    assert (tabs_in_view(tabs), tabs.bar.currentIndex()) == (["How sure", "Ranges"], 0)


def test_reset_zoom_shows_only_when_zoomed(user):
    user.paste(SELLERS)
    tabs = user.space.tabs
    assert not tabs.reset.isVisible()
    turn_wheel(tabs.plot.viewport(), tabs.plot.frame().box.center(), 240)
    assert tabs.reset.isVisible()
    user.press("Ctrl+0")
    assert not tabs.reset.isVisible()


@pytest.mark.parametrize("count", [2, 5, 8])
def test_equal_items_each_have_a_named_row_of_their_own(user, tmp_path, count):
    user.paste(LEVEL)
    user.click_cell(user.space.ranking, 0, 1)
    user.click_cell(user.space.ranking, count - 1, 1, Qt.KeyboardModifier.ShiftModifier)
    plot = user.space.tabs.plot
    frame = plot.frame()
    heights = range(round(frame.box.top()) + 1, round(frame.box.bottom()))
    under = [plot.item_at(QPointF(frame.box.center().x(), y), frame) for y in heights]
    assert list(dict.fromkeys(under)) == [*range(count), None]
    assert min(map(under.count, under)) >= plot.line_height - 1
    user.will_pick(tmp_path / "plot.svg")
    user.choose("plot")
    drawn = "".join(ElementTree.parse(tmp_path / "plot.svg").getroot().itertext())
    assert all(name in drawn for name in [*user.ranking("Shop")[:count], "Starting assumption"])


def test_rank_by_is_under_more_options_unless_it_is_in_use(user):
    user.paste(SELLERS)
    panel = user.space.method
    assert not panel.rank_by_box.isVisible()
    panel.sliders["prior_weight"].field.setFocus()
    user.press("Tab", "Space", "Tab", "Down")
    assert "Cautious rating" in user.space.ranking.ranking.labels
    user.press("Tab", "Tab", "Tab")
    assert panel.more.fields["min_ratings"].hasFocus()
    user.click(panel.more.toggle)
    assert (panel.rank_by_box.isVisible(), panel.more.isVisible()) == (True, False)


@pytest.mark.parametrize("method", range(6))
def test_the_method_panel_speaks_of_operations_for_hospitals(user, method):
    user.paste(HOSPITALS)
    panel = user.space.method
    user.click(panel.more.toggle)
    panel.method_box.setFocus()
    user.press(*["Down"] * method)
    texts = [label.text() for label in panel.findChildren(QLabel) if label.isVisible()]
    texts += [panel.preset_box.itemText(i) for i in range(panel.preset_box.count())]
    texts += [slider.toolTip() for slider in panel.sliders.values()]
    assert "Minimum operations" in texts
    assert not [text for text in texts if "ratings" in text]
    assert "operations" in panel.explanation.text()
