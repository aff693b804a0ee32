"""Which criteria have a scale of their own, and whether a column names the criterion."""

from collections.abc import Mapping

import numpy as np

from bayesrank_gui.core.arrays import Floats
from bayesrank_gui.tables.guess.evidence import Evidence
from bayesrank_gui.tables.guess.relations import pair_count
from bayesrank_gui.tables.guess.scales import guess_scale, states_its_scale
from bayesrank_gui.tables.roles import Role
from bayesrank_gui.tables.shapes.body import Body
from bayesrank_gui.tables.shapes.criteria import MOST_CRITERIA
from bayesrank_gui.tables.vocabulary import tokens, words

Ends = tuple[float, float]
_ENOUGH_TO_TELL = 8  # Ratings. Fewer may stay low by chance.
_PLAINLY_ABOVE = (
    0.5  # The share of the other criteria's ratings that this one's top would not hold.
)
_NEARLY_CROSSED = 0.7
_FILLERS = {"name", "rating", "judging", "scoring", "evaluation"}


def criterion_scales(body: Body, *, single: bool) -> dict[str, Ends]:
    """By header. A harsh criterion looks like one on a shorter scale, so signs must be plain."""
    layout = body.layout
    columns = sorted({*layout.columns(Role.CRITERION), *layout.rated_columns})
    cells = {column: body.rating_cells(column) for column in columns}
    values = {c: (v := each.ratings(layout.decimal))[~np.isnan(v)] for c, each in cells.items()}
    found = {}
    for column in layout.columns(Role.CRITERION):
        own, title, out_of = values[column], body.titles[column], cells[column].field("out_of")
        ends = guess_scale(own, out_of, title, single=single) if len(own) else None
        others = [each for other, each in values.items() if other != column and len(each)]
        if ends and (states_its_scale(out_of, title) or _stands_apart(own, others, ends, single)):
            found[title] = ends
    return found


def _stands_apart(own: Floats, others: list[Floats], ends: Ends, single: bool) -> bool:
    """Far below another column while it nears its own top, or far above one that does."""

    def is_below(low: Floats, top: float, high: Floats) -> bool:
        is_telling = len(low) >= _ENOUGH_TO_TELL or bool(np.median(high) > 4 * top)
        return is_telling and low.max() >= 0.8 * top and (high > top).mean() >= _PLAINLY_ABOVE

    tops = (guess_scale(other, np.empty(0), "", single=single)[1] for other in others)
    return any(
        is_below(own, ends[1], other) or is_below(other, top, own)
        for other, top in zip(others, tops, strict=True)
    )


def naming_criteria(table: Evidence, roles: Mapping[int, Role]) -> list[int]:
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
