"""Which rows belong to one item or category, and what that is called."""

from dataclasses import dataclass
from unicodedata import normalize

import numpy as np

from bayesrank_gui.core.arrays import Bools, Ints, Texts
from bayesrank_gui.core.progress import chunks
from bayesrank_gui.tables.cells.amounts import amounts_of
from bayesrank_gui.tables.layout import Layout
from bayesrank_gui.tables.sheet import Column, Sheet, factorize, name_order, texts
from bayesrank_gui.tables.vocabulary import fold, words


def name_key(name: str) -> str:
    # A Mac writes é as two characters, and a Japanese keyboard may write wide letters.
    return " ".join(normalize("NFKC", name).casefold().split())


def name_keys(column: Column) -> tuple[Ints, Texts]:
    """For each distinct text a number, shared by those that differ only in case or spacing."""
    distinct = column.distinct[1]
    return factorize(texts(name_key(t) for part in chunks(len(distinct)) for t in distinct[part]))


def row_keys(column: Column) -> Ints:
    """The same for each row."""
    keys: Ints = column.cached(name_keys)[0][column.distinct[0]]
    return keys


def naming_rows(sheet: Sheet, layout: Layout, column: int) -> Ints:
    """For each row of the sheet, the row that holds its name."""
    own = np.arange(sheet.height)
    if not layout.names_carry_down:
        return own
    # A row that is left out still names those below it. A total does not.
    names = sheet.columns[column].filled & ~sheet.totals_and_notes
    above = np.maximum.accumulate(np.where(names & (own >= layout.body_start), own, -1))
    return np.where((above < 0) | sheet.columns[column].filled, own, above)


def placeholder_keys(column: Column) -> Bools:
    """For each of `name_keys`' keys, whether it stands for nobody, as "Anonymous" does."""
    keys, known = column.cached(name_keys)[1].tolist(), words("placeholders")
    endings = tuple(f" {word}" for word in words("placeholder_endings"))
    found = (
        key.endswith(endings) or (key if key.isascii() else fold(key)) in known for key in keys
    )
    return np.fromiter(found, np.bool_, len(keys))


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
