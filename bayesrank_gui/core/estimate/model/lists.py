"""The model of a whole table, or of all its parts at once, each centred on the whole."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, starmap
from typing import Generic, TypeVar
from weakref import WeakKeyDictionary

import numpy as np
import scipy

from bayesrank_gui.core.arrays import Floats, ratio, sum_by
from bayesrank_gui.core.estimate.disagreement import Disagreement, measure_disagreement
from bayesrank_gui.core.estimate.model.fit import Fit, Hyperprior, fit_lists
from bayesrank_gui.core.estimate.model.formula import fit_formulas
from bayesrank_gui.core.estimate.model.items import item_posteriors
from bayesrank_gui.core.estimate.model.records import COUNT_SHIFT, Records
from bayesrank_gui.core.estimate.shrinkage import Shrinkage
from bayesrank_gui.core.measures.share import YES_NO
from bayesrank_gui.core.progress import checkpoint
from bayesrank_gui.core.ratings import Evidence, Partition

LEARNS_FROM = 4
"""Items. Fewer teach nothing."""
# The variance of a part's level: a share of that between items, and what 25 events leave open.
_BETWEEN_PARTS, _LEAST_VARIANCE = 0.35, 0.04
_MERGED_WITHIN = 0.16  # In ln s. The chances then move by under 0.01 if the scenarios are merged.

_LEAST_TRIALS_AN_EVENT = 10  # For an item with events and next to no exposure.
Choices = tuple[float | None, bool]
"""The φ that the user gave, and whether lower is better."""
Key = TypeVar("Key")
Value = TypeVar("Value")


@dataclass(frozen=True, eq=False)
class Learned:
    """Of one list. Arrays are as in `ItemPosteriors`."""

    disagreement: Disagreement
    shrinkage: Shrinkage
    mean: Floats
    variance: Floats
    p_apart: Floats
    means: Floats
    variances: Floats


class _Remembered(Generic[Key, Value]):
    """The latest result for each table in use. A slider leaves the table as it is."""

    def __init__(self, work: Callable[[Key, Choices], Value]) -> None:
        self._work = work
        self._known: WeakKeyDictionary[Key, tuple[Choices, Value]] = WeakKeyDictionary()

    def __call__(self, table: Key, choices: Choices) -> Value:
        if (known := self._known.get(table)) is None or known[0] != choices:
            known = self._known[table] = choices, self._work(table, choices)
        return known[1]


def table_of(evidence: Evidence) -> Evidence:
    """The items that the model of these is learned from."""
    whole = evidence.place.parts.whole.grouped[0] if evidence.place else evidence
    return whole if whole.item_count >= LEARNS_FROM else evidence


def learn(evidence: Evidence, choices: Choices) -> Learned:
    if place := evidence.place:
        return _of_parts(place.parts, choices)[place.index]
    return _of_whole(evidence, choices)


@_Remembered
def _fit_whole(evidence: Evidence, choices: Choices) -> tuple[Disagreement, Records, Records, Fit]:
    trials = _as_trials(evidence)
    disagreement = measure_disagreement(trials, choices[0])
    records = Records.of([trials], [disagreement])
    binned = records.binned()
    return disagreement, records, binned, fit_lists(binned, _vague(1, evidence, choices))


@_Remembered
def _of_whole(evidence: Evidence, choices: Choices) -> Learned:
    disagreement, records, binned, fit = _fit_whole(evidence, choices)
    return _learned([_as_trials(evidence)], [disagreement], records, binned, fit)[0]


@_Remembered
def _of_parts(parts: Partition, choices: Choices) -> dict[int, Learned]:
    rated = {i: each.grouped[0] for i, each in enumerate(parts.lists) if each.count.any()}
    lists, whole = list(map(_as_trials, rated.values())), parts.whole.grouped[0]
    table, prior = None, _vague(len(lists), whole, choices)
    if whole.item_count >= LEARNS_FROM:
        table, _, _, fit = _fit_whole(whole, choices)
        prior = _centred_on(fit, table.pooled, parts, list(rated))
    phis = [measure_disagreement(each, choices[0], table) for each in lists]
    records = Records.of(lists, phis)
    binned = records.binned()
    found = _learned(lists, phis, records, binned, fit_lists(binned, prior))
    return dict(zip(rated, found, strict=True))


def _as_trials(evidence: Evidence) -> Evidence:
    """A rate's events, as successes among very many trials."""
    measure = evidence.measure
    if measure.is_bounded:
        return evidence
    events, factor = evidence.count * evidence.mean, measure.grains / (measure.known_phi or 1)
    count = np.maximum(evidence.count * factor, _LEAST_TRIALS_AN_EVENT * events)
    mean = events * factor / measure.grains / count
    sample = count * evidence.sample / evidence.count
    return replace(evidence, measure=YES_NO, count=count, mean=mean, sample=sample)


def _vague(lists: int, table: Evidence, choices: Choices) -> Hyperprior:
    """Popular things are better liked. No such thing is assumed of a rate and its exposure."""
    return Hyperprior.vague(lists, (-1 if choices[1] else 1) * table.measure.is_bounded)


def _centred_on(fit: Fit, phi: float, parts: Partition, used: list[int]) -> Hyperprior:
    """Each part is expected where the table expects its items, going by their whole counts."""
    is_rated = parts.joined.count > 0
    owner = np.searchsorted(parts.starts, np.flatnonzero(is_rated), "right") - 1
    sizes = np.log(parts.whole.count[parts.origin[is_rated]] + COUNT_SHIFT)
    size = ratio(sum_by(owner, sizes), np.bincount(owner).astype(np.float64))[used]
    logit, logs = (fit.level + fit.slope * size).mean(axis=0), np.log(fit.spread)
    between = _BETWEEN_PARTS * np.exp(2 * logs.mean())
    variance = between + fit.level_variance.mean() + _LEAST_VARIANCE * phi
    good, bad = (1 / (variance * scipy.special.expit(sign * logit)) for sign in (-1, 1))
    spread = float(logs.mean()), float(logs.std())
    return Hyperprior(good, bad, slope=float(fit.slope.mean()), log_spread=spread)


def _learned(
    lists: Sequence[Evidence],
    phis: Sequence[Disagreement],
    records: Records,
    binned: Records,
    fit: Fit,
) -> list[Learned]:
    checkpoint()
    found = item_posteriors(fit, records)
    of_bins = found if len(binned.count) == len(records.count) else item_posteriors(fit, binned)
    formulas = fit_formulas(fit, binned, of_bins, lists[0].measure)
    by_scenario = found.p_apart, found.means, found.variances
    is_sure, merged = np.log(fit.spread).std(axis=0) < _MERGED_WITHIN, found.merged()
    bounds = starmap(slice, pairwise([*records.starts.tolist(), None]))
    return [
        Learned(phi, formula, found.mean[own], found.variance[own], *(x[..., own] for x in arrays))
        for phi, formula, own, sure in zip(phis, formulas, bounds, is_sure, strict=True)
        for arrays in [merged if sure else by_scenario]
    ]
