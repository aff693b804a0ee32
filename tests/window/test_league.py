"""Rankings from games, in the window."""

from itertools import permutations

from bayesrank_gui.views.ranking.pages import PAGES
from tests.support import SELLERS, example
from tests.test_cli_league import won

AT_HOME = "Home,Away,Home goals,Away goals\n" + "".join(
    f"{home},{away},{goals},1\n"
    for home, away in permutations(["Owls", "Bats", "Newts"], 2)
    for goals in [2] * 8 + [0] * 2
)


def methods_on_offer(user):
    box = user.space.method.method_box
    return [box.itemText(row) for row in range(box.count()) if not box.view().isRowHidden(row)]


def test_a_club_is_ranked_from_one_paste_and_every_page_opens(user):
    user.paste(example("chess-club.csv"))
    assert user.ranking("Player")[0] != "Mina"
    pages = [page for page in PAGES if user.space.tabs.has_use(page)]
    assert {"funnel", "time", "raters"}.isdisjoint(page.id for page in pages)
    for page in pages:
        user.choose(f"tab_{page.id}")
        assert not user.window.grab().isNull()


def test_controls_with_no_meaning_do_not_show(user):
    user.paste(example("chess-club.csv"))
    actions = user.window.menus.actions
    assert not any(actions[each].isVisible() for each in ("copy_formula", "outliers", "periods"))
    assert set(user.space.method.sliders) == {"prior_weight", "percentile"}
    assert methods_on_offer(user)[1:] == ["Plain Bradley-Terry", "Plain average"]


def test_the_sellers_meet_nothing_of_games(user):
    user.paste(SELLERS)
    assert "Plain Bradley-Terry" not in " ".join(methods_on_offer(user))
    assert not any(user.window.menus.actions[each].isVisible() for each in ("home", "tab_pairs"))


def test_a_click_on_a_pair_to_play_compares_the_two(user):
    user.paste(
        won([("Ann", "Bo"), ("Bo", "Ann"), ("Ann", "Bo"), *[("Ann", "Cy"), ("Bo", "Cy")] * 9])
    )
    user.choose("tab_pairs")
    table = user.space.tabs.pages["pairs"].table
    assert [table.item(0, column).text() for column in (0, 3)] == ["Ann v Bo", "2 wins and 1 loss"]
    user.click_cell(table, 0, 0)
    assert "chance of beating Bo next time" in user.space.why.text.text()


def test_the_home_edge_is_turned_off_with_a_click_and_undone(user):
    user.paste(AT_HOME)
    notes = user.space.verdict.notes
    assert notes.labels[0].text().startswith("The home side wins 7")  # 80%, less its prior.
    user.click(notes.links[0])
    assert user.document.results.rivalry.edge == 0
    user.press("Ctrl+Z")
    assert user.document.results.rivalry.edge > 1


def test_recent_games_are_chosen_under_the_headline(user):
    user.paste(example("chess-club.csv"))
    user.pick(user.space.verdict.notes.links[0], "Count half after three months")
    assert user.document.results.adjustments.half_life == 91
