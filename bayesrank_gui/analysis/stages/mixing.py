"""The column that is allowed for, learned from the whole table."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from bayesrank_gui.core.adjust.dispersion import Strata
from bayesrank_gui.core.adjust.mix import Mixed, MixFit, allow_for_mix, fit_mix
from bayesrank_gui.core.arrays import Bools, pairs, ratio, sum_by
from bayesrank_gui.core.observations import Observations
from bayesrank_gui.tables.levels import Levels, levels_of
from bayesrank_gui.tables.sheet import Column

_MOST_EXPLAINED = 0.7
Obstacle = Literal["one value", "one for each item", "one for each row"]


@dataclass(frozen=True, eq=False)
class Mixing:
    title: str
    column: Column
    whole: Observations
    passes: Bools | None = None
    """The rows that a filter on this very column leaves. Their mix is then the usual one."""

    @cached_property
    def _seen(self) -> Observations:
        is_used = self.whole.count > 0
        return self.whole[is_used if self.passes is None else is_used & self.passes[self.whole.row]]

    @cached_property
    def levels(self) -> Levels:
        return levels_of(self.column, self._seen)

    @cached_property
    def fit(self) -> MixFit | None:
        has_levels = len(self.levels.names) > 1
        return fit_mix(self._seen, self.levels.of_row[self._seen.row]) if has_levels else None

    @cached_property
    def obstacle(self) -> Obstacle | None:
        if self.fit:
            return None
        if len(self.levels.names) < 2:
            return "one value"
        item = pairs(self._seen.item, self.levels.of_row[self._seen.row])[0]
        return "one for each item" if np.bincount(item).max() < 2 else "one for each row"

    @property
    def follows_the_ratings(self) -> bool:
        """As "Promoter" does from a 9. No kind of case tells so much of a rating."""
        seen = self._seen
        if not (seen.measure.is_bounded and seen.squares is None and len(seen.row)):
            return False
        level, miss = self.levels.of_row[seen.row], seen.mean - np.average(seen.mean, 0, seen.count)
        between = ratio(sum_by(level, seen.count * miss) ** 2, sum_by(level, seen.count)).sum()
        return bool(between > _MOST_EXPLAINED * (seen.count @ miss**2))

    def applied(self, seen: Observations) -> Mixed | None:
        """To any part of the table."""
        if not (self.fit and len(seen.row)):
            return None
        return allow_for_mix(seen, self.levels.of_row[seen.row], self.fit)

    def divided(self, strata: Strata) -> Strata:
        """That the levels differ is no noise, since it is allowed for."""
        level = self.levels.of_row
        return Strata(pairs(strata.kind, level)[2], pairs(strata.occasion, level)[2])
