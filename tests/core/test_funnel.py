import numpy as np
import pytest
from scipy import stats

from bayesrank_gui.answers.target.sentences import target_reason
from bayesrank_gui.core.decide.funnel import ALARM, WARNING, Funnel
from bayesrank_gui.core.decide.target import MISSES, UNCLEAR
from bayesrank_gui.core.measures.scale import Scale
from bayesrank_gui.core.measures.share import YES_NO
from tests.benchmarks.hard_cases import flags
from tests.support import analysis_of


@pytest.mark.parametrize(("count", "rate"), [(1, 0.01), (47, 0.074), (810, 0.074), (5000, 0.999)])
@pytest.mark.parametrize("tail", [WARNING, ALARM])
def test_a_count_is_outside_the_limits_just_where_the_exact_test_says(count, rate, tail):
    funnel, yes = Funnel(YES_NO, rate, 1.0), np.arange(count + 1)
    (low,), (high,) = funnel.limits(np.array([float(count)]), tail)
    exact = np.minimum(stats.binom.cdf(yes, count, rate), stats.binom.sf(yes - 1, count, rate))
    assert np.array_equal((yes / count < low) | (yes / count > high), exact < tail)
    assert np.array_equal(funnel.tails(np.full(count + 1, count), yes / count) < tail, exact < tail)


def test_limits_for_stars_are_so_many_standard_errors():
    low, high = Funnel(Scale(0, 1, 5), 0.5, 0.36).limits(np.array([100.0]), WARNING)
    assert (low[0], high[0]) == pytest.approx((0.5 - 1.96 * 0.03, 0.5 + 1.96 * 0.03), abs=1e-5)


def test_one_death_in_ten_operations_blames_no_hospital_of_a_short_list():
    text = "Hospital\tOperations\tDeaths\nA\t10\t1\nB\t10\t5\nC\t400\t4\n"
    results = analysis_of(text, target=0.98).results
    assert results.value("p_target", 0) < 0.025
    assert results.values("standing", np.arange(2)).tolist() == [UNCLEAR, MISSES]
    assert "alone do not show it" in target_reason(results, 0)


def test_the_allowance_is_spiegelhalters_additive_one():
    random = np.random.default_rng(0)
    count = random.integers(200, 900, 60)
    rate = random.binomial(count, random.beta(20, 180, 60)) / count
    centre, weight = np.average(rate, weights=count), 4.0 * count
    z = 2 * np.sqrt(count) * (np.arcsin(np.sqrt(rate)) - np.arcsin(np.sqrt(centre)))
    z = np.clip(z, *np.percentile(z, [10, 90]))
    expected = ((z**2).sum() / 0.678 - 59) / (weight.sum() - (weight**2).sum() / weight.sum())
    funnel = Funnel(YES_NO, centre, 1.0).allowing_for(count * 1.0, rate)
    assert funnel.between == pytest.approx(4 * expected)  # Its angle is twice his.
    for end in funnel.limits(count * 1.0, ALARM):
        assert funnel.tails(count * 1.0, end) == pytest.approx(ALARM, rel=1e-3)
    assert not Funnel(YES_NO, centre, 1.0).allowing_for(count[:19] * 1.0, rate[:19]).between


def test_units_that_all_differ_a_little_are_not_out_of_line_and_a_doubled_rate_is():
    random = np.random.default_rng(0)
    found = [flags(np.append(0.2, random.beta(40, 360, 99)), random).tolist() for _ in range(20)]
    assert all(0 in each for each in found)
    assert sum(map(len, found)) < 30


def test_a_long_list_of_equal_units_seldom_has_a_flag():
    random = np.random.default_rng(0)
    assert sum(len(flags(np.full(1000, 0.1), random)) > 0 for _ in range(40)) <= 6
