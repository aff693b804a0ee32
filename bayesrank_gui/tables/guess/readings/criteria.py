"""The columns that hold criteria beside an average, or that name them."""

from collections.abc import Mapping

from bayesrank_gui.tables.guess.columns.relations import pair_count
from bayesrank_gui.tables.guess.columns.table import ProfiledTable
from bayesrank_gui.tables.roles import Role
from bayesrank_gui.tables.shapes.criteria import MOST_CRITERIA
from bayesrank_gui.tables.vocabulary import tokens, words

_NEARLY_CROSSED = 0.7
_FILLERS = {"name", "rating", "judging", "scoring", "evaluation"}


def criteria_beside_average(table: ProfiledTable, roles: Mapping[int, Role]) -> list[int]:
    """Two or more columns such as "Food" and "Service", on the scale of the overall average."""
    tops = ("to_5", "to_10", "to_100")
    overall = (table.features[index] for index, role in roles.items() if role is Role.AVERAGE)
    found = [
        column.index
        for features in overall
        for column in table.having(
            "says_aspect", "could_average", "decimals", *features.intersection(tops)
        )
        if column.index not in roles
    ]
    return found if len(found) > 1 else []


def naming_criteria(table: ProfiledTable, roles: Mapping[int, Role]) -> list[int]:
    """At most one column: it says so, and nearly every item has every one of its few values."""
    items = [table.columns[index] for index, role in roles.items() if role is Role.ITEM]
    return [
        column.index
        for item in items
        for column in table.having("could_name", "repeats")
        if column.index not in roles
        and words("criterion").issuperset(set(tokens(column.title)) - _FILLERS or {""})
        and 1 < column.distinct <= MOST_CRITERIA
        and pair_count(column, item)[1] >= _NEARLY_CROSSED * column.distinct * item.distinct
    ][:1]
