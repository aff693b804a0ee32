"""Totals that are labelled outside the column of names, and are known by where they stand."""

from collections.abc import Iterator

import numpy as np

from bayesrank_gui.core.arrays import Bools, Ints
from bayesrank_gui.tables.guess.rows.figures import Figures
from bayesrank_gui.tables.guess.rows.total_labels import Label
from bayesrank_gui.tables.names import row_keys
from bayesrank_gui.tables.roles import Role
from bayesrank_gui.tables.shapes.body import Body

_MOST_AGREE = 0.8
_ENOUGH_ITEMS = 4  # Where the totals could be ratings, fewer may agree by chance.


def totals_beside_names(body: Body, figures: Figures, labels: dict[int, Label]) -> set[int]:
    """By their place in the body."""
    index = body.layout.column(Role.ITEM)
    # Among the names of criteria, "Total" is the overall rating.
    naming = index, body.layout.naming_column
    beside = {place: label for place, label in labels.items() if label.column not in naming}
    if index is None or not beside:
        return set()
    named = body.sheet.columns[index].filled[body.rows]
    named_at = np.maximum.accumulate(np.where(named, np.arange(len(named)), 0))
    item = row_keys(body.sheet.columns[index])[body.rows][named_at]
    return {*_closing(figures, beside, named), *_of_each_item(figures, beside, item)}


def _closing(figures: Figures, labels: dict[int, Label], named: Bools) -> Iterator[int]:
    """A "Total" with no name that ends a run of rows need not add up: some may be withheld."""
    has_figures = np.isfinite(np.vstack([figures.counts, figures.means])).sum(axis=0) > 0
    has_figures[list(labels)] = False
    if not has_figures.any():  # The totals are all that the table gives.
        return
    for place, label in labels.items():
        is_last = place + 1 == len(named) or named[place + 1] or place + 1 in labels
        if label.is_sum and not label.has_name and is_last:
            yield place


def _of_each_item(figures: Figures, labels: dict[int, Label], item: Ints) -> Iterator[int]:
    """One row may agree with the item's others by chance, but not one for nearly every item."""
    is_part = np.ones(len(item), np.bool_)
    is_part[list(labels)] = False
    sums = np.array([np.bincount(item, term * is_part) for term in figures.terms()], np.float64)
    parts = np.bincount(item, is_part)
    kinds: dict[tuple[int, bool], list[int]] = {}
    for place, label in labels.items():
        if label.is_bare:
            kinds.setdefault((label.column, label.is_average), []).append(place)
    for (_, is_average), places in kinds.items():
        if len(set(item[places])) < len(places):
            continue
        agreeing = [
            place
            for place in places
            if figures.agreement(place, sums[:, item[place]], is_average=is_average)
        ]
        own, given = figures.means[:, agreeing], figures.means[:, is_part]
        is_no_rating = (own % 0.5 > 0).any() or (own > np.nanmax(given, initial=0)).any()
        needed = 2 if is_no_rating or len(figures.counts) else _ENOUGH_ITEMS
        is_telling = (parts[item[agreeing]] > 1).sum() >= needed
        if is_telling and len(agreeing) >= _MOST_AGREE * len(places):
            yield from (place for place in places if parts[item[place]])
