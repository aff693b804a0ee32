"""Counts, means and tallies, against the same ratings counted afresh."""

from dataclasses import replace

import numpy as np

from bayesrank_gui.core.observations import ratings_of
from tests.core.judging import drawn, scored


def test_reordered_ratings_are_those_of_the_renumbered_items():
    seen, order = scored(*drawn(40, 12, 5)), np.random.default_rng(1).permutation(40)
    place = {item: index for index, item in enumerate(order)}
    expected = ratings_of(replace(seen, item=np.array([place[item] for item in seen.item])))
    found = ratings_of(seen).reordered(order)
    for field in ("count", "mean", "squares", "rounding"):
        assert getattr(found, field).tolist() == getattr(expected, field).tolist()
    ours, theirs = (sorted(zip(*vars(r.tally).values(), strict=True)) for r in (found, expected))
    assert ours == theirs
