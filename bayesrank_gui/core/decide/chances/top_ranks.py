"""The chances of being the best and among the best, by quadrature over the top of a long list."""

import numpy as np
import scipy

from bayesrank_gui.core.arrays import Floats, Ints, bisect, group_equal, sum_by
from bayesrank_gui.core.decide.chances.grid import cells, chance_table
from bayesrank_gui.core.posterior.base import Posteriors
from bayesrank_gui.core.posterior.scenarios import Scenarios

# These trade time for error. With them, the chances are within 0.006 of brute force in
# tests/benchmarks/accuracy.py, which is below the whole percent that is shown.
_MOST_CONTENDERS = 2500
_CELLS_PER_ROOT_RANK = 8
_FIRST_TOLERANCE, _LEAST_GROWTH = 0.004, 1.2  # Of a posterior's width, within which two are alike.
_BISECTIONS = 14  # Places the floor to a 16,000th of its bracket.
# A count of rivals with mean m deviates by at most √m, so its root deviates by at most a half.
# Two on that scale are four deviations.
_ROOT_MARGIN = 2
_NEGLIGIBLE, _SLIGHT = 1e-5, 1e-4  # Tails that no chance, and no floor, would show.
# A lowest safe floor comes from many sure items, from middling ones, or from a crowd of long shots.
_FLOOR_CHANCES = (0.99, 0.5, 0.02)
_TINY, _LEAST_VARIANCE = 1e-15, 1e-9  # Keep logarithms and quotients finite.
_CEILING = 0.999  # The search for the floor starts below the highest such quantile.
_MOST_SKEW = 3  # Beyond it, the one-term Edgeworth correction makes the approximation worse.


def top_rank_chances(scenarios: Scenarios, copies: Floats, top: int, leaders: Ints) -> list[Floats]:
    """Each kind's chance of rank 1 and of the first `top`, and the leaders' chance of each rank."""
    found = [_in_one(scenario, copies, top, leaders) for scenario in scenarios]
    return [np.mean(each, axis=0) for each in zip(*found, strict=True)]


def _in_one(
    scenario: Scenarios, copies: Floats, top: int, leaders: Ints
) -> tuple[Floats, Floats, Floats]:
    depth, shares = (np.sqrt(max(top, len(leaders))) + _ROOT_MARGIN) ** 2, scenario.shares[:, 0]
    # The likeliest branch of each kind is enough to find a floor, and to tell who is alike.
    merit = scenario.posteriors[shares.argmax(axis=0) * len(copies) + np.arange(len(copies))]
    floor = _floor(merit, copies * shares.max(axis=0), depth)
    tails = np.minimum(_NEGLIGIBLE / np.maximum(shares.ravel(), _TINY), 0.5)
    reaches = scenario.posteriors.latent_quantile(1 - tails).reshape(shares.shape).max(0) > floor
    reaches[leaders] = True
    contenders = np.flatnonzero(reaches)
    member, group = _merge_alike(merit[contenders])
    weights = sum_by(group, copies[contenders])

    def cells_above(expected: Floats) -> Floats:
        root = np.sqrt(expected)
        near_first, near_top = np.sqrt(len(leaders)) + _ROOT_MARGIN, np.sqrt(top)
        fine = root.clip(0, near_first) + root.clip(max(near_first, near_top - _ROOT_MARGIN), None)
        # Twice as fine at the very top, where the best is decided.
        wanted: Floats = (fine + root.clip(0, _ROOT_MARGIN)) * _CELLS_PER_ROOT_RANK
        return wanted

    chosen = scenario[contenders[member]]
    table = chance_table(chosen.posteriors, (chosen.shares * weights).ravel(), floor, cells_above)
    inside, above = cells(chosen.mixed(table)[0])
    rivals = _Rivals(above, weights)
    best = (inside * rivals.none_above()).sum(axis=1)
    best /= (weights * best).sum()
    among = (inside * rivals.fewer_than(top)).sum(axis=1) if top > 1 else best
    p_best, p_top = np.zeros(len(merit)), np.full(len(merit), float(top >= copies.sum()))
    p_best[contenders] = best[group]
    p_top[contenders] = np.maximum(p_top[contenders], among[group])

    rows = group[np.searchsorted(contenders, leaders)]
    reached = [best[rows]] + [
        (inside[rows] * rivals.fewer_than(rank, rows)).sum(axis=1)
        for rank in range(2, len(leaders) + 1)
    ]
    by_rank = np.diff(np.maximum.accumulate(np.column_stack(reached), axis=1), axis=1, prepend=0)
    return p_best, p_top, by_rank


def _floor(merit: Posteriors, copies: Floats, depth: float) -> float:
    """A latent value with about `depth` items expected above it, or the foot of the list."""
    bounds = []
    # If enough items each have this chance of lying above a value, that value is low enough.
    for share in _FLOOR_CHANCES:
        values = merit.latent_quantile(1 - share)
        most = min(int(depth / share / copies.min()) + 1, len(values) - 1)
        order = np.argpartition(-values, most)[: most + 1]
        order = order[np.argsort(-values[order])]
        enough = np.searchsorted(np.cumsum(copies[order]) * share, depth)
        if enough < len(order):
            bounds.append(values[order[enough]])
    if not bounds:
        return float(merit.latent_quantile(_NEGLIGIBLE).min())
    near = np.flatnonzero(merit.latent_quantile(1 - _SLIGHT) > max(bounds))
    member, group = _merge_alike(merit[near])
    stand_ins, weights = merit[near[member]], sum_by(group, copies[near])
    ends = np.array([max(bounds)]), stand_ins.latent_quantile(_CEILING).max(keepdims=True)
    low, _ = bisect(lambda x: weights @ stand_ins.chance_above(x) < depth, *ends, _BISECTIONS)
    return float(low[0])


def _merge_alike(merit: Posteriors) -> tuple[Ints, Ints]:
    """Where thousands contend, let one stand in for all those of nearly its place and width."""
    member = group = np.arange(len(merit))
    if len(merit) <= _MOST_CONTENDERS:
        return member, group
    centre, upper = merit.latent_quantile(0.5), merit.latent_quantile(0.975)
    log_width = np.log(np.maximum(upper - centre, np.finfo(float).tiny))
    tolerance = _FIRST_TOLERANCE
    while len(member) > _MOST_CONTENDERS:
        width_bin = (log_width / tolerance).round()
        place_bin = (upper / (np.exp(width_bin * tolerance) * tolerance)).round()
        member, group = group_equal(width_bin, place_bin)
        tolerance *= max(_LEAST_GROWTH, np.sqrt(len(member) / _MOST_CONTENDERS))
    return member, group


class _Rivals:
    """For each kind and cell, the number of other items above that cell."""

    def __init__(self, above: Floats, weights: Floats) -> None:
        def others(own: Floats) -> Floats:
            result: Floats = (weights[:, None] * own).sum(axis=0) - own
            return result

        variance = above * (1 - above)
        self._log_none = others(np.log1p(-np.minimum(above, 1 - _TINY)))
        self._mean = others(above)
        self._deviation = np.sqrt(np.maximum(others(variance), _LEAST_VARIANCE))
        skew = others(variance * (1 - 2 * above)) / self._deviation**3
        self._skew = skew.clip(-_MOST_SKEW, _MOST_SKEW)

    def none_above(self) -> Floats:
        return np.exp(self._log_none)

    def fewer_than(self, count: int, rows: Ints | slice = slice(None)) -> Floats:
        """The normal approximation with a half for continuity and Edgeworth's term for skew."""
        z = (count - 0.5 - self._mean[rows]) / self._deviation[rows]
        correction = self._skew[rows] * (1 - z * z) * np.exp(-z * z / 2) / (6 * np.sqrt(2 * np.pi))
        chance: Floats = (scipy.special.ndtr(z) + correction).clip(0, 1)
        return chance
