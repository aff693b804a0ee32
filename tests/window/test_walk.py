"""WALKS and WALK_STEPS in the environment make it longer."""

import os

import pytest

from tests.window.walk import TABLES, Walk


@pytest.mark.parametrize("seed", range(int(os.environ.get("WALKS", len(TABLES)))))
def test_a_random_walk_over_all_features_raises_nothing_and_loses_no_choice(
    user, seed, tmp_path, monkeypatch
):
    walk = Walk(user, seed, tmp_path, monkeypatch)
    walk.go(int(os.environ.get("WALK_STEPS", 60)))
    assert len(set(walk.trail)) > 10
