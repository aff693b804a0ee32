"""What comparisons between items go by. Only within one scenario are the items independent."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from bayesrank_gui.core.arrays import Floats, Ints
from bayesrank_gui.core.posterior.base import Posteriors


@dataclass(frozen=True, eq=False)
class Scenarios:
    """They are equally likely. In each, an item has one of a few posteriors."""

    shares: Floats
    """The chance of each such posterior, by branch, scenario and kind."""
    posteriors: Posteriors
    """In the order of the flattened `shares`."""

    @classmethod
    def single(cls, posteriors: Posteriors) -> "Scenarios":
        return cls(np.ones((1, 1, len(posteriors))), posteriors)

    def __getitem__(self, kinds: Ints) -> "Scenarios":
        branches, scenarios, size = self.shares.shape
        places = np.arange(branches * scenarios)[:, None] * size + kinds
        return Scenarios(self.shares[..., kinds], self.posteriors[places.ravel()])

    def __iter__(self) -> Iterator["Scenarios"]:
        """Each by itself."""
        places = np.arange(self.shares.size).reshape(self.shares.shape)
        for each in range(self.shares.shape[1]):
            yield Scenarios(
                self.shares[:, each : each + 1], self.posteriors[places[:, each].ravel()]
            )

    def mirrored(self) -> "Scenarios":
        return Scenarios(self.shares, self.posteriors.mirrored())

    def mixed(self, rows: Floats) -> Floats:
        """From a row for each posterior to one for each scenario and kind."""
        return np.asarray((self.shares[..., None] * rows.reshape(*self.shares.shape, -1)).sum(0))
