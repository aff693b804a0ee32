"""Finds the sums, averages and scraps that someone worked out under the data, in any language.

The numbers alone must prove it, and no row of data may follow.
"""

from dataclasses import dataclass

import numpy as np

from bayesrank_gui.core.arrays import Bools, Floats, Ints
from bayesrank_gui.tables.cells.cell import State, read_cell
from bayesrank_gui.tables.cells.numbers import numbers_of
from bayesrank_gui.tables.sheet import Column, Mark, Sheet

_MOST_CELLS, _LONGEST_FOOT, _FEWEST_ROWS = 200_000, 40, 5
_NEARLY_ALL, _EXACT_PLACES = 0.8, 4


@dataclass(frozen=True)
class Workings:
    statistics: tuple[int, ...] = ()
    """Rows that hold each column's sum, mean or the like."""
    scraps: tuple[int, ...] = ()
    """Rows past a gap that are not laid out as the data is."""


@dataclass(frozen=True, eq=False)
class _Cells:
    """Of the columns of numbers: a row for each row of the table."""

    values: Floats
    places: Floats

    def are(self, rows: int | Ints, wanted: Floats) -> Bools:
        """As rounded, but a whole number stands only for itself."""
        places = self.places[rows]
        slack = np.where(places > 0, 0.51 * 10.0 ** -np.minimum(places, 8), 1e-9)
        return np.abs(self.values[rows] - wanted) <= slack


def find_workings(sheet: Sheet, body_start: int) -> Workings:
    rows = np.flatnonzero(sheet.marks[body_start:] == Mark.NONE) + body_start
    if len(rows) <= _FEWEST_ROWS or len(rows) * sheet.width > _MOST_CELLS:
        return Workings()
    numbers = [numbers_of(c)[rows] for c in sheet.columns if _holds_numbers(c, rows)]
    if not numbers:
        return Workings()
    cells = _Cells(
        np.transpose([each.ratings() for each in numbers]),
        np.transpose([each.field("places") for each in numbers]),
    )
    first = max(_FEWEST_ROWS, len(rows) - _LONGEST_FOOT)
    is_blank = np.zeros(len(rows), np.bool_)
    is_blank[first:] = [not "".join(sheet.row(row)).strip() for row in rows[first:].tolist()]
    for start in np.flatnonzero(is_blank | _are_unlike_data(cells)).tolist():
        if start >= first and (foot := _foot_from(start, cells, is_blank)):
            return Workings(*(tuple(rows[each].tolist()) for each in foot))
    return Workings()


def _holds_numbers(column: Column, rows: Ints) -> bool:
    cells = [read_cell(text[:40]).state for text in column.at(rows[:_FEWEST_ROWS])]
    return cells.count(State.NUMBER) > max(cells.count(State.TEXT), 1)


def _are_unlike_data(cells: _Cells) -> Bools:
    """Rows with two numbers that are larger or finer than any above them."""
    values, places = np.nan_to_num(cells.values), np.nan_to_num(cells.places)
    is_finer = places[1:] > np.maximum.accumulate(places)[:-1]
    is_larger = values[1:] > np.maximum.accumulate(values)[:-1]
    is_sum = is_larger & np.isclose(values[1:], values.cumsum(axis=0)[:-1])
    return np.append(False, (is_finer | is_sum).sum(axis=1) >= 2)


def _foot_from(start: int, cells: _Cells, is_blank: Bools) -> tuple[Ints, Ints] | None:
    """The statistics and the scraps, if all rows from here on are one or the other."""
    data, given = np.ma.masked_invalid(cells.values[:start]), ~np.isnan(cells.values)
    if data.count(axis=0).min() < 2:
        return None
    total, mean = data.sum(axis=0).data, data.mean(axis=0).data
    others = [data.std(axis=0, ddof=lost).data for lost in (0, 1)]
    others += [each(data, axis=0) for each in (np.ma.median, np.ma.min, np.ma.max, np.ma.count)]
    finest = np.nan_to_num(cells.places[:start]).max(axis=0)
    is_fine = (cells.places > finest) | (cells.places >= _EXACT_PLACES)
    usual = np.median(given[:start].sum(axis=1))
    statistics, scraps, is_proved = list[int](), list[int](), False
    for row in (np.flatnonzero(~is_blank[start:]) + start).tolist():
        agree = [cells.are(row, np.asarray(each)) for each in (total, mean, *others)]
        if max(each.sum() for each in agree) >= max(2, _NEARLY_ALL * given[row].sum()):
            is_sum = agree[0] & (total > 2 * data.max(axis=0).data)
            is_proved |= max(is_sum.sum(), (agree[1] & is_fine[row]).sum()) >= 2
            statistics.append(row)
        elif is_blank[start:row].any() and 2 * given[row].sum() < usual:
            # Here a mean may stand under any column.
            is_mean = np.any([cells.are(row, each) for each in mean], axis=0)
            is_proved |= (is_mean & (cells.places[row] > max(finest.max(), 1))).any()
            scraps.append(row)
        else:
            return None
    return (np.array(statistics, np.intp), np.array(scraps, np.intp)) if is_proved else None
