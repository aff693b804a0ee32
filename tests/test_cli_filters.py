"""Filters and groups, against pandas."""

import json

import pandas as pd
import pytest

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
