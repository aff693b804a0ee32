"""Events over exposure, and events against those expected."""

import numpy as np
import openpyxl
import pandas as pd
import pytest
from pypdf import PdfReader
from scipy import stats

from bayesrank_gui.cli.main import run
from bayesrank_gui.core.decide.funnel import Funnel
from bayesrank_gui.core.measures.rate import Ratio
from tests.benchmarks.fair_rates import RATES
from tests.benchmarks.measures import trial
from tests.contests import assert_close, assert_same, text
from tests.support import example

AS_RATES = "--column=item=Depot", "--column=events=Accidents", "--column=exposure=Miles"
AS_RATIOS = "--column=item=Unit", "--column=events=Deaths", "--column=expected=Expected"


def months():
    """Depot 5 has thrice the usual rate, and Depot 0 too from July on."""
    random = np.random.default_rng(3)
    depot, month, region = (each.ravel() for each in np.mgrid[:6, 1:13, :2])
    miles = random.uniform(2e5, 8e5, len(depot)).round(1)
    rate = 1e-5 * np.where((depot == 5) | ((depot == 0) & (month > 6)), 3, 1)
    return pd.DataFrame(
        {
            "Depot": [f"Depot {n}" for n in depot],
            "Date": [f"2026-{n:02}-15" for n in month],
            "Region": np.array(["North", "South"])[region],
            "Miles": miles,
            "Accidents": random.poisson(rate * miles),
        }
    )


def rates_of(frame):
    sums = frame.groupby("Depot")[["Accidents", "Miles"]].sum()
    return sums.Accidents / sums.Miles


def words_in(path):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(path).pages).split())


@pytest.fixture
def depots(rank):
    return lambda *options: rank(text(months()), *AS_RATES, "--pool", *options)


def test_the_rate_is_all_events_over_all_exposure(depots, rank):
    ranking = depots()
    assert_close(ranking, "average", rates_of(months()), 1e-12)
    assert_close(ranking, "ratings", months().groupby("Depot").Miles.sum(), 0.01)
    assert ranking["item"].iloc[-1] == "Depot 5"
    assert "accidents per" in rank.said


def test_a_chosen_prior_gives_the_gamma_posterior(rank):
    """Its weight is the miles that bring 2 accidents at about the table's rate, 0.006."""
    table = "Depot,Miles,Accidents\nA,1000,3\nB,250.5,0\nC,4000,30\n"
    found = rank(table, *AS_RATES, "--set=prior_mean=0.004", "--set=prior_weight=2")
    exact = stats.gamma(
        0.004 * 2 / 0.006 + np.array([3, 0, 30]),
        scale=1 / (2 / 0.006 + np.array([1000, 250.5, 4000])),
    )
    ends = {"estimate": exact.mean(), "low": exact.ppf(0.025), "high": exact.ppf(0.975)}
    for column, expected in ends.items():
        assert_close(found, column, pd.Series(expected, list("ABC")), 1e-6)


def test_the_unit_of_exposure_changes_nothing(rank):
    frame = months().groupby("Depot", as_index=False)[["Miles", "Accidents"]].sum()
    miles, km = (rank(text(frame.assign(Miles=frame.Miles * n)), *AS_RATES) for n in (1, 1.609))
    assert miles["item"].tolist() == km["item"].tolist()
    np.testing.assert_allclose(miles.estimate, km.estimate * 1.609, rtol=0.01)


def test_groups_and_filters_take_their_own_rows(depots):
    expected = rates_of(months().query("Region == 'North'"))
    grouped = depots("--column=group=Region")
    assert_close(grouped[grouped.group == "North"], "average", expected, 1e-12)
    assert_close(depots("--where=Region=North"), "average", expected, 1e-12)


def test_a_target_is_a_rate_to_stay_under(depots):
    standing = depots("--target=0.000016").set_index("item").standing
    assert (standing["Depot 5"], standing["Depot 2"]) == ("misses", "meets")


def test_the_depot_that_got_worse_is_found(depots):
    ranking = depots("--column=date=Date", "--change-at=2026-07-01")
    assert ranking["item"][ranking.movement != ""].tolist() == ["Depot 0"]


def test_an_update_ranks_the_later_totals(rank, tmp_path):
    early, late = (
        frame.groupby("Depot", as_index=False)[["Miles", "Accidents"]].sum()
        for frame in (months().query("Date < '2026-07'"), months())
    )
    (later := tmp_path / "later.csv").write_text(text(late))
    ranking = rank(text(early), later, "--update")
    assert_close(ranking, "average", rates_of(months()), 1e-12)
    assert ranking.set_index("item").rank_before["Depot 5"] == 6


@pytest.mark.parametrize("name", ["depots.csv", "heart-units.csv"])
def test_a_saved_file_ranks_as_its_table(rank, name, tmp_path):
    rank(example(name), "-o", saved := tmp_path / "saved.bayesrank")
    assert run(["rank", str(saved), "-o", str(tmp_path / "again.csv")]) == 0
    assert_same(pd.read_csv(tmp_path / "again.csv", keep_default_na=False), rank(example(name)))


def test_every_report_has_the_rate_in_a_unit_that_reads_well(rank, tmp_path):
    said = "18.7 accidents per million miles"  # 33 in 1,760,500.
    for option, name in (("-o", "all.pdf"), ("-o", "book.xlsx"), ("--pages", "pages")):
        rank(example("depots.csv"), option, tmp_path / name)
    assert said in words_in(tmp_path / "all.pdf")
    assert "Miles 1,760,500 Accidents 33 Rate 18.7" in words_in(
        tmp_path / "pages" / "Crumwhistle.pdf"
    )
    header, *rows = openpyxl.load_workbook(tmp_path / "book.xlsx", data_only=True)["Ranking"].values
    (own,) = (row for row in rows if "Crumwhistle" in row)
    assert own[header.index("Accidents per million miles")] == pytest.approx(33 / 1.7605)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("X,0,3", "“0” cannot be, since “Accidents” is not 0"),
        ("X,-5,1", "“-5” is negative"),
        ("X,,4", "“Miles”: This cell is empty"),
    ],
)
def test_an_exposure_that_cannot_be_is_named_and_left_out(rank, row, cause):
    ranking = rank(f"Depot,Miles,Accidents\nA,1000,2\nB,3000,1\nIdle,0,0\n{row}\n", *AS_RATES)
    assert cause in rank.said
    assert "Row 4" not in rank.said
    assert ranking["item"][ranking["rank"] != ""].tolist() == ["B", "A"]


@pytest.mark.parametrize(
    ("written", "separator", "events", "expected"),
    [("6.635", ",", 7, 6.635), ("6,635", ";", 7, 6.635), ('"6,635"', ",", 7000, 6635)],
)
def test_the_events_tell_three_decimals_from_thousands(rank, written, separator, events, expected):
    rows = ["Unit", "Deaths", "Expected"], ["A", str(events), written], ["B", str(events), written]
    ranking = rank("".join(separator.join(row) + "\n" for row in rows), *AS_RATIOS)
    assert ranking.ratings.tolist() == [expected] * 2


@pytest.mark.parametrize(
    ("row", "cause"), [("X,3,-2", "is negative"), ("X,3,", "is empty"), ("X,2,0", "cannot be")]
)
def test_an_expected_count_that_cannot_be_is_named(rank, row, cause):
    ranking = rank(f"Unit,Deaths,Expected\nA,10,6.5\nB,5,7\n{row}\n", *AS_RATIOS)
    assert cause in rank.said
    assert ranking["item"][ranking["rank"] != ""].tolist() == ["B", "A"]


def test_a_column_far_from_the_events_is_refused(rank):
    said = rank.refusal("Unit,Deaths,Expected\nA,10,650\nB,5,700\n", *AS_RATIOS)
    assert "comes to 1,350.0 in all, but the table counts 15" in said


def test_a_count_a_rate_and_each_cases_chance_agree(rank):
    units = {"A": (400, 9, 0.025), "B": (250, 28, 0.04), "C": (120, 1, 0.05), "D": (600, 20, 0.03)}
    head = "Hospital,Operations,Deaths,Expected "
    cases = (f"{u},Yes,{p}\n" * k + f"{u},No,{p}\n" * (n - k) for u, (n, k, p) in units.items())
    tables = [
        head + "deaths\n" + "".join(f"{u},{n},{k},{n * p}\n" for u, (n, k, p) in units.items()),
        head + "rate\n" + "".join(f"{u},{n},{k},{p:.1%}\n" for u, (n, k, p) in units.items()),
        "Hospital,Died,Expected risk\n" + "".join(cases),
    ]
    rankings = []
    for table in tables:
        rankings.append(rank(table)[["item", "ratings", "average", "estimate", "low", "high"]])
        assert "B is out of line: 2.8 times the deaths expected." in rank.said
    assert_same(rankings[0], rankings[1])
    assert_same(rankings[0], rankings[2])


def test_the_expected_column_can_be_set_aside(rank):
    rank(example("heart-units.csv"), "--column=ignored=Expected deaths")
    assert "Crumwhistle" in rank.said
    assert "times the deaths expected" not in rank.said


def test_the_funnels_tails_are_poissons():
    random = np.random.default_rng(0)
    expected = random.lognormal(2, 1.5, 200)
    seen = random.poisson(expected * random.uniform(0.5, 2, 200))
    exact = stats.poisson(expected)
    tails = np.where(seen > expected, exact.sf(seen - 1), exact.cdf(seen))
    np.testing.assert_allclose(Funnel(Ratio(), 1, 1).tails(expected, seen / expected), tails, 1e-8)


@pytest.mark.parametrize("world", ["Rates that differ widely", "Expected counts"])
def test_the_ranges_hold(world):
    held, error = trial(RATES[world], 30, (2, 200), 900, seed=7)
    assert 0.92 <= held <= 0.98
    assert error < 1
