import numpy as np
import pytest
from scipy import stats

from bayesrank_gui.analysis.text.target import target_reason
from bayesrank_gui.core.funnel import ALARM, WARNING, Funnel
from bayesrank_gui.core.target import MISSES, UNCLEAR
from tests.support import analysis_of


@pytest.mark.parametrize(("count", "rate"), [(1, 0.01), (47, 0.074), (810, 0.074), (5000, 0.999)])
@pytest.mark.parametrize("tail", [WARNING, ALARM])
def test_a_count_is_outside_the_limits_just_where_the_exact_test_says(count, rate, tail):
    funnel, yes = Funnel(rate, 1.0, is_binomial=True), np.arange(count + 1)
    (low,), (high,) = funnel.limits(np.array([float(count)]), tail)
    exact = np.minimum(stats.binom.cdf(yes, count, rate), stats.binom.sf(yes - 1, count, rate))
    assert np.array_equal((yes / count < low) | (yes / count > high), exact < tail)
    assert np.array_equal(funnel.tails(np.full(count + 1, count), yes / count) < tail, exact < tail)


def test_limits_for_stars_are_so_many_standard_errors():
    low, high = Funnel(0.5, 0.36, is_binomial=False).limits(np.array([100.0]), WARNING)
    assert (low[0], high[0]) == pytest.approx((0.5 - 1.96 * 0.03, 0.5 + 1.96 * 0.03), abs=1e-5)


def test_one_death_in_ten_operations_blames_no_hospital_of_a_short_list():
    text = "Hospital\tOperations\tDeaths\nA\t10\t1\nB\t10\t2\nC\t400\t4\n"
    results = analysis_of(text, target=0.98).results
    assert results.value("p_target", 0) < 0.05
    luck = stats.binom.sf([0, 1], 10, 0.02)
    assert luck[0] > 0.05 > luck[1]
    assert results.values("standing", np.arange(2)).tolist() == [UNCLEAR, MISSES]
    assert "alone could be bad luck" in target_reason(results, 0)
