"""Made-up tables of judged entries and of dated tickets."""

import numpy as np
import pandas as pd

JUDGES = ["Zelda", "Quincy", "Xavier", "Yolanda", "Wendel", "Ursula", "Tobias", "Sabine"]
CRITERIA = ["Taste", "Look", "Originality", "Finish"]
AS_CRITERIA = [f"--column=criterion={name}" for name in CRITERIA]
AGENTS = ["Ada", "Ben", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]


def contest(seed=1, entries=24):
    """Three of eight judges, from harsh Zelda to lenient Sabine, score each entry out of 10."""
    random, offset = np.random.default_rng(seed), np.linspace(-1.5, 1.5, len(JUDGES))
    truth = random.normal(0, 1, (entries, 1)) + random.normal([6, 7, 4.5, 6], 0.7, (entries, 4))
    rows = [
        [f"Cake {entry + 1}", JUDGES[judge], "AB"[entry % 2], *scores.round().clip(1, 10)]
        for entry in range(entries)
        for judge in random.choice(len(JUDGES), 3, replace=False)
        for scores in [random.normal(truth[entry] + offset[judge], 0.8)]
    ]
    return pd.DataFrame(rows, columns=["Entry", "Judge", "Class", *CRITERIA])


def scores(**options):
    """The contest with one score in each row."""
    return contest(**options).drop(columns=CRITERIA[1:]).rename(columns={"Taste": "Score"})


def long_form(frame):
    return frame.melt(["Entry", "Judge", "Class"], var_name="Criterion", value_name="Score")


def dated_tickets():
    """From July on, Ada is 1.2 stars better and Hal as much worse."""
    random, size = np.random.default_rng(4), 1000
    agent = random.integers(len(AGENTS), size=size)
    day = pd.Timestamp("2026-01-01") + pd.to_timedelta(random.integers(270, size=size), "D")
    move = (day >= "2026-07-01") * 1.2 * ((agent == 0) * 1.0 - (agent == 7))
    stars = random.normal(3 + 0.1 * agent + move, 0.9).round().clip(1, 5).astype(int)
    team = np.array(["North", "South"])[agent % 2]
    return pd.DataFrame(
        {"Agent": np.array(AGENTS)[agent], "Team": team, "Date": day, "Rating": stars}
    )


def text(frame):
    return frame.to_csv(index=False, float_format="%.10g")


def assert_same(one, other):
    """Two rankings, or two columns of them."""
    one, other = (pd.DataFrame(each).reset_index(drop=True) for each in (one, other))
    pd.testing.assert_frame_equal(one, other, check_dtype=False, atol=1e-6)


def assert_close(ranking, column, expected, within=1e-6):
    """`expected` has a value for each item, by its name."""
    found = ranking.set_index("item")[column].astype(float)
    np.testing.assert_allclose(found, expected[found.index], atol=within)
