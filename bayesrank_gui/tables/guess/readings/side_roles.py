"""The columns that stand beside a ranking, such as the date and the rater."""

from collections.abc import Mapping

from bayesrank_gui.tables.guess.columns.relations import is_constant_within
from bayesrank_gui.tables.guess.columns.table import ProfiledTable
from bayesrank_gui.tables.guess.contests.sides import holds_times
from bayesrank_gui.tables.guess.contests.wording import says, says_only
from bayesrank_gui.tables.guess.details.expectation import NEARLY_EXPECTED, best_fit, says_expected
from bayesrank_gui.tables.guess.details.filling import with_details
from bayesrank_gui.tables.guess.readings.criteria import criteria_beside_average, naming_criteria
from bayesrank_gui.tables.roles import Role, Roles, Shape, shape_of, spread_over, what_is_missing
from bayesrank_gui.tables.shapes.body import Body

_SIDE_PARTS = {Role.RATER: "rater", Role.DATE: "date", Role.GROUP: "group", Role.SHOWN: "shown"}


def spelled_out(table: ProfiledTable, measured: Mapping[int, Role]) -> Roles:
    """A role for every column."""
    roles = dict(measured)
    shape = shape_of(list(roles.values()))
    if shape in (Shape.GAMES, Shape.PLACES, Shape.BALLOTS):
        return spread_over(_beside_a_contest(table, roles) | roles, len(table.columns))
    if shape is not Shape.SURVEY and {Role.CRITERION, Role.CRITERION_NAME}.isdisjoint(
        roles.values()
    ):
        naming = dict.fromkeys(naming_criteria(table, roles), Role.CRITERION_NAME)
        roles |= naming or dict.fromkeys(criteria_beside_average(table, roles), Role.CRITERION)
    if Role.EXPECTED not in roles.values() and (found := _expected(table, roles)) is not None:
        roles[found] = Role.EXPECTED
    has_raters = shape in (Shape.REVIEWS, Shape.SURVEY)
    for role, part in _SIDE_PARTS.items():
        if role not in roles.values() and (has_raters or role is not Role.RATER):
            likely = (column.index for column, score in table.shortlist(part, role) if score > 0)
            free = [index for index in likely if index not in roles]
            if free and (role is not Role.SHOWN or _describes_items(table, roles, free[0])):
                roles[free[0]] = role
    return spread_over(roles, len(table.columns))


def _beside_a_contest(table: ProfiledTable, roles: Mapping[int, Role]) -> dict[int, Role]:
    """A date and a group. A game's city or a player's country does not part the games."""
    dates = [c for c, score in table.shortlist("date", Role.DATE) if score > 0]
    dates = [c for c in dates if c.index not in roles and not (says(c, "birth") or holds_times(c))]
    groups = [
        column
        for column in table.having("could_name", "many_repeats")
        if column.index not in roles and column not in dates[:1] and column.distinct > 1
        if (says_only(column, "competition", "label") and says(column, "competition"))
        or (table.has(column, "says_group", "plain") and not says(column, "whereabouts"))
    ]
    groups.sort(key=lambda column: (not says(column, "competition"), column.is_numeric))
    found = ((Role.DATE, dates), (Role.GROUP, groups))
    return {some[0].index: role for role, some in found if some and role not in roles.values()}


def _describes_items(table: ProfiledTable, roles: Mapping[int, Role], column: int) -> bool:
    """A price that differs from review to review is that of a sale, not of what was rated."""
    shape = shape_of(list(roles.values()))
    names = [table.columns[index] for index, role in roles.items() if role is Role.ITEM]
    if shape is Shape.REVIEWS and names:
        return is_constant_within(table.columns[column], names[0])
    return shape is not Shape.SURVEY


def _expected(table: ProfiledTable, roles: Mapping[int, Role]) -> int | None:
    """Its header must say so, and it must add up to about the events that there were."""
    if what_is_missing(list(roles.values())):
        return None
    fits = {}
    for column in table.having("numbers"):
        if column.index not in roles and says_expected(column.title):
            tried = spread_over({**roles, column.index: Role.EXPECTED}, len(table.columns))
            layout = with_details(table.sampled, table.layout.changed(roles=tried, scale=None))
            fits[column.index] = best_fit(Body(table.sampled, layout))[0]
    return min((c for c in fits if fits[c] <= NEARLY_EXPECTED), key=fits.__getitem__, default=None)
