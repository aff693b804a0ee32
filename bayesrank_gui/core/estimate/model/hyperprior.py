"""What is believed of a list's level, slope and spread before its ratings are seen."""

from dataclasses import dataclass

import numpy as np
import scipy

from bayesrank_gui.core.arrays import Floats

_USUAL_SPREAD, _SHAPE = 0.6, 2.0  # Half of the belief is on 0.35 to 1.
_ALIKE = 0.1  # The chance that the items do not differ at all.
# The typical rating rose with the count in seven of nine public sets. These are per unit of s.
_LEAN, _SLOPE_DEVIATION, _LEAST_SLOPE_DEVIATION = 0.3, 0.3, 0.05
# A part of a table is taken to have a little less spread than the whole, or else any.
_PART_OF_SPREAD, _SPREAD_DEVIATION, _UNLIKE_THE_TABLE = 0.85, 0.45, 0.2


@dataclass(frozen=True, eq=False)
class Hyperprior:
    """An entry for each list."""

    good: Floats
    bad: Floats
    """The typical rating is Beta(good, bad)."""
    lean: float = 0.0
    """1 where a slope is to be looked for and higher is better, -1 where lower is."""
    slope: float = 0.0
    """The table's, which a part of it keeps."""
    log_spread: tuple[float, float] | None = None
    """The mean and deviation of the table's."""

    @classmethod
    def vague(cls, lists: int, lean: float) -> "Hyperprior":
        """Jeffreys's for the level, under which rare events are learned alike in any unit."""
        return cls(np.full(lists, 0.5), np.full(lists, 0.5), lean)

    def slope_belief(self, spread: Floats) -> tuple[Floats, Floats]:
        """Its mean and variance, if there is a slope."""
        deviation = np.hypot(_SLOPE_DEVIATION * spread, _LEAST_SLOPE_DEVIATION)
        return self.lean * _LEAN * spread, deviation**2

    def spread_masses(self, logs: Floats) -> Floats:
        """For even steps of ln s, down the first axis: log-logistic, with a mass at the least."""
        step = logs[1] - logs[0]
        upper = scipy.special.expit(_SHAPE * (logs + step / 2 - np.log(_USUAL_SPREAD)))
        upper = upper * (1 - _ALIKE) + _ALIKE
        if self.log_spread is not None:
            mean, deviation = self.log_spread
            offset = logs + step / 2 - mean - np.log(_PART_OF_SPREAD)
            like = scipy.special.ndtr(offset / np.hypot(deviation, _SPREAD_DEVIATION))
            upper = _UNLIKE_THE_TABLE * upper + (1 - _UNLIKE_THE_TABLE) * like
        return np.asarray(np.diff(upper, axis=0, prepend=0))
