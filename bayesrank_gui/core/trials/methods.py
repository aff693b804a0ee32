"""How well each method predicts ratings that it was not shown."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import scipy

from bayesrank_gui.core.arrays import Floats, ratio
from bayesrank_gui.core.games import Games
from bayesrank_gui.core.measures.rate import Rate
from bayesrank_gui.core.progress import checkpoint
from bayesrank_gui.core.ranking import rank_items
from bayesrank_gui.core.ratings import Ratings, Tally
from bayesrank_gui.core.settings import Settings
from bayesrank_gui.core.trials.games import halves, squared_misses

LEAST_ITEMS = 3
_SEED = 20_240_229


@dataclass(frozen=True)
class Trial:
    """Errors are mean squared errors in the user's scale. Margins are 95% half-widths."""

    settings: Settings
    error: float
    margin: float
    behind: float
    """How much larger the error is than the best method's."""
    behind_margin: float

    @property
    def clearly_worse(self) -> bool:
        return self.behind > self.behind_margin


@dataclass(frozen=True)
class Holdout:
    trials: tuple[Trial, ...]
    """Best first."""
    items: int
    splits: int


def hold_out(
    groups: Sequence[Ratings], candidates: Sequence[Settings], splits: int
) -> Holdout | None:
    """Each group is ranked by itself. None if there are too few items with two ratings to split."""
    random = np.random.default_rng(_SEED)
    parts = [
        _errors(ratings, candidates, splits, random, (done / len(groups), 1 / len(groups)))
        for done, ratings in enumerate(groups)
    ]
    by_item = np.hstack(parts)
    if by_item.shape[1] < LEAST_ITEMS:
        return None
    best = by_item[by_item.mean(axis=1).round(15).argmin()]
    trials = [
        Trial(settings, *mean_and_margin(row), *mean_and_margin((row - best).round(15)))
        for settings, row in zip(candidates, by_item, strict=True)
    ]
    return Holdout(tuple(sorted(trials, key=lambda trial: trial.behind)), by_item.shape[1], splits)


def _errors(
    ratings: Ratings,
    candidates: Sequence[Settings],
    splits: int,
    random: "np.random.Generator",  # Quoted, or it would be loaded at launch.
    progress: tuple[float, float],
) -> Floats:
    """A row for each candidate and a column for each item that could be split."""
    tally, (done, part) = ratings.single_ratings, progress
    if ratings.games:
        return _errors_of_games(ratings.games, candidates, splits, random, progress)
    if tally is None and not isinstance(ratings.measure, Rate):
        return np.empty((len(candidates), 0))
    errors, tests = np.zeros((len(candidates), len(ratings))), np.zeros(len(ratings))
    for split in range(splits):
        shown, hidden = _halves(ratings, tally, random) if tally else _thinned(ratings, random)
        tested = np.flatnonzero((shown.count > 0) & (hidden.count > 0))
        tests[tested] += 1
        for index, settings in enumerate(candidates if len(tested) else ()):
            checkpoint(done + part * (split + index / len(candidates)) / splits)
            ranking = rank_items(shown, settings)
            errors[index, tested] += (
                ranking.score[ranking.kind[tested]] - hidden.mean[tested]
            ) ** 2
    used = tests > 0
    by_item: Floats = errors[:, used] / tests[used] * ratings.measure.width**2
    return by_item


def _errors_of_games(
    games: Games,
    candidates: Sequence[Settings],
    splits: int,
    random: "np.random.Generator",
    progress: tuple[float, float],
) -> Floats:
    """With a column for each pair that met."""
    errors, tests = np.zeros((len(candidates), len(games.first))), np.zeros(len(games.first))
    for split in range(splits):
        checkpoint(progress[0] + progress[1] * split / splits)
        shown, hidden = halves(games, random)
        if shown.count.any():
            tests += hidden.count > 0
            errors += [squared_misses(shown, hidden, settings) for settings in candidates]
    return errors[:, tests > 0] / tests[tests > 0]


def _halves(
    ratings: Ratings, tally: Tally, random: "np.random.Generator"
) -> tuple[Ratings, Ratings]:
    """A coin toss for each rating, which leaves the halves independent."""
    whole = tally.count.round()
    heads = random.binomial(whole.astype(np.int64), 0.5).astype(np.float64)
    shown, hidden = (
        Ratings.from_tally(ratings.measure, Tally(tally.item, tally.value, count), len(ratings))
        for count in (heads, whole - heads)
    )
    return shown, hidden


def _thinned(rates: Ratings, random: "np.random.Generator") -> tuple[Ratings, Ratings]:
    """A coin toss for each event, with half the exposure on either side."""
    events, half = (rates.count * rates.mean).round(), rates.count / 2
    heads = random.binomial(events.astype(np.int64), 0.5).astype(np.float64)
    shown, hidden = (
        replace(rates, count=half, mean=ratio(n, half), place=None, among=None)
        for n in (heads, events - heads)
    )
    return shown, hidden


def mean_and_margin(by_item: Floats) -> tuple[float, float]:
    """The margin comes from the items: more splits of the same ratings are no new evidence."""
    error = by_item.std(ddof=1) / np.sqrt(len(by_item))
    return float(by_item.mean()), float(error * scipy.special.stdtrit(len(by_item) - 1, 0.975))
