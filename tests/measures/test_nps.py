"""Net Promoter Score and top boxes, from the table to the ranking."""

import io

import numpy as np
import pandas as pd
import pytest
import scipy.stats

from tests.contests import assert_close, assert_same, dated_tickets, text
from tests.support import example

STORES = pd.read_csv(io.StringIO(example("stores.csv")))
QUESTION = STORES.columns[-1]
KIND = pd.cut(STORES[QUESTION], [-1, 6, 8, 10], labels=["Detractors", "Passives", "Promoters"])
COUNTS = pd.crosstab(STORES.Store, KIND)
SHARES = COUNTS.div(COUNTS.sum(axis=1), axis=0)
NPS = 100 * (SHARES.Promoters - SHARES.Detractors)
TICKETS = dated_tickets()[["Agent", "Rating"]]


def by_name(ranking):
    return ranking.sort_values("item").drop(columns=["p_best", "p_top", "rank_low", "rank_high"])


@pytest.mark.parametrize(
    "header", [QUESTION, "NPS", "eNPS score", "Qual a probabilidade de nos recomendar?"]
)
def test_a_header_that_asks_for_a_recommendation_gives_nps(rank, header):
    ranking = rank(text(STORES[["Store", QUESTION]].rename(columns={QUESTION: header})))
    assert_close(ranking, "average", NPS)


def test_the_highest_mean_answer_need_not_have_the_highest_nps(rank):
    table = "Store,NPS\n" + "Calm,8\n" * 40 + "Keen,10\n" * 28 + "Keen,2\n" * 12
    assert rank(table)["item"].tolist() == ["Keen", "Calm"]
    assert rank(table, "--measure=average")["item"].tolist() == ["Calm", "Keen"]


@pytest.mark.parametrize(
    "table",
    [
        COUNTS.reset_index(),
        COUNTS.drop(columns="Passives").assign(Responses=COUNTS.sum(axis=1)).reset_index(),
        (100 * SHARES).add_prefix("% ").assign(n=COUNTS.sum(axis=1)).reset_index(),
        pd.DataFrame({"Store": STORES.Store, "Answer": KIND.astype(str).str[:-1]}),
    ],
    ids=["counts", "no-passives", "shares", "words"],
)
def test_every_shape_of_the_same_answers_ranks_alike(rank, table):
    assert_same(by_name(rank(text(table))), by_name(rank(text(STORES[["Store", QUESTION]]))))


def test_a_bare_score_has_the_margin_of_its_count(rank):
    """With a fifth passive, the variance of an answer is 0.8 − 0.17²: a margin of 4.2."""
    ranking = rank("Market,NPS,Responses\nA,17,1649\nB,45,1200\nC,-20,900\n").set_index("item")
    margin = (ranking.high.A - ranking.low.A) / 2
    assert margin == pytest.approx(196 * ((0.8 - 0.17**2) / 1649) ** 0.5, abs=0.25)


def test_small_numbers_under_nps_may_be_mean_answers_and_are_asked_about(rank):
    said = rank.refusal("Market,NPS,Responses\nA,8.2,100\nB,7.5,8\nC,9.1,40\n")
    assert "--measure average" in said
    assert "--measure nps" in said


def test_nps_says_that_it_lacks_the_passives(rank):
    assert "needs the passives" in rank.refusal("Region,Promoters,Detractors\nA,50,20\nB,5,1\n")


@pytest.mark.parametrize("start", [3, 4, 5])
def test_top_boxes_rank_as_the_counts_of_good_and_other_ratings(rank, start):
    good = (TICKETS.Rating >= start).groupby(TICKETS.Agent)
    counted = pd.DataFrame({"Positive": good.sum(), "Negative": good.size() - good.sum()})
    assert_same(rank(text(TICKETS), "--good-from", start), rank(text(counted.reset_index())))


def test_top_boxes_under_laplaces_rule_have_the_beta_range(rank):
    table = "Agent,Rating\n" + "".join(f"Ada,{r}\nBen,{r % 5 + 1}\n" for r in [5, 4, 4, 3, 5, 1])
    ada = rank(table, "--good-from=4", "--method=laplace").set_index("item").loc["Ada"]
    np.testing.assert_allclose([ada.low, ada.high], scipy.stats.beta(5, 3).interval(0.95), 1e-6)


def test_top_boxes_may_start_at_an_answer_in_words(rank):
    words = np.array(["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"])
    worded = TICKETS.assign(Rating=words[TICKETS.Rating - 1])
    assert_same(rank(text(worded), "--good-from=agree"), rank(text(TICKETS), "--good-from=4"))


@pytest.mark.parametrize(
    ("table", "option", "cause"),
    [
        (example("restaurants.csv"), "--good-from=4", "This has averages"),
        (text(TICKETS), "--good-from=6", "at 5 or below"),
        (text(TICKETS), "--good-from=great", "not one of the ratings"),
        (text(TICKETS), "--measure=nps", "NPS"),
    ],
)
def test_a_measure_that_the_table_cannot_give_names_the_cause(rank, table, option, cause):
    assert cause in rank.refusal(table, option)
