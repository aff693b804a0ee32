import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bayesrank_gui.core.ranking import rank_items
from bayesrank_gui.core.settings import Settings
from tests.support import RATING_METHODS, compute_chances, star_ratings, yes_no

counts = st.one_of(st.integers(0, 6), st.integers(0, 500))
tables = (
    st.sampled_from([2, 5])
    .flatmap(
        lambda levels: st.lists(
            st.lists(counts, min_size=levels, max_size=levels), min_size=1, max_size=25
        )
    )
    .map(np.array)
    .filter(lambda table: table.any())
)
methods = st.sampled_from(sorted(RATING_METHODS))


def ratings_of(table):
    if table.shape[1] == 2:
        return yes_no(*zip(table[:, 1], table.sum(axis=1), strict=True))
    return star_ratings(table)


def results(table, settings):
    """A column for each rated item."""
    ranking = rank_items(ratings_of(table), settings)
    chances = compute_chances(ranking)
    rows = [ranking.estimate, ranking.score, *ranking.likely_range, chances.p_best]
    return np.where(ranking.kind >= 0, np.array(rows)[:, ranking.kind], 0.5)


@given(tables, methods, st.randoms())
def test_the_order_of_rows_does_not_matter(table, method, random):
    order, settings = random.sample(range(len(table)), len(table)), Settings(method_id=method)
    assert np.array_equal(results(table[order], settings), results(table, settings)[:, order])


@given(tables, st.floats(0.05, 0.95), st.floats(0.1, 200))
def test_under_a_fixed_prior_one_more_top_rating_never_lowers_an_estimate(table, mean, weight):
    table[0, 0] += 1
    more = table.copy()
    more[0, -1] += 1
    prior = {"prior_mean": ratings_of(table).measure.from_axis(mean), "prior_weight": weight}
    for settings in (Settings().with_options(prior), Settings(method_id="laplace")):
        assert results(more, settings)[0, 0] >= results(table, settings)[0, 0]


@given(tables, methods)
def test_reversing_the_scale_mirrors_the_result(table, method):
    estimate, score, low, high, p_best = results(table, Settings(method_id=method))
    mirrored = results(table[:, ::-1], Settings(method_id=method, lower_is_better=True))
    assert mirrored == pytest.approx(
        np.array([1 - estimate, 1 - score, 1 - high, 1 - low, p_best]), abs=2e-3
    )


BILLIONS = 4_000_000_000
EXTREMES = {
    "one item": [[1, 0, 0, 2, 0]],
    "one rating": [[0, 1]],
    "unrated beside rated": [[0, 0], [3, 0]],
    "all perfect": [[0, n] for n in range(1, 15)],
    "all hopeless": [[n, 0, 0, 0, 0] for n in range(1, 15)],
    "all the same": [[0, 0, 7, 0, 0]] * 150,
    "only extremes": [[n % 2 * n, (n + 1) % 2 * n] for n in range(1, 130)],
    "billions": [
        [0, BILLIONS],
        [1, BILLIONS],
        [BILLIONS, 0],
        *[[BILLIONS, BILLIONS + n] for n in range(9)],
    ],
    "billions of stars": [[0, 0, BILLIONS, 0, n] for n in range(120)],
}


@pytest.mark.parametrize("prior", ["auto", "learned"])
@pytest.mark.parametrize("method", RATING_METHODS)
@pytest.mark.parametrize("name", EXTREMES)
def test_extreme_tables_give_finite_sensible_results(name, method, prior):
    table = np.array(EXTREMES[name])
    settings = Settings().with_options({"prior": prior}).changed(method_id=method)
    estimate, score, low, high, p_best = results(table, settings)[:, table.any(axis=1)]
    assert np.isfinite(score).all()
    assert ((low >= 0) & (low <= estimate) & (estimate <= high) & (high <= 1) & (low < high)).all()
    assert p_best.sum() == pytest.approx(1, abs=0.01)
