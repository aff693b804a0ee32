"""Change between two periods, for items and for the whole list."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import special, stats

from bayesrank_gui.core.dated.change import compare_periods, find_movers
from bayesrank_gui.core.dated.pairs import Pairs
from bayesrank_gui.core.measures.share import YES_NO
from bayesrank_gui.core.settings import Settings
from tests.core.dated_lists import NEW_YEAR, STARS, WORLDS, reviews, stepping, summaries


def moved(moves, each=200, **settings):
    seen, days = stepping(np.random.default_rng(1), np.array(moves, float), each)
    return compare_periods(seen, days >= NEW_YEAR, Settings(**settings))


def compared(scale, *rows):
    """Each row is an item's count and average before, and then after."""
    counts, averages = np.reshape(rows, (-1, 2)).T
    item, is_after = np.divmod(np.arange(len(counts)), 2)
    return compare_periods(summaries(scale, item, counts, averages), is_after == 1, Settings())


def test_an_item_rated_in_one_period_has_its_average_and_no_call():
    seen = reviews(STARS, [0, 0, 0, 1, 3], [2, 3, 5, 4, 1])
    change = compare_periods(seen, np.array([False, False, True, False, True]), Settings())
    np.testing.assert_equal(change.before, [2.5, 4, np.nan, np.nan])
    np.testing.assert_equal(change.after, [5, np.nan, np.nan, 1])
    assert np.isnan(change.p_improved).tolist() == [False, True, True, True]
    assert not change.movement.any()
    assert change.shift is None


def test_an_empty_period_gives_no_call():
    change = compare_periods(reviews(STARS, [0, 1], [2, 3]), np.zeros(2, bool), Settings())
    assert np.isnan(change.p_improved).all()
    assert change.shift is None


@pytest.mark.parametrize("steady", [0, 1, 2, 4, 29])
def test_only_the_item_that_moved_is_flagged(steady):
    change = moved([-1] + [0] * steady)
    assert change.movement.tolist() == [-1] + [0] * steady
    assert not (change.shift and change.shift.is_clear)


def test_where_lower_is_better_a_fall_is_an_improvement():
    higher, lower = moved([-1, 0, 0]), moved([-1, 0, 0], lower_is_better=True)
    assert higher.p_improved[0] < 0.01 < 0.99 < lower.p_improved[0]
    assert lower.movement[0] == -1
    np.testing.assert_equal(lower.p_worsened, higher.p_improved)


def test_a_shift_of_the_list_is_told_apart_from_an_items_own_move():
    change = moved([-1.3] + [-0.4] * 19)
    assert change.movement.tolist() == [-1] + [0] * 19
    assert change.shift.is_clear
    assert change.shift.items == 19
    assert change.shift.low < -0.4 < change.shift.high < -0.3


def test_standing_still_while_the_others_rise_is_no_fall():
    change = compared(STARS, (500, 3, 500, 3), *[(500, 3, 500, 4)] * 9)
    assert change.p_worsened[0] > 0.99
    assert not change.movement.any()


def test_the_shifts_range_is_the_noises_where_items_move_alike():
    moves = [0.31, 0.5, 0.42, 0.55, 0.38, 0.6]
    rows = [(1e6, 0.2, 1e6, 0.2 + move / 1000) for move in moves]
    shift = compared(YES_NO, *rows).shift
    noise = np.sqrt(2 * 0.2 * 0.8 / 1e6 / 6)
    assert shift.high - shift.size == pytest.approx(1.96 * noise, rel=0.01)


def test_the_shifts_range_is_students_where_the_items_moves_differ():
    moves = [-0.3, 0.3, 0.28, -0.25, 0.32, 0.2, 0.35]
    shift = compared(STARS, *[(40, 3, 40, 3 + move * 1.5) for move in moves]).shift
    expected = stats.ttest_1samp(np.multiply(moves, 1.5), 0)
    assert (shift.low, shift.high) == pytest.approx(tuple(expected.confidence_interval()))
    assert shift.p_chance == pytest.approx(expected.pvalue)


def test_a_change_in_which_items_are_rated_is_no_shift():
    change = compared(STARS, *[(900, 2, 100, 2)] * 3, *[(100, 4.5, 900, 4.5)] * 3)
    assert change.shift.size == pytest.approx(0)
    assert not change.shift.is_clear


def test_rates_that_all_double_are_a_shift_and_no_items_own_move():
    rates = [0.0005, 0.001, 0.001, 0.002, 0.002, 0.003, 0.003, 0.004]
    change = compared(YES_NO, *[(1e6, rate, 2e5, 2 * rate) for rate in rates])
    assert change.shift.size == pytest.approx(np.mean(rates))
    assert change.shift.is_clear
    assert not change.movement.any()


def test_one_rare_event_or_one_angry_customer_blames_nobody():
    assert not compared(YES_NO, (5000, 0, 10, 0.1)).movement.any()
    seen = reviews(STARS, [0] * 201, [5] * 190 + [4] * 10 + [1])
    assert not compare_periods(seen, np.arange(201) == 200, Settings()).movement.any()
    assert compared(YES_NO, (5000, 0.001, 5000, 0.008)).movement.tolist() == [1]


@pytest.mark.parametrize("scale", [STARS, YES_NO])
def test_ratings_that_are_all_alike_have_not_changed(scale):
    seen = reviews(scale, np.arange(60) % 3, [scale.high] * 60)
    change = compare_periods(seen, np.arange(60) >= 30, Settings())
    assert (change.p_improved < 0.2).all()
    assert change.shift.low < 0 < change.shift.high


def test_a_move_that_rounding_explains_is_not_flagged():
    seen = summaries(YES_NO, [0, 0], [1e6, 1e6], [0.97, 0.98])
    is_after = np.array([False, True])
    assert compare_periods(seen, is_after, Settings()).movement[0] == 1
    rounded = replace(seen, rounding=np.full(2, 0.01))
    assert compare_periods(rounded, is_after, Settings()).movement[0] == 0


def test_a_yes_no_surprise_is_the_root_of_the_corrected_g_test():
    count, yes = np.array([[400.0], [150]]), np.array([[8], [12]])
    pairs = Pairs(YES_NO, count, yes / count, np.ones((2, 1)), np.zeros((2, 1)))
    g_test = stats.chi2_contingency(np.hstack([yes, count - yes]), lambda_="log-likelihood")
    assert pairs.surprises()[0] == pytest.approx([np.sqrt(g_test.statistic)])


def test_the_chances_agree_with_a_sum_over_the_moves_themselves():
    surprise, error = np.array([3.1, -0.4, 1.2]), np.array([0.2, 0.3, 0.1])
    moves = np.arange(-8, 8, 0.001) + 0.0005
    seen = stats.norm.pdf((surprise * error)[:, None], moves, error[:, None])
    total, rose = 0, np.zeros(3)
    for share in special.expit(np.linspace(-np.log(23), 2, 12)):
        for width in (0.35, 0.7, 1.4):
            slab = share * seen * stats.norm.pdf(moves, 0, width) * 0.001
            each = slab.sum(axis=1) + (1 - share) * stats.norm.pdf(surprise) / error
            weight = stats.beta.pdf(share, 1, 3) * share * (1 - share) * each.prod()
            total, rose = total + weight, rose + weight * slab[:, moves > 0].sum(axis=1) / each
    assert find_movers(surprise, error).p_rose == pytest.approx(rose / total, abs=1e-4)


def test_a_few_movers_are_found_among_ten_thousand():
    change = moved([1.5] * 5 + [0] * 9995, each=50)
    assert np.flatnonzero(change.movement).tolist() == [0, 1, 2, 3, 4]


@pytest.mark.parametrize("world", WORLDS)
def test_unchanged_lists_seldom_get_a_flag(world):
    random, flagged = np.random.default_rng(2), 0
    for _ in range(30):
        seen, days = WORLDS[world](random)
        flagged += compare_periods(seen, days >= np.median(days), Settings()).movement.any()
    assert flagged <= 2
