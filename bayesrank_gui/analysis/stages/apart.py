"""Each criterion ranked by itself. No weight or target bears on that, so it outlives them."""

from collections.abc import Callable
from functools import cache, cached_property, partial

import numpy as np

from bayesrank_gui.core.arrays import Bools, Floats
from bayesrank_gui.core.ranking import rank_items
from bayesrank_gui.core.ratings import Ratings
from bayesrank_gui.core.settings import Settings

ByGroup = list[tuple[Ratings, ...]]


class Alone:
    """One criterion in one group."""

    def __init__(self, is_rated: bool, settings: Settings, ratings: Callable[[], Ratings]) -> None:
        self.is_rated, self.settings, self._ratings = is_rated, settings, ratings
        self.is_worked_out = False

    @cached_property
    def estimate(self) -> Floats:
        found = np.full(len(self._ratings()), np.nan)
        if self.is_rated:
            found = rank_items(self._ratings(), self.settings).item_estimates
        self.is_worked_out = True
        return found


class Apart:
    """For one set of rows and adjustments."""

    def __init__(self, is_rated: Bools, ratings: Callable[[], ByGroup]) -> None:
        """Both are groups by criteria. The ratings are worked out when first needed."""
        self._is_rated, self._ratings = is_rated, cache(ratings)
        self._latest: list[list[Alone]] = []

    def by_group(self, settings: Settings) -> list[list[Alone]]:
        settings = settings.model_copy(update={"weights": {}, "target": None, "top": None})
        found = self._latest
        if not found or found[0][0].settings != settings:
            found = self._latest = [
                [
                    Alone(is_rated, settings, partial(_one, self._ratings, group, index))
                    for index, is_rated in enumerate(row)
                ]
                for group, row in enumerate(self._is_rated.tolist())
            ]
        return found


def _one(ratings: Callable[[], ByGroup], group: int, index: int) -> Ratings:
    return ratings()[group][index]
