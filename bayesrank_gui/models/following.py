"""Finds items again after an edit has renumbered them. An item in any doubt counts as lost."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from bayesrank_gui.analysis.pipeline import Analysis
from bayesrank_gui.core.arrays import Ints, Texts
from bayesrank_gui.tables.roles import Role

LOST = -1
_Key = tuple[str, ...]


def followed(items: Ints, before: Analysis, after: Analysis) -> Ints:
    """For each item of `before`, its number in `after`, or `LOST`.

    An item is known by its name. If it has none, or shares it, it is known by its row's cells.
    """
    if before.reading is after.reading or not len(items) or _is_unmoved(before, after):
        return items
    found: dict[int, int] = {}
    if before.project.source == after.project.source:
        for name, old, new in _alike(items, _names(before), _names(after)):
            if any(map(str.strip, name)) and len(old) == len(new) == 1:
                found[old[0]] = new[0]
        if len(rest := np.setdiff1d(items, list(found))):
            for _, old, new in _alike(rest, _cells(before), _cells(after)):
                if len(old) == len(new):  # Else there is no telling which of equal rows has gone.
                    found.update(zip(old, new, strict=True))
    return np.array([found.get(item, LOST) for item in items.tolist()], np.intp)


def _is_unmoved(before: Analysis, after: Analysis) -> bool:
    """A short cut for the usual edit, which touches no name and moves no row."""
    old, new = (
        [project.sheet.columns[column] for column in project.layout.columns(Role.ITEM)]
        for project in (before.project, after.project)
    )
    rows = before.reading.item_of_row
    is_named_alike = bool(old) and old == new and rows.max(initial=-1) >= 0
    return is_named_alike and np.array_equal(rows, after.reading.item_of_row)


def _alike(
    items: Ints, before: list[Texts], after: list[Texts]
) -> Iterator[tuple[_Key, list[int], list[int]]]:
    """What is written of these items, with all who have the same written of them, then and now."""
    if before and len(before) == len(after):
        wanted = [set(texts[items]) for texts in before]
        now = _grouped(after, wanted)
        for key, old in _grouped(before, wanted).items():
            yield key, old, now[key]


def _grouped(columns: list[Texts], wanted: list[set[str]]) -> dict[_Key, list[int]]:
    items = np.arange(len(columns[0]))
    for texts, allowed in zip(columns, wanted, strict=True):
        items = items[np.fromiter(map(allowed.__contains__, texts[items]), np.bool_, len(items))]
    groups = defaultdict(list)
    keys = zip(*(texts[items] for texts in columns), strict=True)
    for item, key in zip(items.tolist(), keys, strict=True):
        groups[key].append(item)
    return groups


def _names(analysis: Analysis) -> list[Texts]:
    """As written: a made-up name such as "Row 5" passes to a neighbour when rows move."""
    project, rows = analysis.project, _own_rows(analysis)
    if rows is None:
        return [analysis.reading.names]
    return [project.sheet.columns[c].at(rows) for c in project.layout.columns(Role.ITEM)]


def _cells(analysis: Analysis) -> list[Texts]:
    rows = _own_rows(analysis)
    return [] if rows is None else [column.at(rows) for column in analysis.project.sheet.columns]


def _own_rows(analysis: Analysis) -> Ints | None:
    """Each item's row, in a table that has one for each."""
    layout, item_of_row = analysis.project.layout, analysis.reading.item_of_row
    if not (layout.shape and layout.shape.has_row_per_item) or layout.pools_rows:
        return None
    rows = np.flatnonzero(item_of_row >= 0)
    return rows[np.argsort(item_of_row[rows], kind="stable")]
