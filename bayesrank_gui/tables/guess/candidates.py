"""Scored readings of a table with one row for each item. The names are chosen separately."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from bayesrank_gui.core.arrays import Floats
from bayesrank_gui.tables.guess import evidence
from bayesrank_gui.tables.guess.profiles import Profile
from bayesrank_gui.tables.layout import Role

_PLAUSIBLE = -1.0
_SHORTLIST = 5


@dataclass(frozen=True)
class Candidate:
    roles: dict[int, Role]
    score: float


def shortlist(
    columns: Sequence[Profile], judge: Callable[[Profile], float]
) -> list[tuple[Profile, float]]:
    scored = [(column, score) for column in columns if (score := judge(column)) >= _PLAUSIBLE]
    return sorted(scored, key=lambda pair: -pair[1])[:_SHORTLIST]


def summary_candidates(columns: Sequence[Profile]) -> Iterator[Candidate]:
    for column in columns:
        if column.holds_both_numbers:
            unlikely = column.says("name", "date") and not column.says("rating", "ratings")
            yield Candidate({column.index: Role.SUMMARY}, 9.5 - 7 * unlikely)
    yield from _with_count(columns, Role.AVERAGE, evidence.as_average, "count")
    yield from _with_count(columns, Role.PERCENT, evidence.as_percent, "trials")
    yield from _yes_no(columns)


def _counts(columns: Sequence[Profile], role: str) -> list[tuple[Profile, float]]:
    found = shortlist(columns, lambda column: evidence.as_count(column, role))
    if role == "count" and len(found) > 1 and found[0][1] == found[1][1] >= 3:
        # Beside "Ratings", "Reviews" counts only those with text, and is never the larger.
        for larger, smaller in (found[:2], found[1::-1]):
            if not (larger[0].counts < smaller[0].counts).any():
                return [larger, (smaller[0], smaller[1] - 1), *found[2:]]
    return found


def _with_count(
    columns: Sequence[Profile], role: Role, judge: Callable[[Profile], float], count_role: str
) -> Iterator[Candidate]:
    spreads = [c for c in columns if role is Role.AVERAGE and c.says("spread") and c.is_numeric]
    for (rating, one), (count, other) in product(
        shortlist(columns, judge), _counts(columns, count_role)
    ):
        if rating is not count:
            roles = {column.index: Role.SD for column in spreads if len(spreads) == 1}
            yield Candidate({**roles, rating.index: role, count.index: Role.COUNT}, one + other)


def _yes_no(columns: Sequence[Profile]) -> Iterator[Candidate]:
    yeses, noes, totals = (_counts(columns, role) for role in ("positive", "negative", "trials"))
    for (yes, one), (no, other) in product(yeses, noes):
        if yes is not no:
            # With no words to go by, the good news usually comes first and is the larger.
            order = (
                0.5 * (yes.index < no.index)
                + 0.5 * bool(np.nansum(yes.counts) > np.nansum(no.counts))
                - 0.6
            )
            score = one + other + order + _confirmed(columns, yes.counts, yes.counts + no.counts)
            yield Candidate({yes.index: Role.POSITIVE, no.index: Role.NEGATIVE}, score)
    for role, parts in ((Role.POSITIVE, yeses), (Role.NEGATIVE, noes)):
        for (part, one), (total, other) in product(parts, totals):
            fits, exceeds = (part.counts <= total.counts).sum(), (part.counts > total.counts).sum()
            named = one >= 2 and other >= 2
            if part is total or exceeds > (fits if named else fits // 5):
                continue
            score = one + other + _confirmed(columns, part.counts, total.counts)
            if one < 2:
                # Unnamed, a column that is most of another in every row is its good part.
                most = np.nansum(part.counts) > 0.5 * np.nansum(total.counts)
                score += (1.3 if most else 0) if role is Role.POSITIVE else -1
            elif other < 2:
                score += 1.3 * (not exceeds and fits >= 3)
            yield Candidate({part.index: role, total.index: Role.COUNT}, score)


def _confirmed(columns: Sequence[Profile], part: Floats, total: Floats) -> float:
    """A bonus where a further column holds this ratio."""
    rows = (total > 0) & (part >= 0)
    share = part[rows] / total[rows]
    for column in columns if rows.sum() >= 2 and np.ptp(share) > 0.02 else ():
        if column.is_numeric and (column.has_percent_signs or column.has_fractions):
            given = column.ratings[rows]
            if any((np.abs(given / whole - share) < 0.0051).mean() > 0.9 for whole in (1, 100)):
                return 2.0
    return 0.0
