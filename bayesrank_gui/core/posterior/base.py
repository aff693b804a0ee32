"""What every family of posteriors can do. They are held as arrays, for all kinds of item at once.

Comparisons between items use a "latent" axis that keeps the order of values, such as the logit,
which tells apart values that crowd against an end.
"""

from collections.abc import Sequence
from typing import Protocol, Self

import numpy as np

from bayesrank_gui.core.arrays import Floats, Ints


class Posteriors(Protocol):
    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self: ...

    def __len__(self) -> int: ...

    def __getitem__(self, index: Ints | slice) -> Self: ...

    @property
    def mean(self) -> Floats: ...

    @property
    def variance(self) -> Floats: ...

    def mirrored(self) -> Self:
        """Of 1 − θ."""

    def blurred(self, step: Floats) -> Self:
        """Widened by the variance of rounding to `step`."""

    def quantile(self, share: Floats | float) -> Floats:
        """A column of shares gives a row for each."""

    def density(self, x: Floats) -> Floats: ...

    def chance_above_value(self, value: float) -> Floats: ...

    def latent_quantile(self, share: Floats | float) -> Floats: ...

    def chance_above(self, latent: Floats) -> Floats:
        """A row for each distribution. The values are one row for all, or a row for each."""

    def from_latent(self, latent: Floats) -> Floats: ...


def quantiles(lists: Sequence[Posteriors], *shares: float) -> list[Floats]:
    """For each list, a row for each share. For a short list a call costs more than its work."""
    joined = lists[0].joined(lists).quantile(np.array(shares)[:, None])
    return np.split(joined, np.cumsum([len(each) for each in lists[:-1]], dtype=np.intp), axis=1)
