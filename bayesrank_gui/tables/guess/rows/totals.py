"""Finds the totals among the rows of data. Every number of a total must agree with its parts."""

from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from bayesrank_gui.core.arrays import Floats, Ints
from bayesrank_gui.core.progress import chunks
from bayesrank_gui.tables.guess.details.workings import find_workings
from bayesrank_gui.tables.guess.rows.figures import Figures
from bayesrank_gui.tables.guess.rows.maxima import maxima_rows
from bayesrank_gui.tables.guess.rows.subtotals import totals_beside_names
from bayesrank_gui.tables.guess.rows.total_labels import Label, total_labels
from bayesrank_gui.tables.names import written_names
from bayesrank_gui.tables.roles import Role
from bayesrank_gui.tables.shapes.body import Body
from bayesrank_gui.tables.sheet import Column

_MOST_NESTED = 200  # Subtotals that a higher one may span, short of all that are above it.


@dataclass(frozen=True)
class Totals:
    sure: list[int]
    doubtful: list[int]
    """Called nothing but "Total", with counts that are near the sum, or nothing but "Max"."""


def find_totals(body: Body) -> Totals:
    rows = body.rows
    if len(rows) < 2:
        return Totals([], [])
    figures, labels = Figures(body), total_labels(body.sheet, body.layout, rows)
    for place in totals_beside_names(body, figures, labels):
        labels[place] = replace(labels[place], is_certain=True)
    labels = {at: label for at, label in labels.items() if _could_be_one(body, figures, at, label)}
    found = _labelled_totals(figures, labels, len(rows)) if labels else Totals([], [])
    sure = _with_stack(found.sure, labels, len(rows))
    if sure and len(figures.counts):
        others = np.delete(np.arange(len(rows)), sure)
        sure += _group_headings(others, figures.counts[0], figures.counts[0, sure[-1]])
    elif not found.doubtful and _last_row_adds_up(body, figures):
        sure = sorted({*sure, len(rows) - 1})
    proved = {*rows[sure].tolist(), *find_workings(body.sheet, body.layout.body_start).statistics}
    doubtful = [*rows[found.doubtful].tolist(), *maxima_rows(body)[1]]
    return Totals(sorted(proved), [row for row in doubtful if row not in proved])


def _with_stack(sure: list[int], labels: dict[int, Label], size: int) -> list[int]:
    """Under a total at the foot, "Total: Search" and the like sum up parts that are not shown."""
    start = size
    while start - 1 in labels and labels[start - 1].is_sum:
        start -= 1
    first = next((place for place in sure if place >= start), size)
    return sorted({*sure, *(at for at in range(first, size) if not labels[at].is_bare)})


def _could_be_one(body: Body, figures: Figures, place: int, label: Label) -> bool:
    """Among single ratings, only a row that nobody could have given is a total."""
    if len(figures.counts) or label.is_certain or body.layout.packing:
        return True
    own = figures.means[:, place]
    is_sum = bool((own > np.fmax.reduce(figures.means[:, :place], axis=1, initial=0)).any())
    is_closing = place == len(body.rows) - 1 and (label.is_average or is_sum)
    if label.is_bare and (is_closing or len(own) > 2):
        return True
    is_between_steps = bool((own % 0.5 > 0).any())
    return is_between_steps and label.is_average and (label.is_bare or _is_only_row(body, place))


def _names(body: Body) -> Column:
    is_named = Role.ITEM in body.layout.roles
    return written_names(body.sheet, body.layout) if is_named else body.sheet.columns[0]


def _is_only_row(body: Body, place: int) -> bool:
    codes = _names(body).distinct[0]
    return bool((codes == codes[body.rows[place]]).sum() == 1)


def _labelled_totals(figures: Figures, labels: dict[int, Label], size: int) -> Totals:
    """A look-alike such as "All Saints" is among the rows that a real total adds up."""
    terms, places, found = figures.terms(), [*labels, size], Totals([], [])
    before = np.hstack([np.zeros((len(terms), 1)), terms.cumsum(axis=1)])
    unlabelled = before[:, -1] - terms[:, list(labels)].sum(axis=1)
    in_totals = np.zeros(len(terms))
    starts = [np.zeros(len(terms))]  # The sum of the items above each section.
    for part in chunks(len(labels), 100):
        for index in range(part.start, part.stop):
            place, label = places[index], labels[places[index]]
            above = before[:, place] - in_totals
            below = before[:, places[index + 1]] - before[:, place + 1]
            rest = before[:, -1] - in_totals - terms[:, place]
            near = (above - starts[-1], unlabelled, rest, below, above)
            wider = (above - start for start in starts[-2:-_MOST_NESTED:-1])
            agree = (
                figures.agreement(place, s, is_average=label.is_average) for s in chain(near, wider)
            )
            if label.is_certain or any(agree):
                found.sure.append(place)
            elif label.is_bare and any(figures.is_nearly(place, sums) for sums in near):
                (found.doubtful if label.has_name else found.sure).append(place)
            else:
                continue
            in_totals += terms[:, place]
            starts.append(above)
    return found


def _last_row_adds_up(body: Body, figures: Figures) -> bool:
    """In a language that is not known, or with no name, the numbers alone must prove it."""
    last, names = len(body.rows) - 1, _names(body)
    needed = 2 if names.cell(body.rows[last]).strip() else 1
    if not len(figures.counts) or last <= needed:
        return False
    if np.nansum(figures.counts[:, last]) < np.nansum(figures.counts[:, :last], axis=0).max():
        return False
    return figures.agreement(last, figures.terms()[:, :last].sum(axis=1)) >= needed


def _group_headings(rows: Ints, count: Floats, grand_total: float) -> list[int]:
    """A pivot table puts each group's sum above its members, so that its rows add up twice."""
    count = np.nan_to_num(count)
    if not grand_total > 0 or count[rows].sum() != 2 * grand_total:
        return []
    headings, left = [], 0.0
    for row in rows.tolist():
        if left == 0 and count[row]:
            headings.append(row)
        left = count[row] if left == 0 else left - count[row]
        if left < 0:
            return []
    return headings
