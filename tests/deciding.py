"""A made-up table of tickets, and the command line's answers as data."""

import io

import numpy as np
import pandas as pd

from bayesrank_gui.cli.main import run

OFFERS = (
    "Offer,Rating,Reviews,Price\n"
    "Acme,4.60,400,$120\nBolt,4.59,400,$100\nCore,4.2,400,$150\nDyno,3.9,400,$60\n"
)


def tickets():
    """Agents who truly differ, with a column of each kind that a filter can meet."""
    random, size = np.random.default_rng(3), 600
    agent = random.integers(6, size=size)
    days = pd.Timestamp("2026-01-01") + pd.to_timedelta(random.integers(120, size=size), "D")
    return pd.DataFrame(
        {
            "Agent": np.array(["Ada", "Ben", "Cy", "Di", "Ed", "Flo"])[agent],
            "Rating": 1 + random.binomial(4, 0.5 + 0.07 * agent),
            "Topic": random.choice(["Billing", "Login", "Refund", ""], size),
            "Minutes": random.integers(1, 30, size),
            "Date": days.strftime("%Y-%m-%d"),
        }
    )


class Command:
    """Runs `bayesrank rank` on a table's text, and keeps what it said."""

    def __init__(self, folder, capsys):
        self.path, self.said, self._capsys = folder / "table.csv", "", capsys

    def __call__(self, text, *options):
        status, out = self._run(text, options)
        assert status == 0, self.said
        return pd.read_csv(io.StringIO(out), keep_default_na=False) if out else None

    def refusal(self, text, *options):
        assert self._run(text, options) == (2, "")
        return self.said

    def _run(self, text, options):
        self.path.write_text(text, encoding="utf-8", newline="")
        status = run(["rank", str(self.path), *map(str, options)])
        out, self.said = self._capsys.readouterr()
        return status, out
