"""Chances whose log odds are Normal. The log odds are the latent axis."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy

from bayesrank_gui.core.arrays import Floats, Ints
from bayesrank_gui.core.posterior.normals import Normals

# The trapezoid rule, which for a Normal's weights is exact to about 1e-5 up to a deviation of 4.
_NODES = np.linspace(-5, 5, 29)
_WEIGHTS = np.exp(-(_NODES**2) / 2) / np.exp(-(_NODES**2) / 2).sum()
_EDGE = 1e-15


@dataclass(frozen=True, eq=False)
class LogitNormals:
    latent: Normals

    @classmethod
    def of(cls, mean: Floats, variance: Floats) -> "LogitNormals":
        """Both are of the log odds."""
        return cls(Normals(mean, np.sqrt(variance)))

    @classmethod
    def joined(cls, parts: Sequence["LogitNormals"]) -> "LogitNormals":
        return cls(Normals.joined([part.latent for part in parts]))

    def __len__(self) -> int:
        return len(self.latent)

    def __getitem__(self, index: Ints | slice) -> "LogitNormals":
        return LogitNormals(self.latent[index])

    @property
    def _at_nodes(self) -> Floats:
        return self.from_latent(self.latent.mean[:, None] + self.latent.deviation[:, None] * _NODES)

    @cached_property
    def mean(self) -> Floats:
        return np.asarray(self._at_nodes @ _WEIGHTS)

    @property
    def variance(self) -> Floats:
        return np.asarray((self._at_nodes - self.mean[:, None]) ** 2 @ _WEIGHTS)

    def mirrored(self) -> "LogitNormals":
        return LogitNormals(Normals(-self.latent.mean, self.latent.deviation))

    def blurred(self, step: Floats) -> "LogitNormals":
        if not step.any():
            return self
        return LogitNormals(self.latent.blurred(step / (self.mean * (1 - self.mean))))

    def quantile(self, share: Floats | float) -> Floats:
        return self.from_latent(self.latent.quantile(share))

    def density(self, x: Floats) -> Floats:
        x = x.clip(_EDGE, 1 - _EDGE)
        return np.asarray(self.latent.density(scipy.special.logit(x)) / (x * (1 - x)))

    def chance_above_value(self, value: float) -> Floats:
        return self.latent.chance_above_value(float(scipy.special.logit(value)))

    def latent_quantile(self, share: Floats | float) -> Floats:
        return self.latent.quantile(share)

    def chance_above(self, latent: Floats) -> Floats:
        return self.latent.chance_above(latent)

    @staticmethod
    def from_latent(latent: Floats) -> Floats:
        return scipy.special.expit(latent)
