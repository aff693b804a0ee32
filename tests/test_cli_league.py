"""Rankings from games, with every question, through the command."""

import io
import re
from itertools import combinations

import numpy as np
import openpyxl
import pandas as pd
import pytest
from scipy.special import expit

from bayesrank_gui.analysis.trials.methods import run_method_test
from bayesrank_gui.answers.games.meetings import next_games_heading
from bayesrank_gui.report.parts.reasons import one_against_another, why_this_rank
from bayesrank_gui.report.parts.trust import stability
from tests.leagues import at_random, played
from tests.measures.test_rates import words_in
from tests.support import analysis_of, example, sheet_text

CLUB = example("chess-club.csv")


def won(pairs):
    return "Winner,Loser\n" + "".join(f"{one},{other}\n" for one, other in pairs)


def pecking_order(*names, rounds=4):
    return list(combinations(names, 2)) * rounds


def item(results, name):
    return results.names.tolist().index(name)


def fading_champion():
    """Team 0 is the strongest for 200 days, and then the weakest."""
    random, strength = np.random.default_rng(0), np.linspace(2, -1, 10)
    (home, away), day = at_random(random, 10, 2000), np.sort(random.integers(300, size=2000))
    early, late = (played(random, s, home, away) for s in (strength, np.r_[-2, strength[1:]]))
    result = np.where(day < 200, early, late).astype(int)
    table = {"Date": pd.Timestamp("2026-01-01") + pd.to_timedelta(day, "D")}
    table |= {"Home": [f"Team {n}" for n in home], "Away": [f"Team {n}" for n in away]}
    return pd.DataFrame(table | {"Home goals": result, "Away goals": 1 - result}).to_csv(
        index=False
    )


def test_the_record_is_as_counted_by_hand(rank):
    table, games = rank(CLUB).set_index("item"), pd.read_csv(io.StringIO(CLUB))
    winners = pd.concat([games.White[games.Result == "1-0"], games.Black[games.Result == "0-1"]])
    every = pd.concat([games.White, games.Black]).value_counts()
    assert table.wins.to_dict() == winners.value_counts().to_dict()
    assert (table.wins + table.draws + table.losses).to_dict() == every.to_dict()
    assert table.average.tolist() == pytest.approx((table.wins + table.draws / 2) / table.ratings)
    assert table.estimate.tolist() == pytest.approx(expit(table.strength).tolist())
    assert f"Read 13 players and {len(games)} games." in rank.said


def test_the_reason_says_whom_they_met():
    tiers = pecking_order("Ann", "Bo", "Cy") + pecking_order("Di", "Ed", "Flo")
    results = analysis_of(won(tiers + [("Cy", "Di"), ("Bo", "Ed")] * 4)).results
    assert why_this_rank(results, item(results, "Flo"))[0].startswith("Flo won none of 8 games")
    assert "against the strongest opponents" in " ".join(
        why_this_rank(results, item(results, name))[0] for name in ("Ann", "Bo", "Cy")
    )
    said = one_against_another(results, item(results, "Di"), item(results, "Cy"))
    assert said[0].startswith("Cy has")
    assert said[1] == "Against Di, Cy has 4 wins and 0 losses."


def test_no_claim_is_made_between_groups_that_never_met(rank):
    text = won(pecking_order("Ann", "Bo", "Cy", rounds=30) + pecking_order("Di", "Ed", "Flo"))
    table = rank(text, "--top", 2).set_index("item")
    assert "two groups that never met, so compare them only within a group" in rank.said
    assert table.p_top.max() < 0.9
    assert table.played_within.nunique() == 2
    rank(text)
    assert "so there is no overall best" in rank.said
    assert re.search("To link the groups, start with (Ann v Di|Di v Ann)", rank.said)
    results = analysis_of(text).results
    said = one_against_another(results, item(results, "Ann"), item(results, "Flo"))
    assert said[0].startswith("The table cannot tell whether Ann or Flo is better")
    assert not stability(results)
    assert "opponents of typical strength" in why_this_rank(results, item(results, "Di"))[0]


def test_a_cut_that_takes_everyone_leaves_first_place_to_play_for():
    heading = next_games_heading(analysis_of(CLUB, top=20).results)
    assert heading.startswith("To settle who is best")


@pytest.mark.parametrize("options", [[], ["--top", 3], ["--target", "60%"]])
def test_strays_are_named_and_listed_last_in_every_report(rank, tmp_path, options):
    text = won(pecking_order(*"ABCDEFGHIJKL", rounds=2) + [("Yan", "Zed")] * 20)
    assert rank(text, *options).item.tolist()[-2:] == ["Yan", "Zed"]
    rank(text, *options, "-o", tmp_path / "report.pdf", "--pages", tmp_path / "pages")
    assert "Yan and Zed never met the rest" in words_in(tmp_path / "report.pdf")
    assert "only within a group of 2" in words_in(next((tmp_path / "pages").glob("*Yan*")))


def test_a_group_is_ranked_as_a_filter_to_it_is(rank):
    games = pd.read_csv(io.StringIO(CLUB))
    text = games.assign(Season=np.where(games.Date < "2026-05", "Spring", "Summer")).to_csv(
        index=False
    )
    groups, summer = rank(text, "--column", "group=Season"), rank(text, "--where", "Season=Summer")
    own = groups[groups.group == "Summer"]
    assert own.item.tolist() == summer.item.tolist()
    assert own.estimate.tolist() == pytest.approx(summer.estimate.tolist())
    assert summer.ratings.sum() == 2 * (games.Date >= "2026-05").sum()


def test_a_filter_on_the_names_only_hides_players(rank):
    pairs = pecking_order("Ann", "Bo", "Cy", "Di", rounds=2)
    rows = (f"{day},{a},{b},W\n{day},{b},{a},L\n" for day, (a, b) in enumerate(pairs))
    text = "Round,Player,Opponent,Result\n" + "".join(rows)
    every = rank(text).set_index("item")
    some = rank(text, "--where", "Player=Cy", "--where", "Player=Di").set_index("item")
    assert some.ratings.to_dict() == {"Cy": 6, "Di": 6}
    assert some.estimate.tolist() == pytest.approx(every.estimate[["Cy", "Di"]].tolist())
    assert "In use: 10 games." in rank.said


def test_recent_games_count_more_where_form_has_changed(rank):
    text = fading_champion()
    before, after = (
        rank(text, *more).set_index("item")["rank"] for more in ([], ["--half-life", "auto"])
    )
    assert before["Team 0"] <= 5
    assert after["Team 0"] >= 8
    analysis = analysis_of(text)
    (trial,) = run_method_test(analysis.listing, analysis.adjusted).adjustments
    assert "help" in trial.verdict


def test_the_methods_test_finds_that_the_share_won_misleads():
    random, first = np.random.default_rng(0), np.repeat(np.arange(29), 60)
    second = np.minimum(first + random.integers(1, 4, len(first)), 29)
    result = played(random, -0.5 * np.arange(30), first, second)
    pairs = np.where(result, [first, second], [second, first]).T
    scores = run_method_test(analysis_of(won(pairs)).listing).scores
    assert (scores[-1].method_id, scores[-1].is_clearly_worse) == ("average", True)


def test_the_workbook_holds_values_and_the_next_pairs(rank, tmp_path):
    rank(CLUB, "-o", tmp_path / "club.xlsx")
    book = openpyxl.load_workbook(tmp_path / "club.xlsx")
    assert "Which pairs should meet next?" in sheet_text(book["Answer"])
    assert "Wins Draws Losses" in sheet_text(book["Ranking"])
    assert not any(cell.data_type == "f" for sheet in book for row in sheet.rows for cell in row)


def test_a_method_for_ratings_is_refused_and_the_plain_fit_is_for_games_only(rank):
    assert "cannot allow for who met whom" in rank.refusal(CLUB, "--method", "weighted")
    assert "only on games" in rank.refusal(example("sellers.csv"), "--method", "bradley-terry")
