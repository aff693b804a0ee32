"""Skewed posteriors: Normal on a latent axis that is the logarithm of the distance from a bound."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import scipy

from bayesrank_gui.core.arrays import Floats, Ints, Values
from bayesrank_gui.core.posterior.normals import Normals

_NEAREST = 1e-9  # To the bound, as a share of the centre's distance from it.


@dataclass(frozen=True)
class Bend:
    """The Box-Cox logarithm, with a slope of 1 at the centre. With a rate of 0 it is straight."""

    centre: float = 0.0
    rate: float = 0.0
    """One over the distance from the bound up to the centre. Negative for an upper bound."""

    def stretch(self, value: Values) -> Values:
        """One over the slope."""
        stretch: Values = np.maximum(1 + self.rate * (value - self.centre), _NEAREST)
        return stretch

    def to_latent(self, value: Floats) -> Floats:
        return np.log(self.stretch(value)) / self.rate if self.rate else value - self.centre

    def from_latent(self, latent: Floats) -> Floats:
        if not self.rate:
            return self.centre + latent
        return self.centre + np.expm1(np.minimum(self.rate * latent, 300)) / self.rate

    def latent_variance(self, variance: Floats) -> Floats:
        """Of a value that has this variance, over the square of its stretch."""
        return np.log1p(self.rate**2 * variance) / self.rate**2 if self.rate else variance


@dataclass(frozen=True, eq=False)
class Lognormals:
    bend: Bend
    latent: Normals

    @classmethod
    def from_moments(cls, bend: Bend, mean: Floats, variance: Floats) -> "Lognormals":
        variance = bend.latent_variance(variance / bend.stretch(mean) ** 2)
        return cls(
            bend, Normals(bend.to_latent(mean) - bend.rate * variance / 2, np.sqrt(variance))
        )

    @classmethod
    def joined(cls, parts: Sequence["Lognormals"]) -> "Lognormals":
        return cls(parts[0].bend, Normals.joined([part.latent for part in parts]))

    def __len__(self) -> int:
        return len(self.latent)

    def __getitem__(self, index: Ints | slice) -> "Lognormals":
        return Lognormals(self.bend, self.latent[index])

    @property
    def mean(self) -> Floats:
        return self.bend.from_latent(self.latent.mean + self.bend.rate * self.latent.variance / 2)

    @property
    def variance(self) -> Floats:
        growth = scipy.special.exprel(self.bend.rate**2 * self.latent.variance)
        return np.asarray(self.bend.stretch(self.mean) ** 2 * self.latent.variance * growth)

    def mirrored(self) -> "Lognormals":
        bend = Bend(1 - self.bend.centre, -self.bend.rate)
        return Lognormals(bend, Normals(-self.latent.mean, self.latent.deviation))

    def blurred(self, step: Floats) -> "Lognormals":
        if not step.any():
            return self
        return self.from_moments(self.bend, self.mean, self.variance + step**2 / 12)

    def quantile(self, share: Floats | float) -> Floats:
        return self.from_latent(self.latent.quantile(share))

    def density(self, x: Floats) -> Floats:
        return self.latent.density(self.bend.to_latent(x)) / self.bend.stretch(x)

    def chance_above_value(self, value: float) -> Floats:
        return self.chance_above(self.bend.to_latent(np.array([value])))[:, 0]

    def latent_quantile(self, share: Floats | float) -> Floats:
        return self.latent.quantile(share)

    def chance_above(self, latent: Floats) -> Floats:
        return self.latent.chance_above(latent)

    def from_latent(self, latent: Floats) -> Floats:
        return self.bend.from_latent(latent)
