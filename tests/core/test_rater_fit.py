from dataclasses import replace

import numpy as np
import pytest
from scipy import optimize, stats

from bayesrank_gui.core.adjust.raters import cells, fit_raters
from bayesrank_gui.core.adjust.raters.cells import Panels
from bayesrank_gui.core.adjust.raters.effects import chance_if_alike
from tests.core.judging import POINTS, drawn, in_panels, reviews, scored, with_more

DESIGNS = {
    "contest": drawn(40, 12, 3),
    "survey": drawn(8, 30, 20),
    "panels": in_panels(4, 10, 3),
}


def by_dense_algebra(seen):
    """The variances, offsets and their covariance, from the ratings' whole covariance matrix."""
    items, raters = (np.eye(each.max() + 1)[each] for each in (seen.item, seen.rater))

    def parts(variances):
        of_items, of_raters, of_noise = variances
        whole = of_items * items @ items.T + of_raters * raters @ raters.T
        whole += np.diag(of_noise / seen.count)
        inverse = np.linalg.inv(whole)
        sums = inverse.sum(axis=0)
        logs = np.linalg.slogdet(whole)[1] + np.log(sums.sum())
        return inverse - np.outer(sums, sums) / sums.sum(), logs

    def deviance(logs):
        projection, determinants = parts(np.exp(logs))
        return determinants + seen.mean @ projection @ seen.mean - logs[0]  # With the items' prior.

    variances = np.exp(optimize.minimize(deviance, np.full(3, -5.0), tol=1e-3).x)
    gain = variances[1] * raters.T @ parts(variances)[0]
    return variances, gain @ seen.mean, variances[1] * (np.eye(len(gain)) - gain @ raters)


@pytest.mark.parametrize("design", DESIGNS)
@pytest.mark.parametrize("most_count", [1, 4])
def test_the_fit_is_the_restricted_maximum_likelihood_one(design, most_count):
    seen = scored(*DESIGNS[design])
    seen = replace(seen, count=1.0 + seen.row % most_count)
    variances, offsets, covariance = by_dense_algebra(seen)
    fit = fit_raters(seen)
    found = fit.model.of_items, fit.model.of_raters, fit.model.of_noise
    assert found == pytest.approx(variances, rel=0.005)
    assert fit.offset == pytest.approx(offsets, abs=2e-4)
    centring = np.eye(len(offsets)) - 1 / len(offsets)
    expected = np.sqrt(np.diag(centring @ covariance @ centring))
    assert fit.deviation == pytest.approx(expected, rel=0.005)


@pytest.mark.parametrize("design", [drawn(200, 60, 6), in_panels(30, 8, 5)])
def test_the_quick_fit_is_close_to_the_exact_one(design, monkeypatch):
    seen = scored(*design)
    exact = fit_raters(seen)
    monkeypatch.setattr(cells, "_MOST_DENSE_CELLS", 0)
    quick = fit_raters(seen)
    assert not len(quick.model.covariance.loadings)
    assert quick.offset == pytest.approx(exact.offset, abs=0.003)
    assert quick.deviation == pytest.approx(exact.deviation, rel=0.1)


def test_slight_harshness_among_many_raters_who_rate_little_is_not_overstated(monkeypatch):
    monkeypatch.setattr(cells, "_MOST_DENSE_CELLS", 0)
    items, raters = 2, 50_000
    seen = scored(*in_panels(1, items, raters), harshness=0.1)
    # In a complete grid, the restricted likelihood gives the analysis of variance's estimates.
    grid = seen.mean.reshape(items, raters)
    grid = grid - grid.mean(axis=1, keepdims=True)
    noise = ((grid - grid.mean(axis=0)) ** 2).sum() / ((items - 1) * (raters - 1))
    expected = grid.mean(axis=0).var(ddof=1) - noise / items
    assert fit_raters(seen).model.of_raters == pytest.approx(expected, rel=0.01)


@pytest.mark.parametrize("design", DESIGNS)
def test_the_test_for_raters_is_the_analysis_of_variance(design):
    seen = scored(*DESIGNS[design], harshness=0.2)
    items, raters = (np.eye(each.max() + 1)[each] for each in (seen.item, seen.rater))
    squares, ranks = [], []
    for columns in (items, np.hstack([items, raters])):
        effects, _, rank, _ = np.linalg.lstsq(columns, seen.mean, rcond=None)
        squares.append(((seen.mean - columns @ effects) ** 2).sum())
        ranks.append(rank)
    between, within = ranks[1] - ranks[0], len(seen.mean) - ranks[1]
    expected = stats.f.sf((squares[0] / squares[1] - 1) * within / between, between, within)
    assert chance_if_alike(cells.cells_of(seen)[0], 0, 1e-7) == pytest.approx(expected, rel=1e-4)


def test_a_rater_who_picks_good_items_is_not_called_lenient():
    random = np.random.default_rng(1)
    merit = np.linspace(3, 8, 60)
    item, rater = drawn(60, 10, 6)
    item, rater = np.append(item, np.arange(45, 60)), np.append(rater, np.full(15, 10))
    rating = random.normal(merit[item] + np.append(np.linspace(-1, 1, 10), 0)[rater], 0.5)
    assert rating[rater == 10].mean() - rating.mean() > 1.5
    assert abs(fit_raters(reviews(POINTS, item, rater, rating)).offset[10]) * POINTS.width < 0.3


def test_one_rating_gives_no_offset_and_unknown_raters_are_not_one_person():
    seen = with_more(scored(*DESIGNS["contest"]), [0, 1, 2, 3], [14, -1, -1, -1], [1, 1, 1, 1])
    fit = fit_raters(seen)
    assert fit.ratings.tolist() == np.bincount(seen.rater[seen.rater >= 0]).tolist()
    assert not fit.offset[12:].any()
    assert np.isnan(fit.deviation[12:]).all()
    assert np.isfinite(fit.deviation[:12]).all()


def test_agreement_is_the_correlation_with_the_others():
    seen = scored(*in_panels(1, 12, 4))
    grid = seen.mean.reshape(12, 4)
    expected = [np.corrcoef(own, grid.sum(axis=1) - own)[0, 1] for own in grid.T]
    assert fit_raters(seen).agreement == pytest.approx(expected)


def test_agreement_is_unknown_with_few_items_or_one_rating_for_all():
    items = [*range(4), *range(12)]
    seen = with_more(scored(*in_panels(1, 12, 4)), items, [4] * 4 + [5] * 12, [1, 2, 3] + [7] * 13)
    assert np.isnan(fit_raters(seen).agreement).tolist() == [False] * 4 + [True] * 2


@pytest.mark.parametrize(
    ("shared", "expected"),
    [(0, Panels(4, share_nothing=True)), (1, Panels(4)), (2, Panels(4)), (6, Panels(1))],
)
def test_panels_need_several_items_in_common(shared, expected):
    item, rater = in_panels(4, 25, 3)
    item = np.append(item, 100 + np.repeat(np.arange(shared), 12))
    rater = np.append(rater, np.tile(np.arange(12), shared))
    assert fit_raters(scored(item, rater)).panels == expected


def test_random_judges_strays_and_single_reviews_are_no_panels():
    contest = scored(*DESIGNS["contest"])
    strays = with_more(contest, [40, 41], [12, 12], [3, 4])
    single = reviews(POINTS, np.arange(60) // 2, np.arange(60) % 57, 1 + np.arange(60) % 7)
    assert [fit_raters(seen).panels for seen in (contest, strays, single)] == [Panels(1)] * 3


def test_judges_who_each_have_their_own_entries_cannot_be_compared():
    fit = fit_raters(scored(*in_panels(5, 8, 1)))
    assert (fit.finding, fit.matters, fit.panels) == ("unshared", False, Panels(5, True))
