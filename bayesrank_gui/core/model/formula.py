"""For each list, the short formula whose scores are nearest to the model's, in deviations."""

from itertools import product
from math import ceil

import numpy as np
import scipy

from bayesrank_gui.core.arrays import Bools, Floats, ratio
from bayesrank_gui.core.model.fit import Fit
from bayesrank_gui.core.model.items import ItemPosteriors
from bayesrank_gui.core.model.records import COUNT_SHIFT, Records
from bayesrank_gui.core.scale import Scale
from bayesrank_gui.core.shrinkage import (
    DIGITS,
    EDGE,
    LEAST_WEIGHT,
    MOST_WEIGHT,
    Apart,
    Shrinkage,
    Trend,
    apart_power,
    apartness,
    distance,
    rounded_mean,
    rounded_weight,
)

_ROUNDS = 5
_LIGHTER, _LEVELLING = (1, 0.7, 0.45, 0.25), (np.inf, 0.5, 0.25, 0.1)  # Of m, and of the largest n.
_WORTH_CHANGING = 0.01  # In an item's variance.
_SHARE_PENALTY = 0.05  # Decides where the estimates leave the weight open.
_REACHES = np.geomspace(8, 40, 14)[:, None]  # In z².
# The longer formula takes an item with this chance of standing apart, which it brings so many
# deviations nearer.
_LIKELY_APART, _WORTH_LENGTHENING = 0.45, 0.5


def fit_formulas(
    fit: Fit, records: Records, found: ItemPosteriors, scale: Scale
) -> list[Shrinkage]:
    count, wanted = records.trials * records.phi, found.mean
    phi = records.phi[records.starts]
    precision, apart = 1 / found.variance, found.p_apart.mean(axis=0)
    usual = np.exp(records.average(records.size)) - COUNT_SHIFT
    usual = np.array([float(f"{max(each, 1):.2g}") for each in usual.tolist()])
    at_usual = np.log(usual + COUNT_SHIFT)
    level, slope = (fit.level + fit.slope * at_usual).mean(axis=0), fit.slope.mean(axis=0)
    shares = found.prior_shares.mean(axis=0).clip(1e-12, 1 - 1e-12)
    ordinary = (1 - apart) ** 4 + 1e-6
    log_weight = records.average(np.log(count * shares / (1 - shares)), ordinary)
    # Rounding takes from an item's trials, but the formula has its whole count, and pulls it less.
    telling = ordinary * (count / records.count) ** 2
    # Between misses in deviations and plain ones, or a thinly rated item's would count for nothing.
    say = np.sqrt(precision / records.each(records.average(found.variance)))
    targets = wanted, say * telling, shares, _SHARE_PENALTY * telling
    offset = records.each(slope) * (records.size - records.each(at_usual))
    level, log_weight = _nearest(records, count, offset, (level, log_weight), targets)
    weight = np.exp(log_weight).clip(LEAST_WEIGHT, MOST_WEIGHT)
    shift, most = np.full((2, len(usual)), [[COUNT_SHIFT], [np.inf]])
    if slope.any():
        is_steep = np.abs(slope) * weight > COUNT_SHIFT
        trend = _best_trend(records, count, offset, (level, weight, usual, is_steep), targets)
        level, weight, slope, shift, most = trend
        offset = records.each(slope) * _log_sizes(records, shift, most, usual)
    means = scipy.special.expit(records.each(level) + offset).clip(EDGE, 1 - EDGE)
    mean = scipy.special.expit(level).clip(EDGE, 1 - EDGE)
    spread = np.exp(np.log(fit.spread).mean(axis=0))
    light = np.minimum(phi / ((spread**2 + phi) * mean * (1 - mean)), weight / 2)
    reach = _reach(records, count, means, (weight, light, slope, phi), (wanted, precision, apart))
    rows = zip(
        *(x.tolist() for x in (mean, weight, slope, shift, usual, most, reach, light)), strict=True
    )
    return [_rounded(scale, *row) for row in rows]


def _nearest(
    records: Records,
    count: Floats,
    offset: Floats,
    start: tuple[Floats, Floats],
    targets: tuple[Floats, Floats, Floats, Floats],
    *,
    moves_weight: bool = True,
) -> tuple[Floats, Floats]:
    """Gauss-Newton steps in the logit of M and the log of m."""
    (level, log_weight), (wanted, precision, shares, penalty) = start, targets
    for _ in range(_ROUNDS):
        mean = scipy.special.expit(records.each(level) + offset)
        share = 1 / (1 + count * np.exp(-records.each(log_weight)))
        gap, bend = mean - records.mean, share * (1 - share)
        miss, by_level, by_weight = (
            wanted - records.mean - share * gap,
            share * mean * (1 - mean),
            bend * gap,
        )
        by_weight, bend = by_weight * moves_weight, bend * moves_weight
        products = [
            by_level**2,
            by_level * by_weight,
            by_weight**2,
            by_level * miss,
            by_weight * miss,
        ]
        aa, ab, bb, a, b = records.total(np.array(products) * precision)
        aa, bb = aa + 1e-9, bb + records.total(penalty * bend**2) + 1e-12
        b = b + records.total(penalty * bend * (shares - share))
        determinant = aa * bb - ab * ab
        level = level + ratio(a * bb - b * ab, determinant).clip(-0.5, 0.5)
        log_weight = log_weight + ratio(b * aa - a * ab, determinant).clip(-0.7, 0.7)
    return level, log_weight


def _best_trend(
    records: Records,
    count: Floats,
    offset: Floats,
    by_list: tuple[Floats, Floats, Floats, Bools],
    targets: tuple[Floats, Floats, Floats, Floats],
) -> Floats:
    """The level, weight, slope, shift and most.

    The limits of `Trend` keep M from rising as fast at first as a steep trend does. It then
    follows better with a lighter weight, or by stopping where the trend has flattened.
    """
    (level, weight, usual, is_steep), (wanted, precision, shares, _) = by_list, targets
    largest, tried = np.maximum.reduceat(records.count, records.starts), []
    for lighter, part in product(_LIGHTER, _LEVELLING) if is_steep.any() else [(1, np.inf)]:
        own, most = weight * lighter, np.maximum(np.ceil(largest * part), usual)
        slope, shift = _monotone_trend(records, offset, (own, most, usual), precision * shares**2)
        followed = records.each(slope) * _log_sizes(records, shift, most, usual)
        start = level, np.log(own)
        found = _nearest(records, count, followed, start, targets, moves_weight=False)[0]
        gap = scipy.special.expit(records.each(found) + followed) - records.mean
        miss = wanted - records.mean - gap / (1 + count / records.each(own))
        tried.append([records.total(precision * miss**2), found, own, slope, shift, most])
    every = np.array(tried)
    misses = every[:, 0] / records.items + _WORTH_CHANGING * (np.arange(len(every)) > 0)[:, None]
    best: Floats = every[misses.argmin(axis=0) * is_steep, 1:, np.arange(len(usual))].T
    return best


def _log_sizes(records: Records, shift: Floats, most: Floats, usual: Floats) -> Floats:
    count = np.minimum(records.count, records.each(most))
    return np.log((count + records.each(shift)) / records.each(usual + shift))


def _monotone_trend(
    records: Records, offset: Floats, by_list: tuple[Floats, Floats, Floats], importance: Floats
) -> tuple[Floats, Floats]:
    """A slope and a shift, within the limits of `Trend`, that follow the model's."""
    weight, most, usual = by_list
    shift = np.full(len(weight), COUNT_SHIFT)
    for _ in range(2 * _ROUNDS):
        size = _log_sizes(records, shift, most, usual)
        size = size - records.each(records.average(size, importance))
        slope = ratio(*records.total(np.array([size * offset, size * size]) * importance)).clip(
            -1, 1
        )
        shift = np.maximum(COUNT_SHIFT, np.abs(slope) * weight)
    return slope, shift


def _reach(
    records: Records,
    count: Floats,
    means: Floats,
    by_list: tuple[Floats, Floats, Floats, Floats],
    targets: tuple[Floats, Floats, Floats],
) -> Floats:
    """NaN for a list in which no item stands apart enough to matter."""
    (weight, light, slope, phi), (wanted, precision, apart) = by_list, targets
    usual, lighter = (1 / (1 + count / records.each(each)) for each in (weight, light))

    def misses(shares: Floats) -> Floats:
        return np.abs(records.mean + (means - records.mean) * shares - wanted) * np.sqrt(precision)

    reaches = _REACHES * phi / (4 * weight)
    far = distance(count, records.mean, means, records.each(weight)) / records.each(reaches)
    tried = misses(usual + apartness(far, records.each(apart_power(slope))) * (lighter - usual))
    best = records.total(tried**2).argmin(axis=0)
    gains = misses(usual) - tried[best[records.owner], np.arange(len(count))]
    is_worth_it = (
        np.maximum.reduceat(gains * (apart > _LIKELY_APART), records.starts) > _WORTH_LENGTHENING
    )
    return np.where(is_worth_it, reaches[best, np.arange(len(best))], np.nan)


def _rounded(scale: Scale, mean: float, weight: float, *rest: float) -> Shrinkage:
    slope, shift, usual, most, reach, light = rest
    weight, slope = rounded_weight(weight), round(slope, DIGITS - 1)
    trend = Trend(slope, ceil(max(shift, abs(slope) * weight)), usual, most) if slope else None
    apart = Apart(float(f"{reach:.3g}"), float(f"{light:.3g}")) if reach > 0 else None
    return Shrinkage(rounded_mean(mean, scale), weight, trend, apart)
