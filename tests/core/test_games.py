"""Bradley-Terry, against published values, quadrature and brute force."""

from itertools import combinations, pairwise, permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import integrate, stats
from scipy.special import expit

from bayesrank_gui.core.estimate.paired import precision
from bayesrank_gui.core.estimate.paired.precision import Precision
from bayesrank_gui.core.observations import ratings_of
from bayesrank_gui.core.posterior.logit_normals import LogitNormals
from tests.leagues import at_random, league, observed, played, share_held, standings_of

# The American League East in 1987: each row's wins over each column (Agresti, 2002, table 10.10).
WINS = np.array(
    [
        [0, 7, 9, 7, 7, 9, 11],
        [6, 0, 7, 5, 11, 9, 9],
        [4, 6, 0, 7, 7, 8, 12],
        [6, 8, 6, 0, 6, 7, 10],
        [6, 2, 6, 7, 0, 7, 12],
        [4, 4, 5, 6, 6, 0, 6],
        [2, 4, 1, 3, 1, 7, 0],
    ]
)


def of_wins(wins, **settings):
    winner, loser = np.nonzero(wins)
    seen = observed(winner, loser, 1.0, size=len(wins), count=wins[winner, loser], ground=0.0)
    return standings_of(seen, **settings)


def custom(weight):
    return {"options_by_method": {"bayes": {"prior": "custom", "prior_weight": weight}}}


def round_robins(random, *sizes, rounds=4):
    """Separate leagues, numbered one after another."""
    starts = np.cumsum([0, *sizes])
    pairs = [pair for a, b in pairwise(starts) for pair in combinations(range(a, b), 2)]
    first, second = np.array(pairs * rounds).T
    return first, second, played(random, random.normal(size=starts[-1]), first, second)


def test_the_plain_fit_gives_agrestis_strengths():
    strength = of_wins(WINS, method_id="bradley-terry").rivalry.strength
    published = [1.58, 1.44, 1.29, 1.25, 1.11, 0.68, 0]
    assert strength - strength[-1] == pytest.approx(published, abs=0.005)


def test_the_plain_edge_is_the_log_odds_of_the_home_record_between_equals():
    seen = observed([0, 0, 1, 1], [1, 1, 0, 0], np.array([1, 0, 1, 0]), count=np.tile([60, 40], 2))
    rivalry = standings_of(seen, method_id="bradley-terry").rivalry
    assert rivalry.edge == pytest.approx(np.log(60 / 40), abs=1e-4)
    assert standings_of(seen, home=False).rivalry.edge == 0


def test_no_edge_is_taken_where_there_is_none_or_the_winner_is_just_listed_first():
    random = np.random.default_rng(0)
    _, (first, second, result) = league(random, 12, 60)
    assert standings_of(observed(first, second, result)).rivalry.edge == 0
    listed = standings_of(observed(*np.where(result, [first, second], [second, first]), 1.0))
    assert listed.rivalry.edge == 0
    neutral = standings_of(observed(first, second, result, ground=0.0))
    assert listed.rivalry.strength == pytest.approx(neutral.rivalry.strength, abs=1e-3)


@pytest.mark.parametrize(("wins", "losses"), [(1, 0), (7, 3), (40, 5)])
def test_two_players_have_nearly_the_posterior_of_quadrature(wins, losses):
    gap = np.linspace(-12, 12, 4001)  # A weight of 4 is a spread of 1.
    weight = stats.norm.pdf(gap, 0, 2**0.5) * expit(gap) ** wins * expit(-gap) ** losses
    found = of_wins(np.array([[0, wins], [losses, 0]]), **custom(4))
    assert found.value("estimate", 0) == pytest.approx(
        np.average(expit(gap / 2), 0, weight), abs=0.005
    )
    next_time = np.average(expit(gap), 0, weight)
    assert found.rivalry.chance_of_winning(0, 1) == pytest.approx(next_time, abs=0.005)
    assert found.duel(0, 1).chance == pytest.approx(np.average(gap > 0, 0, weight), abs=0.01)


def test_an_unbeaten_newcomer_does_not_top_the_list():
    wins = np.pad(WINS, (0, 1))
    wins[7, [5, 6, 4]] = 1
    assert of_wins(wins).order[0] == 0
    assert of_wins(wins, method_id="bradley-terry").order[0] == 7


@pytest.mark.parametrize("method", ["bayes", "bradley-terry", "average"])
def test_a_winless_player_comes_last_and_hardly_moves_the_others(method):
    wins = np.pad(WINS, (0, 1))
    wins[:7, 7] = 3
    found, before = of_wins(wins, method_id=method), of_wins(WINS, method_id=method)
    assert found.order.tolist() == list(range(8))
    assert (found.values("low", found.order) < found.values("high", found.order)).all()
    if method == "bradley-terry":
        assert found.rivalry.strength[:7] == pytest.approx(before.rivalry.strength, abs=1e-3)


def test_equal_points_in_a_round_robin_share_a_rank():
    first, second = np.array(list(permutations(range(8), 2))).T
    result = played(np.random.default_rng(3), np.zeros(8), first, second, draws=0.3, edge=1)
    found = standings_of(observed(first, second, result), home=True)
    points = found.ratings.mean.round(9)
    assert len(set(points)) < 8
    assert found.values("rank", np.arange(8)).tolist() == stats.rankdata(-points, "min").tolist()


@given(st.integers(0, 10**6), st.integers(3, 13), st.sampled_from([1, 10]))
def test_a_round_robin_is_in_the_order_of_its_points_however_lopsided(seed, size, spread):
    random = np.random.default_rng(seed)
    first, second = np.array(list(combinations(range(size), 2)) * random.integers(1, 8)).T
    result = played(random, random.normal(0, spread, size), first, second, draws=0.3)
    found = standings_of(observed(first, second, result, ground=0.0))
    assert (np.diff(found.ratings.mean[found.order]) <= 0).all()


@given(st.integers(0, 10**6), st.integers(2, 12))
def test_neither_the_order_of_games_nor_of_names_matters(seed, size):
    random = np.random.default_rng(seed)
    _, (first, second, result) = league(random, size, 6, draws=0.2)
    name, order, every = random.permutation(size), random.permutation(len(first)), np.arange(size)
    one = standings_of(observed(first, second, result, size=size))
    other = standings_of(
        observed(name[first][order], name[second][order], result[order], size=size)
    )
    for key in ("estimate", "low", "high"):
        assert other.values(key, name) == pytest.approx(one.values(key, every), nan_ok=True)


@given(st.integers(0, 10**6))
def test_one_more_win_raises_the_winner(seed):
    _, (first, second, result) = league(np.random.default_rng(seed), 6, 8)
    more = np.append(first, first[0]), np.append(second, second[0]), np.append(result, 1)
    before, after = (
        standings_of(observed(*games, ground=0.0), **custom(4)).value("estimate", first[0])
        for games in ((first, second, result), more)
    )
    assert after > before


@pytest.mark.parametrize(("size", "each", "draws"), [(6, 10, 0), (40, 6, 0), (20, 30, 0.5)])
def test_ranges_hold_the_truth(size, each, draws):
    random, held = np.random.default_rng(size), []
    for _ in range(720 // size):
        strength, games = league(random, size, each, draws=draws)
        held.append(share_held(standings_of(observed(*games, size=size)), strength))
    assert 0.92 <= np.mean(held) <= 0.98


def test_the_chances_are_those_of_draws_with_every_covariance():
    random = np.random.default_rng(1)
    found = standings_of(observed(*league(random, 10, 14)[1])).with_chances()
    posterior, every = found.rivalry.league, np.arange(10)
    draws = random.multivariate_normal(posterior.strength, posterior.covariance(every), 40_000)
    best = np.bincount(draws.argmax(axis=1), minlength=10) / len(draws)
    assert found.values("p_best", every) == pytest.approx(best, abs=0.03)


def test_a_large_league_gets_what_the_dense_algebra_gives(monkeypatch):
    games = ratings_of(observed(*league(np.random.default_rng(2), 300, 8)[1])).games
    known = np.sin(np.arange(games.size))[None]
    dense = Precision(games, games.count / 4, 1.0)
    solved, variances = dense.solve(known), dense.variances
    monkeypatch.setattr(precision, "DENSE_UP_TO", 0)
    sparse = Precision(games, games.count / 4, 1.0)
    assert sparse.solve(known) == pytest.approx(solved, abs=0.005)
    assert sparse.variances == pytest.approx(variances, rel=0.06)


@pytest.mark.parametrize(("across", "circles"), [(0, 2), (2, 2), (30, 1)])
def test_leagues_are_apart_until_enough_games_link_them(across, circles):
    random = np.random.default_rng(0)
    links = random.integers(6, size=across), random.integers(6, 12, size=across), np.ones(across)
    games = map(np.append, round_robins(random, 6, 6), links)
    found = standings_of(observed(*games, ground=0.0)).with_chances()
    assert len(found.rivalry.circles.sizes) == circles
    if circles == 2:
        assert found.rivalry.circle.tolist() == [0] * 6 + [1] * 6
        assert found.values("p_best", np.arange(6)).sum() == pytest.approx(0.5, abs=0.02)


def test_a_thin_link_is_found_among_thousands():
    random = np.random.default_rng(0)
    first, second = np.hstack(
        [
            at_random(random, 900, 20_000),
            np.add(at_random(random, 600, 9000), 900),
            [[1, 2], [901, 902]],
        ]
    )
    found = standings_of(observed(first, second, played(random, np.zeros(1500), first, second)))
    assert found.rivalry.circles.sizes.tolist() == [900, 600]


def test_a_knockout_is_one_circle():
    winner = np.concatenate([np.arange(0, 64, 2**n) for n in range(1, 7)])
    loser = winner + np.concatenate([np.full(64 // 2**n, 2 ** (n - 1)) for n in range(1, 7)])
    found = standings_of(observed(winner, loser, 1.0, ground=0.0))
    assert (found.rivalry.circles.sizes.tolist(), found.order[0]) == ([64], 0)


def test_a_few_strays_come_last_and_take_no_chance_from_the_rest():
    first, second, result = round_robins(np.random.default_rng(0), 16, 2)
    result[first == 16] = 1
    found = standings_of(observed(first, second, result, ground=0.0)).with_chances()
    assert found.ranked[-2:].tolist() == [16, 17]
    assert np.isnan(found.value("p_best", 16))
    assert found.values("p_best", found.contenders).sum() == pytest.approx(1, abs=0.001)


def test_the_next_pair_is_the_one_in_doubt():
    wins = np.triu(np.full((5, 5), 20), 1)
    wins[0, 1] = wins[1, 0] = 1
    wins[2:, :2] = 2
    found = of_wins(wins).with_chances()
    pairs = found.rivalry.next_pairs(found.ranked, found.values("p_best", found.ranked), 1)
    assert sorted(pairs[0]) == [0, 1]
    assert not len(found.rivalry.next_pairs(found.ranked, np.array([1, 1, 0, 0, 0.0]), 2))


@pytest.mark.parametrize(("mean", "deviation"), [(0.3, 0.2), (-2, 1), (1, 3.5)])
def test_a_logit_normals_mean_is_its_integral(mean, deviation):
    exact = integrate.quad(
        lambda x: expit(x) * stats.norm.pdf(x, mean, deviation), -30, 30, points=[mean]
    )[0]
    found = LogitNormals.of(np.array([mean], float), np.array([deviation**2], float))
    assert found.mean == pytest.approx([exact], abs=1e-5)
    assert found.mirrored().mean == pytest.approx([1 - exact], abs=1e-5)
