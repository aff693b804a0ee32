"""Sets of columns that hold single ratings on one scale."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from bayesrank_gui.tables.cells.cell import State
from bayesrank_gui.tables.guess.columns.profiles import Profile
from bayesrank_gui.tables.guess.columns.table import ProfiledTable
from bayesrank_gui.tables.guess.columns.weights import holding
from bayesrank_gui.tables.guess.readings.grid_features import (
    counts_against,
    ending_of,
    grid_features,
    pattern_of,
    question_of,
    top_of,
)
from bayesrank_gui.tables.headers import grid_question
from bayesrank_gui.tables.roles import Role

_NO_QUESTION = {
    "says_id",
    "says_index",
    "says_date",
    "says_timestamp",
    "says_quantity",
    "says_link",
    "says_total",
    "says_average",
    "says_record",
    "says_demographic",
    "says_spread",
    "says_name",
    "says_confidence",
}
_MOST_GRIDS, _PHRASE = 16, 3


@dataclass(frozen=True, eq=False)
class Grid:
    columns: list[Profile]
    features: frozenset[str]

    def roles(self, role: Role) -> dict[int, Role]:
        return {column.index: role for column in self.columns}


def grids_of(table: ProfiledTable) -> list[Grid]:
    """The largest first. Columns of one kind make one, and so do those of one question or scale."""
    several = (Role.ANSWERS, Role.JUDGE, Role.CRITERION)
    if given := [table.columns[i] for i, role in sorted(table.given.items()) if role in several]:
        return [Grid(given, grid_features(table, given, given))]
    found: dict[tuple[int, ...], tuple[list[Profile], list[Profile]]] = {}
    for alike in _split([c for c in table.columns if _holds_answers(table, c)], _kinds(table)):
        for group in _subgroups(_with_holes_filled(table, alike)):
            group = _with_unanswered(table, group)
            found.setdefault(tuple(column.index for column in group), (group, alike))
    kept = sorted(found.values(), key=lambda pair: -len(pair[0]))[:_MOST_GRIDS]
    first = min((group[0].index for group, _ in kept if len(group) > 2), default=None)
    return [
        Grid(
            group,
            grid_features(table, group, alike)
            | holding(
                only_grid=len(kept) == 1,
                largest_grid=len(group) == len(kept[0][0]),
                first_grid=group[0].index == first,
                part_of_a_grid=any(set(group) < set(other) for other, _ in kept),
                small_part=any(set(group) < set(o) and 2 * len(group) < len(o) for o, _ in kept),
                leaves_its_neighbour=_leaves_its_neighbour(group, alike),
                own_question=_has_its_own_question(group, alike),
                has_a_stranger=_has_a_stranger(group),
                unbroken=group[-1].index - group[0].index < len(group),
            ),
        )
        for group, alike in kept
    ]


def _leaves_its_neighbour(group: Sequence[Profile], alike: Sequence[Profile]) -> bool:
    """Whether it breaks off though the next column goes on with the same answers."""

    def answers(columns: Sequence[Profile]) -> set[object]:
        return {a for c in columns for a in (c.values.tolist() if c.is_numeric else c.answer_uses)}

    near = {column.index + step for column in group for step in (-1, 1)}
    left = (c for c in alike if c.index in near and c not in group and c.distinct > 1)
    return any(answers([column]) <= answers(group) for column in left)


def _has_its_own_question(group: Sequence[Profile], alike: Sequence[Profile]) -> bool:
    """Whether their headers share what those of the other like columns lack."""
    return len(group) < len(alike) and any(
        key(group[0]) and [c for c in alike if key(c) == key(group[0])] == group
        for key in (_stated_question, ending_of, pattern_of)
    )


def _stated_question(column: Profile) -> str:
    return column.question or grid_question(column.title)


def _has_a_stranger(group: Sequence[Profile]) -> bool:
    """Whether a column at either end stands apart from a run of the rest."""
    steps = np.diff([column.index for column in group])
    stands_apart = len(group) > 3 and (steps > 1).sum() == 1 and max(steps[0], steps[-1]) > 1
    return bool(stands_apart)


def mixed_grid(table: ProfiledTable) -> Grid | None:
    """The longest run of neighbouring columns of ratings in numbers, if their scales differ."""
    rated = [c for c in table.columns if c.is_numeric and _holds_answers(table, c)]
    runs = _split(rated, lambda column: column.index - rated.index(column))
    run = max(runs, key=len, default=[])
    if len(run) < 2:
        return None
    features = grid_features(table, run, run)
    differ = (len(run) > 2 and len(set(map(top_of, run))) > 1) or "states_tops" in features
    return Grid(run, features | {"own_scales"}) if differ else None


def _holds_answers(table: ProfiledTable, column: Profile) -> bool:
    features = table.features[column.index]
    could_rate = "could_rate" in features and "label_number" not in features
    if column.index in table.given or not (could_rate or _is_one_of_the_scores(table, column)):
        return False
    if column.meaning.length <= 2 and not re.search(r"\d", column.title):
        # "Judge" names them all, where "Judge A" is one of them. "Price" can be a criterion.
        if "says_rater" in features and column.meaning.length == 1:
            return False
        if "says_unrelated" in features and "says_price" not in features:
            return False
    if "known_answers" in features or grid_question(column.title):
        return True
    if column.says("rating", "score"):  # "Week 1 score" is no date.
        features -= {"says_date", "says_record"}
    if column.is_numeric and pattern_of(column):  # "Subject 12" holds no names.
        features -= {"says_name"}
    return features.isdisjoint({"says_quantity"} if "sentence" in features else _NO_QUESTION)


def _is_one_of_the_scores(table: ProfiledTable, column: Profile) -> bool:
    """Of 1, 2, 3 and so on, which is also how a judge's column runs in a table sorted by it."""
    if not column.index or not table.has(column, "serial") or column.says("rank", "index", "id"):
        return False
    others = [c for c in table.columns if c is not column and c.is_numeric]
    pattern, values = pattern_of(column), np.sort(column.values)
    alike = (
        (pattern and pattern_of(c) == pattern) or np.array_equal(np.sort(c.values), values)
        for c in others
        if not table.has(c, "serial", "first_column")
    )
    return any(alike)


def _kinds(table: ProfiledTable) -> Callable[[Profile], Hashable]:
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
    for key in (question_of, ending_of, pattern_of, top_of):
        yield from (group for group in _split(alike, key) if key(group[0]))
    if 2 <= len(good := [column for column in alike if not counts_against(column)]) < len(alike):
        yield good
    runs = np.cumsum(np.diff([column.index for column in alike], prepend=-1) > 1)
    yield from _split(alike, lambda column: runs[alike.index(column)])


def _with_holes_filled(table: ProfiledTable, alike: list[Profile]) -> list[Profile]:
    """The cells overrule "Response time" between two columns of like answers, and a word of a
    longer phrase, such as "All Quiet on the Western Front", beside one."""

    def is_hole(column: Profile) -> bool:
        sides = sum(abs(other.index - column.index) == 1 for other in alike)
        is_phrase = column.meaning.unknown >= _PHRASE and column.distinct > 1
        is_barred = column.says("total", "average", "confidence") and not is_phrase
        if is_barred or column.index in table.given or sides + is_phrase < 2:
            return False
        if not column.is_numeric:
            return bool(column.size) and column.answer_uses.keys() <= answers
        return column.is_points and set(column.values.tolist()) <= values

    answers = {answer for column in alike for answer in column.answer_uses}
    values = {value for column in alike for value in column.values.tolist()}
    near = table.columns[max(alike[0].index - 1, 0) : alike[-1].index + 2]
    return sorted({*alike, *filter(is_hole, near)}, key=lambda column: column.index)


def _with_unanswered(table: ProfiledTable, group: list[Profile]) -> list[Profile]:
    """And the columns among them in which everyone wrote "N/A"."""
    is_series = len(set(map(pattern_of, group))) == 1 and pattern_of(group[0])
    near = table.columns[group[0].index : group[-1].index + (1 if is_series else 2)]
    free = (column for column in near if column.index not in table.given)
    unanswered = [c for c in free if c.title and c.numbers.are(State.NO_ANSWER).all()]
    return sorted([*group, *unanswered], key=lambda column: column.index)
