"""The different values of a column, as a filter lists them and as groups are made of them."""

from dataclasses import dataclass

import numpy as np

from bayesrank_gui.core.arrays import Ints, Texts
from bayesrank_gui.tables.cells.amounts import amounts_of
from bayesrank_gui.tables.names import name_keys
from bayesrank_gui.tables.sheet import Column, name_order


@dataclass(frozen=True, eq=False)
class Categories:
    names: Texts
    """Each in its commonest spelling: numbers in order, then words, then the empty one."""
    counts: Ints
    of_row: Ints
    """For each row of the sheet, or -1."""


def categories_of(column: Column, rows: Ints) -> Categories:
    """Among these rows. Values that differ only in case or spacing are one."""
    (codes, spellings), key_of = column.distinct, column.cached(name_keys)[0]
    uses = np.bincount(codes[rows], minlength=len(spellings))
    met = np.flatnonzero(uses)
    met = met[np.argsort(-uses[met], kind="stable")]
    keys, first = np.unique(key_of[met], return_index=True)
    names = np.array([name.strip() for name in spellings[met[first]]], object)
    amounts = amounts_of(Column(names), None)
    numbers = amounts.values if amounts.is_numeric else np.zeros(len(names))
    order = np.lexsort((name_order(names), numbers, names == ""))
    category_of_key = np.full(len(spellings), -1)
    category_of_key[keys[order]] = np.arange(len(order))
    of_row = np.full(len(codes), -1)
    of_row[rows] = category_of_key[key_of[codes[rows]]]
    return Categories(names[order], np.bincount(of_row[rows], minlength=len(order)), of_row)
