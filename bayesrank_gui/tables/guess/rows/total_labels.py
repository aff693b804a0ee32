"""Finds the rows whose labels read like a total, however long the table is."""

import re
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from bayesrank_gui.core.arrays import Ints, Texts
from bayesrank_gui.core.progress import checkpoint
from bayesrank_gui.tables.layout import Layout
from bayesrank_gui.tables.roles import BESIDE, Role
from bayesrank_gui.tables.sheet import Sheet
from bayesrank_gui.tables.vocabulary import fold, meaning, words

_ALSO_ANSWERS = frozenset({"all", "overall", "average", "mean"})
_LABEL_COLUMNS = 4  # A label stands among the names, or in one of the first columns.
_LONGEST_LABEL = 6
NO_NAME = " \t\xa0-–—"


@dataclass(frozen=True)
class Label:
    is_certain: bool
    """As "Subtotal" is, which nothing is called."""
    is_bare: bool
    """With no other word: "Total" or "Average score", but not "Mean Girls"."""
    is_average: bool
    has_name: bool
    """Whether the row could be an item: the label is its name, or it has one beside the label."""
    is_sum: bool
    """As "Total" and "Total: Search" are. "Average" and "All" may be answers."""
    column: int


def total_labels(sheet: Sheet, layout: Layout, rows: Ints) -> dict[int, Label]:
    """By their place among these rows, in order."""
    names = layout.columns(Role.ITEM)
    others = [i for i, role in enumerate(layout.roles[:_LABEL_COLUMNS]) if role in BESIDE]
    others = sorted({*others, *layout.columns(Role.RATER)})
    found: dict[int, Label] = {}
    for index in (*others, *names):
        codes, distinct = sheet.columns[index].distinct
        has_hint = np.zeros(len(distinct), np.bool_)
        has_hint[_with_a_hint(distinct)] = True
        for place in np.flatnonzero(has_hint[codes][rows]).tolist():
            has_name = not names or any(sheet.cell(rows[place], c).strip(NO_NAME) for c in names)
            label = _label(sheet.cell(rows[place], index)[:200], has_name, index)
            if label and (
                index in names or label.is_bare or label.is_sum or label.is_certain or not index
            ):
                found[place] = label
    return dict(sorted(found.items()))


def _with_a_hint(cells: Texts) -> Ints:
    """Searches the cells as one text, which is many times quicker than one by one."""
    checkpoint()
    text = "\0".join(cells.tolist()).lower().encode(errors="replace")
    hints = words("maybe_total") | words("total")
    starts = []
    for hint in (h.encode() for h in hints if not any(o in h for o in hints - {h})):
        at = text.find(hint)
        while at >= 0:
            starts.append(at)
            at = text.find(hint, at + len(hint))
    ends = np.flatnonzero(np.frombuffer(text, np.uint8) == 0) if starts else np.empty(0)
    return np.unique(np.searchsorted(ends, starts).clip(0, len(cells) - 1))


@lru_cache(maxsize=4096)
def _label(text: str, has_name: bool, column: int) -> Label | None:
    label = fold(text).strip(":* ()")
    parts, said = label.split(" "), meaning(label)
    opening = re.split(r" ?:| [-–—] ", label)[0]
    ends = {label, opening, parts[0], parts[-1]}
    is_certain = not ends.isdisjoint(words("total"))
    if not is_certain and (len(parts) > _LONGEST_LABEL or ends.isdisjoint(words("maybe_total"))):
        return None
    general = {"total", "average", "score", "rating"}
    is_bare = label in words("maybe_total") or (not said.unknown and said.concepts <= general)
    is_sum = opening in words("maybe_total") - _ALSO_ANSWERS
    return Label(is_certain, is_bare, "average" in said.concepts, has_name, is_sum, column)
