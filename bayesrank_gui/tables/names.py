"""Which rows belong to one item, and what that item is called."""

from unicodedata import normalize

import numpy as np

from bayesrank_gui.core.arrays import Bools, Ints, Texts
from bayesrank_gui.core.progress import chunks
from bayesrank_gui.tables.layout import Layout
from bayesrank_gui.tables.sheet import Column, Sheet, factorize, texts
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
