"""One list of names for several columns, as the two sides of a game and a ballot's choices need."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

import numpy as np

from bayesrank_gui.core.arrays import Bools, Ints, Texts, sum_by
from bayesrank_gui.tables.names import name_keys
from bayesrank_gui.tables.notes import Note
from bayesrank_gui.tables.shapes.items import merged_spellings
from bayesrank_gui.tables.sheet import Column, factorize


@dataclass(frozen=True, eq=False)
class Roster:
    names: Texts
    """Each in its commonest spelling."""
    keys: Texts
    variants: Ints
    """How many spellings each has."""

    def among(self, words: Collection[str]) -> Bools:
        return np.fromiter((key in words for key in self.keys), np.bool_, len(self.keys))

    def find(self, column: Column, rows: Ints, bare: Callable[[str], str] = str) -> Ints:
        """The item that each of these cells names, as it stands or once it is `bare`, or -1."""
        key_of, keys = column.cached(name_keys)
        item = {key: index for index, key in enumerate(self.keys)}
        found = np.fromiter((item.get(k, item.get(bare(k), -1)) for k in keys), np.intp, len(keys))
        return found[key_of][column.distinct[0][rows]]

    def spelling_notes(self, item: Ints, rows: Ints) -> list[Note]:
        return list(merged_spellings(self.names, self.variants, item, rows))

    def of_those_in(self, *items: Ints) -> tuple["Roster", Ints]:
        """Without the names that are not among these, and the new number of each old one."""
        is_met = np.zeros(len(self.names), np.bool_)
        for each in items:
            is_met[each] = True
        kept = Roster(self.names[is_met], self.keys[is_met], self.variants[is_met])
        return kept, np.cumsum(is_met) - 1


def roster_of(cells: Sequence[tuple[Column, Ints]]) -> tuple[Roster, list[Ints]]:
    """From some rows of each column. Also the item in each of those cells, or -1 if it is empty."""
    codes = [column.distinct[0][rows] for column, rows in cells]
    distinct = [column.distinct[1] for column, _ in cells]
    keyed = [column.cached(name_keys) for column, _ in cells]
    spelling, spellings = factorize(np.concatenate(distinct))
    key, keys = factorize(np.concatenate([keys[key_of] for key_of, keys in keyed]))
    counts = [np.bincount(c, minlength=len(d)) for c, d in zip(codes, distinct, strict=True)]
    uses = sum_by(spelling, np.concatenate(counts).astype(np.float64), len(spellings))
    key_of = np.zeros(len(spellings), np.intp)
    key_of[spelling] = key
    met = np.flatnonzero((uses > 0) & (keys[key_of] != ""))
    met = met[np.argsort(-uses[met], kind="stable")]
    used, first, variants = np.unique(key_of[met], return_index=True, return_counts=True)
    item_of_key = np.full(len(keys), -1)
    item_of_key[used] = np.arange(len(used))
    parts = np.split(item_of_key[key], np.cumsum([len(each) for each in distinct])[:-1])
    names = np.array([name.strip() for name in spellings[met[first]]], object)
    items = [part[code] for part, code in zip(parts, codes, strict=True)]
    return Roster(names, keys[used], variants), items
