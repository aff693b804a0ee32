"""Array types, and the grouping that lets equal items be computed once."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]
Texts = NDArray[np.object_]

NO_ITEMS: Ints = np.empty(0, np.intp)
_BLOCK = 30_000  # Small enough for the processor's cache.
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
    digest = _digest([(key + 0.0).view(np.uint64) for key in keys])
    distinct, group = np.unique(digest, return_inverse=True)
    member = np.empty(len(distinct), np.intp)
    member[group] = np.arange(len(group))
    return member, group


def first_alike(*keys: NDArray[np.uint64]) -> Ints:
    """For each row the first with equal keys, found with no sort. Some only find themselves."""
    size = len(keys[0])
    bits, first = size.bit_length(), np.empty(size, np.intp)
    table = np.full(1 << bits, size, np.int32)
    for start in range(0, size, _BLOCK):
        part, rows = slice(start, start + _BLOCK), np.arange(start, min(start + _BLOCK, size))
        slot = (_digest([key[part] for key in keys]) >> np.uint64(64 - bits)).view(np.int64)
        np.minimum.at(table, slot, rows.astype(np.int32))
        found = table.take(slot).astype(np.intp)
        for key in keys:
            np.copyto(found, rows, where=key.take(found) != key[part])
        first[part] = found
    return first


def _digest(keys: Sequence[NDArray[np.uint64]]) -> NDArray[np.uint64]:
    digest = np.zeros(len(keys[0]), np.uint64)
    for start in range(0, len(digest), _BLOCK):
        part = digest[start : start + _BLOCK]
        for key in keys:
            part ^= key[start : start + _BLOCK]
            part *= _MIXER
            part ^= part >> _HALF
            part *= _MIXER
            part ^= part >> _NEARLY_HALF
    return digest


def sum_by(group: Ints, values: Floats, size: int = 0) -> Floats:
    if len(group) < _BLOCK:
        return np.bincount(group, values, size).astype(np.float64, copy=False)
    sums = np.zeros(max(size, int(group.max()) + 1))
    np.add.at(sums, group, values)  # Slower to start than `bincount`, and then faster.
    return sums


def ratio(top: Floats, bottom: Floats, otherwise: float = 0.0) -> Floats:
    """`top / bottom`, and `otherwise` where the bottom is not positive."""
    result = np.full(np.broadcast(top, bottom).shape, otherwise)
    np.divide(top, bottom, out=result, where=bottom > 0)
    return result


def pairs(first: Ints, second: Ints) -> tuple[Ints, Ints, Ints]:
    """Both halves of each distinct pair, and which pair each row is."""
    size = int(second.max(initial=0)) + 1
    distinct, pair = renumbered(first * size + second)
    leading = distinct // size
    return leading, distinct - leading * size, pair


def renumbered(numbers: Ints) -> tuple[Ints, Ints]:
    """As `np.unique` with its inverse, but several times as fast. None may be negative."""
    size = int(numbers.max(initial=-1)) + 1
    if size <= _SPARSEST_TABLE * len(numbers):
        occurs = np.zeros(size, np.bool_)
        occurs[numbers] = True
        distinct, place = np.flatnonzero(occurs), np.empty(size, np.int32)
        place[distinct] = np.arange(len(distinct))
        return distinct, numbers if len(distinct) == size else place.take(numbers).astype(np.intp)
    bits = len(numbers).bit_length()
    if size.bit_length() + bits > 63:
        return np.unique(numbers, return_inverse=True)
    # Sorting numbers that carry their rows in their low bits is far quicker than `argsort`.
    packed = numbers << bits
    packed |= np.arange(len(numbers))
    packed.sort()
    ordered, is_new = packed >> bits, np.ones(len(numbers), np.bool_)
    np.not_equal(ordered[1:], ordered[:-1], out=is_new[1:])
    packed &= (1 << bits) - 1
    rows = np.empty(len(numbers), np.intp)
    starts = np.flatnonzero(is_new)
    rows[packed] = np.arange(len(starts)).repeat(np.diff(starts, append=len(numbers)))
    return ordered[starts], rows


def places_in(ordered: Ints, wanted: Ints) -> Ints:
    """Where each wanted number is among the ordered ones, which must hold them all."""
    size = int(ordered.max(initial=-1)) + 1
    if size == len(ordered):
        return wanted
    if size > _SPARSEST_TABLE * len(wanted):
        return np.searchsorted(ordered, wanted)
    place = np.empty(size, np.int32)
    place[ordered] = np.arange(len(ordered))
    return place.take(wanted).astype(np.intp)
