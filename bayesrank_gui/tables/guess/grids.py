"""Sets of columns that hold single ratings on one scale, and their features."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from bayesrank_gui.tables.cells.cell import State
from bayesrank_gui.tables.guess.evidence import Evidence
from bayesrank_gui.tables.guess.features import LONG_TABLE
from bayesrank_gui.tables.guess.profiles import Profile
from bayesrank_gui.tables.guess.weights import holding
from bayesrank_gui.tables.headers import grid_question, shared_question, words_of_level
from bayesrank_gui.tables.roles import Role
from bayesrank_gui.tables.vocabulary import fold, tokens, words

_NO_QUESTION = {
    "says_id",
    "says_index",
    "says_date",
    "says_timestamp",
    "says_quantity",
    "says_link",
}
_NO_QUESTION |= {"says_total", "says_average", "says_record", "says_demographic", "says_spread"}
_NO_QUESTION |= {"says_name"}
_QUESTION_NUMBER = re.compile(r"(?:q|question|frage|pregunta|item|[a-z]\d+)[ _.]?\d")
_MOST_GRIDS = 12


@dataclass(frozen=True, eq=False)
class Grid:
    columns: list[Profile]
    features: frozenset[str]

    def roles(self, role: Role) -> dict[int, Role]:
        return {column.index: role for column in self.columns}


def grids_of(table: Evidence) -> list[Grid]:
    """The largest first. Columns of one kind make one, and so do those of one question or scale."""
    several = (Role.ANSWERS, Role.JUDGE, Role.CRITERION)
    if given := [table.columns[i] for i, role in sorted(table.given.items()) if role in several]:
        return [Grid(given, _features(table, given, given))]
    found: dict[tuple[int, ...], Grid] = {}
    for alike in _split([c for c in table.columns if _holds_answers(table, c)], _kinds(table)):
        for group in (_with_unanswered(table, each) for each in _subgroups(alike)):
            key = tuple(column.index for column in group)
            found.setdefault(key, Grid(group, _features(table, group, alike)))
    return sorted(found.values(), key=lambda grid: -len(grid.columns))[:_MOST_GRIDS]


def has_judge_headers(group: Sequence[Profile]) -> bool:
    """As "Judge A", "Reviewer 2" and "J3" are."""
    judges = (
        (c.says("rater") and not c.says("ratings", "quantity"))
        or re.fullmatch(r"[jJ] ?\d+", c.title)
        for c in group
    )
    return sum(map(bool, judges)) > 0.7 * len(group) and all(c.meaning.length <= 5 for c in group)


def is_ragged(group: Sequence[Profile]) -> bool:
    """Whether rows are filled from the left and end early, as lists of scores do."""
    filled = np.array([column.cells.filled for column in group])
    if len(group) < 3:
        return False
    return bool(filled[-1].mean() < 0.7 and (filled[1:] & ~filled[:-1]).any(axis=0).mean() < 0.02)


def _holds_answers(table: Evidence, column: Profile) -> bool:
    features = table.features[column.index]
    if column.index in table.given or "could_rate" not in features or "label_number" in features:
        return False
    if column.meaning.length <= 2 and not re.search(r"\d", column.title):
        # "Judge" names them all, where "Judge A" is one of them. "Price" can be a criterion.
        if "says_rater" in features and column.meaning.length == 1:
            return False
        if "says_unrelated" in features and "says_price" not in features:
            return False
    if "known_answers" in features or grid_question(column.title):
        return True
    return features.isdisjoint({"says_quantity"} if "sentence" in features else _NO_QUESTION)


def _kinds(table: Evidence) -> Callable[[Profile], Hashable]:
    """Equal for columns that draw on the same answers."""
    worded = [column for column in table.columns if table.has(column, "could_rate", "text")]
    scales = [column.answer_scale for column in worded if column.answer_scale]

    def kind(column: Profile) -> Hashable:
        own = column.answer_uses.keys()
        if column.is_numeric:
            is_yes_no = table.has(column, "zero_one") and column.size >= 8
            return (
                "yes_no" if is_yes_no else "points" if column.mostly_within(-10, 10) else "numbers"
            )
        if column.answer_scale:  # "Good" alone belongs with the "Poor" to "Excellent" beside it.
            fitting = [scale for scale in scales if own <= scale.level_of.keys()]
            return max(fitting, key=lambda scale: scale.size, default=column.answer_scale).name
        if question := grid_question(column.title):
            return ("words", question)
        least = min(2, len(own)) if column.size > 5 else 1
        return next(c.index for c in worded if len(c.answer_uses.keys() & own) >= least)

    return kind


def _split(columns: Sequence[Profile], key: Callable[[Profile], Hashable]) -> list[list[Profile]]:
    groups: dict[Hashable, list[Profile]] = defaultdict(list)
    for column in columns:
        groups[key(column)].append(column)
    return [group for group in groups.values() if len(group) >= 2]


def _subgroups(alike: list[Profile]) -> Iterator[list[Profile]]:
    yield alike
    for key in (_question, _pattern, _top):
        yield from (group for group in _split(alike, key) if key(group[0]))
    runs = np.cumsum(np.diff([column.index for column in alike], prepend=-1) > 1)
    yield from _split(alike, lambda column: runs[alike.index(column)])


def _with_unanswered(table: Evidence, group: list[Profile]) -> list[Profile]:
    """And the columns among them in which everyone wrote "N/A"."""
    near = table.columns[group[0].index : group[-1].index + 2]
    free = (column for column in near if column.index not in table.given)
    unanswered = [c for c in free if c.title and c.numbers.are(State.NO_ANSWER).all()]
    return sorted([*group, *unanswered], key=lambda column: column.index)


def _question(column: Profile) -> str:
    """Written above it, before a bracket or a dash, or as the start of a long header."""
    above = column.question if " " in column.question else ""
    start = tokens(column.title)
    return above or grid_question(column.title) or " ".join(start[:4] if len(start) > 5 else ())


def _pattern(column: Profile) -> str:
    """The same for "Jam 1: Rating" and "Jam 2: Rating", and for "Judge A" and "Judge Lee"."""
    if column.says("rater") and column.meaning.length <= 5:
        return "judge"
    numbered = re.subn(r"\d+(?=\D*$)", "#", fold(column.title[:100]))
    return numbered[0] if numbered[1] else ""


def _top(column: Profile) -> float:
    if not column.is_numeric or column.size < LONG_TABLE / 2:
        return 0
    return next((top for top in (5, 10, 100) if column.mostly_within(-top, top)), 1000)


def _features(table: Evidence, group: list[Profile], alike: list[Profile]) -> frozenset[str]:
    return (
        _of_headers(group)
        | _of_cells(table, group)
        | holding(
            two_columns=len(group) <= 2,
            five_columns=len(group) >= 5,
            wider_than_tall=len(group) > len(table.sample.rows),
            leaves_like_columns=any(c not in group and _top(c) == _top(group[0]) for c in alike),
        )
    )


def _of_headers(group: list[Profile]) -> frozenset[str]:
    titles = [column.title for column in group]
    questions, patterns = Counter(map(_question, group)), set(map(_pattern, group))

    def most(test: Callable[[Profile], object]) -> bool:
        return 2 * sum(bool(test(column)) for column in group) > len(group)

    def names_a_star(column: Profile) -> bool:
        around = set(tokens(words_of_level(column.title)))
        return bool(around - {"score", "rating", "review"}) and around <= words("level")

    is_shared = (len(questions) == 1 and "" not in questions) or bool(shared_question(titles))
    return holding(
        shared_question=is_shared,
        mixed_questions=not is_shared and any(key and n > 2 for key, n in questions.items()),
        question_numbers=most(lambda c: _QUESTION_NUMBER.match(fold(c.question or c.title))),
        numbered=len(patterns) == 1 and "" not in patterns,
        sentences=most(lambda c: c.meaning.length >= 4),
        say_rating=most(lambda c: c.says("rating", "score", "rate")),
        say_aspects=3 * sum(column.says("aspect") for column in group) >= len(group),
        judge_headers=has_judge_headers(group),
        level_headers=most(names_a_star),
    )


def _of_cells(table: Evidence, group: list[Profile]) -> frozenset[str]:
    first = group[0]
    near = table.columns[max(first.index - 1, 0) : group[-1].index + 2]
    tops = [column.values.max() for column in group if column.is_numeric and column.size >= 10]
    is_yes_no = all(table.has(column, "yes_no") for column in group)
    return holding(
        in_numbers=first.is_numeric,
        points=all(column.is_points for column in group if column.size),
        starts_at_1=first.is_numeric
        and np.mean([c.values.min(initial=1) >= 1 for c in group]) > 0.7,
        known_answers=first.answer_scale and not is_yes_no,
        unknown_answers=not first.is_numeric and not first.answer_scale,
        yes_no=is_yes_no,
        ragged=is_ragged(group),
        mixed_scales=(tops and max(tops) >= 1.8 * min(tops) and np.median(tops) > min(tops) + 1)
        or (tops and max(tops) >= 1.8 * np.median(tops)),
        holds_codes=any(table.has(c, "designed") and c.says("thing", "group") for c in group)
        and first.is_numeric,
        beside_larger_counts=first.is_numeric
        and len(table.sample.rows) < LONG_TABLE
        and any(
            table.has(c, "unknown_header", "could_count") and not c.is_points
            for c in near
            if c.size and not table.has(c, "label_number")
        ),
    )
