"""Allowing for a column, and the claims that a column explains."""

import io

import numpy as np
import pandas as pd
import pytest

from bayesrank_gui.cli.main import run
from tests.benchmarks.fair_rates import EVENLY, OUTCOMES, WIDELY, allowing, mentions
from tests.contests import assert_same, text
from tests.measures.test_rates import words_in
from tests.support import example

# Simpson's paradox: Ben does better with each topic, and has most of the hard one.
CALLS = {("Ann", "Orders"): (720, 900), ("Ann", "Refunds"): (30, 100)}
CALLS |= {("Ben", "Orders"): (88, 100), ("Ben", "Refunds"): (378, 900)}
SOLVED = "Agent,Topic,Solved\n" + "".join(
    f"{agent},{topic},Yes\n" * yes + f"{agent},{topic},No\n" * (calls - yes)
    for (agent, topic), (yes, calls) in CALLS.items()
)
AS_SOLVED = "--column=item=Agent", "--column=rating=Solved"


def wards():
    frame = pd.read_csv(io.StringIO(example("wards.csv")))
    random = np.random.default_rng(0)
    days = pd.to_timedelta(random.integers(365, size=len(frame)), "D")
    return frame.assign(
        Date=pd.Timestamp("2026-01-01") + days, Site=random.choice(["East", "West"], len(frame))
    )


def test_a_lead_that_a_column_explains_is_not_clear(rank):
    assert rank(SOLVED, *AS_SOLVED)["item"][0] == "Ann"
    assert "Ann leads, but “Topic” could explain that." in rank.said
    assert "clear" not in rank.said


def test_each_is_given_the_whole_tables_mix(rank):
    ranking = rank(SOLVED, *AS_SOLVED, "--allow-for=Topic").set_index("item")
    assert ranking.index[0] == "Ben"
    assert ranking.average.tolist() == [0.466, 0.75]
    # Direct standardisation, with half of the calls on each topic.
    assert ranking.fair_average.tolist() == pytest.approx([0.65, 0.55], abs=0.015)
    assert (ranking.effective_ratings < ranking.ratings).all()


def test_the_ward_with_hard_cases_is_cleared_and_the_one_they_hid_is_named(rank):
    plain = rank(example("wards.csv"), "--ask=outliers")
    assert (plain.out_of_line == "").all()
    assert "Cedar looks out of line, but “Risk” could explain that." in rank.said
    fair = rank(example("wards.csv"), "--ask=outliers", "--allow-for=Risk")
    assert fair["item"][fair.out_of_line != ""].tolist() == ["Rowan"]


@pytest.mark.parametrize(
    "options",
    [
        ["--where=Site=East"],
        ["--column=group=Site"],
        ["--target=80%"],
        ["--top=3"],
        ["--change-at=2026-07-01"],
    ],
)
def test_it_works_with_each_question_and_each_part_of_the_table(rank, options):
    roles = "--column=item=Ward", "--column=rating=Readmitted", "--allow-for=Risk"
    ranking = rank(text(wards()), *roles, *options)
    move = (ranking.fair_average - ranking.average).groupby(ranking["item"]).mean()
    assert move["Cedar"] < -0.05
    assert move["Rowan"] > 0.05


def test_a_report_blames_no_move_on_a_column_that_was_not_allowed_for(rank, tmp_path):
    table = text(pd.read_csv(io.StringIO(example("contest.csv"))).assign(Kind="Same"))
    rank(table, "--allow-for=Kind", "-o", tmp_path / "all.pdf")
    assert "Who moved when the judges were allowed for" in words_in(tmp_path / "all.pdf")


def test_it_is_saved_and_reaches_the_reports(rank, tmp_path):
    for option, name in (("-o", "all.pdf"), ("-o", "a.bayesrank"), ("--pages", "pages")):
        rank(example("wards.csv"), "--allow-for=Risk", option, tmp_path / name)
    assert "Rowan is out of line, allowing for “Risk”" in words_in(tmp_path / "all.pdf")
    assert "easier for everyone, so 18.4% counts as 31.9%" in words_in(tmp_path / "all.pdf")
    assert "have “Low” under “Risk”" in words_in(tmp_path / "all.pdf")
    assert "harder for everyone" in words_in(tmp_path / "pages" / "Cedar.pdf")
    assert run(["rank", str(tmp_path / "a.bayesrank"), "-o", str(tmp_path / "again.csv")]) == 0
    again = pd.read_csv(tmp_path / "again.csv", keep_default_na=False)
    assert_same(again, rank(example("wards.csv"), "--allow-for=Risk"))


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        (lambda frame: "Same", "it has only one value"),
        (lambda frame: frame.Ward.str[0] < "F", "each ward has only one value of it"),
        (lambda frame: "P" + frame.index.astype(str), "no two wards share a value of it"),
    ],
)
def test_a_column_that_cannot_be_allowed_for_changes_nothing_and_says_why(rank, values, cause):
    table = text(wards()[["Ward", "Readmitted"]].assign(Kind=values))
    roles = "--column=item=Ward", "--column=rating=Readmitted"
    plain, fair = rank(table, *roles), rank(table, *roles, "--allow-for=Kind")
    assert f"“Kind” cannot be allowed for, since {cause}." in rank.said
    assert_same(plain.estimate, fair.estimate)


def test_little_overlap_is_said(rank):
    cells = {"Ann,Orders": (400, 500), "Ben,Refunds": (200, 500), "Ben,Orders": (1, 2)}
    rows = (f"{key},Yes\n" * k + f"{key},No\n" * (n - k) for key, (k, n) in cells.items())
    rank("Agent,Topic,Solved\n" + "".join(rows), *AS_SOLVED, "--allow-for=Topic")
    assert "too little of “Topic” in common" in rank.said
    assert "clear pick" not in rank.said


def test_thousands_of_numbers_are_cut_into_bands(rank):
    """The shops are equal, but the last has the far addresses."""
    random, shop = np.random.default_rng(1), np.arange(6000) % 4
    km = random.uniform(1, 10, 6000) + 4 * (shop == 3)
    minutes = random.normal(10 + 2 * km, 2).round(1)
    table = text(pd.DataFrame({"Shop": np.array(list("ABCD"))[shop], "Km": km, "Minutes": minutes}))
    roles = "--column=item=Shop", "--column=amount=Minutes", "--lower-is-better"
    ranking = rank(table, *roles, "--allow-for=Km")
    assert np.ptp(ranking.average) > 7
    assert np.ptp(ranking.fair_average) < 0.5


@pytest.mark.parametrize("outcome", OUTCOMES)
def test_the_error_falls_to_a_quarter_where_the_mix_differs(outcome):
    assert allowing(OUTCOMES[outcome], 20, WIDELY, lists=8, seed=3)[1] < 0.25


def test_noise_seldom_names_a_column():
    assert mentions(OUTCOMES["Deaths"], EVENLY, 40, seed=3, between=0.3)[0] <= 0.05
