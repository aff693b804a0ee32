"""Dates, raters, groups, criteria and judges, and rows that repeat an item."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bayesrank_gui.analysis.pipeline import analyse
from bayesrank_gui.project.editing.copies import drop_duplicates
from bayesrank_gui.project.reading.interpret import (
    decide,
    set_role,
    with_header_found,
    with_roles_guessed,
)
from bayesrank_gui.project.saving import saved_file
from bayesrank_gui.report.parts.accounting import omissions
from bayesrank_gui.tables.questions import Choice
from bayesrank_gui.tables.reading import read
from bayesrank_gui.tables.roles import Role
from bayesrank_gui.tables.sheet import Sheet
from tests.support import analysis_of, project_of, table_of

TICKETS = (
    "Date,Customer,Agent,Channel,Price,Rating\n"
    "2026-01-05,c1,Ann,Email,10,5\n2026-01-06,c2,Bob,Phone,9,3\n2026-02-01,c1,Bob,Email,9,4\n"
    "2026-02-03,c3,Ann,Email,10,4\n2026-03-09,c2,Ann,Phone,10,3\n2026-03-10,c4,Bob,Phone,9,2\n"
)
MONTHS = "Agent,Month,Good,Total\nAnn,Jan,9,10\nBob,Jan,5,10\nAnn,Feb,15,30\nBob,Feb,5,10\n"


def reading(project):
    return read(project.sheet, project.layout)


def with_roles(rows, *roles):
    project = with_header_found(Sheet.from_rows([list(map(str, row)) for row in rows]))
    return with_roles_guessed(project, dict(enumerate(map(Role, roles))))


def test_a_price_that_differs_from_sale_to_sale_is_not_shown_as_the_items():
    assert Role.SHOWN not in project_of(TICKETS.replace("Phone,10", "Phone,30")).layout.roles


def test_every_column_has_a_place_and_is_saved():
    project = project_of(TICKETS)
    assert project.layout.roles == ("date", "rater", "item", "group", "shown", "rating")
    assert saved_file.decode(b"".join(saved_file.encode(project))).layout == project.layout


def test_the_columns_beside_a_ranking_change_no_result():
    project = project_of(TICKETS + "someday,c5,,Email,3,\n")
    bare = set_role(project, [0, 1, 3, 4], Role.IGNORED)
    for each in (project, bare):
        assert table_of(reading(each)) == [("Ann", 3, 4), ("Bob", 3, 3)]
        assert not len(reading(each).problems)


def test_observations_keep_their_rows_and_raters():
    seen = reading(project_of(TICKETS)).observations
    assert seen.row.tolist() == [1, 2, 3, 4, 5, 6]
    assert (seen.rater - seen.rater[0]).tolist() == [0, 1, 0, 2, 1, 3]


def test_criteria_are_averaged_equally_and_a_review_counts_once():
    rows = [
        ["Entry", "Taste", "Look"],
        ["Pie", 5, 2],
        ["Pie", 4, 4],
        ["Bun", 1, 2],
        ["Bun", "", ""],
    ]
    project = with_roles(rows, "item", "criterion", "criterion")
    assert table_of(reading(project)) == [("Pie", 2, (3.5 + 4) / 2), ("Bun", 1, 1.5)]


def test_criteria_beside_an_overall_rating_do_not_count():
    rows = [["Entry", "Taste", "Overall"], ["Pie", 1, 5], ["Pie", "?!", 4], ["Bun", 5, 2]]
    project = with_roles(rows, "item", "criterion", "rating")
    assert table_of(reading(project)) == [("Pie", 2, 4.5), ("Bun", 1, 2)]


def test_criteria_with_a_count_are_averages():
    rows = [["Hotel", "Food", "Staff", "Reviews"], ["A", 4.5, 3.5, 20], ["B", 2.2, 3.2, 7]]
    found = reading(with_roles(rows, "item", "criterion", "criterion", "count"))
    assert table_of(found) == [("A", 20, 4), ("B", 7, 2.7)]
    assert found.ratings.single_ratings is None


def test_a_panel_of_any_size_may_have_gaps_and_abstentions():
    random = np.random.default_rng(0)
    scores = random.integers(1, 11, (3000, 40)).astype(object)
    scores[random.random(scores.shape) < 0.5] = ""
    scores[random.random(scores.shape) < 0.1] = "abstain"
    header = ",".join(["Entry", *(f"Judge {n}" for n in range(40))])
    lines = (",".join([f"Entry {n}", *map(str, row)]) for n, row in enumerate(scores))
    found = analysis_of("\n".join([header, *lines])).reading
    given_scores = [[score for score in row if isinstance(score, int)] for row in scores]
    assert found.ratings.count.tolist() == list(map(len, given_scores))
    assert 1 + 9 * found.ratings.mean == pytest.approx(list(map(np.mean, given_scores)))
    assert not len(found.problems)


def test_rows_that_repeat_an_item_are_added_up_only_if_the_user_says_so():
    project = project_of(MONTHS)
    asked = with_roles_guessed(project, {0: Role.ITEM}).questions[0].choices
    pooled, apart = (decide(project, each) for each in asked if each.roles == asked[0].roles)
    assert table_of(reading(pooled)) == [("Ann", 40, 0.6), ("Bob", 20, 0.5)]
    assert [count for _, count, _ in table_of(reading(apart))] == [10, 10, 30, 10]


@given(st.lists(st.lists(st.integers(1, 5), min_size=2, max_size=9), min_size=1, max_size=5))
def test_pooled_rows_have_the_mean_and_spread_of_all_their_ratings(months):
    rows = [["A", np.mean(each), np.std(each, ddof=1), len(each)] for each in months]
    project = with_roles([["Shop", "Mean", "SD", "N"], *rows], "item", "average", "sd", "count")
    ratings = reading(decide(project, Choice(pooled=True, scale=(1, 5)))).ratings
    every = (np.concatenate(months) - 1) / 4
    assert [ratings.count[0], ratings.mean[0]] == pytest.approx([len(every), every.mean()])
    assert ratings.squares[0] == pytest.approx(len(every) * every.var(), abs=1e-9)


def test_an_exact_duplicate_can_be_dropped_and_brought_back():
    project = project_of(MONTHS + "Ann,Jan,9,10\n")
    project = decide(project, project.questions[0].choices[0])
    dropped = drop_duplicates(project)
    assert table_of(reading(dropped)) == [("Ann", 40, 0.6), ("Bob", 20, 0.5)]
    assert "Row 6: Left out as a duplicate: “Ann”." in omissions(analyse(dropped), 9)
    assert table_of(reading(drop_duplicates(dropped, False)))[0] == ("Ann", 50, 0.66)


def test_blank_ratings_are_counted_among_what_was_left_out():
    analysis = analysis_of("Agent,Rating\nA,5\nA,\nB,3\nB,N/A\nA,4\nB,2\n")
    assert list(omissions(analysis, 9)) == [
        "2 of the 6 cells for ratings are blank or no answer, and are not counted."
    ]
