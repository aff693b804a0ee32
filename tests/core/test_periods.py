"""Calendar periods, the dates at which a table is cut in two, and the timeline."""

import numpy as np
import pytest
from scipy import stats

from bayesrank_gui.core.dated.periods import start_of, unit_for
from bayesrank_gui.core.dated.splits import default_split, find_change
from bayesrank_gui.core.dated.timeline import timeline
from bayesrank_gui.core.measures.share import YES_NO
from bayesrank_gui.core.settings import Settings
from tests.core.dated_lists import (
    NEW_YEAR,
    STARS,
    WORLDS,
    day,
    month_starts,
    reviews,
    stars,
    stepping,
    summaries,
)


def daily(first, last):
    return np.arange(day(first), day(last) + 1)


@pytest.mark.parametrize(
    ("date", "unit", "start", "following"),
    [
        ("2024-02-29", "day", "2024-02-29", "2024-03-01"),
        ("2026-01-04", "week", "2025-12-29", "2026-01-05"),
        ("2024-02-29", "month", "2024-02-01", "2024-03-01"),
        ("1969-12-31", "quarter", "1969-10-01", "1970-01-01"),
        ("2026-07-01", "year", "2026-01-01", "2027-01-01"),
        ("1957-03-09", "decade", "1950-01-01", "1960-01-01"),
    ],
)
def test_periods_follow_the_calendar(date, unit, start, following):
    evening = np.array([day(date) + 0.9])
    assert start_of(evening, unit) == day(start)
    assert start_of(evening, unit, later=1) == day(following)


@pytest.mark.parametrize(
    ("days", "unit"),
    [
        (daily("2026-01-01", "2026-01-10"), "day"),
        (daily("2026-01-01", "2026-03-31"), "week"),
        (daily("2025-01-01", "2026-12-31"), "month"),
        (daily("2010-01-01", "2026-12-31"), "year"),
        (np.append(daily("2026-01-01", "2026-12-31"), day("1926-05-01")), "month"),
        (month_starts(np.arange(3)), "month"),
        (month_starts(np.arange(0, 12, 3)), "quarter"),
        (np.array([NEW_YEAR]), "day"),
    ],
)
def test_the_unit_suits_the_dates(days, unit):
    assert unit_for(days, 24) == unit


@pytest.mark.parametrize(
    ("days", "split"),
    [
        (daily("2026-01-01", "2026-12-31"), "2026-07-01"),
        (daily("2025-05-01", "2026-12-31"), "2026-01-01"),
        (daily("2026-03-03", "2026-03-28"), "2026-03-16"),
        (np.array([day("2026-03-03")] * 9 + [day("2026-03-04")]), "2026-03-04"),
    ],
)
def test_the_default_split_is_a_round_date_near_the_middle(days, split):
    assert default_split(reviews(STARS, [0] * len(days), [3] * len(days)), days) == day(split)


def test_one_day_cannot_be_split():
    seen, days = reviews(STARS, [0, 0], [1, 5]), NEW_YEAR + np.array([0.1, 0.9])
    assert default_split(seen, days) is None
    assert find_change(seen, days, Settings()) is None


@pytest.mark.parametrize("moves", [[-1], [0, 1], [1.2] + [0] * 20, [-0.4] * 20])
@pytest.mark.parametrize("reach", [45, 300])
def test_a_clear_change_is_found_at_its_date(moves, reach):
    seen, days = stepping(np.random.default_rng(1), np.array(moves, float), 200, reach)
    assert find_change(seen, days, Settings()) == NEW_YEAR


def test_a_change_is_found_in_monthly_averages_with_no_spread():
    item, month = np.divmod(np.arange(60), 12)
    averages = np.random.default_rng(2).normal(4, 0.1, 60) - ((item == 3) & (month >= 7))
    seen = summaries(STARS, item, [50] * 60, averages)
    assert find_change(seen, month_starts(month), Settings()) == day("2026-08-01")


@pytest.mark.parametrize("world", WORLDS)
def test_unchanged_lists_are_seldom_mentioned(world):
    random = np.random.default_rng(3)
    assert [find_change(*WORLDS[world](random), Settings()) for _ in range(10)].count(None) >= 9


def test_a_yes_no_timeline_has_wilsons_ranges_and_gaps():
    seen = summaries(YES_NO, [0, 0, 1, 2], [20, 50, 7, 10], [0.25, 0.9, 1, 0])
    line = timeline(seen, month_starts(np.array([0, 1, 5, 1])), np.array([2, 0]), Settings())
    assert line.unit == "month"
    assert line.starts.tolist() == [day("2026-01-01"), day("2026-02-01")]
    assert line.ends.tolist() == [day("2026-02-01"), day("2026-03-01")]
    np.testing.assert_equal(line.count, [[0, 10], [20, 50]])
    np.testing.assert_equal(line.average, [[np.nan, 0], [0.25, 0.9]])
    assert np.isnan([line.low[0, 0], line.high[0, 0]]).all()
    for cell, (yes, count) in {(0, 1): (0, 10), (1, 0): (5, 20), (1, 1): (45, 50)}.items():
        expected = stats.binomtest(yes, count).proportion_ci(method="wilson")
        assert (line.low[cell], line.high[cell]) == pytest.approx(tuple(expected))


def test_a_timelines_ranges_hold_the_truth():
    random, item = np.random.default_rng(4), np.arange(20_000) % 100
    seen = reviews(STARS, item, stars(random, np.full(len(item), 0.75)))
    line = timeline(
        seen, NEW_YEAR + random.integers(730, size=len(item)), np.arange(100), Settings()
    )
    assert 0.93 < np.mean(((line.low <= 4) & (line.high >= 4))[line.count > 0]) < 0.98


def test_an_unrated_item_has_no_timeline():
    assert timeline(reviews(STARS, [1], [3]), np.zeros(1), np.array([0]), Settings()) is None
