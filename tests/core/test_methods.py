import numpy as np
import pytest
from scipy import stats

from bayesrank_gui.core.measures.scale import Scale
from bayesrank_gui.core.posterior.beta_quantiles import beta_quantile
from bayesrank_gui.core.ranking import rank_items
from bayesrank_gui.core.ratings import Ratings
from bayesrank_gui.core.settings import Settings
from tests.support import star_ratings, yes_no

SELLERS = yes_no((10, 10), (48, 50), (186, 200))
STARS = Scale.stepped(1, 5)


def ranked(ratings, method="bayes", options=None, **settings):
    return rank_items(ratings, Settings(method_id=method, **settings).with_options(options or {}))


def scores(ranking):
    return ranking.evidence.measure.from_axis(ranking.score[ranking.kind])


def widths(ranking):
    low, high = ranking.likely_range
    return (high - low)[ranking.kind]


@pytest.mark.parametrize("method", ["bayes", "laplace"])
def test_three_sellers_follow_the_rule_of_succession(method):
    ranking = ranked(SELLERS, method)
    assert scores(ranking) == pytest.approx([11 / 12, 49 / 52, 187 / 202])
    assert ranking.order.tolist() == [1, 2, 0]
    expected = stats.beta([11, 49, 187], [1, 3, 15]).interval(0.95)
    assert np.array(ranking.likely_range)[:, ranking.kind] == pytest.approx(np.array(expected))


def test_jeffreys_adds_half_a_rating_at_each_level():
    assert scores(ranked(SELLERS, "laplace", {"pseudo_count": 0.5}))[0] == pytest.approx(10.5 / 11)


def test_laplace_on_stars_has_the_mean_and_variance_of_the_dirichlet():
    counts, levels = np.array([3, 0, 1, 14, 51]), np.linspace(0, 1, 5)
    dirichlet, posterior = (
        stats.dirichlet(counts + 1),
        ranked(star_ratings([counts]), "laplace").posteriors,
    )
    assert posterior.mean == pytest.approx(dirichlet.mean() @ levels)
    assert posterior.variance == pytest.approx(levels @ dirichlet.cov() @ levels)


def test_weighted_is_the_imdb_formula_around_the_mean_of_all_ratings():
    count, average = np.array([12.0, 69, 300]), np.array([4.8, 4.6, 4.1])
    ratings, overall = Ratings.from_averages(STARS, count, average), count @ average / count.sum()
    assert scores(ranked(ratings, "weighted")) == pytest.approx(
        (count * average + 5 * overall) / (count + 5)
    )
    chosen = ranked(ratings, "weighted", {"m": 25, "c": 3})
    assert scores(chosen) == pytest.approx((count * average + 75) / (count + 25))


def test_normal_is_the_lower_quartile_of_the_conjugate_posterior():
    sample = np.repeat([4, 5], [3, 9])
    ratings, error = star_ratings([[0, 0, 0, 3, 9]]), stats.sem(sample)
    assert scores(ranked(ratings, "normal")) == pytest.approx(
        stats.norm.ppf(0.25, sample.mean(), error)
    )
    precision = 1 + error**-2
    expected = stats.norm.ppf(0.25, sample.mean() * error**-2 / precision, precision**-0.5)
    assert scores(ranked(ratings, "normal", {"prior_sd": 1})) == pytest.approx(expected)


@pytest.mark.parametrize(("yes", "total"), [(234, 600), (3, 3), (2, 50_000)])
def test_wilson_matches_scipy_at_either_end(yes, total):
    interval = stats.binomtest(yes, total).proportion_ci(0.9, method="wilson")
    ratings = yes_no((yes, total))
    assert scores(ranked(ratings, "wilson", level=0.9)) == pytest.approx(interval.low)
    assert scores(ranked(ratings, "wilson", level=0.9, lower_is_better=True)) == pytest.approx(
        interval.high
    )


def test_a_cautious_percentile_turns_round_where_lower_is_better():
    posterior = stats.beta([11, 49, 187], [1, 3, 15])
    assert scores(ranked(SELLERS, options={"percentile": 25})) == pytest.approx(posterior.ppf(0.25))
    lower = ranked(SELLERS, options={"percentile": 25, "prior": "neutral"}, lower_is_better=True)
    assert scores(lower) == pytest.approx(posterior.ppf(0.75))
    assert lower.order[0] == 2


def test_equal_scores_share_a_rank_and_thin_evidence_goes_last():
    ranking = ranked(
        yes_no((0, 0), (5, 10), (2, 2), (9, 10), (10, 20), (1, 10)), "average", min_ratings=3
    )
    assert ranking.order.tolist() == [3, 4, 1, 5, 2, 0]
    assert ranking.rank[ranking.kind[[3, 4, 1, 5, 2]]].tolist() == [1, 2, 2, 4, 0]


def test_a_long_list_recovers_the_prior_that_made_it():
    random = np.random.default_rng(0)
    total = random.integers(1, 200, 20_000)
    prior = ranked(
        yes_no(*zip(random.binomial(total, random.beta(24, 6, 20_000)), total, strict=True))
    ).scored.prior
    assert (prior.mean, prior.weight) == pytest.approx((0.8, 30), rel=0.04)


def test_learning_starts_at_four_items():
    assert ranked(yes_no(*[(k, 20) for k in range(3)])).scored.prior.has_too_few
    assert ranked(yes_no(*[(k, 20) for k in range(4)])).scored.prior.origin == "learned"


@pytest.mark.parametrize("method", ["wilson", "average"])
def test_among_items_with_no_good_rating_the_least_tried_comes_first(method):
    assert ranked(yes_no((0, 20), (0, 1), (0, 5)), method).order.tolist() == [1, 2, 0]
    all_bad = yes_no((20, 20), (1, 1), (5, 5))
    assert ranked(all_bad, method, lower_is_better=True).order.tolist() == [1, 2, 0]


@pytest.mark.parametrize("options", [{}, {"prior_sd": 1}, {"percentile": 90}])
def test_normal_stays_on_the_scale(options):
    ranking = ranked(
        star_ratings([[1, 0, 0, 0, 0], [0, 0, 0, 0, 1], [2, 3, 4, 5, 6]]), "normal", options
    )
    values = np.array([ranking.score, ranking.estimate, *ranking.likely_range])
    assert values.min() == 0
    assert values.max() <= 1


def test_giving_the_prior_a_weight_makes_it_custom():
    ranking = ranked(SELLERS, options={"prior_mean": 0.9, "prior_weight": 40})
    assert scores(ranking) == pytest.approx([46 / 50, 84 / 90, 222 / 240])


def test_opposed_camps_widen_a_range_and_leave_the_estimate():
    ranking = ranked(star_ratings([[50, 0, 0, 0, 50], [0, 0, 100, 0, 0]]))
    assert scores(ranking) == pytest.approx([3, 3])
    assert widths(ranking)[0] > 2 * widths(ranking)[1]


@pytest.mark.parametrize(
    ("share", "count", "is_vague"), [(0.98, 20_785, True), (0.96, 50, False), (0.93, 200, False)]
)
def test_rounding_adds_its_variance_only_where_several_totals_fit(share, count, is_vague):
    exact, rounded = (
        ranked(Ratings.from_shares(np.array([count * 1.0]), np.array([share]), step))
        for step in (0, 0.01)
    )
    assert rounded.estimate == pytest.approx(exact.estimate)
    assert rounded.posteriors.variance == pytest.approx(
        exact.posteriors.variance + is_vague * 0.01**2 / 12
    )


def test_a_rounded_hundred_percent_may_be_as_low_as_its_rounding_allows():
    low, _ = ranked(Ratings.from_shares(np.array([1e6]), np.ones(1), 0.01)).likely_range
    assert low == pytest.approx(0.995, abs=0.0015)


@pytest.mark.parametrize("share", [0.005, 0.025, 0.25, 0.975])
def test_fast_beta_quantiles_match_scipy(share):
    a, b = np.exp(np.random.default_rng(1).uniform(-1, 13, (2, 3000)))
    assert beta_quantile(a, b, share) == pytest.approx(stats.beta.ppf(share, a, b), abs=2e-7)
