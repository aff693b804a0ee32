from itertools import product

import numpy as np
import pytest
from scipy import integrate, special, stats

from bayesrank_gui.core.decide.duel import duel
from bayesrank_gui.core.measures.scale import Scale
from bayesrank_gui.core.posterior.betas import Betas
from bayesrank_gui.core.posterior.gammas import Gammas
from bayesrank_gui.core.posterior.tabulated import Tabulated
from bayesrank_gui.core.ranking import rank_items
from bayesrank_gui.core.ratings import Ratings
from bayesrank_gui.core.settings import Settings
from bayesrank_gui.core.trials.methods import hold_out
from tests.support import brute_force_chances, chance_errors, compute_chances, yes_no


def simulated(items, spread=1.5):
    random = np.random.default_rng(items)
    total = np.ceil(random.lognormal(3, spread, items)).astype(int)
    return yes_no(*zip(random.binomial(total, random.beta(8, 2, items)), total, strict=True))


def test_the_three_sellers_chances_match_an_integral():
    ranking = rank_items(yes_no((10, 10), (48, 50), (186, 200)), Settings())
    sellers = [stats.beta(11, 1), stats.beta(49, 3), stats.beta(187, 15)]

    def best(one):
        others = [other for other in sellers if other is not one]
        return integrate.quad(lambda x: one.pdf(x) * others[0].cdf(x) * others[1].cdf(x), 0.5, 1)[0]

    assert compute_chances(ranking).p_best[ranking.kind] == pytest.approx(
        list(map(best, sellers)), abs=1e-4
    )


@pytest.mark.parametrize(
    ("items", "settings"),
    [
        (40, {}),
        (150, {"top": 3}),
        (400, {"method_id": "normal"}),
        (400, {"top": 60, "lower_is_better": True}),
    ],
)
def test_chances_match_brute_force(items, settings):
    ranking = rank_items(simulated(items, spread=2.5), Settings(**settings))
    chances = compute_chances(ranking)
    best, top, agreeing = chance_errors(
        ranking, chances, brute_force_chances(ranking, chances.top, 20_000)
    )
    assert best <= 0.015
    assert top <= 0.025
    assert agreeing >= 0.99


def test_thousands_of_like_contenders_share_the_chance_evenly():
    total = np.arange(5000) + 1_000_000
    chances = compute_chances(
        rank_items(yes_no(*zip(total * 0.8, total, strict=True)), Settings(method_id="laplace"))
    )
    assert chances.p_best == pytest.approx(1 / 5000, rel=0.1)
    assert chances.p_top == pytest.approx(10 / 5000, rel=0.1)


def test_items_below_the_minimum_take_no_part():
    ranking = rank_items(yes_no((2, 2), (5, 10), (5, 10)), Settings(min_ratings=5))
    assert compute_chances(ranking).p_best[ranking.kind] == pytest.approx(
        [np.nan, 0.5, 0.5], nan_ok=True
    )


def duel_of(*pairs):
    ranking = rank_items(yes_no(*pairs), Settings())
    return duel(ranking, *ranking.kind)


def test_one_against_another_matches_a_closed_form():
    # Against Beta(3, 1), whose distribution function is x³, the chance is the third moment.
    assert duel_of((90, 100), (2, 2)).chance == pytest.approx(
        stats.beta(91, 11).moment(3), abs=1e-3
    )


@pytest.mark.parametrize(("prior", "within"), [("neutral", 0.01), ("auto", 0.04)])
def test_the_further_ratings_named_would_settle_it(prior, within):
    def contest(more, prior):
        ratings = yes_no((0.96 * (50 + more), 50 + more), (0.93 * (200 + more), 200 + more))
        ranking = rank_items(ratings, Settings().with_options({"prior": prior}))
        return duel(ranking, *ranking.kind)

    more = contest(0, prior).more_ratings
    the_warier = "learned" if prior == "auto" else prior
    assert contest(more, the_warier).chance == pytest.approx(0.95, abs=within)


def test_equal_averages_are_never_settled_and_a_clear_lead_already_is():
    assert duel_of((9, 10), (90, 100)).more_ratings is None
    assert duel_of((90, 100), (50, 100)).more_ratings == 0


def test_the_held_out_error_of_a_plain_average_matches_theory():
    # Two independent halves of about 50 coin tosses differ with variance 2 · 0.25 / 50.
    yes = np.random.default_rng(0).binomial(100, 0.5, 500)
    candidates = [Settings(method_id="average"), Settings()]
    best, plain = hold_out([yes_no(*((k, 100) for k in yes))], candidates, splits=10).trials
    assert plain.error == pytest.approx(0.01, rel=0.06)
    assert best.settings.method_id == "bayes"
    assert best.error == pytest.approx(0.005, rel=0.1)
    assert plain.clearly_worse


def test_averages_alone_cannot_be_held_out():
    ratings = Ratings.from_averages(Scale.stepped(1, 5), np.full(5, 20.0), np.full(5, 4.0))
    assert hold_out([ratings], [Settings()], splits=2) is None


@pytest.mark.parametrize("share", [0.001, 0.3, 0.975])
def test_a_gammas_rough_quantiles_are_within_a_fiftieth_of_a_deviation(share):
    shape = np.geomspace(0.1, 1e7, 60)
    gammas, deviation = Gammas(shape, np.full(60, 3.0)), special.polygamma(1, shape) ** 0.5
    exact = np.log(stats.gamma.ppf(share, shape, scale=1 / 3))
    assert (abs(gammas.latent_quantile(share) - exact) < deviation / 50).all()
    assert gammas.mirrored().latent_quantile(1 - share) == pytest.approx(
        -gammas.latent_quantile(share)
    )


def test_tabulated_chances_are_those_of_the_beta_function():
    shapes = np.array([0.05, 1, 2, 2.5, 7, 40, 1e3, 1e6, 4e7, 1e11])
    for a, b in product(shapes, shapes):
        betas = Betas(np.array([a]), np.array([b]))
        latent = np.log(a / b) + np.sqrt(1 / a + 1 / b) * np.linspace(-30, 30, 2001)
        assert Tabulated(betas).chance_above(latent) == pytest.approx(
            betas.chance_above(latent), abs=3e-5
        )
