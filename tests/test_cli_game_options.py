"""Games and places on the command line."""

import shlex

import pytest

from bayesrank_gui.cli.main import run

GAMES = "Qa,Qb,Qc,Qd\nAnn,Bo,3,1\nBo,Cy,2,0\nCy,Ann,0,1\nBo,Ann,1,1\n"
SHARES = {"Ann": 5 / 6, "Bo": 0.5, "Cy": 0}
CODED = "Qa,Qb,Qc\nAnn,Bo,0\nBo,Cy,0\nCy,Ann,1\nBo,Ann,tie\n"


def columns(text):
    return [part for pair in text.split() for part in ("--column", pair)]


SIDES = columns("side=Qa side=Qb")
SCORED = [*SIDES, *columns("points=Qc points=Qd")]


def shares(found):
    return pytest.approx(dict(zip(found["item"], found["average"], strict=True)))


def test_points_go_with_the_sides_in_the_order_given(rank):
    turned = {name: 1 - share for name, share in SHARES.items()}
    assert shares(rank(GAMES, *SCORED)) == SHARES
    assert shares(rank(GAMES, *columns("side=Qb side=Qa points=Qd points=Qc"))) == SHARES
    assert shares(rank(GAMES, *columns("side=Qb side=Qa points=Qc points=Qd"))) == turned
    assert shares(rank(GAMES, *columns("side=Qa side=Qb points=Qd points=Qc"))) == turned
    found = rank(GAMES, *SCORED, "--lower-is-better")
    assert (shares(found), found["item"][0]) == (turned, "Cy")


@pytest.mark.parametrize(
    "text", [CODED, "Qa,Qb,Qc\nAnn,Bo,2\nBo,Cy,2\nCy,Ann,0\nBo,Ann,1\n"], ids=["0 and 1", "0 to 2"]
)
def test_each_choice_of_a_code_can_be_typed(rank, text):
    options = [*SIDES, "--column", "outcome=Qc"]
    lines = [line for line in rank.refusal(text, *options).splitlines() if "--means" in line]
    found = [shares(rank(text, *options, *shlex.split(line))) for line in lines]
    assert sum(each == SHARES for each in found) == 1


def test_a_score_beside_visitors_who_come_first_is_asked_about(rank):
    text = "Away,Home,Score\nAnn,Bo,1-3\nBo,Cy,0-2\nCy,Ann,1-0\nBo,Ann,1-1\n"
    options = columns("side=Away side=Home outcome=Score")
    assert "--first-score Home" in rank.refusal(text, *options)
    assert shares(rank(text, *options, "--first-score", "Home")) == SHARES


@pytest.mark.parametrize(
    "option",
    [
        "--allow-for Qe",
        "--raters on",
        "--measure nps",
        "--update",
        "--ask outliers",
        "--scale 1..5",
    ],
)
def test_an_option_with_no_meaning_is_refused(rank, option):
    text = GAMES.replace("\n", ",Qe\n")
    assert "has no meaning for a table of games" in rank.refusal(text, *SCORED, *option.split())


def test_home_is_only_for_games(rank):
    assert "--home is for" in rank.refusal("Item,Likes,Dislikes\nA,3,1\nB,2,2\n", "--home", "on")


def test_next_months_games_are_added_even_if_alike_or_in_other_columns(rank, tmp_path):
    (more := tmp_path / "more.csv").write_text("Qc,Qb,Qa\n0,Bo,Ann\n0,Ann,Cy\n")
    options = [*SIDES, "--column", "outcome=Qc", "--means", "0=Qa"]
    found = rank(CODED, more, *options)
    assert shares(found) == {"Ann": 0.7, "Bo": 0.375, "Cy": 1 / 3}


def test_a_saved_table_keeps_its_rules(rank, tmp_path, capsys):
    options = [*SIDES, "--column", "outcome=Qc", "--means", "1=Qa", "--home", "off"]
    rank(CODED, *options, "-o", saved := tmp_path / "games.bayesrank")
    assert run(["rank", str(saved)]) == 0
    assert capsys.readouterr().out.splitlines()[1].startswith("1,Cy,2,1,")
