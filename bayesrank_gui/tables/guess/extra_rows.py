"""Finds the totals and notes among the rows of data."""

import re

import numpy as np

from bayesrank_gui.core.arrays import Floats, Ints
from bayesrank_gui.core.progress import chunks
from bayesrank_gui.tables.cells.answers import answer_key, known_scale
from bayesrank_gui.tables.cells.cell import State, read_cell
from bayesrank_gui.tables.cells.numbers import numbers_of
from bayesrank_gui.tables.cells.rating_and_count import split_summary
from bayesrank_gui.tables.layout import Layout, Role
from bayesrank_gui.tables.sheet import Mark, Sheet
from bayesrank_gui.tables.vocabulary import fold, meaning, words

_SEARCHED_IN_FULL = 20_000
_TAIL, _MOST_TOTALS = 12, 1000
_COUNTED = (Role.COUNT, Role.POSITIVE, Role.NEGATIVE, Role.LEVEL)
_AVERAGED = (Role.AVERAGE, Role.PERCENT, Role.RATING, Role.ANSWERS)


def mark_extra_rows(sheet: Sheet, layout: Layout) -> Sheet:
    """Marks are made once, so that correcting a cell does not turn a total into an item."""
    sheet = sheet.marked(_notes(sheet, layout), Mark.NOTE)
    return sheet.marked(_totals(sheet, layout), Mark.TOTAL)


def _notes(sheet: Sheet, layout: Layout) -> Ints:
    """Lone texts at the foot of the table that follow an empty row or read like a note."""
    notes: list[int] = []
    pending: list[int] = []
    starts = re.compile(rf"(?:{'|'.join(map(re.escape, words('note')))})(?:(?<=\W)|\b)")
    for row in range(sheet.height - 1, max(layout.body_start, sheet.height - _TAIL), -1):
        cells = sheet.row(row)
        text = fold(" ".join(cells))
        reads_like_note = starts.match(text) or not any(map(str.isalnum, text))
        if not text or (reads_like_note and not _is_rated(sheet, layout, row)):
            notes += [*pending, row] if text else pending
            pending = []
        elif sum(map(bool, map(str.strip, cells))) == 1 and cells[0].strip() and sheet.width > 1:
            (notes if text.count(" ") >= 5 else pending).append(row)
        else:
            break
    return np.array(notes, np.intp)


def _is_rated(sheet: Sheet, layout: Layout, row: int) -> bool:
    """Whether a cell after the first, where a note would start, holds a rating or a count."""
    for column, role in enumerate(layout.roles[1:], 1):
        cell = sheet.cell(row, column)
        if role not in (*_COUNTED, *_AVERAGED, Role.SUMMARY) or not cell.strip():
            continue
        if (
            cell.strip()[0].isdigit()
            or read_cell(cell).state is State.NUMBER
            or split_summary(cell)
        ):
            return True
        if role in (Role.RATING, Role.ANSWERS) and (
            known_scale({answer_key(cell): 1})
            or cell in sheet.columns[column].cells[layout.body_start : row]
        ):
            return True
    return False


def _totals(sheet: Sheet, layout: Layout) -> Ints:
    rows = np.flatnonzero(sheet.marks == Mark.NONE)
    rows = rows[rows >= layout.body_start]
    names = sheet.columns[layout.column(Role.ITEM) or 0].cells
    filled = [row for row in rows[-_TAIL:] if any(map(str.strip, sheet.row(row)))]
    if len(filled) < 2:
        return rows[:0]
    searched = rows if len(rows) <= _SEARCHED_IN_FULL else np.concatenate([rows[:1], rows[-_TAIL:]])
    first = sheet.columns[0].cells
    labels = {
        int(row): label
        for part in chunks(len(searched))
        for row in searched[part]
        if _names_a_total(label := fold(names[row].strip() or first[row]).strip(":* "))
    }
    plain = rows[~np.isin(rows, list(labels))]
    counts, averages = (_values(sheet, layout, roles) for roles in (_COUNTED, _AVERAGED))
    totals: list[int] = []
    previous = -1
    for row, label in labels.items() if len(labels) <= _MOST_TOTALS else ():
        # A look-alike such as "All Saints" is among the rows that a real total adds up.
        rest = rows[~np.isin(rows, [row, *totals])]
        section = rest[(rest > previous) & (rest < row)]
        if label in words("total") or any(
            _agreement(row, others, counts, averages, "average" in meaning(label).concepts) >= 1
            for others in (plain, rest, section)
        ):
            totals.append(row)
            previous = row
    if totals and counts:
        totals += _group_headings(rows[~np.isin(rows, totals)], counts[0], counts[0][totals[-1]])
    # In a language that is not known, or with no name, the numbers alone must prove it.
    last = int(filled[-1])
    needed = 2 if names[last].strip() else 1
    if last not in labels and counts and len(plain) > needed + 1:
        totals += [last] * (_agreement(last, plain[plain != last], counts, averages) >= needed)
    return np.array(totals, np.intp)


def _group_headings(rows: Ints, count: Floats, grand_total: float) -> list[int]:
    """A pivot table puts each group's sum above its members, so that its rows add up twice."""
    count = np.nan_to_num(count)
    if not grand_total > 0 or count[rows].sum() != 2 * grand_total:
        return []
    headings, left = [], 0.0
    for row in rows.tolist():
        headings += [row] * bool(left == 0 and count[row])
        left = count[row] if left == 0 else left - count[row]
        if left < 0:
            return []
    return headings


def _names_a_total(label: str) -> bool:
    parts = label.split(" ")
    hinted = len(parts) <= 4 and not words("maybe_total").isdisjoint((parts[0], parts[-1]))
    return hinted or label in words("total")


def _values(sheet: Sheet, layout: Layout, roles: tuple[Role, ...]) -> list[Floats]:
    columns = [numbers_of(sheet.columns[c]) for role in roles for c in layout.columns(role)]
    return [numbers.counts() if roles is _COUNTED else numbers.ratings() for numbers in columns]


def _agreement(
    row: int, others: Ints, counts: list[Floats], averages: list[Floats], is_average: bool = False
) -> int:
    """How many of the row's numbers sum up the other rows. Zero if a count contradicts them."""
    agreeing = 0
    for column in counts:
        parts = column[others][~np.isnan(column[others])]
        if column[row] > 0 and len(parts):
            is_mean = (is_average or column[row] % 1 > 0) and abs(column[row] - parts.mean()) < 0.51
            if column[row] != parts.sum() and not is_mean:
                return 0
            agreeing += 1
    for column in averages:
        known = others[~np.isnan(column[others])]
        if (
            len(known) < 2
            or np.isnan(column[row])
            or (not counts and not is_average and column[row] % 1 == 0)
        ):
            continue
        weights = np.nan_to_num(counts[0][known]).clip(1e-9) if counts else None
        means = (column[known].mean(), np.average(column[known], weights=weights))
        slack = 0.51 if column[row] > 10 else 0.051 if column[row] > 1 else 0.0051
        agreeing += any(abs(column[row] - mean) <= slack for mean in means)
    return agreeing
