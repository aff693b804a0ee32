"""Gamma distributions, one for each kind of item. Their latent axis is the logarithm."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import scipy

from bayesrank_gui.core.arrays import Floats, Ints
from bayesrank_gui.core.posterior.beta_quantiles import rough_log_quantile

_LEAST_SHAPE, _TINY, _FARTHEST = 0.05, 1e-300, 600.0


@dataclass(frozen=True, eq=False)
class Gammas:
    shape: Floats
    rate: Floats
    sign: int = 1
    """With -1 they are of 1 − θ."""

    @classmethod
    def from_moments(cls, mean: Floats, variance: Floats) -> "Gammas":
        mean = np.maximum(mean, 1e-15)
        shape = np.maximum(mean * mean / variance, _LEAST_SHAPE)
        return cls(shape, shape / mean)

    @classmethod
    def joined(cls, parts: Sequence["Gammas"]) -> "Gammas":
        shapes, rates = zip(*((part.shape, part.rate) for part in parts), strict=True)
        return cls(np.concatenate(shapes), np.concatenate(rates), parts[0].sign)

    def __len__(self) -> int:
        return len(self.shape)

    def __getitem__(self, index: Ints | slice) -> "Gammas":
        return Gammas(self.shape[index], self.rate[index], self.sign)

    @property
    def mean(self) -> Floats:
        return self._turned(self.shape / self.rate)

    @property
    def variance(self) -> Floats:
        return self.shape / self.rate**2

    def mirrored(self) -> "Gammas":
        return replace(self, sign=-self.sign)

    def blurred(self, step: Floats) -> "Gammas":
        if not step.any():
            return self
        wider = self.from_moments(self.shape / self.rate, self.variance + step**2 / 12)
        return replace(wider, sign=self.sign)

    def quantile(self, share: Floats | float) -> Floats:
        inverse = scipy.special.gammaincinv if self.sign > 0 else scipy.special.gammainccinv
        return self._turned(inverse(self.shape, share) / self.rate)

    def density(self, x: Floats) -> Floats:
        scaled = self.rate * np.maximum(self._turned(x), _TINY)
        log = scipy.special.xlogy(self.shape - 1, scaled) - scaled
        return np.asarray(self.rate * np.exp(log - scipy.special.gammaln(self.shape)))

    def chance_above_value(self, value: float) -> Floats:
        return self._beyond(np.maximum(self._turned(np.array([value])), 0))[:, 0]

    def latent_quantile(self, share: Floats | float) -> Floats:
        """Approximate: for laying out grids and estimating ranks."""
        below = np.broadcast_to(share if self.sign > 0 else 1 - share, self.shape.shape)
        return np.asarray(self.sign * (rough_log_quantile(self.shape, below) - np.log(self.rate)))

    def chance_above(self, latent: Floats) -> Floats:
        return self._beyond(self._untransformed(latent))

    def from_latent(self, latent: Floats) -> Floats:
        return self._turned(self._untransformed(latent))

    def _untransformed(self, latent: Floats) -> Floats:
        return np.exp(np.minimum(self.sign * latent, _FARTHEST))

    def _beyond(self, values: Floats) -> Floats:
        tail = scipy.special.gammaincc if self.sign > 0 else scipy.special.gammainc
        return np.asarray(tail(self.shape[:, None], self.rate[:, None] * values))

    def _turned(self, values: Floats) -> Floats:
        return values if self.sign > 0 else 1 - values
