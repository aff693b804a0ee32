"""Array types, and the few operations on them that numpy lacks."""

from collections.abc import Callable
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]
Texts = NDArray[np.object_]

Values = TypeVar("Values", float, Floats)
NO_ITEMS: Ints = np.empty(0, np.intp)
_SPARSEST_TABLE = 6  # A table with more slots for each number is slower than a sort.
_MIXER, _HALF, _NEARLY_HALF = (np.array(n, np.uint64) for n in (0x9E3779B97F4A7C15, 32, 29))


class PerItem:
    """A number for each item, stored once for each group of equal ones. Indexed like an array."""

    def __init__(self, by_group: Floats, group: Ints, otherwise: float) -> None:
        """`otherwise` is for the items of group -1."""
        self._values, self._group = np.concatenate([by_group, [otherwise]]), group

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
        digest ^= (key + 0.0).view(np.uint64)
        for shift in (_HALF, _NEARLY_HALF):
            digest *= _MIXER
            digest ^= digest >> shift
    distinct, group = np.unique(digest, return_inverse=True)
    member = np.empty(len(distinct), np.intp)
    member[group] = np.arange(len(group))
    return member, group


def sum_by(group: Ints, values: Floats, size: int = 0) -> Floats:
    return np.bincount(group, values, size).astype(np.float64, copy=False)


def ratio(top: Floats, bottom: Floats, otherwise: float = 0.0) -> Floats:
    """`top / bottom`, and `otherwise` where the bottom is not positive."""
    result = np.full(np.broadcast(top, bottom).shape, otherwise, np.float64)
    np.divide(top, bottom, out=result, where=bottom > 0)
    return result


def pairs(first: Ints, second: Ints) -> tuple[Ints, Ints, Ints]:
    """Both halves of each distinct pair, and which pair each row is."""
    size = int(second.max(initial=0)) + 1
    distinct, pair = renumbered(first * size + second)
    leading = distinct // size
    return leading, distinct - leading * size, pair


def renumbered(numbers: Ints) -> tuple[Ints, Ints]:
    """As `np.unique` with its inverse, but with no sort where it can. None may be negative."""
    size = int(numbers.max(initial=-1)) + 1
    if size > _SPARSEST_TABLE * len(numbers):
        return np.unique(numbers, return_inverse=True)
    occurs = np.zeros(size, np.bool_)
    occurs[numbers] = True
    return np.flatnonzero(occurs), (np.cumsum(occurs) - 1)[numbers]


def bisect(
    holds: Callable[[Floats], Bools], low: Floats, high: Floats, halvings: int
) -> tuple[Floats, Floats]:
    """Narrows each bracket to where `holds` turns true, which it is at `high` and not at `low`."""
    for _ in range(halvings):
        middle = (low + high) / 2
        is_past = holds(middle)
        low, high = np.where(is_past, low, middle), np.where(is_past, middle, high)
    return low, high
