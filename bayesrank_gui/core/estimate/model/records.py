"""The kinds of item of one list or of many, laid end to end so that all are fitted at once."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property

import numpy as np

from bayesrank_gui.core.arrays import Floats, Ints, ratio, renumbered, sum_by
from bayesrank_gui.core.estimate.disagreement import Disagreement
from bayesrank_gui.core.ratings import Evidence

COUNT_SHIFT = 10.0  # In ratings. The first few say little about how popular an item is.
_UNBINNED_UP_TO = 150
# In the log of the trials, and in deviations of an average. The latter loses 1% of the variance.
_TRIALS_BIN, _MEAN_BIN, _FARTHEST_BIN = 0.4, 0.35, 500
_TRIALS_ACROSS = 6  # An interval at an end then holds nearly all, even against the prior's share.
MOST_TRIALS = 1e9  # Beyond these, differences of log-gamma values drown in rounding.


@dataclass(frozen=True, eq=False)
class Records:
    """Parallel arrays, list by list."""

    owner: Ints
    """The list."""
    copies: Floats
    phi: Floats
    count: Floats
    mean: Floats
    trials: Floats
    range_trials: Floats
    """Under the item's own φ."""
    middle: Floats
    steady_trials: Floats
    """The mean and the trials that the list is fitted to. Age takes less from these trials."""
    coarseness: Floats
    """The variance that rounding hides, over θ(1 − θ), as far as it outweighs the noise."""

    @classmethod
    def of(cls, lists: Sequence[Evidence], phis: Sequence[Disagreement]) -> "Records":
        owner = np.repeat(np.arange(len(lists)), [len(each.count) for each in lists])
        copies, count, sample, mean, step = (
            np.concatenate([getattr(each, name) for each in lists])
            for name in ("copies", "count", "sample", "mean", "rounding")
        )
        pooled = np.array([each.pooled for each in phis])[owner]
        own = np.concatenate([each.own for each in phis])
        middle, blur, own_blur = _blur(mean, step)
        trials, range_trials = (1 / (phi / count + own_blur) for phi in (pooled, own))
        steady = 1 / (pooled / sample + blur)
        return cls(
            owner,
            copies,
            pooled,
            count,
            mean,
            trials,
            range_trials,
            middle,
            steady,
            blur * blur * steady,
        )

    @cached_property
    def starts(self) -> Ints:
        return np.flatnonzero(np.diff(self.owner, prepend=-1))

    @cached_property
    def items(self) -> Floats:
        """For each list."""
        return np.add.reduceat(self.copies, self.starts)

    @cached_property
    def size(self) -> Floats:
        """What the slope multiplies."""
        return np.log(self.count + COUNT_SHIFT)

    def total(self, values: Floats) -> Floats:
        """Over the items of each list, along the last axis."""
        return np.add.reduceat(values * self.copies, self.starts, axis=-1)

    def average(self, values: Floats, weights: Floats | None = None) -> Floats:
        if weights is None:
            return self.total(values) / self.items
        return ratio(self.total(values * weights), self.total(weights))

    def each(self, by_list: Floats) -> Floats:
        """From a value for each list to one for each kind, or one that broadcasts to that."""
        return by_list if by_list.shape[-1] == 1 else by_list[..., self.owner]

    def binned(self) -> "Records":
        """Near neighbours in a long list become one, so that fitting it costs next to nothing."""
        is_long = np.bincount(self.owner) > _UNBINNED_UP_TO
        if not is_long.any():
            return self._capped()
        noise, angle = 1 / (4 * self.steady_trials), np.arcsin(np.sqrt(self.middle))
        offset = angle - self.each(self.average(angle))
        between = np.maximum(self.average(offset**2 - noise, np.minimum(1 / noise, 1e4)), 0)
        # A few far items would widen every bin, so the bins grow with the distance.
        place = np.arcsinh(offset / np.sqrt(noise + self.each(between) / 4) / 3) * 3 / _MEAN_BIN
        size = np.log(self.steady_trials) / _TRIALS_BIN
        place, size = (x.round().clip(-_FARTHEST_BIN, _FARTHEST_BIN - 1) for x in (place, size))
        cell = ((size + _FARTHEST_BIN) * 2 * _FARTHEST_BIN + place + _FARTHEST_BIN).astype(np.intp)
        own = np.arange(len(cell)) - self.starts[self.owner]
        cells = (2 * _FARTHEST_BIN) ** 2
        keys, group = renumbered(self.owner * cells + np.where(is_long[self.owner], cell, own))
        if len(keys) == len(group):
            return self._capped()
        copies = sum_by(group, self.copies)
        means = (
            sum_by(group, self.copies * getattr(self, f.name)) / copies for f in fields(self)[2:]
        )
        return Records(keys // cells, copies, *means)._capped()

    def _capped(self) -> "Records":
        steady = np.minimum(self.steady_trials, MOST_TRIALS)
        mean, middle = self.mean.clip(0, 1), self.middle.clip(0, 1)
        return replace(self, mean=mean, middle=middle, steady_trials=steady)


def _blur(mean: Floats, step: Floats) -> tuple[Floats, Floats, Floats]:
    """The middle of the averages that round to each, and one over the most trials it is worth.

    With that many, the likely range about spans those averages. At an end of the scale they lie
    on one side. The list is fitted to their middle, since truths do not pile up at the end. But
    for the item itself, the average only says that the truth is not beyond them.
    """
    low, high = np.maximum(mean - step / 2, 0), np.minimum(mean + step / 2, 1)
    middle = (low + high) / 2
    blur = ratio((high - low) ** 2 / 16, middle * (1 - middle))
    at_end = np.minimum(mean, 1 - mean) < step / 2
    return middle, blur, np.where(at_end, (high - low) / _TRIALS_ACROSS, blur)
