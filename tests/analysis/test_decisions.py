"""The target, the cut and the pick: their numbers, and the claims that are made of them."""

import numpy as np
import pytest
from scipy import stats

from bayesrank_gui.answers.target.sentences import target_reason
from bayesrank_gui.report.parts.verdict import verdict_of
from tests.deciding import OFFERS, tickets
from tests.support import HOSPITALS, RATING_METHODS, analysis_of

NEUTRAL = {"options_by_method": {"bayes": {"prior": "neutral"}}}
PAIRS = [(98, 100), (45, 50), (9, 12), (140, 200)]


def table(pairs):
    rows = (f"{chr(65 + i)}\t{yes}\t{total}\n" for i, (yes, total) in enumerate(pairs))
    return "Seller\tPositive\tTotal\n" + "".join(rows)


def posteriors(pairs):
    """Under the neutral prior."""
    yes, total = np.array(pairs).T
    return stats.beta(yes + 1, total - yes + 1)


def column(results, key):
    return results.values(key, np.arange(len(results.names)))


def said(pairs, **settings):
    return verdict_of(analysis_of(table(pairs), **{**NEUTRAL, **settings}).listing)


@pytest.mark.parametrize("lower", [False, True])
def test_the_chance_of_meeting_is_the_tail_of_the_beta(lower):
    results = analysis_of(table(PAIRS), target=0.85, lower_is_better=lower, **NEUTRAL).results
    tail = posteriors(PAIRS).cdf(0.85) if lower else posteriors(PAIRS).sf(0.85)
    assert column(results, "p_target") == pytest.approx(tail, abs=1e-6)
    assert list(column(results, "standing")) == ([-1, 0, 0, 1] if lower else [1, 0, 0, -1])


@pytest.mark.parametrize("method", RATING_METHODS)
def test_every_method_makes_the_plain_calls(rank, method):
    found = rank(table(PAIRS), "--method", method, "--target", "85%").set_index("item")
    assert list(found.standing[list("ABCD")]) == ["meets", "unclear", "unclear", "misses"]
    assert "D clearly misses the target of 85%.\nD has 70% from 200 ratings." in rank.said
    assert "1 seller clearly meets the target, and for 2 it is too early to say." in rank.said


def test_a_prior_alone_blames_no_one():
    gloomy = {"bayes": {"prior": "custom", "prior_mean": 0.5, "prior_weight": 100}}
    results = analysis_of(table([(3, 3), (2, 3)]), target=0.9, options_by_method=gloomy).results
    assert column(results, "p_target").max() < 0.01
    assert list(column(results, "standing")) == [0, -1]
    assert "the ratings of A alone do not show it" in target_reason(results, 0)


@pytest.mark.parametrize(("yes", "total"), [(45, 50), (9, 12), (5, 5)])
def test_the_ratings_that_would_tell_are_the_fewest_that_do(yes, total):
    results = analysis_of(table([(yes, total), (1, 9)]), target=0.85, **NEUTRAL).results
    counts = total + np.arange(1, 2000)
    above = stats.beta.sf(0.85, counts * yes / total + 1, counts * (1 - yes / total) + 1)
    tells = above >= 0.975 if yes / total >= 0.85 else above <= 0.025
    assert results.value("to_tell", 0) == pytest.approx(tells.argmax() + 1, abs=1)


def test_deaths_get_the_same_calls_counted_either_way(rank):
    without = rank(HOSPITALS, "--target", "95%")
    assert "Lake has 10% deaths from 210 operations." in rank.said
    rates = ("--column", "positive=Deaths", "--column", "count=Operations", "--lower-is-better")
    counted = rank(HOSPITALS, *rates, "--target", 0.05)
    assert "the target of 5% deaths or less" in rank.said
    assert list(counted.standing) == list(without.standing) == ["meets", "unclear", "misses"]
    assert list(counted.p_target) == pytest.approx(list(without.p_target), abs=1e-5)


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (OFFERS, ["7"], "The target is off the scale, which runs from 1 to 5."),
        (OFFERS, ["90%", "--scale", "0..100"], "Give a target from 0 to 100, with no % sign."),
        (HOSPITALS, ["95"], "Write the target as 95%, or as 0.95."),
        (HOSPITALS, ["120%"], "off the scale, which runs from 0% to 100%."),
        (HOSPITALS, ["5%"], "For at most 5% deaths, write 95%."),
    ],
)
def test_a_target_that_cannot_be_meant_is_refused(rank, text, options, message):
    assert message in rank.refusal(text, "--target", *options)


def test_a_kept_target_that_is_off_the_scale_is_set_aside():
    analysis = analysis_of(OFFERS, target=7)
    assert analysis.results.target is None
    assert "so it is not used." in verdict_of(analysis.listing).details


@pytest.mark.parametrize(
    ("pairs", "headline", "advice"),
    [
        ([(9, 10), (17, 20)], "which of the 2 sellers meet the target of 85%.", "About"),
        ([(17, 20), (34, 40)], "which of the 2 sellers meet the target of 85%.", "All are too"),
        ([(5, 50), (30, 50)], "Both sellers clearly miss the target of 85%.", "Furthest from"),
        ([(99, 100), (3, 4)], "clearly misses the target of 85%.", "1 seller clearly meets"),
        ([(9, 10)], "It is not yet clear whether A meets the target of 85%.", "About"),
    ],
)
def test_the_advice_on_a_target_adds_to_its_headline(pairs, headline, advice):
    verdict = said(pairs, target=0.85)
    assert verdict.headline.endswith(headline)
    assert verdict.sentences[0].startswith(advice)


def test_the_cut_agrees_with_drawing_every_item():
    pairs = [(990, 1000), (45, 50), (88, 100), (30, 100)]
    draws = posteriors(pairs).rvs((200_000, 4), random_state=1)
    inside = ((-draws).argsort().argsort() < 2).mean(axis=0)
    assert inside[0] > 0.9 > inside[1] > inside[2] > 0.1 > inside[3]
    verdict = said(pairs, top=2)
    assert (
        verdict.headline
        == "1 seller is safely in the top 2, and 2 borderline ones deserve a closer look."
    )
    assert verdict.sentences == ["For a closer look: B and C.", "Safely in: A."]
    results = analysis_of(table(pairs), top=2, **NEUTRAL).results
    assert column(results, "p_top") == pytest.approx(inside, abs=0.005)


def test_a_cut_that_leaves_nobody_out_says_so():
    assert said(PAIRS, top=4).headline == "With only 4 sellers ranked, all are in the top 4."


def test_the_cost_of_the_pick_agrees_with_the_betas():
    pairs = [(9, 9), (890, 1000), (30, 40)]
    analysis = analysis_of(table(pairs), **NEUTRAL)
    draws = posteriors(pairs).rvs((200_000, 3), random_state=1)
    cost = (draws.max(axis=1) - draws[:, 0]).mean()
    assert analysis.results.stakes.cost == pytest.approx(cost, rel=0.02)


def test_level_leaders_will_do_only_when_both_are_well_known():
    sure = said([(9001, 10_000), (9000, 10_000), (70, 100)])
    assert sure.headline == "A or B will do: the gap is too small to matter."
    assert "will do" not in said([(19, 21), (18, 20), (50, 100)]).headline


@pytest.mark.parametrize("seed", range(12))
def test_no_more_than_chance_is_an_analysis_of_variance(seed):
    frame = tickets()[["Agent", "Rating"]].sample(40, random_state=seed)
    chance = stats.f_oneway(*(rows.Rating for _, rows in frame.groupby("Agent"))).pvalue
    analysis = analysis_of(frame.to_csv(index=False))
    assert analysis.results.differ_by_chance == (chance > 0.1)
    is_said = "differ by no more than chance" in verdict_of(analysis.listing).headline
    assert is_said == (chance > 0.1 and column(analysis.results, "p_best").max() < 0.9)


def test_items_on_both_sides_of_a_target_are_not_put_down_to_chance():
    pairs = [(60, 100), (40, 100), *[(50 + i % 3, 100) for i in range(10)]]
    assert "no more than chance" in said(pairs).headline
    assert said(pairs, target=0.5).headline == "B clearly misses the target of 50%."


def test_an_overview_counts_clear_leaders_and_calls_over_all_groups(rank):
    text = "Item,Positive,Total,Kind\nA,99,100,x\nB,50,100,x\nC,9,10,y\nD,17,20,y\nE,4,9,z\n"
    rank(text, "--column", "group=Kind")
    assert "1 of the 3 groups in “Kind” has a clear leader.\nClearly leading: A in x." in rank.said
    calls = rank(text, "--column", "group=Kind", "--target", 0.85).standing
    assert list(calls) == ["meets", "misses", "unclear", "unclear", "misses"]
    assert "2 of 5 items clearly miss the target of 85%." in rank.said


def test_a_team_that_falls_short_together_is_not_blamed_on_one():
    answer = said([(440 + step, 600) for step in (-14, -8, -4, 0, 2, 4, 6, 14)], target=0.76)
    assert answer.sentences[0].startswith("Do not single anyone out")
    assert answer.sentences[1].startswith("Together they stand at 73.3")


def test_no_rival_is_named_where_any_will_do():
    said = verdict_of(analysis_of(table([(8000 + n, 10_000) for n in range(6)])).listing)
    assert said.headline.startswith("Any of the 6 sellers will do")
    assert "rival" not in said.details


def test_leaders_with_their_own_commas_are_told_apart(rank):
    rows = ('"Tips, Tricks",x,990', "B,x,500", "C,y,990", "D,y,500")
    text = "Seller,Kind,Positive,Total\n" + "".join(f"{row},1000\n" for row in rows)
    rank(text, "--column", "group=Kind")
    assert "Clearly leading: “Tips, Tricks” in x and “C” in y." in rank.said
