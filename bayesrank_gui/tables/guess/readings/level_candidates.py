"""Ways to read a table with a column for each star or answer."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from bayesrank_gui.tables.cells.answers import known_scale
from bayesrank_gui.tables.guess.columns.features import LONG_TABLE, MOST_ANSWERS
from bayesrank_gui.tables.guess.columns.profiles import Profile
from bayesrank_gui.tables.guess.columns.relations import agrees, holds_total
from bayesrank_gui.tables.guess.columns.table import GIVEN, Candidate, ProfiledTable
from bayesrank_gui.tables.guess.columns.weights import holding
from bayesrank_gui.tables.guess.readings.grid_features import has_judge_headers, is_ragged
from bayesrank_gui.tables.headers import level_in_header, short_names, words_of_level
from bayesrank_gui.tables.roles import Role
from bayesrank_gui.tables.shapes.level_rows import level_key
from bayesrank_gui.tables.vocabulary import tokens, words

Group = tuple[list[Profile], str]
"""Columns, and the feature that says how their headers name the levels."""
_USUAL_ENDS = {(1, 3), (1, 4), (0, 5), (1, 5), (0.5, 5), (1, 6), (1, 7), (1, 10), (0, 10), (-2, 2)}


def level_candidates(table: ProfiledTable) -> Iterator[Candidate]:
    numeric = [
        c for c in table.columns if (c.is_numeric or not c.size) and c.index not in table.given
    ] + [table.columns[index] for index, role in table.given.items() if role is Role.LEVEL]
    numeric.sort(key=lambda column: column.index)
    named = [*_numbered(numeric), *_worded(numeric)]
    named = [one for one in named if not any(set(one[0]) < set(other) for other, _ in named)]
    for group, naming in named or _unnamed(table, numeric):
        if not any(column.size for column in group):
            continue
        roles = {column.index: Role.LEVEL for column in group}
        features = _features(table, group) | {naming}
        are_counts = all(column.is_counts or not column.size for column in group)
        counts = [(c, s) for c, s in table.shortlist("count", Role.COUNT) if c.index not in roles]
        lacks_passives = len(group) == 2 and all(_is_promoters(column) for column in group)
        are_shares = "add_up" in features or lacks_passives
        if (are_counts and not are_shares) or (not counts and (are_counts or "add_up" in features)):
            yield table.candidate("levels", roles, 0, features)
            continue
        features |= {"shares", "add_up"} if lacks_passives else {"shares"}
        for count, score in counts:
            yield table.candidate(
                "levels", {**roles, count.index: Role.COUNT}, score + -GIVEN, features
            )


def _is_promoters(column: Profile) -> bool:
    known = known_scale({level_key(column.title): 1})
    return known is not None and known.name == "promoters"


def _features(table: ProfiledTable, group: Sequence[Profile]) -> frozenset[str]:
    cells = np.nan_to_num([column.ratings for column in group])
    totals = cells.sum(axis=0)[cells.any(axis=0)]
    others = [column for column in table.columns if column not in group and column.is_numeric]
    numbers = [level[0] for column in group if (level := level_in_header(column.title))]
    counts = np.nan_to_num([column.counts for column in group])
    means = None
    if len(numbers) == len(group):
        means = numbers @ counts / np.where(counts.sum(axis=0) > 0, counts.sum(axis=0), np.nan)
    return holding(
        three=len(group) == 3,
        coded_headers=all(re.fullmatch(r"[A-Za-z]{1,2}\d+", column.title) for column in group),
        numbers_first=all(column.title[:1].isdigit() for column in group),
        add_up=any((np.abs(totals / whole - 1) <= 0.03).mean() > 0.7 for whole in (1, 100))
        if len(totals)
        else False,
        usual_levels=numbers and (min(numbers), max(numbers)) in _USUAL_ENDS,
        total_confirmed=holds_total(others, list(counts)),
        average_confirmed=means is not None and any(agrees(c.ratings, means, 0.2) for c in others),
        could_be_answers=all(c.is_points and c.values.min() >= 1 for c in group if c.size),
        many_rows=len(table.sample.rows) >= LONG_TABLE,
        flags=all(table.has(column, "zero_one") for column in group),
        ragged=is_ragged(group),
        judge_headers=has_judge_headers(group),
        years_or_periods=any(column.says("date") for column in group),
    )


def _numbered(columns: Sequence[Profile]) -> Iterator[Group]:
    """Headers with evenly spaced numbers, and the same words before them."""
    families: dict[tuple[str, str, bool], list[Profile]] = defaultdict(list)
    for column in columns:
        if (level := level_in_header(column.title)) and -10 <= level[0] <= 100:
            before = level[1].partition("#")[0].strip()
            families[column.question, before, column.says("percent")].append(column)
    for family in families.values():
        by_words: dict[str, list[Profile]] = defaultdict(list)
        for column in family:
            by_words[words_of_level(column.title)[:3]].append(column)
        for group in (
            [family] if _evenly_spaced(family) else filter(_evenly_spaced, by_words.values())
        ):
            if (
                not any(words_of_level(column.title) for column in group)
                and group[0].title[0].isalnum()
            ):
                yield group, "bare_numbers"
            elif 2 * sum(map(_names_a_level, group)) >= len(group):
                yield group, "starred"
            else:
                yield group, "other_numbers"


def _evenly_spaced(group: Sequence[Profile]) -> bool:
    """A level that nobody chose may be missing."""
    steps = np.diff(sorted(level[0] for c in group if (level := level_in_header(c.title))))
    return 3 <= len(group) <= 21 and bool(0 < steps.max() <= 2 * steps.min())


def _names_a_level(column: Profile) -> bool:
    around = words_of_level(column.title)
    is_answer = len(around) > 2 and known_scale({level_key(around): 1})
    return bool(is_answer) or set(tokens(around)) <= words("level")


def _worded(columns: Sequence[Profile]) -> Iterator[Group]:
    """Headers that are answers on a known scale, and any others that stand between them."""
    for signed in (False, True):
        alike = [column for column in columns if column.has_percent_signs == signed]
        keys = dict(zip(alike, map(level_key, short_names([c.title for c in alike])), strict=True))
        worded = [column for column in alike if known_scale({keys[column]: 1})]
        if max(map(len, (keys[column] for column in worded)), default=0) > 3:
            worded = [c for c in worded if len(keys[c]) > 1]  # Beside words, "n" is no initial.
        scale = known_scale({keys[column]: 1 for column in worded}, complete=True)
        if not scale or scale.name == "yes_no":
            continue
        known = [column for column in worded if keys[column] in scale.level_of]
        # A last column "Average" with decimals is no level, unless all are shares.
        if not signed and not all(column.has_decimals for column in known[:2]):
            known = [column for column in known if not column.has_decimals]
        if len(known) >= (scale.size if scale.name == "initials" else 2):
            between = [c for c in alike if known[0].index <= c.index <= known[-1].index]
            yield [c for c in between if c in known or not c.meaning.concepts], "worded"


def _unnamed(table: ProfiledTable, columns: Sequence[Profile]) -> Iterator[Group]:
    """Several counts side by side under unknown headers, which the user must then put in order."""
    group = [
        c
        for c in columns
        if table.has(c, "could_count", "unknown_header") and not table.has(c, "label_number")
    ]
    if 3 <= len(group) <= MOST_ANSWERS and group[-1].index - group[0].index < len(group):
        counts = np.nan_to_num([column.counts for column in group])
        if not any((2 * row == counts.sum(axis=0)).all() for row in counts):
            yield group, "unnamed"
