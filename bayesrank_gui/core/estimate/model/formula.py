"""For each list, the short formula whose scores are nearest to the model's."""

from dataclasses import dataclass, replace
from itertools import product
from math import ceil

import numpy as np
import scipy

from bayesrank_gui.core.arrays import Floats, ratio
from bayesrank_gui.core.estimate.model.fit import Fit
from bayesrank_gui.core.estimate.model.items import ItemPosteriors
from bayesrank_gui.core.estimate.model.records import COUNT_SHIFT, Records
from bayesrank_gui.core.estimate.shrinkage import (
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
from bayesrank_gui.core.measures.base import Measure

_ROUNDS = 5
_LIGHTER, _LEVELLING = (1, 0.7, 0.45, 0.25), (np.inf, 0.5, 0.25, 0.1)  # Of m, and of the largest n.
_WORTH_CHANGING = 0.01  # In an item's variance.
_SHARE_PENALTY = 0.05  # Decides where the estimates leave the weight open.
_REACHES = np.geomspace(8, 40, 14)[:, None]  # In z².
# The longer formula takes an item with this chance of standing apart, which it brings so many
# deviations nearer.
_LIKELY_APART, _WORTH_LENGTHENING = 0.55, 0.5


@dataclass(frozen=True, eq=False)
class _Terms:
    """Of a `Shrinkage` and its `Trend`, with an entry for each list."""

    level: Floats
    """The logit of M at the usual count."""
    weight: Floats
    slope: Floats
    shift: Floats
    most: Floats


class _Fitting:
    def __init__(self, records: Records, found: ItemPosteriors) -> None:
        self.records, self.wanted, self.variance = records, found.mean, found.variance
        self.count, self.apart = records.trials * records.phi, found.p_apart.mean(axis=0)
        self.shares = found.prior_shares.mean(axis=0).clip(1e-12, 1 - 1e-12)
        usual = np.exp(records.average(records.size)) - COUNT_SHIFT
        self.usual = np.array([float(f"{max(each, 1):.2g}") for each in usual.tolist()])
        self.ordinary = (1 - self.apart) ** 4 + 1e-6
        # Rounding takes from an item's trials. The formula has its whole count, and pulls it less.
        self.telling = self.ordinary * (self.count / records.count) ** 2
        # Between misses in deviations and plain ones, or a thin record's would count for nothing.
        self.say = self.telling / np.sqrt(
            self.variance * records.each(records.average(self.variance))
        )

    def start(self, fit: Fit) -> _Terms:
        level = (fit.level + fit.slope * np.log(self.usual + COUNT_SHIFT)).mean(axis=0)
        implied = np.log(self.count * self.shares / (1 - self.shares))
        shift, most = np.full((2, len(level)), [[COUNT_SHIFT], [np.inf]])
        weight = np.exp(self.records.average(implied, self.ordinary))
        return _Terms(level, weight, fit.slope.mean(axis=0), shift, most)

    def log_sizes(self, terms: _Terms) -> Floats:
        each = self.records.each
        count = np.minimum(self.records.count, each(terms.most))
        return np.log((count + each(terms.shift)) / each(self.usual + terms.shift))

    def offsets(self, terms: _Terms) -> Floats:
        return self.records.each(terms.slope) * self.log_sizes(terms)

    def means(self, terms: _Terms) -> Floats:
        logits = self.records.each(terms.level) + self.offsets(terms)
        return scipy.special.expit(logits).clip(EDGE, 1 - EDGE)

    def share(self, weight: Floats) -> Floats:
        return 1 / (1 + self.count / self.records.each(weight))

    def misses(self, means: Floats, shares: Floats) -> Floats:
        return self.wanted - self.records.mean - (means - self.records.mean) * shares

    def nearest(self, terms: _Terms, *, moves_weight: bool = True) -> _Terms:
        """Gauss-Newton steps in the level and the log of the weight."""
        total, penalty = self.records.total, _SHARE_PENALTY * self.telling
        for _ in range(_ROUNDS):
            mean, share = self.means(terms), self.share(terms.weight)
            miss, bend = self.misses(mean, share), share * (1 - share) * moves_weight
            x, y = share * mean * (1 - mean), bend * (mean - self.records.mean)
            xx, xy, yy, xm, ym = total(
                np.array([x * x, x * y, y * y, x * miss, y * miss]) * self.say
            )
            xx, yy = xx + 1e-9, yy + total(penalty * bend**2) + 1e-12
            ym = ym + total(penalty * bend * (self.shares - share))
            determinant = xx * yy - xy * xy
            level = terms.level + ratio(xm * yy - ym * xy, determinant).clip(-0.5, 0.5)
            weight = terms.weight * np.exp(ratio(ym * xx - xm * xy, determinant).clip(-0.7, 0.7))
            terms = replace(terms, level=level, weight=weight.clip(LEAST_WEIGHT, MOST_WEIGHT))
        return terms

    def within_limits(self, free: _Terms) -> _Terms:
        """The limits of `Trend` keep M from rising as fast at first as a steep trend does.

        It then follows better with a lighter weight, or by stopping where the trend has flattened.
        """
        records = self.records
        tried: list[list[Floats]] = []
        is_steep = np.abs(free.slope) * free.weight > COUNT_SHIFT
        largest = np.maximum.reduceat(records.count, records.starts)
        for lighter, part in product(_LIGHTER, _LEVELLING) if is_steep.any() else [(1, np.inf)]:
            most = np.maximum(np.ceil(largest * part), self.usual)
            terms = self._following(free, replace(free, weight=free.weight * lighter, most=most))
            misses = self.misses(self.means(terms), self.share(terms.weight))
            cost = records.average(self.say * misses**2) + _WORTH_CHANGING * bool(tried)
            tried.append([cost, *vars(terms).values()])
        every = np.array(tried)
        return _Terms(*every[every[:, 0].argmin(axis=0) * is_steep, 1:, np.arange(len(largest))].T)

    def _following(self, free: _Terms, terms: _Terms) -> _Terms:
        records, offsets, say = self.records, self.offsets(free), self.say * self.shares**2
        for _ in range(2 * _ROUNDS):
            size = self.log_sizes(terms)
            size = size - records.each(records.average(size, say))
            slope = ratio(*records.total(np.array([size * offsets, size * size]) * say)).clip(-1, 1)
            shift = np.maximum(COUNT_SHIFT, np.abs(slope) * terms.weight)
            terms = replace(terms, slope=slope, shift=shift)
        return self.nearest(terms, moves_weight=False)

    def reach(self, terms: _Terms, light: Floats, phi: Floats) -> Floats:
        """NaN for a list in which no item stands apart enough to matter."""
        records, means, deviation = self.records, self.means(terms), np.sqrt(self.variance)
        usual, lighter = self.share(terms.weight), self.share(light)
        reaches = _REACHES * phi / (4 * terms.weight)
        far = distance(self.count, records.mean, means, records.each(terms.weight))
        apart = apartness(far / records.each(reaches), records.each(apart_power(terms.slope)))
        tried = np.abs(self.misses(means, usual + apart * (lighter - usual))) / deviation
        best = records.total(tried**2).argmin(axis=0)
        gains = np.abs(self.misses(means, usual)) / deviation
        gains -= tried[best[records.owner], np.arange(len(gains))]
        most = np.maximum.reduceat(gains * (self.apart > _LIKELY_APART), records.starts)
        return np.where(most > _WORTH_LENGTHENING, reaches[best, np.arange(len(best))], np.nan)


def fit_formulas(
    fit: Fit, records: Records, found: ItemPosteriors, measure: Measure
) -> list[Shrinkage]:
    fitting, phi = _Fitting(records, found), records.phi[records.starts]
    terms = fitting.nearest(fitting.start(fit))
    terms = fitting.within_limits(terms) if terms.slope.any() else terms
    mean = scipy.special.expit(terms.level).clip(EDGE, 1 - EDGE)
    variance = np.exp(2 * np.log(fit.spread).mean(axis=0)) + phi
    light = np.minimum(phi / (variance * mean * (1 - mean)), terms.weight / 2)
    trend = terms.slope, terms.shift, fitting.usual, terms.most
    rows = np.array([mean, terms.weight, *trend, fitting.reach(terms, light, phi), light]).T
    return [_rounded(measure, *row) for row in rows.tolist()]


def _rounded(measure: Measure, mean: float, weight: float, *rest: float) -> Shrinkage:
    slope, shift, usual, most, reach, light = rest
    weight, slope = rounded_weight(weight), round(slope, DIGITS - 1)
    trend = Trend(slope, ceil(max(shift, abs(slope) * weight)), usual, most) if slope else None
    apart = Apart(float(f"{reach:.3g}"), float(f"{light:.3g}")) if reach > 0 else None
    return Shrinkage(rounded_mean(mean, measure), weight, trend, apart)
