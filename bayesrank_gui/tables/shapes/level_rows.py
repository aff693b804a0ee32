"""Tables with one row for each item and one column for each star or answer."""

from collections.abc import Sequence

import numpy as np

from bayesrank_gui.core.arrays import Floats, ratio
from bayesrank_gui.core.ratings import Ratings, Tally
from bayesrank_gui.core.scale import Scale
from bayesrank_gui.tables.cells.answers import AnswerScale, answer_key, known_scale, ordered_by_user
from bayesrank_gui.tables.cells.cell import Unit
from bayesrank_gui.tables.headers import level_in_header, short_names
from bayesrank_gui.tables.layout import Role
from bayesrank_gui.tables.shapes.body import NOTHING, Body, NeedsOrder

_SHARE_SLACK = 0.06  # Rounded shares need not add up exactly.


def read_levels(body: Body) -> Ratings:
    columns = body.layout.columns(Role.LEVEL)
    scale, level_of = _levels(body, columns)
    columns = sorted(level_of, key=level_of.__getitem__)
    if Role.COUNT in body.layout.roles:
        counts = _counts_from_shares(body, columns)
    else:
        counts = np.column_stack(body.counts_with_gaps(columns))
    for column, given in zip(columns, counts.T, strict=True):
        if not 0 <= level_of[column] <= 1:
            ends = f"{scale.low:g} to {scale.high:g}"
            body.reject(column, given > 0, f"counts a level outside the scale of {ends}")
    counts = counts[~body.bad]
    values = np.tile([level_of[column] for column in columns], len(counts))
    tally = Tally(np.repeat(np.arange(len(counts)), len(columns)), values, counts.ravel())
    return Ratings.from_tally(scale, tally, len(counts))


def level_key(title: str) -> str:
    """The answer that a header such as "% Agree" counts."""
    return answer_key(title.strip("%# "))


def _levels(body: Body, columns: Sequence[int]) -> tuple[Scale, dict[int, float]]:
    """The scale, and each column's place on it from 0 to 1."""
    layout = body.layout
    numbered = [level_in_header(body.titles[column]) for column in columns]
    values = [level[0] for level in numbered if level]
    if len(set(values)) == len(columns) and not layout.answer_order:
        low, high = layout.scale or (min(values), max(values))
        scale = Scale.stepped(low, high, float(np.diff(sorted(values)).min()))
        return scale, {c: scale.to_unit(value) for c, value in zip(columns, values, strict=True)}
    titles = short_names([body.titles[column] for column in columns])
    title_of = dict(zip(columns, titles, strict=True))
    unused = set(map(level_key, layout.no_answers))
    keys = {c: key for c in columns if (key := level_key(title_of[c])) not in unused}
    body.answers = list(titles)
    order = [level_key(word) for word in layout.answer_order]
    uses = dict.fromkeys(keys.values(), 1)
    words = ordered_by_user(order) if order else known_scale(uses, complete=True)
    if not order:
        words = _by_position(list(keys.values()), words)
    if words is None or words.size < 2 or not keys or set(keys.values()) - words.level_of.keys():
        raise NeedsOrder
    body.answers.sort(key=lambda title: words.level_of.get(level_key(title), words.size))
    scale = words.as_scale({key: title_of[column] for column, key in keys.items()})
    return scale, {c: words.level_of[key] / (words.size - 1) for c, key in keys.items()}


def _by_position(keys: list[str], words: AnswerScale | None) -> AnswerScale | None:
    """Where some headers are unknown or mean the same, the columns' own order fills the gaps."""
    if words is None:
        words = known_scale({key: 1 for key in keys if known_scale({key: 1})}, complete=True)
    known = [words.level_of[key] for key in keys if key in words.level_of] if words else []
    if len(set(known)) in (0, 1, len(keys)) or known not in (sorted(known), sorted(known)[::-1]):
        return words
    return ordered_by_user(keys if known[0] < known[-1] else keys[::-1])


def _counts_from_shares(body: Body, columns: Sequence[int]) -> Floats:
    """Each row's count, divided among the levels in proportion to their cells."""
    cells = [body.numbers(column) for column in columns]
    are_counts = all(
        not numbers.have(Unit.PERCENT).any() and not (numbers.counts() % 1 > 0).any()
        for numbers in cells
    )
    shares = []
    for column, numbers in zip(columns, cells, strict=True):
        values = (numbers.counts if are_counts else numbers.ratings)(body.layout.decimal)
        body.require(column, numbers, values, needed=~numbers.are(*NOTHING))
        body.reject(column, values < 0, "is negative, which a share cannot be")
        shares.append(np.nan_to_num(values))
    table = np.column_stack(shares)
    total = table.sum(axis=1)
    count = body.counts(body.column(Role.COUNT), needed=total > 0)
    whole = 100 if total.any() and np.median(total[total > 0]) > 10 else 1
    adds_up = (np.abs(total / whole - 1) <= _SHARE_SLACK) | (are_counts & (total == count))
    reason = "begins a row of shares that do not add up to 100%"
    body.reject(min(columns), ~adds_up & (count > 0) & ~body.bad, reason)
    return ratio(table, total[:, None]) * count[:, None]
