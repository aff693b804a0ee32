"""A table's counts and averages, and whether one row's figures sum up a set of others."""

import numpy as np

from bayesrank_gui.core.arrays import Floats
from bayesrank_gui.tables.guess.details.spelling import COUNTED
from bayesrank_gui.tables.roles import Role, Shape
from bayesrank_gui.tables.shapes.body import Body

_NEARLY = (0.8, 1.25)  # A total this near the sum may include rows that the table leaves out.


class Figures:
    """`counts` and `means` have a row for each column, and a place for each row of the body."""

    def __init__(self, body: Body) -> None:
        layout, shape = body.layout, (-1, len(body.rows))
        counted = [column for column, role in enumerate(layout.roles) if role in COUNTED]
        if layout.shape is Shape.LEVELS and Role.COUNT in layout.roles:
            counted = layout.columns(Role.COUNT)  # The levels are shares of it.
        rated = [c for c in layout.rated_columns if c not in counted and not layout.packing]
        self.counts = np.reshape([body.numbers(column).counts() for column in counted], shape)
        self.means = np.reshape([body.numbers(column).ratings() for column in rated], shape)

    def terms(self) -> Floats:
        """For each place, what must be summed over a set of rows to test a total against them."""
        known, values = ~np.isnan(self.means), np.nan_to_num(self.means)
        weights = known * (np.nan_to_num(self.counts[0]) if len(self.counts) else 1.0)
        counts = (np.nan_to_num(self.counts), ~np.isnan(self.counts))
        return np.vstack([*counts, values, known, values * weights, weights])

    def agreement(self, place: int, sums: Floats, *, is_average: bool = False) -> int:
        """How many of the row's numbers sum up the parts. Zero if any of them does not."""
        of_counts, of_means = np.split(sums, [2 * len(self.counts)])
        counts = zip(self.counts[:, place], *of_counts.reshape(2, -1), strict=True)
        means = zip(self.means[:, place], *of_means.reshape(4, -1), strict=True)
        verdicts = [_count_agrees(is_average, *each) for each in counts if each[0] > 0 and each[2]]
        verdicts += [_mean_agrees(*each) for each in means if each[2] and not np.isnan(each[0])]
        return len(verdicts) if all(verdicts) else 0

    def is_nearly(self, place: int, sums: Floats) -> bool:
        own, parts = np.nansum(self.counts[:, place]), sums[: len(self.counts)].sum()
        return bool(own and _NEARLY[0] * parts <= own <= _NEARLY[1] * parts)


def _count_agrees(is_average: bool, own: float, total: float, parts: float) -> bool:
    is_mean = (is_average or own % 1 > 0) and abs(own - total / parts) < 0.51
    return own == total or is_mean


def _mean_agrees(own: float, total: float, parts: float, weighted: float, weight: float) -> bool:
    """Both the total and its parts may be rounded: to 96%, to 4.5 or to 0.96."""
    slack = 0.51 if own > 10 else 0.051 if own > 1 else 0.0051
    # A pivot table sums the averages unless it is told not to.
    wanted = (total / parts, weighted / weight if weight else np.nan, total)
    return any(abs(own - each) <= slack for each in wanted)
