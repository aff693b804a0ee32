"""Posteriors that are one of two Betas, for lists on which two priors each have a say.

One Beta cannot stand for both. Near an end of the scale it can only be wide by piling up at that
end, so the fear that an item is bad would come out as a chance that it is perfect.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import scipy

from bayesrank_gui.core.arrays import Floats, Ints
from bayesrank_gui.core.betas import Betas

_EDGE = 1e-15
_TOLERANCE, _MOST_STEPS = 1e-7, 60  # In deviations of a Normal. Six steps are usual.


@dataclass(frozen=True, eq=False)
class BetaPairs:
    first: Betas
    second: Betas
    second_share: float

    def __len__(self) -> int:
        return len(self.first)

    def __getitem__(self, index: Ints | slice) -> "BetaPairs":
        return self._each(lambda part: part[index])

    def _each(self, change: Callable[[Betas], Betas]) -> "BetaPairs":
        return BetaPairs(change(self.first), change(self.second), self.second_share)

    def _mixed(self, value: Callable[[Betas], Floats]) -> Floats:
        return (1 - self.second_share) * value(self.first) + self.second_share * value(self.second)

    @property
    def mean(self) -> Floats:
        return self._mixed(lambda part: part.mean)

    @property
    def variance(self) -> Floats:
        mean = self.mean
        return self._mixed(lambda part: part.variance + (part.mean - mean) ** 2)

    def mirrored(self) -> "BetaPairs":
        return self._each(Betas.mirrored)

    def blurred(self, step: Floats) -> "BetaPairs":
        return self._each(lambda part: part.blurred(step))

    def quantile(self, share: Floats | float) -> Floats:
        return quantiles_of_pairs([self], share)

    def density(self, x: Floats) -> Floats:
        return self._mixed(lambda part: part.density(x))

    def latent_quantile(self, share: Floats | float) -> Floats:
        both = Betas.joined([self.first, self.second])
        own = both.latent_quantile(np.resize(share, len(both)))
        return _between(own, partial(_chance_below, both), self.second_share, share)

    def chance_above(self, latent: Floats) -> Floats:
        return self._mixed(lambda part: part.chance_above(latent))

    def chance_above_value(self, value: float) -> Floats:
        return self._mixed(lambda part: part.chance_above_value(value))

    @staticmethod
    def from_latent(latent: Floats) -> Floats:
        return Betas.from_latent(latent)


def quantiles_of_pairs(lists: Sequence[BetaPairs], share: Floats | float) -> Floats:
    """Of one list after another."""
    both = Betas.joined([*(each.first for each in lists), *(each.second for each in lists)])
    second_share = np.repeat([each.second_share for each in lists], [len(each) for each in lists])

    def below(value: Floats) -> Floats:
        return np.asarray(scipy.special.betainc(both.a, both.b, value), np.float64)

    return _between(both.quantile(share), below, second_share, share)


def _chance_below(betas: Betas, latent: Floats) -> Floats:
    """Measured from the nearer end, since floats are sparse near 1."""
    upper = latent > 0
    a, b = np.where(upper, betas.b, betas.a), np.where(upper, betas.a, betas.b)
    tail = scipy.special.betainc(a, b, scipy.special.expit(-np.abs(latent)))
    return np.where(upper, 1 - tail, tail)


def _between(
    own: Floats,
    below: Callable[[Floats], Floats],
    second_share: Floats | float,
    share: Floats | float,
) -> Floats:
    """A quantile, which lies between the parts' `own`.

    Those, and what `below` takes and gives, have all the first parts and then all the second.
    """
    size, first_share = own.shape[-1] // 2, 1 - second_share
    wanted = scipy.special.ndtri(share)

    def miss(value: Floats) -> Floats:
        """As a Normal's deviations, along which the chance is nearly a straight line."""
        parts = below(np.concatenate([value, value], axis=-1))
        reached = first_share * parts[..., :size] + second_share * parts[..., size:]
        found: Floats = scipy.special.ndtri(reached.clip(_EDGE, 1 - _EDGE)) - wanted
        return found

    # Anderson and Björck's false position: the two points keep the quantile between them.
    ends = np.stack([own[..., :size], own[..., size:]])
    misses = miss(ends)
    turns = np.abs(misses[0]) < np.abs(misses[1])  # Rough ends may not, and the nearer then serves.
    (older, newer), (at_older, at_newer) = (np.where(turns, e[::-1], e) for e in (ends, misses))
    for _ in range(_MOST_STEPS):
        is_open = (at_older * at_newer < 0) & (np.abs(at_newer) > _TOLERANCE)
        if not is_open.any():
            break
        gap = np.where(is_open, at_newer - at_older, np.inf)
        value = newer + (older - newer) * (at_newer / gap)
        at_value = miss(value)
        has_crossed, gain = at_value * at_newer < 0, 1 - at_value / np.where(is_open, at_newer, 1)
        at_older = np.where(has_crossed, at_newer, at_older * np.where(gain > 0, gain, 0.5))
        older, newer, at_newer = np.where(has_crossed, newer, older), value, at_value
    return np.asarray(newer)
