"""The default method on the lists that a fixed neutral prior gets wrong."""

import numpy as np
import pytest

from bayesrank_gui.core.estimate import scatter
from bayesrank_gui.core.measures.scale import Scale
from bayesrank_gui.core.ratings import Ratings, Tally
from tests.benchmarks.hard_lists import WORLDS, error_and_coverage, median_move
from tests.core.test_methods import STARS, ranked, scores, widths
from tests.support import yes_no

POINTS = Scale.stepped(0, 100)
ADS = [(0, 5), (30, 1000), (25, 1000), (41, 1200)]


def points(*items):
    item = np.repeat(np.arange(len(items)), list(map(len, items)))
    tally = Tally(item, np.concatenate(items) / 100, np.ones(len(item)))
    return Ratings.from_tally(POINTS, tally, len(items))


def averages(scale, *pairs):
    average, count = np.array(pairs, float).T
    return Ratings.from_averages(scale, count, average, 0.1)


@pytest.mark.parametrize("method", ["bayes", "wilson", "average"])
def test_an_ad_with_no_clicks_is_not_expected_to_be_the_best(method):
    ranking = ranked(yes_no(*ADS), method)
    assert ranking.estimate[ranking.kind].argmax() == ranking.order[0] == 3
    misses = yes_no(*((total - yes, total) for yes, total in ADS))
    assert ranked(misses, method, lower_is_better=True).order[0] == 3


def test_a_short_list_of_rare_events_starts_from_one_success_at_the_tables_rate():
    yes, total = np.array(ADS[:3]).T
    expected = (yes + 1) / (total + 2005 / 55)
    assert scores(ranked(yes_no(*ADS[:3]))) == pytest.approx(expected, rel=0.01)


def test_a_rate_that_refutes_the_tables_is_believed():
    ranking = ranked(yes_no((9, 10), (50, 1000), (10, 100_000)))
    assert ranking.order.tolist() == [0, 1, 2]
    assert ranking.likely_range[1][ranking.kind[0]] > 0.8


def test_the_neutral_prior_is_still_two_ratings_at_the_ends():
    neutral = {"prior": "neutral"}
    assert scores(ranked(yes_no(*ADS), options=neutral))[0] == pytest.approx(1 / 7)
    assert scores(ranked(points([93, 94], [90]), options=neutral))[0] == pytest.approx(287 / 4)


@pytest.mark.parametrize(
    "wines",
    [
        points([93, 94], [91, 89, 90], [86, 88, 87, 85, 87, 86]),
        averages(POINTS, (93.5, 2), (90, 3), (86.5, 6)),
    ],
)
def test_scores_in_a_small_part_of_the_scale_stay_there(wines):
    assert scores(ranked(wines)) == pytest.approx([93.5, 90, 86.5], abs=0.5)


@pytest.mark.parametrize(
    "ratings",
    [
        averages(POINTS, (85, 200), (100, 1), (60, 150), (70, 90)),
        averages(POINTS, (90, 200), (100, 1), (88, 150)),
        averages(STARS, (4.8, 90), (5, 1), (4.3, 40), (4.5, 200)),
    ],
)
def test_one_perfect_rating_still_does_not_win(ratings):
    assert ranked(ratings).order[0] == 0


def test_a_chosen_disagreement_is_used_as_it_is():
    wines = averages(POINTS, (93.5, 2), (90, 3), (86.5, 6))
    assert scores(ranked(wines, disagreement=0.4))[0] == pytest.approx(287 / 4)


@pytest.mark.parametrize("items", [100, 5000])
def test_one_rating_each_leaves_the_spread_unknown_however_long_the_list(items):
    good = items * 4 // 5
    assert widths(ranked(yes_no(*[(1, 1)] * good, *[(0, 1)] * (items - good)))).min() > 0.3


@pytest.mark.parametrize(
    "name",
    [
        "Near 3%, higher is better",
        "Near 97%, higher is better",
        "85 to 95 points, few ratings",
        "Stars",
        "Stars, one rating each",
        "Stars, averages to half a star",
        "Pass rates as averages",
    ],
)
def test_five_items_are_scored_better_than_by_their_averages(name):
    error, held = error_and_coverage(WORLDS[name], 5, 150, np.random.default_rng(0))
    assert error <= 1.05
    assert held >= 0.9


def test_a_tenth_item_hardly_moves_the_other_nine():
    assert median_move(WORLDS["Yes/no, varied"], 9, 30, np.random.default_rng(0)).max() < 0.1


def test_one_average_that_whole_stars_cannot_give_leaves_the_prior_as_it_is():
    stars = Scale.stepped(1, 5)
    ranking = ranked(averages(stars, (4.9, 4), (4.6, 120)))
    expected = [(4 * 4.9 + 2 * 3) / 6, (120 * 4.6 + 2 * 3) / 122]
    assert ranking.item_estimates == pytest.approx(expected)


def test_many_ratings_that_agree_give_the_disagreement_that_the_whole_search_does(monkeypatch):
    random, lists = np.random.default_rng(3), []
    for _ in range(200):
        count = np.ceil(random.lognormal(random.uniform(1, 5), 1, random.choice([3, 10, 100])))
        deviation = 10 ** random.uniform(-1.5, -0.2)
        noise = random.choice([1, 10]) * deviation * random.normal(size=len(count)) / count**0.5
        lists.append((count, (3.8 + noise).clip(1, 5), 0.0, deviation))

    def found():
        return [ranked(Ratings.from_averages(STARS, *each), "average") for each in lists]

    quick = found()
    monkeypatch.setattr(scatter, "_SURE_FREEDOM", np.inf)
    for one, other in zip(quick, found(), strict=True):
        assert one.disagreement.pooled == other.disagreement.pooled
        assert np.array_equal(one.disagreement.own, other.disagreement.own)


@pytest.mark.parametrize("items", [12, 3000])
def test_stars_that_a_site_has_smoothed_do_not_make_four_votes_sure(items):
    random = np.random.default_rng(0)
    count = np.append(4, random.choice([4, 4, 6, 9, 40, 300], items - 1))
    truth = random.normal(3.4, 0.5, items).clip(1.5, 4.9)
    plain = truth + random.normal(0, 1, items) / np.sqrt(count)
    shown = ((count * plain + 30 * 3.1) / (count + 30)).round(1)
    ranking = ranked(averages(STARS, *zip(shown, count, strict=True)))
    # Raters who differ by half a star would leave the average of four this unsure.
    least = 0.5 / np.sqrt(4 + ranking.scored.prior.weight) * 2 * 1.96
    assert widths(ranking)[0] * STARS.width > least
