"""Recent ratings and change between periods, against pandas."""

import json

import numpy as np
import pandas as pd
import pytest

from bayesrank_gui.answers.change.periods import brief_change
from tests.contests import assert_close, assert_same, contest, dated_tickets, text
from tests.support import analysis_of

FRAME = dated_tickets()
TABLE, IS_LATE = text(FRAME), FRAME.Date >= "2026-07-01"
DAYS = FRAME.Date.dt


def with_dates(changes):
    dates = DAYS.strftime("%Y-%m-%d")
    dates[list(changes)] = list(changes.values())
    return text(FRAME.assign(Date=dates))


def movers(ranking):
    return dict(ranking[ranking.movement != ""][["item", "movement"]].to_numpy())


@pytest.mark.parametrize(
    "dates",
    [
        DAYS.strftime("%Y-%m-%d"),
        DAYS.strftime("%d/%m/%Y"),
        DAYS.strftime("%m/%d/%y 2:30 PM"),
        DAYS.strftime("%d %B %Y"),
        (FRAME.Date - pd.Timestamp("1899-12-30")).dt.days,
        (FRAME.Date - pd.Timestamp("1970-01-01")).dt.days * 86_400,
        DAYS.strftime("%Y%m%d"),
    ],
)
def test_a_rating_weighs_half_for_each_half_life_however_its_date_is_written(rank, dates):
    ranking = rank(text(FRAME.assign(Date=dates)), "--half-life=30")
    weight = 0.5 ** ((FRAME.Date.max() - FRAME.Date).dt.days / 30)
    count, total = (each.groupby(FRAME.Agent).sum() for each in (weight, weight * FRAME.Rating))
    assert_close(ranking, "effective_ratings", count)
    assert_close(ranking, "fair_average", total / count)
    assert_close(ranking, "ratings", FRAME.Agent.value_counts())
    assert_close(ranking, "average", FRAME.groupby("Agent").Rating.mean())


def test_a_half_life_is_learned_only_where_ratings_drift(rank):
    assert rank(TABLE, "--half-life=auto").item.iloc[-1] == "Hal"
    assert "their weight halves every" in rank.said
    steady = text(FRAME[~IS_LATE])
    assert_same(rank(steady).score, rank(steady, "--half-life=auto").score)
    assert "so all count the same" in rank.said


@pytest.mark.parametrize(
    ("dates", "split"),
    [
        (FRAME.Date, "2026-07-01"),
        ("2026-Q" + DAYS.quarter.astype(str), "2026-Q3"),
        (DAYS.strftime("%d/%m/%Y"), "01/07/2026"),
        (DAYS.strftime("%m/%d/%Y"), "07/01/2026"),
    ],
)
def test_only_those_who_moved_are_flagged(rank, dates, split):
    ranking = rank(text(FRAME.assign(Date=dates)), "--change-at", split)
    assert_close(ranking, "before", FRAME[~IS_LATE].groupby("Agent").Rating.mean())
    assert_close(ranking, "after", FRAME[IS_LATE].groupby("Agent").Rating.mean())
    assert movers(ranking) == {"Ada": "up", "Hal": "down"}
    assert (
        "1 of 8 agents has clearly got worse since 1 July 2026, and 1 has got better." in rank.said
    )


def test_a_fall_is_a_gain_where_lower_is_better(rank):
    ranking = rank(TABLE, "--change-at=2026-07", "--lower-is-better", "--where=Agent=Hal")
    assert (movers(ranking), ranking.p_improved[0] > 0.99) == ({"Hal": "down"}, True)
    assert "Hal has clearly got better" in rank.said


def test_a_clear_change_is_found_unasked():
    analysis = analysis_of(TABLE)
    said = brief_change(analysis.results, analysis.findings.change)
    assert said == "2 agents clearly changed since 1 July 2026."
    assert analysis_of(text(FRAME[~IS_LATE])).findings.change is None


def test_two_files_as_periods_compare_as_their_dates_would(rank, tmp_path):
    undated = FRAME.drop(columns="Date")
    (later := tmp_path / "later.csv").write_text(text(undated[IS_LATE]), "utf-8")
    options = text(undated[~IS_LATE]), later, "--as-periods"
    assert_same(rank(*options), rank(TABLE, "--change-at=2026-07"))
    assert "only numbered periods" in rank.refusal(*options, "--half-life=30")


def test_a_dated_group_is_ranked_as_a_filter_to_it(rank):
    options = with_dates({3: "soon"}), "--half-life=auto", "--change-at=2026-07", "--target=3.3"
    groups = rank(*options, "--column=group=Team")
    south = groups[groups.group == "South"].drop(columns="group")
    assert_same(south, rank(*options, "--where=Team=South"))


def test_the_minimum_counts_ratings_and_not_their_weights(rank):
    ranking = rank(TABLE, "--half-life=10", "--min-ratings=125")
    assert ((ranking["rank"] != "") == (ranking.ratings >= 125)).all()
    assert 0 < (ranking.ratings >= 125).sum() < 8


def test_a_bad_date_costs_its_row_only_while_dates_are_in_use(rank):
    table = with_dates({3: "soon", 4: "", 5: "2026-02-31"})
    assert rank(table).ratings.sum() == 1000
    assert "Row 5, “Date”: “soon” is not a date, which matters only" in rank.said
    ranking = rank(table, "--half-life=30")
    assert "Row 6, “Date”: This cell is empty, and dates are in use." in rank.said
    assert_same(ranking, rank(text(FRAME.drop([3, 4, 5])), "--half-life=30"))


def test_a_row_with_no_ratings_needs_no_date(rank):
    table = "Shop,Rating,Reviews,Date\nAsh,4.5,20,2026-01-01\nElm,4.1,30,2026-01-11\nOak,,0,\n"
    ranking = rank(table, "--column=date=Date", "--half-life=10").set_index("item")
    assert ranking.effective_ratings[["Ash", "Elm"]].astype(float).tolist() == [10, 30]
    assert "has one row" in rank.refusal(table, "--half-life=10")


def test_a_mistyped_year_that_makes_every_rating_old_is_pointed_out(rank):
    rank(with_dates({8: "2062-03-01"}), "--half-life=30")
    assert "Row 10: “2062-03-01” is far later than the other dates" in rank.said
    rank(TABLE, "--half-life=30")
    assert "far later" not in rank.said


def test_the_order_of_day_and_month_is_asked_only_when_dates_are_used(rank):
    early = FRAME[DAYS.day <= 12]
    table = text(early.assign(Date=early.Date.dt.strftime("%d/%m/%Y")))
    assert_same(rank(table), rank(text(early)))
    assert "--day-first" in rank.refusal(table, "--half-life=30")
    assert_same(rank(table, "--half-life=30", "--day-first"), rank(text(early), "--half-life=30"))


@pytest.mark.parametrize(
    ("table", "option", "words"),
    [
        (FRAME, "--change-at=2027", "No agent was rated both before “2027” and from then on."),
        (FRAME, "--change-at=soon", "is not a date"),
        (FRAME, "--change-at=01/07/2026", "could have the day or the month first"),
        (FRAME, "--half-life=0", "greater than or equal to 0.01"),
        (FRAME, "--raters=on", "who gave each"),
        (FRAME.assign(Date=""), "--half-life=auto", "gives no rating a date"),
    ],
)
def test_a_choice_that_the_table_cannot_serve_is_refused(rank, table, option, words):
    assert words in rank.refusal(text(table), "--column=date=Date", option)


def test_a_saved_file_keeps_every_adjustment(rank, tmp_path):
    frame = contest()
    dates = np.resize(["2026-02-01", "2026-05-01", "2026-08-01"], len(frame))
    table = text(frame.assign(Look=(frame.Look / 2).round(), Date=dates))
    roles = [f"--column=criterion={name}" for name in ("Taste", "Look", "Finish")]
    options = "--method=weighted", "--raters=on", "--half-life=90", "--change-at=2026-Q3"
    options += ("--column=item=Entry", *roles, "--weight=Look=3")
    rank(table, *options, "--name-raters", "-o", path := tmp_path / "saved.bayesrank")
    assert_same(rank(path.read_text("utf-8")), rank(table, *options))
    saved = json.loads(path.read_text("utf-8"))
    weights = {"Taste": 1, "Look": 3, "Finish": 1}
    kept = {"raters": True, "half_life": 90, "change_at": "2026-07-01", "weights": weights}
    assert {key: saved["settings"][key] for key in kept} == kept
    assert saved["layout"]["criterion_scales"] == {"Look": [1, 5]}
    assert saved["report"]["names_raters"]


@pytest.mark.parametrize("header", ["period", "Wave"])
def test_a_tables_own_column_may_number_the_periods(rank, header):
    frame = FRAME.assign(Date=DAYS.quarter + 4 * (DAYS.year - DAYS.year.min()))
    first_late = frame.Date[IS_LATE].min()
    options = ("--column", f"date={header}", "--change-at", str(first_late))
    ranking = rank(text(frame.rename(columns={"Date": header})), *options)
    for name, rows in (("before", ~IS_LATE), ("after", IS_LATE)):
        assert_close(ranking, name, FRAME[rows].groupby("Agent").Rating.mean())
