"""Every measure and every answer, small and large, through the command and the window. POSIX only.

The yardstick is a whole process in which pandas reads the same file and counts its rows by name.
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import expit

from bayesrank_gui.models.document import Files
from bayesrank_gui.project.project import Project
from tests.benchmarks.command_speed import COMMAND, run
from tests.benchmarks.common import NOISE_OF_RATIOS, Report
from tests.benchmarks.driver import open_window, paste, settle, wait_until
from tests.benchmarks.window_speed import timed

SIZES, RUNS, AT_MOST = (2000, 300_000), 2, 6
COUNT_ROWS = "import sys, pandas; print(pandas.read_csv(sys.argv[1]).iloc[:, 0].value_counts())"


class Tables:
    """Each method gives the columns of one, with `rows` rows."""

    def __init__(self, rows):
        self.rows, self.random = rows, np.random.default_rng(rows)
        self.items = max(rows // 60, 20)
        shares = self.random.lognormal(0, 1, self.items)
        self.item = self.random.choice(self.items, rows, p=shares / shares.sum())
        self.level = self.random.normal(0, 0.5, self.items)[self.item]
        self.count = np.ceil(self.random.lognormal(4, 1.2, rows)).astype(int)

    def named(self, noun, numbers=None):
        return [f"{noun} {n}" for n in (range(self.rows) if numbers is None else numbers)]

    def answers(self, middle, spread, low, high):
        return self.random.normal(middle + self.level, spread).round().clip(low, high).astype(int)

    def shares(self):
        good = self.random.binomial(self.count, self.random.beta(9, 2, self.rows))
        return {"Seller": self.named("Seller"), "Positive": good, "Total": self.count}

    def averages(self):
        stars = self.random.normal(4.1, 0.4, self.rows).clip(1, 5).round(1)
        return {"Product": self.named("Product"), "Rating": stars, "Reviews": self.count}

    def priced(self):
        return self.averages() | {"Price": self.random.lognormal(3, 0.6, self.rows).round(2)}

    def reviews(self):
        day = pd.Timestamp("2025-01-01") + pd.to_timedelta(
            self.random.integers(700, size=self.rows), "D"
        )
        stars = self.answers(3.9, 1, 1, 5)
        return {"Agent": self.named("Agent", self.item), "Date": day, "Rating": stars}

    def nps(self):
        asked = "How likely are you to recommend us?"
        return {"Store": self.named("Store", self.item), asked: self.answers(8, 2, 0, 10)}

    def amounts(self):
        minutes = self.random.lognormal(3 + self.level / 4, 0.5).round(1)
        return {"Courier": self.named("Courier", self.item), "Delivery minutes": minutes}

    def rates(self):
        miles = self.count * 1000 + self.random.integers(1000, size=self.rows)
        accidents = self.random.poisson(miles * self.random.lognormal(-9, 0.3, self.rows))
        return {"Depot": self.named("Depot"), "Accidents": accidents, "Miles": miles}

    def expected(self):
        expected = (self.count * self.random.uniform(0.05, 0.2, self.rows)).round(2)
        deaths = self.random.poisson(expected * self.random.lognormal(0, 0.2, self.rows))
        return {"Hospital": self.named("Hospital"), "Deaths": deaths, "Expected deaths": expected}

    def games(self):
        strength = self.random.normal(0, 1, self.items)
        rival = (self.item + self.random.integers(1, self.items, self.rows)) % self.items
        goals = self.random.poisson(3 * expit([gap := strength[self.item] - strength[rival], -gap]))
        sides = {"Home": self.named("Team", self.item), "Away": self.named("Team", rival)}
        return sides | {"Home goals": goals[0], "Away goals": goals[1]}

    def places(self):
        race = np.arange(self.rows) // 20
        runner = (race * 7 + np.arange(self.rows) % 20) % self.items
        pace = self.random.normal(self.random.normal(0, 1, self.items)[runner]).reshape(-1, 20)
        columns = {"Runner": self.named("Runner", runner), "Race": self.named("Race", race)}
        return columns | {"Position": pace.argsort().argsort().ravel() + 1}

    def ballots(self):
        order = self.random.normal(np.linspace(0, 2, 8), 1, (self.rows, 8)).argsort()
        return {f"Choice {n + 1}": self.named("Film", order[:, n]) for n in range(3)}


WORK = {
    "Yes or no": (Tables.shares, [], {}),
    "Averages": (Tables.averages, [], {}),
    "Reviews": (Tables.reviews, [], {}),
    "Top boxes": (Tables.reviews, ["--good-from", "4"], None),
    "NPS": (Tables.nps, [], {}),
    "Amounts": (Tables.amounts, ["--column=amount=Delivery minutes", "--lower-is-better"], None),
    "Rates": (Tables.rates, [], {}),
    "Expected counts": (Tables.expected, [], {}),
    "Games": (Tables.games, [], {}),
    "Places": (Tables.places, ["--column=item=Runner", "--column=place=Position"], None),
    "Ballots": (Tables.ballots, [], {}),
    "A cut": (Tables.averages, ["--top", "100"], {"top": 100}),
    "A target": (Tables.averages, ["--target", "4"], {"target": 4.0}),
    "Out of line": (Tables.shares, ["--ask", "outliers"], {"ask": "outliers"}),
    "A change": (Tables.reviews, ["--change-at", "2026-01-01"], {"change_at": "2026-01-01"}),
    "Value": (Tables.priced, [], {}),
}
"""The table, the command's options, and the window's settings. With None it opens a saved file."""


def in_the_window(window, path, options, settings):
    """From the paste, or the opening, until all that the window shows is worked out."""
    document, saved = window.document, path.with_suffix(".bayesrank")
    text = pd.read_csv(path, dtype=str).to_csv(sep="\t", index=False)
    if settings is None:
        saved.unlink(missing_ok=True)
        run([COMMAND, "rank", path, *options, "-o", saved], path.parent)
    document.load(Project(), Files())
    settle(window)

    def work():
        window.files.open(saved) if settings is None else paste(window, text)
        wait_until(lambda: not document.project.is_empty)
        if settings:
            document.change_settings("Ask", document.project.settings.changed(**settings))
        settle(window)

    seconds = timed(work)
    assert document.analysis.listing, path
    return seconds


def main(folder, wanted):
    report, window, path = Report(), open_window(), Path(folder, "table.csv")
    columns = [f"{way}, {rows:,} rows" for rows in SIZES for way in ("Command", "Window")]
    report.table(f"Times the yardstick, with a target of {AT_MOST}", "Work", *columns)
    for name in wanted or WORK:
        (table, options, settings), ratios = WORK[name], []
        for rows in SIZES:
            pd.DataFrame(table(Tables(rows))).to_csv(path, index=False)
            commands = [sys.executable, "-c", COUNT_ROWS, path], [COMMAND, "rank", path, *options]
            bare, ours = np.min(
                [[run(c, folder)[0] for c in commands] for _ in range(RUNS)], axis=0
            )
            ratios += [ours / bare, in_the_window(window, path, options, settings) / bare]
        cells = (f"{ratio:.1f}" for ratio in ratios)
        report.timed(name, *cells, over=max(ratios) / AT_MOST, noise=NOISE_OF_RATIOS)
    window.shut_down()
    report.finish()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(scratch, sys.argv[1:])
