"""The columns that stand beside a ranking, such as the date and the rater."""

from collections.abc import Mapping

from bayesrank_gui.tables.guess.columns.relations import is_constant_within
from bayesrank_gui.tables.guess.columns.table import ProfiledTable
from bayesrank_gui.tables.guess.readings.criteria import criteria_beside_average, naming_criteria
from bayesrank_gui.tables.roles import Role, Roles, Shape, shape_of, spread_over

_SIDE_PARTS = {Role.RATER: "rater", Role.DATE: "date", Role.GROUP: "group", Role.SHOWN: "shown"}


def spelled_out(table: ProfiledTable, measured: Mapping[int, Role]) -> Roles:
    """A role for every column."""
    roles = dict(measured)
    shape = shape_of(list(roles.values()))
    if shape is not Shape.SURVEY and {Role.CRITERION, Role.CRITERION_NAME}.isdisjoint(
        roles.values()
    ):
        naming = dict.fromkeys(naming_criteria(table, roles), Role.CRITERION_NAME)
        roles |= naming or dict.fromkeys(criteria_beside_average(table, roles), Role.CRITERION)
    has_raters = shape in (Shape.REVIEWS, Shape.SURVEY)
    for role, part in _SIDE_PARTS.items():
        if role not in roles.values() and (has_raters or role is not Role.RATER):
            likely = (column.index for column, score in table.shortlist(part, role) if score > 0)
            free = [index for index in likely if index not in roles]
            if free and (role is not Role.SHOWN or _describes_items(table, roles, free[0])):
                roles[free[0]] = role
    return spread_over(roles, len(table.columns))


def _describes_items(table: ProfiledTable, roles: Mapping[int, Role], column: int) -> bool:
    """A price that differs from review to review is that of a sale, not of what was rated."""
    shape = shape_of(list(roles.values()))
    names = [table.columns[index] for index, role in roles.items() if role is Role.ITEM]
    if shape is Shape.REVIEWS and names:
        return is_constant_within(table.columns[column], names[0])
    return shape is not Shape.SURVEY
