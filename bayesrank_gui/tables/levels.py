"""A column's values as the levels that can be allowed for. Numbers are cut into bands."""

from dataclasses import dataclass

import numpy as np

from bayesrank_gui.core.adjust.mix import differ_within_bands
from bayesrank_gui.core.arrays import Floats, Ints, Texts, renumbered
from bayesrank_gui.core.observations import Observations
from bayesrank_gui.tables.cells.amounts import amounts_of
from bayesrank_gui.tables.names import name_keys
from bayesrank_gui.tables.sheet import Column, texts

_MOST_APART, _BANDS = 12, 10
_ENDS = (0.02, 0.05, 0.95, 0.98)  # A risk's effect often lies in its last few per cent.
_ROWS_FOR_ENDS = 2000


@dataclass(frozen=True, eq=False)
class Levels:
    names: Texts
    """Empty for the blank cells, which are a level too."""
    of_row: Ints
    is_banded: bool = False


def levels_of(column: Column, seen: Observations) -> Levels:
    """Among the rows of these observations."""
    (codes, spellings), key_of = column.distinct, column.cached(name_keys)[0]
    keys, level = renumbered(key_of[codes[seen.row]])
    member = np.empty(len(keys), np.intp)
    member[level] = codes[seen.row]
    names = texts(name.strip() for name in spellings[member])
    found = Levels(names, _by_row(column, seen, level))
    if len(names) <= _MOST_APART or not (amounts := amounts_of(Column(names), None)).is_numeric:
        return found
    band = _bands(amounts.values, level)
    # The numbers of questions or of shops are in no order, and their neighbours differ.
    is_whole = not (np.nan_to_num(amounts.values) % 1).any()
    if is_whole and differ_within_bands(seen, level, band):
        return found
    return Levels(
        _band_names(names, amounts.values, band), _by_row(column, seen, band[level]), True
    )


def _by_row(column: Column, seen: Observations, level: Ints) -> Ints:
    of_row = np.zeros(len(column.filled), np.intp)
    of_row[seen.row] = level
    return of_row


def _bands(values: Floats, level: Ints) -> Ints:
    """For each value. They hold about as many rows each, and what is no number is one more."""
    is_number = ~np.isnan(values)
    shares = [*np.arange(1, _BANDS) / _BANDS, *(_ENDS if len(level) >= _ROWS_FOR_ENDS else ())]
    weights = np.bincount(level)[is_number]
    tops = np.quantile(values[is_number], sorted(shares), weights=weights, method="inverted_cdf")
    return renumbered(np.where(is_number, np.searchsorted(tops, values), len(tops) + 1))[1]


def _band_names(names: Texts, values: Floats, band: Ints) -> Texts:
    def named(members: Ints) -> str:
        if np.isnan(own := values[members]).any():
            return ""
        low, high = names[members[own.argmin()]], names[members[own.argmax()]]
        return str(low if low == high else f"{low} to {high}")

    return texts(named(np.flatnonzero(band == each)) for each in range(band.max() + 1))
