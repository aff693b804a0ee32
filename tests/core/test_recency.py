"""Weighing by age, the learned half-life, and the test of whether it helps."""

from dataclasses import replace
from math import inf

import numpy as np
import pytest

from bayesrank_gui.core.adjust.recency import weigh_by_age
from bayesrank_gui.core.dated.half_life import learn_half_life
from bayesrank_gui.core.measures.share import YES_NO
from bayesrank_gui.core.observations import ratings_of
from bayesrank_gui.core.ranking import rank_items
from bayesrank_gui.core.settings import Settings
from bayesrank_gui.core.trials.recency import try_recency
from tests.core.dated_lists import STARS, drifting, month_starts, reviews, summaries
from tests.support import RATING_METHODS, compute_chances


def ranked(seen, days, half_life, method="bayes"):
    ratings = ratings_of(weigh_by_age(seen, days, half_life, days.max()))
    return rank_items(ratings, Settings(method_id=method))


def share_held(ranking, truths):
    low, high = (end[ranking.kind] for end in ranking.likely_range)
    return np.mean((low <= truths) & (truths <= high))


def test_each_half_life_halves_a_weight():
    seen = reviews(STARS, [0, 0, 0], [5, 3, 1])
    ratings = ratings_of(weigh_by_age(seen, np.array([100.0, 90, 80]), 10, last=100))
    assert ratings.count == pytest.approx([1.75])
    assert STARS.from_axis(ratings.mean) == pytest.approx([(5 + 3 / 2 + 1 / 4) / 1.75])
    assert ratings.sample == pytest.approx([1.75**2 / (1 + 1 / 4 + 1 / 16)])


def test_age_multiplies_an_earlier_weight_and_a_summary_rows_count():
    seen = replace(summaries(STARS, [0, 0], [40, 10], [2, 4]), weight=np.array([0.5, 1]))
    ratings = ratings_of(weigh_by_age(seen, np.array([0.0, 30]), 30, last=30))
    assert (ratings.count[0], STARS.from_axis(ratings.mean[0])) == pytest.approx((20, 3))


def test_no_decay_changes_nothing():
    seen = reviews(STARS, [0, 1], [5, 3])
    assert weigh_by_age(seen, np.array([0.0, 9]), inf, last=9) is seen


def test_an_ancient_item_keeps_its_average():
    seen = reviews(STARS, [0, 0, 1], [2, 5, 3])
    ratings = ratings_of(weigh_by_age(seen, np.array([0.0, 1, 20_000]), 1, last=20_000))
    assert 0 < ratings.count[0] < 1e-5
    assert STARS.from_axis(ratings.mean[0]) == pytest.approx((2 / 2 + 5) / 1.5)


@pytest.mark.parametrize("method", RATING_METHODS)
@pytest.mark.parametrize("items", [2, 6, 12])
def test_nothing_is_sure_about_an_item_with_only_ancient_ratings(method, items):
    seen, days, _ = drifting(np.random.default_rng(1), 0, items, yes_no=True)
    is_old = seen.item == 0
    seen = replace(seen, mean=np.where(is_old, 1.0, seen.mean))
    ranking = ranked(seen, days - 200_000 * is_old, 90, method)
    old, (low, high) = ranking.kind[0], ranking.likely_range
    chances = compute_chances(ranking).p_best
    assert old >= 0
    assert np.isfinite([ranking.score, low, high, chances]).all()
    assert high[old] - low[old] > 0.4
    assert chances[old] < 0.55


def test_a_faded_trace_of_disagreement_does_not_make_a_normal_range_tiny():
    ratings, days = [5, 5, 5, 2, 4, 3, 5], np.array([0.0, 0, 0, -200, 0, 0, 0])
    item = [0, 0, 0, 0, 1, 1, 1]
    with_trace = ranked(reviews(STARS, item, ratings), days, 10, "normal")
    without = ranked(
        reviews(STARS, np.delete(item, 3), np.delete(ratings, 3)), days[:6] * 0, 10, "normal"
    )
    assert with_trace.score[with_trace.kind] == pytest.approx(without.score[without.kind], abs=1e-4)


@pytest.mark.parametrize("half_life", [0.1, 3, 30])
def test_a_half_life_that_is_too_short_does_not_make_items_seem_alike(half_life):
    seen, days, truths = drifting(np.random.default_rng(2), 0, items=200, each=100)
    assert share_held(ranked(seen, days, half_life), truths) > 0.9


def test_ranges_hold_the_present_truth_under_drift():
    seen, days, truths = drifting(np.random.default_rng(3), 0.8, items=1000, each=60)
    assert 0.9 < share_held(ranked(seen, days, learn_half_life(seen, days)), truths) < 0.99


def test_the_half_life_is_near_the_kalman_filters():
    """A walk of variance q a day, seen r times a day with variance v, has ln 2·√(v/qr)."""
    random = np.random.default_rng(4)
    truths = 0.5 + random.normal(0, 0.002, (200, 1000)).cumsum(axis=1)
    item, date = np.divmod(np.arange(truths.size), 1000)
    seen = reviews(STARS, item, STARS.from_axis(random.normal(truths.ravel(), 0.2)))
    assert learn_half_life(seen, date * 1.0) == pytest.approx(np.log(2) * 100, rel=0.3)


@pytest.mark.parametrize(("items", "each"), [(1, 200), (10, 20), (50, 100)])
def test_steady_items_seldom_get_a_half_life(items, each):
    random = np.random.default_rng(5)
    learned = [learn_half_life(*drifting(random, 0, items, each)[:2]) for _ in range(40)]
    assert learned.count(inf) >= 38


def test_monthly_rows_that_swap_places_get_a_short_half_life():
    item, month = np.divmod(np.arange(48), 12)
    seen = summaries(YES_NO, item, [200] * 48, np.where((item < 2) == (month < 6), 0.9, 0.6))
    assert learn_half_life(seen, month_starts(month)) < 60


@pytest.mark.parametrize(
    ("item", "ratings", "days"),
    [
        ([0, 0, 1, 1], [1, 5, 5, 1], [0, 0, 0, 0]),
        ([0, 0, 1, 1], [1, 5, 5, 1], [0, 9, 0, 9]),
        ([0, 1, 2, 3], [1, 5, 5, 1], [0, 1, 2, 3]),
        ([0, 0, 0, 0], [4, 4, 4, 4], [0, 1, 2, 3]),
    ],
)
def test_a_table_that_cannot_show_drift_gets_no_decay_and_no_trial(item, ratings, days):
    seen, days = reviews(STARS, item, ratings), np.array(days, float)
    assert learn_half_life(seen, days) == inf
    assert try_recency(seen, days, Settings()) is None


def test_the_trial_charges_each_item_its_squared_miss():
    seen = reviews(STARS, np.repeat([0, 1, 2], 3), [1, 4, 4, 5, 2, 2, 3, 3, 4])
    trial = try_recency(seen, np.tile([0.0, 7, 14], 3), Settings(method_id="average"), 7)
    assert (trial.hidden_from, trial.items) == (14, 3)
    assert trial.error_without == pytest.approx((2.25 + 2.25 + 1) / 3)
    assert trial.error_with == pytest.approx(1)
    assert trial.margin == pytest.approx(4.303 * np.std([1.25, 1.25, 0], ddof=1) / 3**0.5, rel=1e-3)
    assert not trial.clearly_helps


def test_the_trial_learns_nothing_from_the_hidden_ratings():
    seen, days, _ = drifting(np.random.default_rng(6), 0.8, items=200)
    trial = try_recency(seen, days, Settings())
    flipped = replace(seen, mean=np.where(days >= trial.hidden_from, 1 - seen.mean, seen.mean))
    assert trial.clearly_helps
    assert try_recency(flipped, days, Settings()).half_life == trial.half_life
    assert learn_half_life(flipped, days) != trial.half_life


def test_the_trial_shows_that_needless_decay_hurts():
    seen, days, _ = drifting(np.random.default_rng(7), 0, items=200)
    assert try_recency(seen, days, Settings(), half_life=10).clearly_hurts
