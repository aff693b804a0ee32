"""Which rows belong to one item or category, and what that is called."""

from dataclasses import dataclass
from functools import lru_cache
from unicodedata import normalize

import numpy as np

from bayesrank_gui.core.arrays import Bools, Ints, Texts, pairs
from bayesrank_gui.core.progress import chunks
from bayesrank_gui.tables.cells.amounts import amounts_of
from bayesrank_gui.tables.layout import Layout
from bayesrank_gui.tables.roles import Role
from bayesrank_gui.tables.sheet import Column, Sheet, factorize, name_order, texts
from bayesrank_gui.tables.vocabulary import fold, words

_DASH = "–"
JOINT = f" {_DASH} "
"""Between the parts of a name that stands in several columns."""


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
    # A new name to the left ends this one too, as a new region ends its last town.
    outer = [sheet.columns[c].filled for c in layout.columns(Role.ITEM) if c < column]
    starts = np.any([sheet.columns[column].filled, *outer], axis=0)
    # A row that is left out still names those below it. A total does not.
    names = starts & ~sheet.totals_and_notes
    above = np.maximum.accumulate(np.where(names & (own >= layout.body_start), own, -1))
    return np.where((above < 0) | starts, own, above)


def whole_names(sheet: Sheet, layout: Layout) -> Column:
    """Each row's name, from all its columns and from above. Blank where it has none."""
    if not layout.names_carry_down:
        return written_names(sheet, layout)
    columns = layout.columns(Role.ITEM)
    parts = [Column(sheet.columns[c].at(naming_rows(sheet, layout, c))) for c in columns]
    return parts[0] if len(parts) == 1 else _joined(sheet.height, *parts)


def written_names(sheet: Sheet, layout: Layout) -> Column:
    """As `whole_names`, but only what stands in the row itself."""
    parts = [sheet.columns[index] for index in layout.columns(Role.ITEM)]
    return parts[0] if len(parts) == 1 else _joined(sheet.height, *parts)


@lru_cache(maxsize=2)  # Most edits touch no name. The second is for the table before an update.
def _joined(height: int, *parts: Column) -> Column:
    kind = np.zeros(height, np.intp)
    for part in parts:
        kind = pairs(kind, part.distinct[0])[2]
    example = np.zeros(kind.max(initial=-1) + 1, np.intp)
    example[kind] = np.arange(height)
    rows = (row for some in chunks(len(example), 5000) for row in example[some].tolist())
    return Column(texts(_one_name([part.cell(row) for part in parts]) for row in rows)[kind])


def _one_name(cells: list[str]) -> str:
    """Gaps and dashes of their own are marked, or different cells could give the same name."""
    parts = [f"({cell.strip()})" if _DASH in cell.split() else cell.strip() for cell in cells]
    while parts and not parts[-1]:
        parts.pop()
    return JOINT.join(part or "?" for part in parts)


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
