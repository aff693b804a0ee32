"""Scored readings of a table with one row for each item. The names are chosen separately."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from bayesrank_gui.core.arrays import Floats
from bayesrank_gui.tables.answers import known_scale
from bayesrank_gui.tables.guess import evidence
from bayesrank_gui.tables.guess.profiles import Profile
from bayesrank_gui.tables.headers import level_in_header
from bayesrank_gui.tables.layout import Role
from bayesrank_gui.tables.level_rows import level_key
from bayesrank_gui.tables.vocabulary import tokens, words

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
    yield from _levels(columns)


def _counts(columns: Sequence[Profile], role: str) -> list[tuple[Profile, float]]:
    return shortlist(columns, lambda column: evidence.as_count(column, role))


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
            # With no words to go by: people put the good news first.
            order = 0.4 if yes.index < no.index else -0.6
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


def _levels(columns: Sequence[Profile]) -> Iterator[Candidate]:
    numeric = [c for c in columns if c.is_numeric or not c.size]
    for group, score in (*_numbered_levels(numeric), *_worded_levels(numeric)):
        if not any(column.size for column in group):
            continue
        roles = {column.index: Role.LEVEL for column in group}
        others = [column for column in columns if column.index not in roles]
        totals = np.nansum([column.ratings for column in group], axis=0)
        totals = totals[totals > 0]
        add_up = any(
            (np.abs(totals - all_) <= 0.03 * all_).sum() > 0.7 * len(totals) for all_ in (1, 100)
        )
        whole = all(column.is_counts or not column.size for column in group)
        counts = _counts(others, "count") if add_up or not whole else []
        for count, support in counts:
            yield Candidate(
                {**roles, count.index: Role.COUNT}, score + support - 3.5 * (not add_up)
            )
        if whole and not counts:
            yield Candidate(roles, score + 3)


def _numbered_levels(columns: Sequence[Profile]) -> Iterator[tuple[list[Profile], float]]:
    """Headers that differ only in a number, the numbers being evenly spaced."""
    families: dict[str, list[tuple[float, Profile]]] = defaultdict(list)
    for column in columns:
        if (level := level_in_header(column.title)) and -10 <= level[0] <= 100:
            around = set(tokens(level[1]))
            plain = around <= words("level") or known_scale(
                {level_key(level[1].strip(" -=:()")): 1}
            )
            # Only the start of the word counts, since "1 tähti" goes with "2 tähteä".
            key = "".join(around & {"%"}) + column.question + ("" if plain else "?" + level[1][:3])
            families[key].append((level[0], column))
    for key, family in families.items():
        steps = np.diff(sorted(level for level, _ in family))
        group = [column for _, column in family]
        if len(group) < 3 or steps.min() == 0 or steps.max() > 2 * steps.min():
            continue
        # "Q1" to "Q5" above answers from 1 to 5 is a survey.
        like_answers = all(c.is_discrete and c.values.min(initial=1) >= 1 for c in group)
        if "?" not in key:
            yield group, 8 - 1.5 * ("%" in key) - 6 * (like_answers and group[0].size > 15)
        elif not like_answers and not any(column.says("date") for column in group):
            yield group, 2.5


def _worded_levels(columns: Sequence[Profile]) -> Iterator[tuple[list[Profile], float]]:
    worded = [column for column in columns if known_scale({level_key(column.title): 1})]
    for group in ([c for c in worded if c.has_percent_signs == signed] for signed in (False, True)):
        scale = known_scale({level_key(column.title): 1 for column in group}, complete=True)
        if scale and scale.name != "yes_no" and len(group) >= 2:
            yield [column for column in group if level_key(column.title) in scale.level_of], 8
    unnamed = [
        c for c in columns if c.is_counts and not c.is_label_number and not c.meaning.concepts
    ]
    if 3 <= len(unnamed) <= 11 and unnamed[-1].index - unnamed[0].index == len(unnamed) - 1:
        yield unnamed, -0.8
