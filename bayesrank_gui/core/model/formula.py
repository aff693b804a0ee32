"""For each list, the short formula whose scores are nearest to the model's, in deviations."""

from math import ceil

import numpy as np
import scipy

from bayesrank_gui.core.arrays import Floats, ratio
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
_SHARE_PENALTY = 0.05  # Decides where the estimates leave the weight open.
_REACHES = np.geomspace(3, 40, 20)[:, None]  # In z².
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
    targets = wanted, precision * ordinary, shares, _SHARE_PENALTY * ordinary
    offset = records.each(slope) * (records.size - records.each(at_usual))
    level, log_weight = _nearest(records, count, offset, (level, log_weight), targets)
    weight = np.exp(log_weight).clip(LEAST_WEIGHT, MOST_WEIGHT)
    shift = np.full(len(usual), COUNT_SHIFT)
    if slope.any():
        slope, shift = _monotone_trend(records, offset, weight, targets[1] * shares**2)
        sizes = (records.count + records.each(shift)) / records.each(usual + shift)
        offset = records.each(slope) * np.log(sizes)
        level = _nearest(records, count, offset, (level, log_weight), targets, moves_weight=False)[
            0
        ]
    means = scipy.special.expit(records.each(level) + offset).clip(EDGE, 1 - EDGE)
    mean = scipy.special.expit(level).clip(EDGE, 1 - EDGE)
    spread = np.exp(np.log(fit.spread).mean(axis=0))
    light = np.minimum(phi / ((spread**2 + phi) * mean * (1 - mean)), weight / 2)
    reach = _reach(records, count, means, (weight, light, slope, phi), (wanted, precision, apart))
    rows = zip(
        *(x.tolist() for x in (mean, weight, slope, shift, usual, reach, light)), strict=True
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


def _monotone_trend(
    records: Records, offset: Floats, weight: Floats, importance: Floats
) -> tuple[Floats, Floats]:
    """A slope and a shift, within the limits of `Trend`, that follow the model's."""
    shift = np.full(len(weight), COUNT_SHIFT)
    for _ in range(2 * _ROUNDS):
        size = np.log(records.count + records.each(shift))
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
    slope, shift, usual, reach, light = rest
    weight, slope = rounded_weight(weight), round(slope, DIGITS - 1)
    trend = Trend(slope, ceil(max(shift, abs(slope) * weight)), usual) if slope else None
    apart = Apart(float(f"{reach:.3g}"), float(f"{light:.3g}")) if reach > 0 else None
    return Shrinkage(rounded_mean(mean, scale), weight, trend, apart)
