"""Which criteria have a scale of their own."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from bayesrank_gui.core.arrays import Floats
from bayesrank_gui.tables.guess.details.scales import guess_scale, scale_of_points, states_its_scale
from bayesrank_gui.tables.guess.details.tops import tops_of
from bayesrank_gui.tables.names import categories_of
from bayesrank_gui.tables.roles import Role
from bayesrank_gui.tables.shapes.body import Body
from bayesrank_gui.tables.shapes.criteria import MOST_CRITERIA
from bayesrank_gui.tables.vocabulary import fold, words

Ends = tuple[float, float]
_ENOUGH_TO_TELL = 20  # Ratings. Fewer may stay low by chance.
_PLAINLY_ABOVE = 0.5  # The share of another criterion's ratings that this one's top would not hold.


class _Rated(NamedTuple):
    name: str
    values: Floats
    out_of: Floats
    is_overall: bool


def criterion_scales(body: Body, *, single: bool) -> dict[str, Ends]:
    """By name. A harsh criterion looks like one on a shorter scale, so signs must be plain."""
    every, found = _rated(body), {}
    has_ten = any(_ends(each.values, single, has_ten=False)[1] == 10 for each in every)
    likely = [(each.values, _ends(each.values, single, has_ten=has_ten)) for each in every]
    is_named = body.layout.naming_column is not None
    criteria = [(i, each) for i, each in enumerate(every) if is_named or not each.is_overall]
    for index, own in criteria:
        if states_its_scale(own.values, own.out_of, own.name):
            found[own.name] = guess_scale(own.values, own.out_of, own.name, single=single)
        elif any(_are_apart(likely[index], other) for other in likely):
            found[own.name] = likely[index][1]
    if found and (rest := [each for _, each in criteria if each.name not in found]):
        usual = _ends(np.concatenate([each.values for each in rest]), single, has_ten=has_ten)
        found |= {each.name: usual for each in rest}
    return found


def scales_of_points(body: Body) -> dict[str, Ends]:
    """Empty unless each criterion states its maximum and they differ, as on a score sheet."""
    every = _rated(body)
    if any(e.is_overall or not states_its_scale(e.values, e.out_of, e.name) for e in every):
        return {}
    own = {each.name: scale_of_points(each.values, each.out_of, each.name) for each in every}
    return own if len({high for _, high in own.values()}) > 1 else {}


def scales_below_total(body: Body, top: float, *, single: bool) -> dict[str, Ends]:
    """A scale that the user gives holds for every criterion, unless it is that of their sum."""
    every, own = _rated(body), criterion_scales(body, single=single)
    parts = [each.name for each in every if not each.is_overall]
    is_a_sum = len(parts) < len(every) and all(name in own and own[name][1] < top for name in parts)
    return {name: own[name] for name in parts} if is_a_sum else {}


def _rated(body: Body) -> list[_Rated]:
    naming = body.layout.naming_column
    every = _in_columns(body) if naming is None else _by_name(body, naming)
    return [each for each in every if len(each.values)]


def _in_columns(body: Body) -> Iterator[_Rated]:
    layout = body.layout
    for column in sorted({*layout.columns(Role.CRITERION), *layout.rated_columns}):
        cells, is_overall = body.rating_cells(column), layout.roles[column] is not Role.CRITERION
        values = cells.ratings(layout.decimal)
        yield _Rated(
            body.titles[column], values[~np.isnan(values)], tops_of(body, column), is_overall
        )


def _by_name(body: Body, naming: int) -> Iterator[_Rated]:
    named = categories_of(body.sheet.columns[naming], body.rows)
    if len(named.names) > MOST_CRITERIA or body.layout.packing:
        return
    cells = [body.rating_cells(column) for column in body.layout.rated_columns]
    values = np.array([each.ratings(body.layout.decimal) for each in cells])
    for index, name in enumerate(named.names):
        own = values[:, named.of_row[body.rows] == index]
        if name:
            yield _Rated(name, own[~np.isnan(own)], np.empty(0), fold(name) in words("overall"))


def _ends(values: Floats, single: bool, *, has_ten: bool) -> Ends:
    """Beside ratings out of ten, those that stop at 6 or 7 are only harsh."""
    low, high = guess_scale(values, np.empty(0), "", single=single)
    return low, 10.0 if has_ten and high in (6, 7) else high


def _are_apart(one: tuple[Floats, Ends], other: tuple[Floats, Ends]) -> bool:
    """Whether one nears its own top, and the other is mostly above that."""
    (low, (_, top)), (high, _) = sorted((one, other), key=lambda each: each[1][1])
    is_telling = len(low) >= _ENOUGH_TO_TELL or bool(np.median(high) > 4 * top)
    is_above = (high > top).mean() >= _PLAINLY_ABOVE
    return is_telling and bool(is_above and low.max() >= 0.8 * top)
