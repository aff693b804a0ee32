"""Whether allowing for raters helps to predict raters who were not shown.

Hiding single ratings would be unfair twice: knowing a rater's offset predicts their ratings even
if no score improves, and holes in a complete panel make a fault for the allowance to mend. So whole
raters are hidden, and both rankings are told each hidden rater's level.
"""

from dataclasses import dataclass, replace

import numpy as np
import scipy

from bayesrank_gui.core.adjust.raters.allowance import allow_for_raters
from bayesrank_gui.core.adjust.raters.cells import raters_in
from bayesrank_gui.core.adjust.raters.fit import fit_raters
from bayesrank_gui.core.arrays import Bools, Floats, Ints, ratio, renumbered, sum_by
from bayesrank_gui.core.observations import Observations, ratings_of
from bayesrank_gui.core.progress import checkpoint
from bayesrank_gui.core.ranking import rank_items
from bayesrank_gui.core.settings import Settings
from bayesrank_gui.core.trials.methods import LEAST_ITEMS

_FOLDS = 10
_LEAST_RATERS = 3  # With one hidden, two must be left to differ.
_SEED = 20_240_229


@dataclass(frozen=True)
class RaterTrial:
    """Errors are mean squared errors of single ratings, in the user's scale."""

    plain: float
    allowed: float
    margin: float
    """The 95% half-width of their difference."""
    items: int
    raters: int

    @property
    def helps(self) -> bool:
        return self.plain - self.allowed > self.margin

    @property
    def harms(self) -> bool:
        return self.allowed - self.plain > self.margin


def hold_out_raters(seen: Observations, settings: Settings) -> RaterTrial | None:
    """`seen` is not yet adjusted. None where too few raters share items with others."""
    rater = raters_in(seen)
    known = np.flatnonzero((rater >= 0) & (seen.count > 0))
    numbers, rater = renumbered(rater[known])
    fold = np.full(len(seen.item), -1)
    fold[known] = (np.random.default_rng(_SEED).permutation(len(numbers)) % _FOLDS)[rater]
    scores = np.full((2, len(fold)), np.nan)
    folds = min(_FOLDS, len(numbers)) if len(numbers) >= _LEAST_RATERS else 0
    for index in range(folds):
        checkpoint(index / folds)
        scores[:, fold == index] = _scores(seen, fold == index, settings)
    misses = (seen.mean - scores)[:, known] * seen.measure.width
    tested = ~np.isnan(misses[0])
    tested &= sum_by(rater, tested * 1.0)[rater] > 1
    item, rater = renumbered(seen.item[known][tested])[1], renumbered(rater[tested])[1]
    items, raters = len(np.bincount(item)), len(np.bincount(rater))
    if items < LEAST_ITEMS or raters < _LEAST_RATERS:
        return None
    plain, allowed = (_errors(each[tested], rater) for each in misses)
    margin = max(_margin((plain - allowed).round(12), by) for by in (item, rater))
    plain_error, allowed_error = (round(float(each.mean()), 12) for each in (plain, allowed))
    return RaterTrial(plain_error, allowed_error, margin, items, raters)


def _scores(seen: Observations, hidden: Bools, settings: Settings) -> Floats:
    """For each hidden rating, its item's score without the allowance and with it, or NaN."""
    squares = None if seen.squares is None else np.where(hidden, 0, seen.squares)
    shown = replace(seen, count=np.where(hidden, 0, seen.count), squares=squares)
    versions = shown, allow_for_raters(shown, fit_raters(shown))
    rankings = (rank_items(ratings_of(version), settings) for version in versions)
    return np.array([np.append(r.score, np.nan)[r.kind[seen.item[hidden]]] for r in rankings])


def _errors(misses: Floats, rater: Ints) -> Floats:
    """Squared misses about each rater's own level, which costs them one degree of freedom."""
    given = np.bincount(rater).astype(np.float64)
    level = ratio(sum_by(rater, misses), given)
    return (misses - level[rater]) ** 2 * ratio(given, given - 1)[rater]


def _margin(gains: Floats, cluster: Ints) -> float:
    """Ratings of one item, or by one rater, are not independent evidence."""
    sums = sum_by(cluster, gains - gains.mean())
    error = np.sqrt(sums @ sums * len(sums) / (len(sums) - 1)) / len(gains)
    return float(error * scipy.special.stdtrit(len(sums) - 1, 0.975))
