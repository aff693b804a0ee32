"""Whether numbers are places: 1, 2, 3 and so on, with ties or a few gaps."""

from collections.abc import Iterable

import numpy as np

from bayesrank_gui.core.arrays import Floats

_FEWEST, _MOST_LISTS, _MOSTLY, _FEW_TIES, _FEW_GAPS = 3, 200, 0.7, 0.7, 0.15


def are_placings(lists: Iterable[Floats], *, fewest_lists: int = 2) -> bool:
    """Each list is one race's, or one judge's. Those too short to tell are passed over."""
    found: list[bool] = []
    for values in lists:
        if len(given := np.sort(values[~np.isnan(values)])) >= _FEWEST:
            found.append(_runs_from_1(given))
            if len(found) == _MOST_LISTS:
                break
    return len(found) >= fewest_lists and bool(np.mean(found) > _MOSTLY)


def _runs_from_1(values: Floats) -> bool:
    """A tie may be written 1 2 2 4, 1 2.5 2.5 4 or 1 2 2 3. `values` are in order."""
    size, distinct = len(values), np.unique(values)
    if len(distinct) < 2 or (values * 2 % 1).any():
        return False
    best, worst = np.searchsorted(values, values) + 1, np.searchsorted(values, values, "right")
    # Stars fit these patterns too once nearly all of them are ties.
    if (values == best).all() or (values == (best + worst) / 2).all():
        return 2 * len(distinct) >= size
    is_dense = distinct[-1] == len(distinct)
    is_near = np.abs(values - best).max() <= _FEW_GAPS * size
    return bool(values[0] == 1 and len(distinct) >= _FEW_TIES * size and (is_dense or is_near))
