"""The columns of the workbook's ranking: those that say something, and none of them twice."""

import numpy as np

from bayesrank_gui.analysis.columns import ResultColumn
from bayesrank_gui.analysis.results.listing import Listing
from bayesrank_gui.report.formula.score import score_inputs
from bayesrank_gui.report.parts.adjusted_columns import criterion_columns
from bayesrank_gui.report.parts.columns import sorted_key, workbook_columns
from bayesrank_gui.tables.layout import Layout
from bayesrank_gui.tables.roles import Role

_PLAIN = ("ratings", "average")
_NAMING = ("rank", "item", "group")
_NUMBERS = (*_PLAIN, "fair_average", "effective_ratings")
_ONLY_IN_FILES = ("group", "row", "why_moved", "added_ratings", "strength", "played_within")


def sheet_inputs(listing: Listing) -> tuple[str, str]:
    """The keys of the count and the average in the formulas: the plain ones, where those serve."""
    count, average = (
        plain if _are_equal(listing, plain, given) else given
        for plain, given in zip(_PLAIN, score_inputs(listing), strict=True)
    )
    return count, average


def sheet_columns(listing: Listing, layout: Layout) -> list[ResultColumn]:
    """The name and its group, what the rating is made from, the rating, and then the rest."""
    inputs, groups = sheet_inputs(listing), group_labels(listing, layout)
    criteria = {column.label for column in criterion_columns(listing, set())}

    def is_wanted(column: ResultColumn) -> bool:
        if column.key in _NUMBERS:
            return column.key in (*_PLAIN, *inputs)
        if column.key == "score":
            return sheet_score(listing) == "score"
        return not column.is_idle or column.key in _ONLY_IN_FILES

    def place(column: ResultColumn) -> int:
        is_group = column.is_text and column.label in groups
        is_part = not column.is_text and column.label in criteria
        is_given = column.key in (*_NUMBERS, "bad_outcomes", "wins", "draws", "losses")
        kinds = column.key in _NAMING, is_group, is_given, is_part, True
        return kinds.index(True)

    return sorted(filter(is_wanted, workbook_columns(listing)), key=place)


def sheet_score(listing: Listing) -> str:
    """The key of the column that holds what the list is sorted by."""
    key = sorted_key(listing.first)
    others = ("estimate", sheet_inputs(listing)[1])
    return next((other for other in others if _are_equal(listing, other, key)), key)


def group_labels(listing: Listing, layout: Layout) -> set[str]:
    """Of carried columns that say which group an item is in."""
    return {each.title for each in listing.carried if layout.roles[each.column] is Role.GROUP}


def _are_equal(listing: Listing, one: str, other: str) -> bool:
    rated = listing.order[listing.values("ratings", listing.order) > 0]
    return one == other or np.allclose(
        listing.values(one, rated), listing.values(other, rated), rtol=1e-12, atol=0, equal_nan=True
    )
