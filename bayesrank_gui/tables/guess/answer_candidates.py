"""Scored readings of a table in which each cell is one person's rating."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import product
from math import log2

import numpy as np

from bayesrank_gui.tables.guess import evidence
from bayesrank_gui.tables.guess.candidates import Candidate, shortlist
from bayesrank_gui.tables.guess.profiles import Profile
from bayesrank_gui.tables.headers import grid_question, shared_question
from bayesrank_gui.tables.layout import Role

_NOT_QUESTIONS = (
    "id",
    "date",
    "other",
    "group",
    "quantity",
    "total",
    "ratings",
    "average",
    "rater",
)


def review_candidates(columns: Sequence[Profile]) -> Iterator[Candidate]:
    ratings = shortlist(columns, evidence.as_rating)
    names = shortlist(columns, lambda column: evidence.as_name(column) + 2) if ratings else []
    counts = [c for c, score in shortlist(columns, evidence.as_count) if score >= 2.5]
    for (rating, one), (name, other) in product(ratings, names):
        shares_answers = (
            not name.is_numeric and len(name.answer_uses.keys() & rating.answer_uses.keys()) > 1
        )
        if rating is name or shares_answers or not name.repeats:
            continue
        roles = {name.index: Role.ITEM, rating.index: Role.RATING}
        score = one + other - 2 + 2.5 * min(1, name.repeats / 0.3) - 0.5
        score -= 2 * (len(name.answer_uses) < 2)
        pairs = list(zip(name.sample.cells, rating.sample.cells, strict=True))
        tallied = len(set(pairs)) == len(pairs) and name.repeats >= 0.3
        counted = [count for count in counts if count.index not in roles]
        is_single = rating.is_discrete or bool(rating.answer_scale)
        score -= 0.8 * (rating.index < name.index and not is_single and not rating.is_numeric)
        if counted and tallied and is_single:
            yield Candidate({**roles, counted[0].index: Role.COUNT}, score + 1)
        else:
            yield Candidate(roles, score - 1.5 * bool(counted and not is_single))


def survey_candidates(columns: Sequence[Profile]) -> Iterator[Candidate]:
    groups: dict[Hashable, list[Profile]] = defaultdict(list)
    for column in columns:
        is_short = column.meaning.length <= 3
        if (kind := _kind_of_answer(column, columns)) and not (
            is_short and column.says(*_NOT_QUESTIONS)
        ):
            groups[kind, _question(column, columns)].append(column)
    for group in map(_on_one_scale, groups.values()):
        if len(group) < 2:
            continue
        first, titles = group[0], [column.title for column in group]
        score = 2 + 1.5 * log2(len(group))
        score += 2 * bool(_question(first, columns) or shared_question(titles))
        score += 2 * bool(first.answer_scale and first.answer_scale.size > 2)
        score -= 3 * (not first.is_numeric and not first.answer_scale)
        score -= 3 * (first.is_numeric and _is_among_counts(group, columns))
        score -= 4 * all("rank" in f"{c.question} {c.title}".casefold().split() for c in group)
        yield Candidate({column.index: Role.ANSWERS for column in group}, score)


def _is_among_counts(group: Sequence[Profile], columns: Sequence[Profile]) -> bool:
    """Small counts can pass for answers, but not beside a larger one under a like header."""
    beside = [c for c in columns if group[0].index - 1 <= c.index <= group[-1].index + 1]
    unnamed = [
        c for c in beside if c.is_counts and not c.is_label_number and not c.meaning.concepts
    ]
    return any(np.nanmax(column.counts) > 10 for column in unnamed) and not all(
        c.is_discrete and c.size > 30 for c in group
    )


def _question(column: Profile, columns: Sequence[Profile]) -> str:
    """The question of the grid that this column belongs to, if it shares one."""
    if column.question and sum(other.question == column.question for other in columns) > 1:
        return column.question
    return grid_question(column.title)


def _kind_of_answer(column: Profile, columns: Sequence[Profile]) -> Hashable:
    """Equal for columns that draw on the same answers, and None for one that holds no answers."""
    if column.is_discrete:
        return None if column.is_label_number and column.index == 0 else "points"
    if column.answer_scale:
        return _widest_scale(column, columns)
    if column.is_numeric or column.is_dates or not 2 <= len(column.answer_uses) <= 11:
        return None
    own = column.answer_uses.keys()
    # Unknown words: the first column that has several of them stands for the group.
    return next(
        c.title + "?" for c in columns if len(c.answer_uses.keys() & own) >= 1 + (column.size > 5)
    )


def _widest_scale(column: Profile, columns: Sequence[Profile]) -> str:
    """A column with only "Good" in it belongs with the "Poor" to "Excellent" beside it."""
    scales = [c.answer_scale for c in columns if c.answer_scale]
    fitting = [s for s in scales if column.answer_uses.keys() <= s.level_of.keys()]
    assert column.answer_scale
    return max(fitting, key=lambda scale: scale.size, default=column.answer_scale).name


def _on_one_scale(group: list[Profile]) -> list[Profile]:
    """Leaves out the odd question from 0 to 10 among many from 1 to 5."""
    short = [column for column in group if column.mostly_within(0, 5)]
    return short if len(short) > 2 * (len(group) - len(short)) and group[0].size >= 10 else group
