"""Works out the scale that a column of ratings is on."""

import re

import numpy as np

from bayesrank_gui.core.arrays import Floats
from bayesrank_gui.tables.vocabulary import fold

_USUAL_TOPS = (5.0, 10.0, 20.0, 100.0)
_ENOUGH_TO_SEE_THE_TOP = 30
_LEAST_REACH, _MOST_ABOVE_TOP = 0.6, 0.1
# An unusual top takes brackets or words, or "Weeks 1-12" and "2024/25" would be scales.
_ANY_TOP = r"[2-9]|[1-9]\d{1,2}|1000"
_RANGE_IN_HEADER = re.compile(
    r"(?:(?P<open>[(\[])|(?<![\d-]))(?P<low>0|1) ?(?:-|–|to|bis|a|\.\.) ?"
    rf"(?P<high>4|5|6|7|9|10|20|100|(?(open)(?:{_ANY_TOP})(?=[)\]])|(?!)))\b"
)
_TOP_IN_HEADER = re.compile(
    r"(?:(?P<sure>out of|[(\[]/)|/|von|sur) ?"
    rf"(?P<high>4|5|6|7|10|20|100|(?(sure)(?:{_ANY_TOP})|(?!)))\b(?![,.]\d)"
)
_POINTS = r"(?:pts?|points?|marks?|punkte|pkt|puntos|pontos|punti)\b\.?"
_CLOSING = r"(?= ?(?:[)\]]|$))"
_MAXIMUM_IN_HEADER = re.compile(
    rf"(?:(?<![\d/])/|\bmax(?:imum|imal)?\b\.?(?: {_POINTS}| score)?[ :=]*) ?"
    rf"(?P<high>[2-9]|[1-9]\d{{1,2}})(?: ?{_POINTS})?{_CLOSING}"
)
# "Build (30 pts)" may also be the weight of a rating from 1 to 5.
_WORTH_IN_HEADER = re.compile(
    rf"(?<![\w.,])(?P<high>{_ANY_TOP})(?: ?{_POINTS}| max\b|(?<=\(\d[05])(?=\)$))"
)
_LEAST_OF_WORTH = 0.5


def guess_scale(
    values: Floats, out_of: Floats, header: str, *, single: bool
) -> tuple[float, float]:
    """`single` says that the values are single ratings, not averages. NaNs are passed over."""
    values = values[~np.isnan(values)]
    if stated := _RANGE_IN_HEADER.search(fold(header)):
        return float(stated["low"]), float(stated["high"])
    if in_cells := _top_in_cells(values, out_of):
        top = in_cells
    elif in_header := _top_in_header(values, header):
        top = in_header
    elif single and len(values) and np.isin(values, (0, 1)).mean() > 0.98:
        return 0.0, 1.0
    elif (values < 0).sum() > _slips(values) and np.abs(values).max() <= 100:
        reach = float(np.ceil(np.abs(values).max()))
        return -reach, reach
    else:
        top = _top(values, single)
    return _bottom(values, top), top


def scale_of_points(values: Floats, out_of: Floats, header: str) -> tuple[float, float]:
    """For a scale that is stated. Points start at 0, unless the header gives both ends."""
    low, high = guess_scale(values, out_of, header, single=True)
    return low if _RANGE_IN_HEADER.search(fold(header)) else 0.0, high


def states_its_scale(values: Floats, out_of: Floats, header: str) -> bool:
    stated = _RANGE_IN_HEADER.search(fold(header)) or _top_in_header(values, header)
    return bool(stated or _top_in_cells(values, out_of))


def passes_top(values: Floats, out_of: Floats, top: float) -> bool:
    """Whether too many are above it to be slips. One that names a higher top is just marked."""
    above = int((values > top).sum() - (out_of > top).sum())
    return above > max(2, _MOST_ABOVE_TOP * len(values))


def _top_in_header(values: Floats, header: str) -> float | None:
    header = fold(header)
    if stated := _TOP_IN_HEADER.search(header) or _MAXIMUM_IN_HEADER.search(header):
        return float(stated["high"])
    if not (worth := _WORTH_IN_HEADER.search(header)):
        return None
    top = float(worth["high"])
    fits = (values > _LEAST_OF_WORTH * top).any() and (values > top).sum() <= _slips(values)
    return top if fits else None


def _top_in_cells(values: Floats, out_of: Floats) -> float | None:
    """A few cells such as "1/4" speak for the bare numbers only if those fit."""
    if not len(out_of := out_of[out_of > 1]):
        return None
    top = min(float(np.quantile(out_of, 0.5, method="lower")), 1e6)
    if 2 * len(out_of) >= len(values):
        return top
    near_top = ((values > _LEAST_REACH * top) & (values <= top)).sum()
    is_reached = near_top > min((out_of == top).sum(), _slips(values))
    return top if is_reached and (values > top).sum() <= len(values) // 100 else None


def _slips(values: Floats) -> int:
    """How many values just outside a scale may be typing mistakes."""
    return 0 if len(values) < 6 else max(1, len(values) // 100)


def _top(values: Floats, single: bool) -> float:
    """The lowest usual top that holds the values. A lone 45 among 4.5s is a slip, not a scale."""
    sees_top = single and len(values) >= _ENOUGH_TO_SEE_THE_TOP and (values == values.round()).all()
    far_slips = max(1, len(values) // 5) if len(values) >= 3 else 0
    for top in sorted(_USUAL_TOPS + ((6.0, 7.0) if sees_top else ())):
        near, far = ((values > top) & (values <= 2 * top)).sum(), (values > 2 * top).sum()
        if near <= _slips(values) and far <= far_slips:
            return top
    return float(min(10 ** np.ceil(np.log10(np.quantile(values, 0.9).clip(100))), 1e6))


def _bottom(values: Floats, top: float) -> float:
    below_one = values[(values >= 0) & (values < 1)]
    # A 0 is an ordinary answer out of ten, but among five stars it may stand for "not rated".
    doubted = _slips(values) if top <= 5 else 0
    if top > 10 or (below_one == 0).sum() > doubted:
        return 0.0
    fractions = below_one[below_one > 0]
    if not len(fractions):
        return 1.0
    return 0.5 if top == 5 and (fractions >= 0.5).all() else 0.0
