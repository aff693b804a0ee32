"""Several criteria as one rating."""

from dataclasses import replace

import numpy as np

from bayesrank_gui.core.arrays import sum_by
from bayesrank_gui.core.observations import Observations


def combine_criteria(seen: Observations) -> Observations:
    """Averages the criteria of each row equally, so that a review counts once."""
    if seen.criterion is None:
        return seen
    rows, first, row_of = np.unique(seen.row, return_index=True, return_inverse=True)
    given = np.bincount(row_of, minlength=len(rows))
    return replace(
        seen,
        row=rows,
        item=seen.item[first],
        count=seen.count[first],
        mean=(sum_by(row_of, seen.mean, len(rows)) / given).round(14),
        squares=None if seen.squares is None else seen.squares[first],
        rounding=None if seen.rounding is None else seen.rounding[first],
        rater=None if seen.rater is None else seen.rater[first],
        criterion=None,
    )
