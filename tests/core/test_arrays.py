"""The quick groupings, against numpy's own."""

import numpy as np
import pytest

from bayesrank_gui.core.arrays import bisect, renumbered


@pytest.mark.parametrize("size", [0, 1, 5000])
@pytest.mark.parametrize("step", [1, 3, 10**6, 10**15])
def test_numbers_close_together_or_far_apart_are_renumbered(size, step):
    numbers = np.random.default_rng(1).integers(0, 1000, size) * step
    distinct, place = np.unique(numbers, return_inverse=True)
    assert [each.tolist() for each in renumbered(numbers)] == [distinct.tolist(), place.tolist()]


def test_bisection_finds_square_roots():
    squares = np.array([2.0, 49, 90])
    low, high = bisect(lambda x: x * x >= squares, np.zeros(3), np.full(3, 10.0), 40)
    assert (low * low < squares).all()
    assert high == pytest.approx(np.sqrt(squares), abs=1e-10)
