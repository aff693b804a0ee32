"""Array types, and the grouping that lets equal items be computed once."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]
Texts = NDArray[np.object_]

NO_ITEMS: Ints = np.empty(0, np.intp)
_MIXER = np.uint64(0x9E3779B97F4A7C15)


class PerItem:
    """A number for each item, stored once for each group of equal ones. Indexed like an array."""

    def __init__(self, by_group: Floats, group: Ints, otherwise: float) -> None:
        """`otherwise` is for the items of group -1."""
        self._values, self._group = np.append(by_group, otherwise), group

    def __getitem__(self, items: Ints) -> Floats:
        return self._values[self._group[items]]

    def item(self, item: int) -> float:
        value: float = self._values.item(self._group.item(item))
        return value

    @property
    def occurring(self) -> Floats:
        """Every value that an item in a group has, for a quick least or greatest."""
        return self._values[:-1]


def group_equal(*keys: Floats) -> tuple[Ints, Ints]:
    """One member of each group of rows with equal keys, and the group of every row.

    Groups are numbered by a hash of their keys, so the numbering ignores the order of the rows.
    """
    digest = np.zeros(len(keys[0]), np.uint64)
    for key in keys:
        digest = (digest ^ (key + 0.0).view(np.uint64)) * _MIXER
        digest = (digest ^ (digest >> np.uint64(32))) * _MIXER
        digest ^= digest >> np.uint64(29)
    distinct, group = np.unique(digest, return_inverse=True)
    member = np.empty(len(distinct), np.intp)
    member[group] = np.arange(len(group))
    return member, group


def sum_by(group: Ints, values: Floats, size: int = 0) -> Floats:
    return np.bincount(group, values, size).astype(np.float64, copy=False)


def ratio(top: Floats, bottom: Floats, otherwise: float = 0.0) -> Floats:
    """`top / bottom`, and `otherwise` where the bottom is not positive."""
    result = np.full(np.broadcast(top, bottom).shape, otherwise)
    np.divide(top, bottom, out=result, where=bottom > 0)
    return result


def pairs(first: Ints, second: Ints) -> tuple[Ints, Ints, Ints]:
    """Both halves of each distinct pair, and which pair each row is."""
    size = int(second.max(initial=0)) + 1
    distinct, pair = np.unique(first * size + second, return_inverse=True)
    return distinct // size, distinct % size, pair


def renumbered(numbers: Ints) -> tuple[Ints, Ints]:
    """As `np.unique` with its inverse, but with no sort."""
    occurs = np.bincount(numbers) > 0
    return np.flatnonzero(occurs), (np.cumsum(occurs) - 1)[numbers]
