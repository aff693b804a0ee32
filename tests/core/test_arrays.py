"""The quick groupings, against numpy's own."""

import numpy as np
import pytest

from bayesrank_gui.core.arrays import first_alike, places_in, renumbered


@pytest.mark.parametrize("size", [0, 1, 5000])
@pytest.mark.parametrize("step", [1, 3, 10**6, 10**15])
def test_numbers_close_together_or_far_apart_are_renumbered(size, step):
    numbers = np.random.default_rng(1).integers(0, 1000, size) * step
    distinct, place = np.unique(numbers, return_inverse=True)
    assert [each.tolist() for each in renumbered(numbers)] == [distinct.tolist(), place.tolist()]
    assert places_in(distinct, numbers).tolist() == place.tolist()


def test_rows_are_matched_only_with_equal_ones_above_and_nearly_all_are():
    keys = np.random.default_rng(1).integers(0, 60, (2, 100_000), np.uint64)
    first = first_alike(*keys)
    assert (keys[:, first] == keys).all()
    assert (first <= np.arange(len(first))).all()
    assert len(np.unique(first)) < 0.1 * len(first)
