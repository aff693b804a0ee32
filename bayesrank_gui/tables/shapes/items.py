"""The items that a table's rows are about."""

from collections.abc import Iterator

import numpy as np

from bayesrank_gui.core.arrays import Ints, Texts
from bayesrank_gui.core.progress import chunks
from bayesrank_gui.tables.names import name_keys, naming_rows, whole_names
from bayesrank_gui.tables.notes import Note, NoteKind
from bayesrank_gui.tables.roles import Role
from bayesrank_gui.tables.shapes.body import Body
from bayesrank_gui.tables.sheet import texts
from bayesrank_gui.tables.vocabulary import fold, words

_MOST_NOTES = 20


def items_of_rows(body: Body, rows: Ints) -> tuple[Texts, Ints]:
    """The names, and the item of each of these rows, in a table with a row for each item."""
    layout = body.layout
    if Role.ITEM not in layout.roles:
        names = _row_names(rows + 1 - layout.names_lag_rows_by)
        if layout.names_lag_rows_by and len(rows):
            body.notes.append(Note(NoteKind.NUMBERED, (names[0], int(rows[0]) + 1)))
        return names, np.arange(len(rows))
    cells = whole_names(body.sheet, layout)
    nameless = ~cells.filled[rows]
    stand_ins = _row_names(rows[nameless] + 1)
    if layout.pools_rows:
        names, item = items_by_name(body, rows)
        item[nameless] = len(names) + np.arange(len(stand_ins))
        return np.concatenate([names, stand_ins]), item
    names = cells.at(rows)
    names[nameless] = stand_ins
    codes, spellings = cells.distinct
    body.notes += _shared_names(spellings, codes[rows[~nameless]], rows[~nameless])
    if len(rows) and fold(names[-1]) in words("maybe_total"):
        body.notes.append(Note(NoteKind.NO_TOTAL, (names[-1],), int(rows[-1])))
    return names, np.arange(len(rows))


def items_by_name(body: Body, rows: Ints) -> tuple[Texts, Ints]:
    """Each item takes the spelling that most of its rows use. A row with no name gets -1."""
    sheet, layout = body.sheet, body.layout
    column = whole_names(sheet, layout)
    codes, spellings = column.distinct
    key_of, keys = column.cached(name_keys)
    if any((naming_rows(sheet, layout, c)[rows] != rows).any() for c in layout.columns(Role.ITEM)):
        body.notes.append(Note(NoteKind.NAMED_ABOVE))
    codes = codes[rows]
    uses = np.bincount(codes, minlength=len(spellings))
    met = np.flatnonzero((uses > 0) & (keys[key_of] != ""))
    met = met[np.argsort(-uses[met], kind="stable")]
    used_keys, first, variants = np.unique(key_of[met], return_index=True, return_counts=True)
    item_of_key = np.full(len(keys), -1)
    item_of_key[used_keys] = np.arange(len(used_keys))
    names, item = spellings[met[first]], item_of_key[key_of[codes]]
    body.notes += merged_spellings(names, variants, item, rows)
    return names, item


def _row_names(numbers: Ints) -> Texts:
    return texts(f"Row {n}" for part in chunks(len(numbers), 5000) for n in numbers[part].tolist())


def merged_spellings(names: Texts, variants: Ints, item: Ints, rows: Ints) -> Iterator[Note]:
    merged = np.flatnonzero(variants > 1)
    for index in merged[:_MOST_NOTES]:
        row = int(rows[np.argmax(item == index)])
        yield Note(NoteKind.SPELLINGS, (variants[index], names[index]), row)
    if (more := len(merged) - _MOST_NOTES) > 0:
        yield Note(NoteKind.MORE_SPELLINGS, (more,))


def _shared_names(names: Texts, codes: Ints, rows: Ints) -> Iterator[Note]:
    uses = np.bincount(codes)
    shared = np.flatnonzero(uses > 1)
    for code in shared[:_MOST_NOTES]:
        row = int(rows[np.argmax(codes == code)])
        yield Note(NoteKind.NAMESAKES, (uses[code], names[code]), row)
    if (more := len(shared) - _MOST_NOTES) > 0:
        yield Note(NoteKind.MORE_NAMESAKES, (more,))
