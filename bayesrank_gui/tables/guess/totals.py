"""Finds the totals among the rows of data. Every number of a total must agree with its parts."""

from dataclasses import dataclass
from itertools import chain

import numpy as np

from bayesrank_gui.core.arrays import Bools, Floats, Ints
from bayesrank_gui.core.progress import chunks
from bayesrank_gui.tables.cells.cell import Unit
from bayesrank_gui.tables.guess.spelling import COUNTED
from bayesrank_gui.tables.guess.total_labels import Label, total_labels
from bayesrank_gui.tables.roles import Role, Shape
from bayesrank_gui.tables.shapes.body import Body

_NEARLY = (0.8, 1.25)  # A "Total" this near the sum may include rows that the table leaves out.
_MOST_NESTED = 200


@dataclass(frozen=True)
class Totals:
    sure: list[int]
    doubtful: list[int]


class _Figures:
    """The body's numbers, a row for each column, and sums of them over any run of rows."""

    def __init__(self, body: Body) -> None:
        layout = body.layout
        counted = [c for c, role in enumerate(layout.roles) if role in COUNTED]
        if layout.shape is Shape.LEVELS and Role.COUNT in layout.roles:
            counted = layout.columns(Role.COUNT)
        rated = [c for c in layout.rated_columns if c not in counted and not layout.packing]
        cells = [body.numbers(column) for column in rated]
        shape = (-1, len(body.rows))
        self.counts = np.reshape([body.numbers(c).counts() for c in counted], shape)
        self.means = np.reshape([numbers.ratings() for numbers in cells], shape)
        places = np.reshape([numbers.field("places") for numbers in cells], shape)
        is_percent = np.reshape([numbers.have(Unit.PERCENT) for numbers in cells], shape)
        # A total is rounded, and so are its parts. A bare "4" may be 4.0 with its zero dropped.
        self._slack = 10.0 ** -np.where(
            (places == 0) & (self.means <= 10) & (is_percent == 0), 1, places
        )

    def terms(self, chosen: Bools) -> Floats:
        """What `agreement` needs the sums of, with zeros for the rows that are not chosen."""
        known, values = ~np.isnan(self.means), np.nan_to_num(self.means)
        weights = known * (np.nan_to_num(self.counts[0]) if len(self.counts) else 1.0)
        parts = (np.nan_to_num(self.counts), ~np.isnan(self.counts), values, known)
        terms: Floats = np.vstack([*parts, values * weights, weights]) * chosen
        return terms

    def agreement(self, place: int, sums: Floats, *, is_average: bool) -> int:
        """How many of the row's numbers sum up the parts. Zero if any of them does not."""
        counted, rated, agreeing = len(self.counts), len(self.means), 0
        for own, total, parts in zip(self.counts[:, place], sums, sums[counted:], strict=False):
            if own > 0 and parts:
                is_mean = (is_average or own % 1 > 0) and abs(own - total / parts) < 0.51
                if own != total and not is_mean:
                    return 0
                agreeing += 1
        by_column = sums[2 * counted :].reshape(4, rated).T
        for own, slack, (total, parts, weighted, weight) in zip(
            self.means[:, place], self._slack[:, place], by_column, strict=True
        ):
            if parts and not np.isnan(own):
                # A pivot table sums the averages unless it is told not to.
                wanted = (total / parts, weighted / weight if weight else np.nan, total)
                if not any(
                    abs(own - each) <= max(slack, 0.0051 * (abs(own) <= 1), 0.051 * (abs(own) > 1))
                    for each in wanted
                ):
                    return 0
                agreeing += 1
        return agreeing


def find_totals(body: Body) -> Totals:
    rows = body.rows
    if len(rows) < 2:
        return Totals([], [])
    labels = {
        int(rows.searchsorted(r)): label
        for r, label in total_labels(body.sheet, body.layout, rows).items()
    }
    figures = _Figures(body)
    labels = {at: label for at, label in labels.items() if _could_be_one(body, figures, at, label)}
    sure = _labelled_totals(figures, labels, len(rows)) if labels else []
    is_item = np.ones(len(rows), np.bool_)
    is_item[sure] = False
    doubtful = [at for at in labels if is_item[at] and _is_nearly(figures, at, labels[at], is_item)]
    for at in [at for at in doubtful if not labels[at].is_name]:  # It has no name of its own.
        doubtful.remove(at)
        sure.append(at)
        is_item[at] = False
    if sure and len(figures.counts):
        sure += _group_headings(
            np.flatnonzero(is_item), figures.counts[0], figures.counts[0, sure[-1]]
        )
    if not sure and _last_row_adds_up(body, figures):
        sure.append(len(rows) - 1)
    return Totals(rows[sure].tolist(), rows[doubtful].tolist())


def _could_be_one(body: Body, figures: _Figures, place: int, label: Label) -> bool:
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


def _is_only_row(body: Body, place: int) -> bool:
    codes = body.sheet.columns[body.layout.column(Role.ITEM) or 0].distinct[0]
    return bool((codes == codes[body.rows[place]]).sum() == 1)


def _labelled_totals(figures: _Figures, labels: dict[int, Label], size: int) -> list[int]:
    """A look-alike such as "All Saints" is among the rows that a real total adds up."""
    is_plain = np.ones(size, np.bool_)
    is_plain[list(labels)] = False
    every = figures.terms(np.ones(size, np.bool_))
    before = np.hstack([np.zeros((len(every), 1)), every.cumsum(axis=1)])
    plain, places = every[:, is_plain].sum(axis=1), [*labels, size]
    totals: list[int] = []
    in_totals = np.zeros(len(every))
    starts = [np.zeros(len(every))]  # The sum of the items above each section.
    for part in chunks(len(labels), 100):
        for place, following in zip(places[part], places[part.start + 1 :], strict=False):
            label, above = labels[place], before[:, place] - in_totals
            below = before[:, following] - before[:, place + 1]
            rest = before[:, -1] - in_totals - every[:, place]
            sections = (above - start for start in starts[:-_MOST_NESTED:-1])
            parts = chain((above - starts[-1], plain, rest, below, above), sections)
            if label.is_certain or any(
                figures.agreement(place, sums, is_average=label.is_average) for sums in parts
            ):
                totals.append(place)
                in_totals += every[:, place]
                starts.append(above)
    return totals


def _is_nearly(figures: _Figures, place: int, label: Label, is_item: Bools) -> bool:
    if not label.is_bare or not len(figures.counts):
        return False
    own = np.nansum(figures.counts[:, place])
    others = np.nansum(figures.counts[:, is_item]) - own
    is_largest = own >= np.nansum(figures.counts[:, is_item], axis=0).max()
    return bool(
        is_largest and (not label.is_name or _NEARLY[0] * others <= own <= _NEARLY[1] * others)
    )


def _last_row_adds_up(body: Body, figures: _Figures) -> bool:
    """In a language that is not known, or with no name, the numbers alone must prove it."""
    last, names = len(body.rows) - 1, body.sheet.columns[body.layout.column(Role.ITEM) or 0]
    needed = 2 if names.cells[body.rows[last]].strip() else 1
    if not len(figures.counts) or last <= needed:
        return False
    if np.nansum(figures.counts[:, last]) < np.nansum(figures.counts[:, last - 1]):
        return False
    sums = figures.terms(np.arange(last + 1) < last).sum(axis=1)
    return figures.agreement(last, sums, is_average=False) >= needed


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
