"""Filters and groups, against pandas."""

import json
from operator import eq, ge, gt, le, lt

import numpy as np
import pandas as pd
import pytest

from bayesrank_gui.analysis.pipeline import analyse
from bayesrank_gui.project.saving import saved_file
from bayesrank_gui.report.parts.accounting import rows_text
from tests.deciding import OFFERS, tickets

FRAME = tickets()
TICKETS = FRAME.to_csv(index=False)
ROLES = ("--column", "item=Agent", "--column", "rating=Rating")


def where(*conditions):
    return [part for condition in conditions for part in ("--where", condition)]


@pytest.mark.parametrize(
    ("conditions", "query", "words"),
    [
        (["topic= BILLING"], "Topic == 'Billing'", "“Topic” is “BILLING”"),
        (["Topic=Login", "Topic="], "Topic in ['Login', '']", "“Topic” is “Login” or blank"),
        (["Topic!=Login", "Topic<>"], "Topic not in ['Login', '']", "is not “Login” or blank"),
        (["Minutes<9"], "Minutes < 9", "“Minutes” is under 9"),
        (["Minutes=7.0"], "Minutes == 7", "“Minutes” is “7.0”"),
        (["Minutes>=9", "Minutes<=12"], "9 <= Minutes <= 12", "“Minutes” is from 9 to 12"),
        (["Date<2026-02-10"], "Date < '2026-02-10'", "“Date” is before 2026-02-10"),
        (["Date<=2026-02"], "Date < '2026-03'", "“Date” is no later than 2026-02"),
        (["Date>2026-02"], "Date > '2026-03'", "“Date” is after 2026-02"),
        (["Date=2026-02"], "'2026-02' < Date < '2026-03'", "“Date” is “2026-02”"),
        (["Agent!=Cy", "Rating>2"], "Agent != 'Cy' and Rating > 2", ", and “Rating” is over 2"),
    ],
)
def test_a_filter_keeps_the_rows_that_pandas_does_and_says_which(rank, conditions, query, words):
    found = rank(TICKETS, *ROLES, *where(*conditions)).set_index("item")
    expected = FRAME.query(query).groupby("Agent").Rating
    assert found.ratings.to_dict() == expected.count().to_dict()
    assert found.average.to_dict() == pytest.approx(expected.mean().to_dict())
    assert f"{words}." in rank.said


@pytest.mark.parametrize(
    ("cells", "condition", "kept"),
    [
        (["$4.99", "Free", "$12", "call"], "Size<5", "AB"),
        (['"10,000+"', "500+", '"1,000+"', "5+"], "Size>=1000", "AC"),
        (['"12,50 €"', '"1,250 €"', '"3,5 €"', ""], "Size<4", "BC"),
        (["1.5 M", "900 k", "2.0 M", "50"], "Size>1M", "AC"),
        (["007", "7", "7.0", "8"], "Size=007", "A"),
    ],
)
def test_amounts_are_compared_as_their_owner_reads_them(rank, cells, condition, kept):
    rows = (f"{name},4.5,20,{cell}\n" for name, cell in zip("ABCD", cells, strict=True))
    text = "Item,Rating,Reviews,Size\n" + "".join(rows)
    assert sorted(rank(text, *where(condition)).item) == list(kept)


@pytest.mark.parametrize(
    ("condition", "message"),
    [
        ("Topic=Biling", "No row passes the filter. Only rows where “Topic” is “Biling”. That col"),
        ("Minutes>99", "No row passes the filter. Only rows where “Minutes” is over 99. Widen"),
        ("Minutes>soon", "needs a number, not “soon”"),
        ("Date>soon", "needs a date such as"),
        ("Topic>3", "“Topic” holds no numbers or dates"),
        ("Colour=red", "No column is headed “Colour”"),
        ("Topic", "as HEADER=VALUE"),
    ],
)
def test_a_filter_that_leaves_no_ranking_says_why(rank, condition, message):
    assert message in rank.refusal(TICKETS, *ROLES, *where(condition))


def test_dates_that_read_two_ways_are_asked_about(rank):
    text = "Item,Rating,Reviews,Date\nA,4.5,20,03/04/2026\nB,4.1,30,04/03/2026\n"
    april = where("Date=2026-04")
    assert "--day-first" in rank.refusal(text, *april)
    assert list(rank(text, *april, "--day-first").item) == ["A"]
    assert list(rank(text, *april, "--month-first").item) == ["B"]


def test_a_header_may_hold_a_sign(rank):
    text = OFFERS.replace("Price", "Price <net>")
    assert list(rank(text, *where("Price <net><100")).item) == ["Dyno"]


def test_a_name_written_once_takes_its_reviews_through_a_filter(rank):
    text = "Shop,Rating\n" + "".join(f"{name},5\n,4\n,3\n,1\n" for name in ("Ash", "Elm", "Oak"))
    found = rank(text, *where("Shop=Elm"))
    assert found[["item", "ratings", "average"]].to_numpy().tolist() == [["Elm", 4, 3.25]]


@pytest.mark.parametrize("method", ["bayes", "laplace", "weighted", "normal", "average"])
def test_a_group_is_ranked_exactly_as_the_filter_to_it(rank, method):
    asked = (*ROLES, "--method", method, "--target", 3.7, "--top", 2)
    groups = rank(TICKETS, *asked, "--column", "group=Topic")
    assert list(groups.group.unique()) == ["Billing", "Login", "Refund", "(blank)"]
    for label, topic in (("Login", "Login"), ("(blank)", "")):
        group = groups[groups.group == label].drop(columns="group").reset_index(drop=True)
        alone = rank(TICKETS, *asked, *where(f"Topic={topic}"))
        pd.testing.assert_frame_equal(group, alone, check_dtype=False)


def test_items_keeps_the_best_of_each_group(rank):
    grouped = (*ROLES, "--column", "group=Topic")
    every, best = rank(TICKETS, *grouped), rank(TICKETS, *grouped, "--items", 2)
    assert best.equals(every.groupby("group").head(2).reset_index(drop=True))


def test_groups_of_one_come_in_the_order_of_their_numbers(rank):
    found = rank(OFFERS, "--column", "group=Price")
    assert list(found.group) == ["$60", "$100", "$120", "$150"]
    assert set(found["rank"]) == {1}
    assert "4 groups have only one ranked offer." in rank.said


def test_a_single_group_gets_the_verdict_of_its_ranking(rank):
    rank(TICKETS, *ROLES, "--column", "group=Topic", *where("Topic=Login", "Agent=Ada"))
    assert "Ada is the only ranked agent" in rank.said
    assert "“Login” is the only group in “Topic” with ratings." in rank.said


def test_too_many_groups_are_refused(rank):
    text = "Item,Rating,Reviews,Code\n" + "".join(
        f"I{i},4.{i % 9},{9 + i % 7},c{i}\n" for i in range(5001)
    )
    assert "5,001 different values" in rank.refusal(text, "--column", "group=Code")


def test_a_saved_file_gives_the_same_answer_and_can_be_narrowed(rank, tmp_path):
    asked = (*ROLES, "--column", "group=Topic", "--value-by-more", "Minutes", "--source-row")
    asked += (*where("Date>=2026-02"), "--target", 3.7, "--top", 2)
    expected, narrower = rank(TICKETS, *asked), rank(TICKETS, *asked, *where("Agent!=Cy"))
    rank(TICKETS, *asked, "-o", rank_file := tmp_path / "saved.bayesrank")
    rank.path, saved = rank_file, rank_file.read_text(encoding="utf-8")
    assert rank(saved).equals(expected)
    assert rank(saved, *where("Agent!=Cy")).equals(narrower)


def test_a_saved_filter_on_a_column_that_is_not_there_is_refused(rank, tmp_path):
    rank(OFFERS, *where("Price<130"), "-o", rank_file := tmp_path / "saved.bayesrank")
    rank.path, saved = rank_file, json.loads(rank_file.read_text(encoding="utf-8"))
    saved["scope"]["filters"][0]["column"] = 4
    assert "damaged" in rank.refusal(json.dumps(saved))


def timed(spelling):
    """A rating every ten minutes of two days, and the moment of each."""
    moments = pd.date_range("2026-11-20", periods=288, freq="10min")
    written = {
        "iso": moments.strftime("%Y-%m-%d %H:%M"),
        "american": moments.strftime("%m/%d/%Y %I:%M:%S %p"),
        "serial": (moments - pd.Timestamp("1899-12-30")) / pd.Timedelta("1D"),
    }[spelling]
    ratings = np.where(moments >= "2026-11-20 13:10", 2, 5)
    table = pd.DataFrame({"Agent": ["Al", "Bo"] * 144, "Rating": ratings, "Submitted": written})
    return table.to_csv(index=False), moments


@pytest.mark.parametrize("spelling", ["iso", "american", "serial"])
@pytest.mark.parametrize("test", ["<", "<=", "==", ">", ">="])
def test_a_time_in_a_filter_is_applied(rank, spelling, test):
    table, moments = timed(spelling)
    ranking = rank(table, "--column=date=Submitted", f"--where=Submitted{test}2026-11-20 13:10")
    compare = {"<": lt, "<=": le, "==": eq, ">": gt, ">=": ge}[test]
    assert ranking.ratings.sum() == compare(moments, pd.Timestamp("2026-11-20 13:10")).sum()


@pytest.mark.parametrize("spelling", ["iso", "serial"])
def test_a_change_can_start_at_a_time_and_is_saved_with_it(rank, spelling, tmp_path):
    options = "--column=date=Submitted", "--change-at=2026-11-20 13:10"
    rank(timed(spelling)[0], *options, "-o", saved := tmp_path / "saved.bayesrank")
    ranking = rank(saved.read_text("utf-8"))
    assert (list(ranking.before), list(ranking.after)) == ([5, 5], [2, 2])
    assert "since 20 November 2026, 13:10" in rank.said


@pytest.mark.parametrize("form", ["{}/{:02}", "{}-{:02}", "{}–{:02}", "{}/20{:02}"])
@pytest.mark.parametrize(("condition", "seasons"), [(">=", 4), (">", 3), ("<=", 3), ("=", 1)])
def test_seasons_are_filtered_in_their_order(rank, form, condition, seasons):
    rows = (
        f"{n},{form.format(y, y - 1999)},{y % 5 + 1}\n" for y in range(2008, 2014) for n in "AB"
    )
    table, roles = (
        "Club,Season,Rating\n" + "".join(rows),
        ("--column=item=Club", "--column=rating=Rating"),
    )
    assert list(rank(table, *roles, f"--where=Season{condition}2010/11").ratings) == [seasons] * 2
    rank(table, *roles, "--column=date=Season", "--change-at=2011/12")
    assert "since 2011/12" in rank.said


def test_months_written_like_seasons_stay_months(rank):
    rows = (f"{n},{y}/{m:02},4\n" for y in (2010, 2011) for m in range(1, 13) for n in "AB")
    table, roles = (
        "Club,Month,Rating\n" + "".join(rows),
        ("--column=item=Club", "--column=rating=Rating"),
    )
    assert list(rank(table, *roles, "--where=Month>=2010/11").ratings) == [14, 14]
    assert "needs a date" in rank.refusal(table, *roles, "--where=Month>=2012/13")


PRICED = "Offer,Rating,Reviews,Price,Shop\n" + "".join(
    f"O{n},4.{n},{50 + n},{price},{'South' if n == 6 else 'North'}\n"
    for n, price in enumerate(["10", "20", "90", "95", "", "ask us", "", "15"])
)


def test_rows_that_a_range_cannot_judge_are_counted_apart(rank, tmp_path):
    options = "--where=Price<50", "--where=Shop=North"
    rank(PRICED, *options, "-o", saved := tmp_path / "saved.bayesrank")
    assert "2 rows with no usable “Price” are left out too." in rank.said
    assert rows_text(analyse(saved_file.decode(saved.read_bytes()))) == (
        "Of 8 rows, 3 are used, 2 have no usable “Price” to filter by and 3 are outside the filter."
    )


@pytest.mark.parametrize(
    ("last", "options"), [("week 9", ["--column=date=When"]), ("2020-01-01", []), ("7", [])]
)
def test_a_column_that_cannot_be_read_is_named_as_the_cause(rank, last, options):
    table = "Offer,Rating,Reviews,When\n" + "".join(f"O{n},4.{n},5{n},week {n}\n" for n in range(6))
    said = rank.refusal(f"{table}O9,3.3,40,{last}\n", *options, "--where=When>=2026-01-01")
    assert "Cells such as “week 0” cannot be read" in said
    assert "Widen" not in said


def test_a_day_takes_in_its_times_though_one_cell_has_none(rank):
    table = timed("iso")[0] + "Al,3,2026-11-20\n"
    assert rank(table, "--where=Submitted=2026-11-20").ratings.sum() == 145
