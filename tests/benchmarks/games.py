"""Games: ranges in made-up leagues, speed, and forecasts of any real tables that are named.

`python -m tests.benchmarks.games [TABLE ...]`. A table with dates has its last fifth hidden, and
any other a fifth at random.
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
from scipy.special import expit

from bayesrank_gui.analysis.pipeline import analyse
from bayesrank_gui.core.observations import ratings_of
from bayesrank_gui.core.settings import Settings
from bayesrank_gui.core.trials.games import forecast
from bayesrank_gui.project.reading.interpret import with_roles_guessed
from bayesrank_gui.project.saving.opening import open_data
from tests.benchmarks.command_speed import COMMAND, best_of
from tests.benchmarks.common import NOISE_OF_RATIOS, Report, in_other_process
from tests.leagues import elo, league, log_loss, observed, share_held, standings_of
from tests.support import by_first_choices

LEAST, MOST = 0.92, 0.98
SIZES = [(6, 4), (6, 20), (20, 4), (20, 38), (60, 6), (200, 4), (200, 30)]
WORLDS = {"Wins and losses": {}, "Draws and a home edge": {"draws": 0.25, "edge": 0.3}}
SPREADS, PLAYERS_TRIED = (0.4, 2.0), 6000
SPEED = {200: 0.75, 10_000: 0.25}
YARDSTICK = [sys.executable, str(Path(__file__).with_name("games_yardstick.py"))]


def ranges(report):
    report.table("How often a 95% range holds", "Players, and games each", *WORLDS)
    random = np.random.default_rng(0)

    def held(size, each, options):
        spread = np.exp(random.uniform(*np.log(SPREADS)))
        strength, games = league(random, size, each, spread, **options)
        return share_held(standings_of(observed(*games, size=size)), strength)

    for size, each in SIZES:
        found = [
            np.mean([held(size, each, options) for _ in range(max(PLAYERS_TRIED // size, 60))])
            for options in WORLDS.values()
        ]
        met = min(found) >= LEAST and max(found) <= MOST
        report.row(f"{size}, {each}", *(f"{share:.1%}" for share in found), met=met)


def losses(path):
    """Of the share won, Elo, the plain fit and the default."""
    project = with_roles_guessed(open_data(path.read_bytes(), path.name).project)
    analysis = analyse(by_first_choices(project))
    seen, days = analysis.reading.observations, analysis.narrowed.days
    once = seen[seen.item < seen.rival]
    order = np.random.default_rng(0).permutation(len(once.row))
    order = order if days is None else np.lexsort((once.row, days[once.row]))
    early, late = (once[part] for part in np.split(order, [len(order) * 4 // 5]))
    shown, hidden = ratings_of(early.from_both_sides()), ratings_of(late.from_both_sides()).games
    rating = elo(seen.item_count, early.item, early.rival, early.mean)
    share, plain, default = (
        forecast(shown, hidden, Settings(method_id=each))
        for each in ("average", "bradley-terry", "bayes")
    )
    chances = share, expit(rating[hidden.first] - rating[hidden.second]), plain, default
    pair = np.repeat(np.arange(len(hidden.count)), hidden.count.astype(int))
    return [log_loss(each[pair], (hidden.won / hidden.count)[pair]) for each in chances]


def forecasts(report, paths):
    report.table("Log loss on hidden games", "Table", "Share won", "Elo", "No prior", "Default")
    found = [losses(path) for path in paths]
    for name, row in zip(
        [*(p.name for p in paths), "Mean"], [*found, np.mean(found, 0)], strict=True
    ):
        report.row(name, *(f"{loss:.3f}" for loss in row), met=name != "Mean" or row[3] < row[1])


def write_games(folder, size):
    _, (first, second, result) = league(np.random.default_rng(size), size, 2 * 10**6 // size)
    winners, losers = np.where(result, [first, second], [second, first]).tolist()
    lines = (f"Player {a},Player {b}\n" for a, b in zip(winners, losers, strict=True))
    (path := Path(folder, f"games-{size}.csv")).write_text("Winner,Loser\n" + "".join(lines))
    return path


def speed(report, folder):
    report.table("A million games", "Players", "Time over evalica's", "Target", "Peak memory")
    for size, target in SPEED.items():
        path = in_other_process(write_games, folder, size)
        commands = [COMMAND, "rank", path], [*YARDSTICK, path]
        (ours, memory), (theirs, _) = best_of(folder, *commands)
        cells = f"{size:,}", f"{ours / theirs:.2f}", target, f"{memory:.2f} GB"
        report.timed(*cells, over=ours / theirs / target, noise=NOISE_OF_RATIOS, met=memory < 1)


if __name__ == "__main__":
    outcome = Report()
    if sys.argv[1:]:
        forecasts(outcome, list(map(Path, sys.argv[1:])))
    else:
        with tempfile.TemporaryDirectory() as scratch:
            speed(outcome, scratch)
        ranges(outcome)
    outcome.finish()
