"""Rows that are added up, such as days, and differ more than luck explains.

The ratings of one row are then alike, by a correlation ρ that is estimated from Pearson's χ².
A row of n ratings has 1 + (n − 1)ρ times its variance.
"""

from dataclasses import dataclass, replace

import numpy as np
import scipy

from bayesrank_gui.core.arrays import Floats, Ints, pairs, ratio, renumbered, sum_by
from bayesrank_gui.core.observations import Observations

_BY_LUCK = 0.1
_IN_RUNS = 4  # The days that an item misses tend to be neighbours, and so alike.
# A few rows show their spread only roughly, so χ² is raised as Student's range is above Normal's.
_RANGE_END, _MOST_RAISED = 0.975, 3.0


@dataclass(frozen=True, eq=False)
class Strata:
    """A number for each row of the sheet, which rows of different items share."""

    kind: Ints
    """Such as a subject. That every item finds one harder is no noise."""
    occasion: Ints
    """Such as a day, within a kind. A good day for all blurs their level, but not their order."""


@dataclass(frozen=True, eq=False)
class RowSpread:
    """An entry for each item."""

    weight: Floats
    """What one of its ratings is worth."""
    shared: Floats
    """As in `Ratings`."""

    def __getitem__(self, items: Ints) -> "RowSpread":
        return RowSpread(self.weight[items], self.shared[items])

    def applied(self, seen: Observations) -> Observations:
        shared = self.shared[seen.item] if self.shared.any() else None
        weight = self.weight[seen.item] * (1 if seen.weight is None else seen.weight)
        return replace(seen, weight=weight, shared=shared)


class _Rows:
    """Arrays have an entry for each row, or for each item."""

    def __init__(self, seen: Observations, phi: float, group: Ints) -> None:
        self.measure = seen.measure
        self.rows, row = renumbered(seen.row)
        self.item, self.step = np.empty(len(self.rows), np.intp), np.zeros(len(self.rows))
        self.item[row] = seen.item
        self.step[row] = 0 if seen.rounding is None else seen.rounding
        count, grains = sum_by(row, seen.count), seen.measure.grains
        self.count, self.phi, self.group = count * grains, phi * grains, group
        self.mean = seen.measure.clipped(sum_by(row, seen.count * seen.mean) / count)
        self.totals, self.numbers = self.by_item(self.count), self.by_item(np.ones(len(self.rows)))
        self.average = ratio(self.by_item(self.count * self.mean), self.totals)
        self.usual_count = ratio(self.by_item(self.count**2), self.totals)

    def by_item(self, values: Floats) -> Floats:
        return sum_by(self.item, values, len(self.group))

    def by_list(self, values: Floats, owner: Ints | None = None) -> Floats:
        """For each item, the sum over its list."""
        owner = self.group if owner is None else owner
        return sum_by(owner, values, int(self.group.max()) + 1)[self.group]

    def likeness(self, strata: Ints) -> Floats:
        """The ρ of each item's list, beside the effects of these strata."""
        item, count, numbers = self.item, self.count, self.numbers
        tells = np.where((self.measure.variance(self.average) > 1e-12) & (numbers > 1), 1.0, 0)
        owner, _, stratum = pairs(self.group[item], strata[self.rows])
        expected = self.average[item]
        if strata.any():
            expected = self.measure.additive_fit(
                count / self.measure.grains, self.mean, (item, stratum)
            )
        noise = self.phi * self.measure.variance(expected) / count + self.step**2 / 12
        chi_squares = self.by_item(ratio((self.mean - expected) ** 2, noise))
        parts = chi_squares, numbers - 1, self.totals - self.usual_count - numbers + 1
        chi_square, whole, leverage = (self.by_list(tells * part) for part in parts)
        freedom = whole - self.by_list(np.sign(sum_by(stratum, tells[item])), owner) + 1
        known = np.maximum(freedom, 1)
        raised = (scipy.special.stdtrit(known, _RANGE_END) / scipy.special.ndtri(_RANGE_END)) ** 2
        excess = chi_square * np.minimum(raised, _MOST_RAISED) - freedom
        # A stray pair of namesakes says nothing about all those that have one row.
        is_usual = self.by_list(np.sign(numbers) * np.sign(numbers - 1.5)) >= 0
        differs = is_usual & (freedom > 0) & (scipy.special.chdtrc(known, chi_square) < _BY_LUCK)
        return np.where(differs, ratio(excess, leverage * ratio(freedom, whole)).clip(0, 1), 0)

    def exposure(self, strata: Ints) -> tuple[Floats, Floats]:
        """Sums of squared shares of the strata: of an item's less its list's, and of the list's."""
        owner, _, stratum = pairs(self.group[self.item], strata[self.rows])
        item, its_stratum, cell = pairs(self.item, stratum)
        own, size = sum_by(cell, self.count) / self.totals[item], len(self.group)
        items = self.by_list(np.sign(self.totals))
        usual = sum_by(its_stratum, own / items[item])
        of_list = self.by_list(usual**2, owner)
        apart = sum_by(item, own * (own - 2 * usual[its_stratum]), size) + of_list
        # An item is part of its list's mix, which hides that share of how it differs.
        return np.maximum(apart, 0) * ratio(items, items - 1), of_list


def row_spread(seen: Observations, phi: float, group: Ints, strata: Strata) -> RowSpread | None:
    """None where luck explains it. `group` gives each item a list, which is judged by itself."""
    rows = _Rows(seen[seen.count > 0], phi, group)
    if not (whole := rows.likeness(strata.kind)).any():
        return None
    apart, of_list = rows.exposure(strata.occasion)
    own = np.minimum(rows.likeness(strata.occasion), whole)
    common = whole - own
    inflation = (
        1 + np.maximum(rows.usual_count - 1, 0) * own + rows.totals * _IN_RUNS * apart * common
    )
    return RowSpread(
        1 / inflation, rows.phi * seen.measure.variance(rows.average) * common * of_list
    )
