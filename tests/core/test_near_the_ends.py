"""Short lists whose rates lie near an end of the scale."""

import numpy as np
import pytest
from scipy import stats

from tests.benchmarks.hard_lists import WORLDS, thin_items_best
from tests.core.test_methods import ranked, scores
from tests.support import brute_force_chances, chance_errors, compute_chances, yes_no

DEATHS = [(1, 12), (4, 215), (9, 410), (5, 150), (66, 1200), (30, 640), (2, 35), (49, 880)]
DEFECTS = [(40, 1_000_000), (22, 250_000), (0, 40_000), (71, 800_000), (3, 120_000)]


def fewest_first(failures, as_successes=False):
    if as_successes:
        return ranked(yes_no(*((total - bad, total) for bad, total in failures)))
    return ranked(yes_no(*failures), lower_is_better=True)


@pytest.mark.parametrize("as_successes", [False, True])
@pytest.mark.parametrize("items", range(4, 9))
def test_one_death_in_twelve_is_unlikely_to_be_the_best_record(items, as_successes):
    ranking = fewest_first(DEATHS[:items], as_successes)
    best = compute_chances(ranking).p_best[ranking.kind]
    assert best[0] < 1 / items
    assert best[0] < best[1] / 1.5


def test_one_death_in_twelve_does_not_suggest_a_rate_near_zero():
    ranking = fewest_first(DEATHS)
    assert ranking.likely_range[0][ranking.kind[0]] > stats.beta(2, 12).ppf(0.025) / 2


def test_thinly_rated_items_win_about_as_often_as_is_stated():
    world = WORLDS["Near 97%, higher is better, many ratings"]
    stated, actual = thin_items_best(world, (8, 9), 300, np.random.default_rng(0)).sum(axis=0)
    assert stated == pytest.approx(actual, abs=0.08)


def test_chances_with_shared_doubt_match_random_draws():
    ranking = fewest_first(DEATHS)
    chances = compute_chances(ranking)
    drawn = brute_force_chances(ranking, chances.top, 40_000)
    assert max(chance_errors(ranking, chances, drawn)[:2]) < 0.01


@pytest.mark.parametrize("as_successes", [False, True])
@pytest.mark.parametrize(("failures", "most"), [(DEFECTS, 300e-6), (DEFECTS * 2, 88e-6)])
def test_defects_per_million_start_from_a_rate_per_million(failures, most, as_successes):
    mean = fewest_first(failures, as_successes).scored.prior.mean
    assert 25e-6 < (1 - mean if as_successes else mean) < most


def test_rare_events_are_learned_alike_in_units_and_in_tens():
    in_tens = [(bad, total // 10) for bad, total in DEFECTS]
    units, tens = (scores(fewest_first(each * 2)) for each in (DEFECTS, in_tens))
    assert tens == pytest.approx(units * 10, rel=0.01)
