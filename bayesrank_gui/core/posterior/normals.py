"""Normal distributions, one for each kind of item. Their latent axis is the value itself."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import scipy

from bayesrank_gui.core.arrays import Floats, Ints


@dataclass(frozen=True, eq=False)
class Normals:
    mean: Floats
    deviation: Floats

    @classmethod
    def joined(cls, parts: Sequence["Normals"]) -> "Normals":
        return cls(
            np.concatenate([p.mean for p in parts]), np.concatenate([p.deviation for p in parts])
        )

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
