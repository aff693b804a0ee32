"""Who has moved between two states of a summary, in worlds where that is known."""

import numpy as np
import pytest
from scipy.stats import betabinom

from bayesrank_gui.core.dated.running_totals import States, change_by_added
from bayesrank_gui.core.measures.scale import Scale
from bayesrank_gui.core.ratings import Ratings
from bayesrank_gui.core.settings import Settings
from tests.support import yes_no

STARS = Scale.stepped(1, 5)


def states(random, fall, decimals):
    """200 products, of which the first ten fall by so many stars in a month of new ratings."""
    truth = random.uniform(0.6, 0.92, 200)
    old = np.exp(random.uniform(np.log(10), np.log(20_000), 200)).round()
    added = np.ceil(old * random.uniform(0.01, 0.3, 200))
    old[:10], added[:10] = 400, 200
    later = truth - (np.arange(200) < 10) * fall / 4

    def total(count, mean):
        """Each rater gives one of five stars, with more spread than a binomial's."""
        chances = betabinom.pmf(np.arange(5), 4, 4 * mean[:, None], 4 * (1 - mean[:, None]))
        return random.multinomial(count.astype(int), chances) @ np.arange(1, 6)

    first = total(old, truth)
    sums = (old, first), (old + added, first + total(added, later))
    return [
        Ratings.from_averages(STARS, n, (t / n).round(decimals), 0.1**decimals) for n, t in sums
    ]


def movement(earlier, later):
    both = States.of(earlier, later, np.arange(len(later)))
    assert both.are_running_totals
    assert not both.reversed.are_running_totals
    return change_by_added(both, later, Settings()).movement


@pytest.mark.parametrize("decimals", [1, 2])
def test_rounding_and_luck_mark_next_to_nobody(decimals):
    random = np.random.default_rng(0)
    assert sum(movement(*states(random, 0, decimals)).any() for _ in range(40)) <= 2


def test_a_fall_of_a_star_is_found_though_the_average_shows_a_third_of_it():
    random = np.random.default_rng(1)
    moves = np.array([movement(*states(random, 1, 1)) for _ in range(10)])
    assert (moves[:, :10] == -1).mean() > 0.9
    assert np.count_nonzero(moves[:, 10:]) <= 5


@pytest.mark.parametrize(
    ("later", "expected"),
    [
        ([(95, 110), (30, 60)], True),
        ([(90, 100), (25, 50)], True),
        ([(60, 110), (10, 60)], False),  # Good ratings cannot be taken back by adding more.
        ([(70, 100), (40, 50)], False),
        ([(9, 10), (30, 60)], False),
    ],
)
def test_running_totals_are_told_from_a_month_of_its_own(later, expected):
    both = States.of(yes_no((90, 100), (25, 50)), yes_no(*later), np.arange(2))
    assert both.are_running_totals is expected
