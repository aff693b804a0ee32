"""Amounts with no scale, from the table to the ranking."""

import datetime
from math import isnan

import numpy as np
import openpyxl
import pandas as pd
import pytest
import scipy.stats
from hypothesis import given
from hypothesis import strategies as st

from bayesrank_gui.analysis.pipeline import analyse
from bayesrank_gui.core.measures.amount import Amount, Duration
from bayesrank_gui.project.reading.interpret import with_roles_guessed
from bayesrank_gui.project.saving.opening import open_data
from bayesrank_gui.tables.cells.quantities import read_quantity, seconds_in
from tests.contests import assert_close, assert_same, text
from tests.support import example

# Grams of dyestuff from six batches: Davies and Goldsmith (1972), as in Box and Tiao (1973).
DYESTUFF = {
    "A": [1545, 1440, 1440, 1520, 1580],
    "B": [1540, 1555, 1490, 1560, 1495],
    "C": [1595, 1550, 1605, 1510, 1560],
    "D": [1445, 1440, 1595, 1465, 1545],
    "E": [1595, 1630, 1515, 1635, 1625],
    "F": [1520, 1455, 1450, 1480, 1445],
}
YIELDS = pd.DataFrame(DYESTUFF).melt(var_name="Batch", value_name="Yield")
VALUES = ["average", "estimate", "low", "high"]


def waits(seed=0):
    """In seconds, and skewed."""
    random = np.random.default_rng(seed)
    shop = random.choice(6, 400, p=[0.02, 0.08, 0.1, 0.2, 0.3, 0.3])
    seconds = np.ceil(random.gamma(2, 100 + 15 * shop))
    return pd.DataFrame({"Shop": [f"Shop {n}" for n in shop], "Wait": seconds})


def test_dyestuff_is_pulled_in_about_as_far_as_by_reml(rank):
    """The variances by REML are 1764.05 between batches and 2451.25 within."""
    mean, own = YIELDS.groupby("Batch").Yield.mean(), 1764.05 / (1764.05 + 2451.25 / 5)
    ranking = rank(text(YIELDS))
    assert ranking["item"].tolist() == list("ECBADF")
    assert_close(ranking, "average", mean)
    assert_close(ranking, "estimate", 1527.5 + own * (mean - 1527.5), within=5)


def test_with_no_prior_the_range_is_students_on_the_pooled_variance(rank):
    ranking = rank(text(YIELDS), "--set=prior=neutral")
    margin = scipy.stats.t.ppf(0.975, 24) * (2451.25 / 5) ** 0.5
    assert ranking.estimate.tolist() == pytest.approx(ranking.average.tolist())
    assert ((ranking.high - ranking.low) / 2).tolist() == pytest.approx([margin] * 6, rel=0.03)


@pytest.mark.parametrize("factor", [0.001, 1 / 60, 3.7, 1e6])
def test_the_unit_changes_no_result(rank, factor):
    plain, scaled = rank(text(waits())), rank(text(waits().assign(Wait=waits().Wait * factor)))
    assert scaled["item"].tolist() == plain["item"].tolist()
    np.testing.assert_allclose(scaled[VALUES] / factor, plain[VALUES], rtol=2e-3)
    np.testing.assert_allclose(scaled.p_best, plain.p_best, atol=0.005)


def test_negative_amounts_are_kept_and_mirror_the_ranking(rank):
    mirrored = YIELDS.assign(Yield=1500 - YIELDS.Yield)
    plain, ranking = rank(text(YIELDS)), rank(text(mirrored), "--lower-is-better")
    assert ranking.ratings.sum() == 30
    np.testing.assert_allclose(1500 - ranking.estimate, plain.estimate, atol=0.5)


def test_summary_rows_rank_as_the_values_that_they_sum_up(rank):
    rows = YIELDS.groupby("Batch").Yield.agg(["mean", "std", "count"]).reset_index()
    rows.columns = ["Batch", "Mean yield", "SD", "N"]
    np.testing.assert_allclose(rank(text(rows))[VALUES], rank(text(YIELDS))[VALUES], atol=4)


@pytest.mark.parametrize(
    "write",
    [
        lambda s: f"{s // 3600}:{s // 60 % 60:02}:{s % 60:02}",
        lambda s: f"{s // 60}:{s % 60:02}",
        lambda s: f"{s // 60}m {s % 60}s",
        lambda s: f"0 days {s // 3600:02}:{s // 60 % 60:02}:{s % 60:02}",
        "{} s".format,
        "${:,}.00".format,
    ],
)
def test_every_spelling_gives_the_ranking_of_bare_numbers(rank, write):
    written = waits().assign(Wait=waits().Wait.astype(int).map(write))
    np.testing.assert_allclose(rank(text(written))[VALUES], rank(text(waits()))[VALUES], rtol=1e-4)


@pytest.mark.parametrize("code", ["h:mm:ss", "[h]:mm:ss", "mm:ss"])
def test_a_workbooks_time_cells_are_durations(tmp_path, code):
    book = openpyxl.Workbook()
    book.active.append(["Shop", "Wait"])
    for shop, seconds in waits().to_numpy():
        book.active.append([shop, datetime.timedelta(seconds=seconds)])
        book.active.cell(book.active.max_row, 2).number_format = code
    book.save(path := tmp_path / "waits.xlsx")
    results = analyse(with_roles_guessed(open_data(path.read_bytes(), "waits").project)).results
    found = dict(zip(results.names, results.values("average", np.arange(6)), strict=True))
    assert found == pytest.approx(waits().groupby("Shop").Wait.mean().to_dict())


@given(st.integers(-(10**6), 10**6), st.sampled_from([60, 10**5]))
def test_a_duration_is_read_as_it_is_written(seconds, longest):
    assert seconds_in(Duration(span=(0, longest)).show(seconds, 0)) == seconds


@given(st.text(max_size=12))
def test_no_text_is_an_infinite_amount(typed):
    assert isnan(number := read_quantity(typed, Amount())) or np.isfinite(number)


@pytest.mark.parametrize(
    ("header", "first"), [("Wait", "F"), ("Cost", "F"), ("Sales", "E"), ("Umsatz", "E")]
)
def test_a_header_may_say_which_way_is_better(rank, header, first):
    assert rank(text(YIELDS.rename(columns={"Yield": header})))["item"][0] == first


@pytest.mark.parametrize(
    "header", ["Minutes", "Weight (kg)", "Cost savings", "Lost sales", "Sales refunded", "X"]
)
def test_any_other_header_leaves_the_direction_to_be_asked(rank, header):
    table = text(YIELDS.rename(columns={"Yield": header}))
    named = "--column=item=Batch", f"--column=amount={header}"
    assert "--lower-is-better" in rank.refusal(table, *named)
    assert rank(table, *named, "--lower-is-better")["item"][0] == "F"


@pytest.mark.parametrize(
    ("table", "missing"),
    [
        ("Store,Sales\nA,100\nB,230\nC,90\n", "only one value for each name"),
        ("Store,Sales\nA,100\nA,100\nB,230\nB,230\n", "the same in all the rows"),
        ("Store,Mean sales,N\nA,100,12\nB,230,40\nC,90,7\n", "standard deviations"),
    ],
)
def test_a_table_with_no_spread_is_told_what_it_lacks(rank, table, missing):
    count = ["--column=count=N"] * ("N" in table)
    assert missing in rank.refusal(table, "--column=item=Store", "--column=amount=B", *count)


def test_a_slip_of_the_decimal_point_does_not_win(rank):
    slipped = YIELDS.assign(Yield=YIELDS.Yield.mask(YIELDS.index == 29, 144_500))
    assert rank(text(slipped))["item"][0] == "E"
    assert "144,500" in rank.said
    assert rank(text(slipped), "--wild-values=count", "--method=average")["item"][0] == "F"


def test_a_long_tail_is_not_taken_for_slips(rank):
    assert_same(rank(text(waits())), rank(text(waits()), "--wild-values=count"))


def test_a_value_in_other_units_is_left_out_and_listed(rank):
    cells = (YIELDS.Yield.astype(str) + " g").mask(YIELDS.index == 0, "1.5 kg")
    assert rank(text(YIELDS.assign(Yield=cells))).ratings.sum() == 29
    assert "other units" in rank.said


def test_a_filter_and_a_target_are_typed_as_durations(rank):
    frame = waits()
    table = text(frame.assign(Wait=[f"{s // 60:.0f}:{s % 60:02.0f}" for s in frame.Wait]))
    ranking = rank(table, "--where=Wait<10:00", "--target=4m 30s")
    assert_close(ranking, "average", frame[frame.Wait < 600].groupby("Shop").Wait.mean())
    assert "target of 4:30 or less" in rank.said
    assert "a time such as" in rank.refusal(table, "--where=Wait<10")


@pytest.mark.parametrize("method", ["laplace", "wilson"])
def test_a_method_that_needs_a_scale_is_refused(rank, method):
    assert "Choose another" in rank.refusal(text(YIELDS), f"--method={method}")


def test_a_header_may_say_that_two_parts_are_hours_and_minutes(rank):
    frame = waits()
    written = frame.assign(Wait=[f"{m // 60:.0f}:{m % 60:02.0f}" for m in frame.Wait])
    ranking = rank(text(written.rename(columns={"Wait": "Wait (h:mm)"})), "--column=amount=B")
    assert_close(ranking, "average", 60 * frame.groupby("Shop").Wait.mean(), 1e-3)


def test_a_bare_number_is_no_target_for_durations(rank):
    assert "a time such as" in rank.refusal(example("couriers.csv"), "--target=26")
    rank(example("couriers.csv"), "--target=26 min")
    assert "target of 0:26:00" in rank.said


def test_average_durations_with_no_deviations_say_so(rank):
    table = "Agent,Calls,Avg handle time\nAnn,40,0:03:31\nBob,12,0:04:10\nCy,25,0:05:02\n"
    options = "--column=average=C", "--column=count=Calls"
    assert "standard deviations" in rank.refusal(table, *options)
