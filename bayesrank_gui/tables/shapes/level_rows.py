"""Tables with one row for each item and one column for each star or answer."""

from collections.abc import Sequence

import numpy as np

from bayesrank_gui.core.arrays import Floats, ratio
from bayesrank_gui.core.measures import nps
from bayesrank_gui.core.measures.scale import Scale
from bayesrank_gui.core.observations import Observations
from bayesrank_gui.tables.cells.answers import AnswerScale, answer_key
from bayesrank_gui.tables.cells.cell import Unit
from bayesrank_gui.tables.headers import level_in_header, short_names
from bayesrank_gui.tables.roles import Role
from bayesrank_gui.tables.shapes.body import NOTHING, Body, Found, NeedsOrder, Unmeasurable
from bayesrank_gui.tables.shapes.items import items_of_rows

_SHARE_SLACK = 0.06  # Rounded shares need not add up exactly.


def read_levels(body: Body) -> Found:
    scale, level_of = levels_of(body)
    columns = sorted(level_of, key=level_of.__getitem__)
    places = [level_of[column] for column in columns]
    # Promoters and detractors are often given without the passives.
    lacks_middle = scale.levels == 3 and places == [0, 1] and body.layout.measure == nps.CHOICE.id
    if Role.COUNT in body.layout.roles:
        counts = _counts_from_shares(body, columns, has_rest=lacks_middle)
    elif lacks_middle:
        raise Unmeasurable("NPS needs the passives too.", "Add them, or the number of all answers.")
    elif all(body.numbers(column).mostly_have(Unit.PERCENT) for column in columns):
        cause = "These are shares, but no column says how many ratings each row is based on."
        raise Unmeasurable(cause, "Add a column with that count.")
    else:
        counts = np.column_stack(body.counts_with_gaps(columns))
    for column, given in zip(columns, counts.T, strict=False):
        if not 0 <= level_of[column] <= 1:
            ends = f"{scale.low:g} to {scale.high:g}"
            body.reject(column, given > 0, f"counts a level outside the scale of {ends}")
    rows, counts = body.rows[~body.bad], counts[~body.bad].ravel()
    names, item = items_of_rows(body, rows)
    places += [0.5] if lacks_middle else []
    values = np.tile(places, len(rows))
    each_row, each_item = np.repeat(rows, len(places)), np.repeat(item, len(places))
    seen = Observations(scale, len(names), each_row, each_item, counts, values)
    return Found(seen, names, rows, item)


def level_key(title: str) -> str:
    """The answer that a header such as "% Agree" counts."""
    return answer_key(title.strip("%# "))


def level_numbers(body: Body) -> list[float]:
    """The number in each level's header, or none unless each has one of its own."""
    columns = body.layout.rated_columns
    values = [level[0] for column in columns if (level := level_in_header(body.titles[column]))]
    return values if len(set(values)) == len(columns) else []


def level_titles(body: Body) -> dict[int, str]:
    columns = body.layout.rated_columns
    return dict(zip(columns, short_names([body.titles[c] for c in columns]), strict=True))


def levels_of(body: Body) -> tuple[Scale, dict[int, float]]:
    """The scale, and each column's place on it from 0 to 1."""
    layout, values = body.layout, level_numbers(body)
    if values and layout.scale and not layout.answers:
        scale = Scale.stepped(*layout.scale, float(np.diff(sorted(values)).min()))
        return scale, dict(zip(layout.rated_columns, map(scale.to_axis, values), strict=True))
    titles, unused = level_titles(body), set(map(level_key, layout.no_answers))
    keys = {c: key for c, title in titles.items() if (key := level_key(title)) not in unused}
    words = AnswerScale.of(layout.answers, level_key)
    body.answers = words.in_order(list(titles.values()), level_key)
    if words.size < 2 or not keys or set(keys.values()) - words.level_of.keys():
        raise NeedsOrder
    scale = words.as_scale([titles[column] for column in keys], level_key)
    return scale, {c: words.level_of[key] / (words.size - 1) for c, key in keys.items()}


def _counts_from_shares(body: Body, columns: Sequence[int], *, has_rest: bool) -> Floats:
    """Each row's count, divided among the levels in proportion to their cells.

    With `has_rest`, what they leave of it is one more level.
    """
    decimal, cells = body.layout.decimal, [body.numbers(column) for column in columns]
    for column, numbers in zip(columns, cells, strict=True):
        values = np.fmax(numbers.ratings(decimal), numbers.counts(decimal))
        body.require(column, numbers, values, needed=~numbers.are(*NOTHING))
        body.reject(column, values < 0, "is negative, which a share cannot be")
    shares = np.nan_to_num(np.column_stack([numbers.ratings(decimal) for numbers in cells]))
    parts = np.nan_to_num(np.column_stack([numbers.counts(decimal) for numbers in cells]))
    count = body.counts(body.column(Role.COUNT), needed=parts.sum(axis=1) > 0)
    signed = np.any([numbers.have(Unit.PERCENT) for numbers in cells], axis=0)
    signed |= has_rest and any("%" in body.titles[c] for c in columns) and body.layout.whole != 1
    whole = np.where(signed, 100, body.layout.whole or 100)
    if has_rest:
        is_whole = ~signed & ~(parts % 1).any(axis=1)
        parts = np.column_stack([parts, np.maximum(count - parts.sum(axis=1), 0) * is_whole])
        rest = np.maximum(whole - shares.sum(axis=1), 0) * ~is_whole
        shares = np.column_stack([shares * ~is_whole[:, None], rest])
    are_counts = (parts.sum(axis=1) == count) & ~signed
    adds_up = np.abs(shares.sum(axis=1) / whole - 1) <= _SHARE_SLACK
    reason = "begins a row of shares that do not add up to 100%"
    body.reject(min(columns), ~adds_up & ~are_counts & (count > 0) & ~body.bad, reason)
    table = np.where(are_counts[:, None], parts, shares)
    return ratio(table, table.sum(axis=1, keepdims=True)) * count[:, None]
