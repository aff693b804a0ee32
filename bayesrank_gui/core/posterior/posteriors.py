"""Posterior distributions on 0..1, held as arrays for all kinds of item at once.

Comparisons between items use a "latent" axis that keeps the order of values: the logit for a
Beta, which tells apart values that crowd against 0 or 1, and the value itself for a Normal.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

import numpy as np
import scipy

from bayesrank_gui.core.arrays import Floats, Ints
from bayesrank_gui.core.posterior.betas import Betas


@dataclass(frozen=True, eq=False)
class Normals:
    mean: Floats
    deviation: Floats

    def __len__(self) -> int:
        return len(self.mean)

    def __getitem__(self, index: Ints | slice) -> "Normals":
        return Normals(self.mean[index], self.deviation[index])

    @property
    def variance(self) -> Floats:
        return self.deviation**2

    def mirrored(self) -> "Normals":
        return Normals(1 - self.mean, self.deviation)

    def blurred(self, step: Floats) -> "Normals":
        return Normals(self.mean, np.sqrt(self.variance + step**2 / 12))

    def quantile(self, share: Floats | float) -> Floats:
        return self.latent_quantile(share)

    def density(self, x: Floats) -> Floats:
        z = (x - self.mean) / self.deviation
        result: Floats = np.exp(-z * z / 2) / (self.deviation * np.sqrt(2 * np.pi))
        return result

    def latent_quantile(self, share: Floats | float) -> Floats:
        return self.mean + self.deviation * scipy.special.ndtri(share)

    def chance_above(self, latent: Floats) -> Floats:
        return scipy.special.ndtr((self.mean[:, None] - latent) / self.deviation[:, None])

    def chance_above_value(self, value: float) -> Floats:
        return self.chance_above(np.array([value]))[:, 0]

    @staticmethod
    def from_latent(latent: Floats) -> Floats:
        return latent


Posteriors = Betas | Normals


def quantiles(lists: Sequence[Posteriors], *shares: float) -> list[Floats]:
    """For each list, a row for each share. For a short list a call costs more than its work."""
    column = np.array(shares)[:, None]
    found: dict[Posteriors, Floats] = {}
    if betas := [each for each in lists if isinstance(each, Betas)]:
        found |= _split(Betas.joined(betas).quantile(column), betas)
    return [found[each] if each in found else each.quantile(column) for each in lists]


def _split(joined: Floats, lists: Sequence[Posteriors]) -> dict[Posteriors, Floats]:
    bounds = pairwise(accumulate(map(len, lists), initial=0))
    return {each: joined[:, start:end] for each, (start, end) in zip(lists, bounds, strict=True)}
