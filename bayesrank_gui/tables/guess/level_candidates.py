"""Scored readings of a table with a column for each star or answer."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import log2

import numpy as np

from bayesrank_gui.tables.cells.answers import known_scale
from bayesrank_gui.tables.guess import evidence
from bayesrank_gui.tables.guess.candidates import Candidate, shortlist
from bayesrank_gui.tables.guess.profiles import Profile
from bayesrank_gui.tables.headers import level_in_header, words_of_level
from bayesrank_gui.tables.layout import Role
from bayesrank_gui.tables.shapes.level_rows import level_key
from bayesrank_gui.tables.vocabulary import tokens, words

Scored = tuple[list[Profile], float]


def level_candidates(columns: Sequence[Profile]) -> Iterator[Candidate]:
    numeric = [c for c in columns if c.is_numeric or not c.size]
    named = [*_numbered(numeric), *_worded(numeric)]
    for group, score in named or _unnamed(numeric):
        if not any(column.size for column in group):
            continue
        roles = {column.index: Role.LEVEL for column in group}
        others = [column for column in columns if column.index not in roles]
        are_shares = _add_up_to_a_whole(group)
        are_counts = all(column.is_counts or not column.size for column in group)
        counts = shortlist(others, evidence.as_count) if are_shares or not are_counts else []
        for count, support in counts:
            yield Candidate(
                {**roles, count.index: Role.COUNT}, score + support - 3.5 * (not are_shares)
            )
        if are_counts and not counts:
            yield Candidate(roles, score + 3)


def _add_up_to_a_whole(group: Sequence[Profile]) -> bool:
    totals = np.nansum([column.ratings for column in group], axis=0)
    totals = totals[totals > 0]
    return any((np.abs(totals / whole - 1) <= 0.03).sum() > 0.7 * len(totals) for whole in (1, 100))


def _could_be_answers(group: Sequence[Profile]) -> bool:
    """As in a survey, where "Q1" to "Q5" stand above ratings from 1 to 5."""
    return all(column.is_discrete and column.values.min(initial=1) >= 1 for column in group)


def _numbered(columns: Sequence[Profile]) -> Iterator[Scored]:
    """Headers with evenly spaced numbers, and the same words before them."""
    families: dict[tuple[str, ...], list[Profile]] = defaultdict(list)
    for column in columns:
        if (level := level_in_header(column.title)) and -10 <= level[0] <= 100:
            before = level[1].partition("#")[0].strip()
            families[column.question, before, "%" * ("%" in column.title)].append(column)
    for (_, _, percent), family in families.items():
        by_words: dict[str, list[Profile]] = defaultdict(list)
        for column in family:
            by_words[words_of_level(column.title)[:3]].append(column)
        for group in (
            [family] if _evenly_spaced(family) else filter(_evenly_spaced, by_words.values())
        ):
            if 2 * sum(map(_names_a_level, group)) >= len(group):
                is_survey = _could_be_answers(group) and group[0].size > 15
                yield group, 8 - 1.5 * bool(percent) - 6 * is_survey
            elif not _could_be_answers(group) and not any(c.says("date", "rater") for c in group):
                yield group, 2.5


def _evenly_spaced(group: Sequence[Profile]) -> bool:
    """A level that nobody chose may be missing."""
    steps = np.diff(sorted(level[0] for c in group if (level := level_in_header(c.title))))
    return len(group) >= 3 and bool(0 < steps.max() <= 2 * steps.min())


def _names_a_level(column: Profile) -> bool:
    around = words_of_level(column.title)
    return set(tokens(around)) <= words("level") or bool(known_scale({level_key(around): 1}))


def _worded(columns: Sequence[Profile]) -> Iterator[Scored]:
    """Headers that are answers on a known scale, and any others that stand between them."""
    for signed in (False, True):
        alike = [column for column in columns if column.has_percent_signs == signed]
        worded = [column for column in alike if known_scale({level_key(column.title): 1})]
        scale = known_scale({level_key(column.title): 1 for column in worded}, complete=True)
        if scale and scale.name != "yes_no":
            known = [c.index for c in worded if level_key(c.title) in scale.level_of]
            # A last column "Average" with decimals is no level, unless all are shares.
            if not all(c.has_fractions for c in worded[:2]):
                known = [
                    c.index for c in worded if c.index in known and (signed or not c.has_fractions)
                ]
            between = [c for c in alike if known and known[0] <= c.index <= known[-1]]
            group = [c for c in between if c.index in known or not c.meaning.concepts]
            if len(known) >= 2:
                yield group, 8


def _unnamed(columns: Sequence[Profile]) -> Iterator[Scored]:
    """Several counts side by side under unknown headers, which the user must then put in order."""
    group = [c for c in columns if c.is_counts and not c.is_label_number and not c.meaning.concepts]
    if not 3 <= len(group) <= 11 or group[-1].index - group[0].index >= len(group):
        return
    counts = np.nan_to_num([column.counts for column in group])
    has_total = any((2 * row == counts.sum(axis=0)).all() for row in counts)
    like_a_survey = _could_be_answers(group) or (
        group[0].size > 30 and all(c.is_discrete for c in group)
    )
    if not has_total:
        yield group, 1.5 * log2(len(group)) + (len(group) > 3) - 3 - 3 * like_a_survey
