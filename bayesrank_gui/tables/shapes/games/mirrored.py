"""Tables with a row for each side of a game, in which the two rows of one game count once."""

import numpy as np

from bayesrank_gui.core.arrays import Bools, Floats, group_equal, sum_by
from bayesrank_gui.tables.names import row_keys
from bayesrank_gui.tables.roles import Role
from bayesrank_gui.tables.shapes.body import Body
from bayesrank_gui.tables.shapes.games.results import Results
from bayesrank_gui.tables.shapes.games.sides import Sides

# Return matches mirror each other about half of the time, and the two rows of one game always do.
_MOSTLY = 0.8


def second_listings(
    body: Body, sides: Sides, results: Results, ground: Floats
) -> tuple[Bools, bool]:
    """The results that mirror another, and whether so many do that games must be listed twice."""
    if not len(results.place):
        return np.zeros(0, np.bool_), False
    own, other = sides.left[results.place], sides.right[results.place]
    is_turned = own > other
    sign = np.where(is_turned, -1.0, 1.0)
    result = results.share - 0.5 if results.margin is None else results.margin
    keys = [np.minimum(own, other), np.maximum(own, other), sign * result]
    keys.append(sign * ground[results.place])
    if (date := body.layout.column(Role.DATE)) is not None:
        keys.append(row_keys(body.sheet.columns[date])[body.rows[results.place]])
    kind = group_equal(*(key + 0.0 for key in keys))[1]
    plain, turned = (sum_by(kind, results.count * way)[kind] for way in (~is_turned, is_turned))
    # An opponent from outside the table has no row to give.
    could_be = np.isin(other, own)
    is_twice = could_be.any() and (plain == turned)[could_be].mean() >= _MOSTLY
    return np.where(is_turned, turned <= plain, plain < turned), bool(is_twice)
