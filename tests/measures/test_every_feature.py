"""Each measure works with each feature, in its own units."""

import numpy as np
import openpyxl
import pandas as pd
import pytest
from pypdf import PdfReader

from bayesrank_gui.cli.main import run
from tests.benchmarks.measures import WORLDS, trial
from tests.contests import JUDGES, assert_close, assert_same, text


def visits():
    """Shop 5 is best, and Shop 0 gains much in July. Each judge has a bias."""
    random, size = np.random.default_rng(2), 1500
    shop, judge = random.integers(6, size=size), random.integers(len(JUDGES), size=size)
    day = pd.Timestamp("2026-01-01") + pd.to_timedelta(random.integers(365, size=size), "D")
    merit = 0.25 * shop + 1.2 * (shop == 0) * (day >= "2026-07-01") + random.normal(0, 1, size)
    columns = {"Shop": [f"Shop {n}" for n in shop], "Judge": np.array(JUDGES)[judge], "Date": day}
    region = random.choice(["North", "South"], size)
    return pd.DataFrame({**columns, "Region": region}), merit, np.linspace(-1, 1, 8)[judge]


class Case:
    def __init__(self, header, written, worth, target, shown, *options):
        self.header, self.written, self.worth = header, written, worth
        self.target, self.shown, self.options = target, shown, options

    def frame(self, *columns):
        rows, merit, bias = visits()
        value = self.written(merit + bias * ("Judge" in columns))
        return rows[["Shop", *columns]].assign(**{self.header: value})

    def averages(self, frame):
        return self.worth(frame[self.header]).groupby(frame.Shop).mean()


CASES = {
    "nps": Case(
        "NPS",
        lambda merit: (7 + 2 * merit).round().clip(0, 10),
        lambda answer: 100 * ((answer > 8) * 1 - (answer < 7)),
        "30",
        "Adjusted NPS",
    ),
    "top_boxes": Case(
        "Rating",
        lambda merit: (3 + merit).round().clip(1, 5),
        lambda stars: stars >= 4,
        "55%",
        "% 4 or more",
        "--good-from=4",
    ),
    "money": Case(
        "Sales",
        lambda merit: [f"${value:,.2f}" for value in 900 * np.exp(merit / 4)],
        lambda cells: cells.str.replace(r"[$,]", "", regex=True).astype(float),
        "$1,100",
        "$1,100",
        "--column=amount=Sales",
    ),
    "duration": Case(
        "Wait",
        lambda merit: [
            f"0:{s // 60:02}:{s % 60:02}" for s in (400 * np.exp(-merit / 4)).astype(int)
        ],
        lambda cells: pd.to_timedelta(cells).dt.total_seconds(),
        "5:50",
        "5:50 or less",
        "--column=amount=Wait",
    ),
}


@pytest.fixture(params=CASES)
def case(request):
    return CASES[request.param]


def test_groups_and_filters_average_their_own_rows(rank, case):
    frame = case.frame("Region")
    expected = case.averages(frame[frame.Region == "North"])
    grouped = rank(text(frame), *case.options, "--column=group=Region")
    assert_close(grouped[grouped.group == "North"], "average", expected, 1e-4)
    assert_close(
        rank(text(frame), *case.options, "--where=Region=North"), "average", expected, 1e-4
    )


def test_a_target_and_a_cut_part_the_best_from_the_worst(rank, case):
    ranking = rank(text(case.frame()), *case.options, "--target", case.target, "--top=2")
    standing, chance = (ranking.set_index("item")[key] for key in ("standing", "p_top"))
    assert (standing["Shop 5"], standing["Shop 1"]) == ("meets", "misses")
    assert chance["Shop 5"] > 0.95 > 0.05 > chance["Shop 1"]


def test_the_one_that_changed_is_found(rank, case):
    ranking = rank(text(case.frame("Date")), *case.options, "--change-at=2026-07-01")
    assert ranking["item"][ranking.movement != ""].tolist() == ["Shop 0"]


def test_a_shop_that_met_harsh_judges_is_made_up_for_it(rank, case):
    frame = case.frame("Judge")
    frame = frame[(frame.Shop != "Shop 5") | frame.Judge.isin(JUDGES[:3])]
    options = *case.options, "--repeats=all"
    fair, plain = (
        rank(text(frame), *options, f"--raters={on}").set_index("item")["rank"]["Shop 5"]
        for on in ("on", "off")
    )
    assert fair <= 2 < plain


def test_a_saved_file_ranks_as_its_table(rank, case, tmp_path):
    table, saved = text(case.frame("Date")), tmp_path / "saved.bayesrank"
    rank(table, *case.options, "--target", case.target, "-o", saved)
    assert run(["rank", str(saved), "-o", str(tmp_path / "again.csv")]) == 0
    again = pd.read_csv(tmp_path / "again.csv", keep_default_na=False)
    assert_same(again, rank(table, *case.options, "--target", case.target))


def test_a_second_file_is_read_in_the_same_measure(rank, case, tmp_path):
    frame = case.frame("Date")
    (second := tmp_path / "second.csv").write_text(text(frame[700:]))
    assert_close(
        rank(text(frame[:700]), second, *case.options), "average", case.averages(frame), 1e-4
    )


def test_the_report_is_in_the_measures_own_units(rank, case, tmp_path):
    options = *case.options, "--target", case.target, "--change-at=2026-07-01"
    rank(text(case.frame("Date")), *options, "-o", tmp_path / "report.pdf")
    pages = PdfReader(tmp_path / "report.pdf").pages
    assert case.shown in " ".join(" ".join(page.extract_text() for page in pages).split())


def test_the_workbook_holds_durations_as_times(rank, tmp_path):
    frame = (case := CASES["duration"]).frame()
    rank(text(frame), "-o", tmp_path / "book.xlsx")
    header, *rows = openpyxl.load_workbook(tmp_path / "book.xlsx", data_only=True)["Ranking"].values
    found = {row[1]: row[header.index("Average")].total_seconds() for row in rows}
    assert found == pytest.approx(case.averages(frame).to_dict(), abs=0.001)


@pytest.mark.parametrize(
    "world", ["NPS, from answers", "NPS, from a score", "Top two boxes", "Normal", "Lognormal"]
)
def test_the_ranges_hold(world):
    held, error = trial(WORLDS[world], 30, (3, 60), 900, seed=7)
    assert 0.92 <= held <= 0.98
    assert error < 1
