"""Beta distributions, one for each kind of item. Their latent axis is the logit."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import scipy

from bayesrank_gui.core.arrays import Floats, Ints
from bayesrank_gui.core.posterior.beta_quantiles import beta_quantile, rough_logit_quantile

_EDGE = 1e-15
_LEAST_SHAPE, _MOST_CONCENTRATION = 0.05, 1e12


@dataclass(frozen=True, eq=False)
class Betas:
    a: Floats
    b: Floats

    @classmethod
    def from_moments(cls, mean: Floats, variance: Floats) -> "Betas":
        mean = mean.clip(_EDGE, 1 - _EDGE)
        concentration = np.maximum(mean * (1 - mean) / variance - 1, 1e-3)
        return cls(mean * concentration, (1 - mean) * concentration)

    @classmethod
    def joined(cls, parts: Sequence["Betas"]) -> "Betas":
        return cls(np.concatenate([p.a for p in parts]), np.concatenate([p.b for p in parts]))

    def __len__(self) -> int:
        return len(self.a)

    def __getitem__(self, index: Ints | slice) -> "Betas":
        return Betas(self.a[index], self.b[index])

    @property
    def mean(self) -> Floats:
        return self.a / (self.a + self.b)

    @property
    def variance(self) -> Floats:
        total = self.a + self.b
        return self.a * self.b / (total * total * (total + 1))

    def mirrored(self) -> "Betas":
        return Betas(self.b, self.a)

    def tamed(self) -> "Betas":
        """With some width: never all at one end, nor narrower than floats can tell."""
        shrink = np.minimum(1, _MOST_CONCENTRATION / (self.a + self.b))
        return Betas(
            np.maximum(self.a * shrink, _LEAST_SHAPE), np.maximum(self.b * shrink, _LEAST_SHAPE)
        )

    def blurred(self, step: Floats) -> "Betas":
        """Widened by the variance of rounding the mean to `step`."""
        if not step.any():
            return self.tamed()
        # "100%" can only have been rounded up, so its interval is half as wide and all on one side.
        mean = self.mean
        at_end = np.minimum(mean, 1 - mean) < step / 4
        added = np.where(at_end, step / 2, step) ** 2 / 12
        wider = Betas.from_moments(mean.clip(step / 4, 1 - step / 4), self.variance + added)
        return Betas(
            np.where(step > 0, wider.a, self.a), np.where(step > 0, wider.b, self.b)
        ).tamed()

    def quantile(self, share: Floats | float) -> Floats:
        return beta_quantile(self.a, self.b, share)

    def density(self, x: Floats) -> Floats:
        log = scipy.special.xlogy(self.a - 1, x) + scipy.special.xlog1py(self.b - 1, -x)
        result: Floats = np.exp(log - scipy.special.betaln(self.a, self.b))
        return result

    def latent_quantile(self, share: Floats | float) -> Floats:
        """Approximate: for laying out grids and estimating ranks."""
        return rough_logit_quantile(self.a, self.b, np.broadcast_to(share, self.a.shape))

    def chance_above(self, latent: Floats) -> Floats:
        a, b, upper = self.a[:, None], self.b[:, None], latent >= 0
        nearer_end = scipy.special.expit(-np.abs(latent))
        tail = scipy.special.betainc(np.where(upper, b, a), np.where(upper, a, b), nearer_end)
        return np.where(upper, tail, 1 - tail)

    def chance_above_value(self, value: float) -> Floats:
        return np.asarray(scipy.special.betainc(self.b, self.a, 1 - value), np.float64)

    @staticmethod
    def from_latent(latent: Floats) -> Floats:
        return scipy.special.expit(latent)
