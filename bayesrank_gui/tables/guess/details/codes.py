"""Numbers that may stand for no answer, such as 99, -1, or 0 beside "Not rated"."""

import numpy as np

from bayesrank_gui.core.arrays import Floats, Ints
from bayesrank_gui.tables.cells.cell import State, read_cell
from bayesrank_gui.tables.shapes.body import Body

_FAR_CODES = (-9999, -999, -99, -98, -88, -77, -9, 77, 88, 97, 98, 99, 888, 998, 999, 9999)
_AMOUNT_CODES, _CODE_GAP = (-99_999, -9999, -999, 999, 9999, 99_999, 999_999), 3
_ROWS_LOOKED_AT = 20


def far_codes(values: Floats) -> list[float]:
    """Those that lie so far off a short scale that they can be nothing else."""
    is_far = np.isin(values, _FAR_CODES)
    rest = values[~is_far]
    if (rest == -1).any() and (rest[rest != -1] >= 1).all() and rest.max() >= 3:
        is_far |= values == -1  # With no 0 and no -2, it is not the foot of the scale.
        rest = values[~is_far]
    if len(rest) < 2 or rest.min() < 0 or rest.max() > 10:
        return []
    codes: list[float] = np.unique(values[is_far]).tolist()
    return codes


def doubtful_code(values: Floats, *, single: bool) -> float | None:
    """One that may as well be a rating. `single` says that the values are not averages."""
    met, uses = np.unique(values, return_counts=True)
    if len(met) < 3:
        return None
    if met[-1] > 10:  # Only a crowd of zeros that stands apart, as for those who have left.
        is_apart = met[0] == 0 and met[1] > met[-1] / 10 and met[-1] <= 100
        return 0.0 if is_apart and 4 * uses[0] > len(values) else None
    if single and met[-1] in (8, 9) and met[-2] <= 5 and met[-2] >= 4 and uses[-1] > 1:
        return float(met[-1])
    if met[0] == -1 and met[1] == 0 and met[-1] >= 4:
        return -1.0
    if met[0] != 0 or met[1] < 1 or met[-1] < 4 or uses[0] < 2:
        return None
    if not single:  # Averages are never exactly 0 so much more often than nearly 0.
        return 0.0
    # People do give 0 out of 10, and more often than 1, but not one time in four.
    stands_out = uses[0] > 2 * uses[met == 1].sum() and uses[0] > uses[met == 2].sum()
    return 0.0 if stands_out and (met[-1] <= 5 or 4 * uses[0] > len(values)) else None


def zero_is_called_unrated(body: Body, column: int) -> bool:
    """Whether another column says "Not rated" where this one says 0."""
    values = body.numbers(column).ratings()
    zeros, rated = (body.rows[chosen][:_ROWS_LOOKED_AT] for chosen in (values == 0, values > 0))

    def say_so(rows: Ints, index: int) -> list[bool]:
        cells = body.sheet.columns[index].at(rows)
        return [read_cell(cell).state is State.NO_ANSWER for cell in cells]

    return bool(len(zeros)) and any(
        all(say_so(zeros, index)) and not any(say_so(rated, index))
        for index in range(body.sheet.width)
    )


def amount_codes(values: Floats) -> list[float]:
    """Such as -9999, where it comes again and again and no real amount is anywhere near."""
    rest = values[~np.isin(values, _AMOUNT_CODES)]
    met, uses = np.unique(values[np.isin(values, _AMOUNT_CODES)], return_counts=True)
    if len(rest) <= uses.sum():
        return []
    codes: list[float] = met[(uses > 1) & (np.abs(met) > _CODE_GAP * np.abs(rest).max())].tolist()
    return codes
