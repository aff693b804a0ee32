"""The hierarchical model, against direct integration and on the tables that it is for."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import special, stats

from bayesrank_gui.core.estimate.shrinkage import Apart, Shrinkage, Trend
from bayesrank_gui.core.measures.share import YES_NO
from bayesrank_gui.core.ratings import Partition, Ratings
from tests.benchmarks.hard_cases import GROUPED, in_groups, one_apart
from tests.core.test_methods import STARS, ranked, scores
from tests.support import brute_force_chances, compute_chances, yes_no


def integrated(yes, total):
    """The documented model with no slope, on a plain grid: its weights, and each item's Betas."""
    logits, logs = np.meshgrid(np.linspace(-2, 5, 140), np.linspace(np.log(0.02), np.log(3), 120))
    reached = 0.1 + 0.9 * special.expit(2 * (logs + np.diff(logs[:, 0])[0] / 2 - np.log(0.6)))
    mean = special.expit(logits).reshape(-1, 1)
    prior = np.diff(reached, axis=0, prepend=0).ravel() * np.sqrt(mean * (1 - mean)).ravel()
    variance = np.exp(2 * logs).reshape(-1, 1) + np.array([0, 1])[:, None, None]
    a, b = 1 / (variance * (1 - mean)), 1 / (variance * mean)
    fit = stats.betabinom.pmf(yes, total, a, b) * np.array([0.95, 0.05])[:, None, None]
    weights = special.softmax(np.log(prior) + np.log(fit.sum(axis=0)).sum(axis=1))
    return weights, fit[1] / fit.sum(axis=0), a + yes, b + total - yes


def drawn_list(items):
    random = np.random.default_rng(items)
    total = random.integers(1, 60, items)
    return random.binomial(total, random.beta(16, 4, items)), total


@pytest.mark.parametrize("items", [4, 10, 40, 200])
def test_scores_and_deviations_match_a_direct_integration(items):
    yes, total = drawn_list(items)
    weights, apart, a, b = integrated(yes, total)
    shares, given = np.array([1 - apart, apart]), stats.beta(a, b)
    mean = weights @ (shares * given.mean()).sum(axis=0)
    deviation = np.sqrt(weights @ (shares * (given.var() + (given.mean() - mean) ** 2)).sum(axis=0))
    ranking = ranked(yes_no(*zip(yes, total, strict=True)))
    assert (np.abs(ranking.posteriors.mean[ranking.kind] - mean) < 0.1 * deviation).all()
    assert (np.abs(scores(ranking) - mean) < deviation / 3).all()  # The short formula's.
    assert ranking.posteriors.variance[ranking.kind] ** 0.5 == pytest.approx(deviation, rel=0.25)


@pytest.mark.parametrize("items", [4, 10])
def test_the_chances_keep_the_doubt_that_all_items_share(items):
    yes, total = drawn_list(items)
    (weights, apart, a, b), random = integrated(yes, total), np.random.default_rng(0)
    point = random.choice(len(weights), 40_000, p=weights)[:, None]
    at = (random.random((len(point), items)) < apart[point[:, 0]]) * 1, point, np.arange(items)
    expected = np.bincount(random.beta(a[at], b[at]).argmax(axis=1), minlength=items) / len(point)
    ranking = ranked(yes_no(*zip(yes, total, strict=True)))
    assert compute_chances(ranking).p_best[ranking.kind] == pytest.approx(expected, abs=0.025)


def test_one_rate_at_three_times_the_others_keeps_its_own():
    estimate, held = one_apart(100, 60, np.random.default_rng(0))
    assert estimate == pytest.approx(0.09, abs=0.015)
    assert held >= 0.8


def test_a_long_list_of_equal_items_keeps_the_short_formula():
    random = np.random.default_rng(0)
    lists = [yes_no(*((k, 400) for k in random.binomial(400, 0.03, 100))) for _ in range(20)]
    assert sum(not ranked(each).scored.prior.shrinkage.is_plain for each in lists) <= 5


@pytest.mark.parametrize("lower", [False, True])
def test_thin_records_are_judged_by_their_like_where_the_table_shows_a_trend(lower):
    random = np.random.default_rng(0)
    total = np.append(1, np.ceil(random.lognormal(4, 1.5, 800)).astype(int))
    typical = special.expit(-2.2 + 0.2 * np.log(total + 10))
    yes = np.append(0, random.binomial(total, random.beta(300 * typical, 300 * (1 - typical)))[1:])
    ranking = ranked(
        yes_no(*zip(total - yes if lower else yes, total, strict=True)), lower_is_better=lower
    )
    found = 1 - scores(ranking) if lower else scores(ranking)
    assert found[0] == pytest.approx(typical[0], abs=0.025)
    assert found[0] < yes.sum() / total.sum() - 0.08


@st.composite
def formulas(draw):
    weight, mean = 10 ** draw(st.floats(-0.5, 4)), special.expit(draw(st.floats(-7, 7)))
    slope = draw(st.one_of(st.just(0.0), st.floats(-1, 1)))
    usual, most = 10 ** draw(st.floats(0, 4)), draw(st.sampled_from([np.inf, 1, 5]))
    trend = Trend(slope, max(10, abs(slope) * weight), usual, usual * most)
    reach = draw(st.floats(3, 40)) * draw(st.floats(0.01, 1)) / (4 * weight)
    apart = Apart(reach, weight * 10 ** draw(st.floats(-3, -0.3)))
    return Shrinkage(mean, weight, trend if slope else None, draw(st.sampled_from([None, apart])))


def assert_monotone(shrinkage):
    counts = np.unique(np.append(np.arange(30), np.geomspace(30, 1e6, 60).round()))
    good, bad = (each.ravel()[1:] for each in np.meshgrid(counts, counts))

    def score(good, bad):
        return shrinkage.scores(good + bad, good / (good + bad))

    assert (score(good + 1, bad) - score(good, bad)).min() > -1e-13
    assert (score(good, bad + 1) - score(good, bad)).max() < 1e-13


@given(formulas())
@settings(max_examples=300)
def test_a_good_rating_never_lowers_a_score_and_a_bad_one_never_raises_it(shrinkage):
    assert_monotone(shrinkage)


@pytest.mark.parametrize("seed", range(20))
def test_nor_under_the_formula_that_a_table_with_a_trend_and_outliers_gets(seed):
    random = np.random.default_rng(seed)
    total = np.ceil(random.lognormal(random.uniform(1, 6), 1.5, 300)).astype(int)
    logits = random.normal(0, 2) + random.normal(0, 0.8) * np.log(total / np.median(total))
    logits += random.standard_t(2, 300) * random.choice([0.05, 0.5])
    ratings = yes_no(*zip(random.binomial(total, special.expit(logits)), total, strict=True))
    assert_monotone(ranked(ratings).scored.prior.shrinkage)


@given(formulas(), st.sampled_from([YES_NO, STARS]), st.integers(1, 5000), st.floats(0, 1))
def test_the_printed_formula_gives_the_score(shrinkage, scale, count, mean):
    score, *parts = shrinkage.steps(scale).replace(", with ", " and ").split(" and ")
    values = {"n": count, "R": scale.from_axis(mean), "POWER": pow, "ABS": abs}
    for part in parts:
        exec(part, values)
    expected = scale.from_axis(shrinkage.scores(np.array([count]), np.array([mean])))[0]
    assert eval(score, values) == pytest.approx(expected, abs=1e-7)


def test_small_groups_are_scored_far_better_than_by_their_averages():
    world = GROUPED["Yes/no, groups differ"](np.random.default_rng(0), 150)
    error, loss, held = in_groups(*world, rival=lambda part: part.mean)
    assert (error < 0.6, loss < 1, held > 0.92) == (True, True, True)


def test_a_group_is_scored_alike_alone_and_among_others():
    ratings, _, starts = GROUPED["Stars, few ratings"](np.random.default_rng(0), 30)
    together = Partition(ratings, ratings, starts, np.arange(len(ratings))).lists[7]
    own = np.arange(starts[7], starts[8])
    alone = Partition(ratings, replace(ratings.only(own), among=None), np.zeros(1, int), own).lists[
        0
    ]
    assert scores(ranked(alone)) == pytest.approx(scores(ranked(together)), abs=1e-9)


def test_a_group_that_is_far_from_its_table_is_believed():
    random = np.random.default_rng(0)
    good = np.append([21, 24, 18, 27], random.binomial(50, 0.97, 300))
    ratings = yes_no(*((each, 50) for each in good))
    ranking = ranked(Partition(ratings, ratings, np.array([0, 4]), np.arange(304)).lists[0])
    assert scores(ranking) == pytest.approx(good[:4] / 50, abs=0.07)


def test_five_stars_from_thousands_rounded_to_a_half_are_the_best_bet():
    count = np.array([2400, *[1, 1, 2, 2, 3, 4, 5, 8, 12, 20, 45, 60] * 3, 14, 9, 2], float)
    average = np.append(np.full(len(count) - 3, 5.0), [4.5, 4.5, 4])
    ranking = ranked(Ratings.from_averages(STARS, count, average, 0.5))
    first, chances = ranking.kind[0], compute_chances(ranking).p_best
    assert (ranking.rank[first], chances.argmax()) == (1, first)
    assert 4.7 < STARS.from_axis(ranking.likely_range[0][first]) < 4.87


def test_the_likely_ranks_of_one_that_may_stand_apart_reach_back_to_the_rest():
    good = np.random.default_rng(0).binomial(100, 0.8, 300)
    ranking = ranked(yes_no((24, 24), *((each, 100) for each in good)))
    chances = compute_chances(ranking)
    expected = brute_force_chances(ranking, chances.top, 4000)[3][0]
    assert chances.rank_high[ranking.kind[0]] == pytest.approx(expected, rel=0.3)
