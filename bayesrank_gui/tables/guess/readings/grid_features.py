"""The named features of a set of columns that hold single ratings."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np

from bayesrank_gui.tables.guess.columns.features import LONG_TABLE, are_first_names
from bayesrank_gui.tables.guess.columns.header_model import sound_of
from bayesrank_gui.tables.guess.columns.profiles import Profile
from bayesrank_gui.tables.guess.columns.relations import agrees
from bayesrank_gui.tables.guess.columns.table import ProfiledTable
from bayesrank_gui.tables.guess.columns.weights import holding
from bayesrank_gui.tables.headers import grid_question, shared_question, words_of_level
from bayesrank_gui.tables.vocabulary import fold, meaning, tokens, words

_QUESTION_NUMBER = re.compile(r"(?:q|question|frage|pregunta|item|[a-z]\d+)[ _.]?\d")
_FACTS = ("other", "demographic", "amount", "id", "trials", "positive", "negative", "date")
_NO_THING, _FEWEST_THINGS = {"aspect", "rater", "date", "score", "rating", "record"}, 8
_ANOTHER_SCALE = 1.8  # As 10 is to 5, though the top of either may be unused.


def grid_features(
    table: ProfiledTable, group: list[Profile], alike: list[Profile]
) -> frozenset[str]:
    return (
        _of_headers(group)
        | _of_cells(table, group)
        | holding(
            two_columns=len(group) <= 2,
            five_columns=len(group) >= 5,
            people_judge_things=_are_people(group) and _lists_things(table, group),
            wider_than_tall=len(group) > len(table.sample.rows),
            leaves_like_columns=any(
                c not in group and top_of(c) == top_of(group[0]) for c in alike
            ),
        )
    )


def _of_headers(group: list[Profile]) -> frozenset[str]:
    titles = [column.title for column in group]
    questions, patterns = Counter(map(question_of, group)), set(map(pattern_of, group))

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
        mixes_good_and_bad=0 < sum(map(counts_against, group)) < len(group),
        judge_headers=has_judge_headers(group),
        level_headers=most(names_a_star),
        shared_ending=len(set(map(ending_of, group))) == 1 and ending_of(group[0]),
        has_intensities=sum(not words("intensities").isdisjoint(tokens(t)) for t in titles) > 1,
        unknown_headers=most(lambda c: not c.meaning.concepts),
        people_headers=most(_is_like_a_persons_name),
        first_name_headers=_are_people(group),
        letter_headers=most(lambda c: len(c.title) == 1),
        sound_like_aspects=most(lambda c: c.says("aspect") or sound_of(c.title)[0] == "aspect"),
        sound_like_facts=most(lambda c: sound_of(c.title)[0] in _FACTS),
    )


def _of_cells(table: ProfiledTable, group: list[Profile]) -> frozenset[str]:
    first = group[0]
    is_yes_no = all(table.has(column, "yes_no") for column in group)
    return holding(
        states_tops=all(table.has(column, "states_a_top") for column in group),
        has_gaps=any(table.has(column, "gaps") for column in group),
        with_zeros=2 * sum(table.has(column, "has_zeros") for column in group) > len(group),
        mostly_high=2 * sum(table.has(column, "high") for column in group) > len(group),
        in_numbers=first.is_numeric,
        points=all(column.is_points for column in group if column.size),
        starts_at_1=first.is_numeric
        and np.mean([c.values.min(initial=1) >= 1 for c in group]) > 0.7,
        known_answers=first.answer_scale and not is_yes_no,
        unknown_answers=not first.is_numeric and not first.answer_scale,
        yes_no=is_yes_no,
        ragged=is_ragged(group),
        mixed_scales=_mixes_scales(group),
        holds_codes=any(table.has(c, "designed") and c.says("thing", "group") for c in group)
        and first.is_numeric,
        summed_up=first.is_numeric and _is_summed_up(table, group),
        scattered=all(table.has(column, "gaps") for column in group) and not is_ragged(group),
        beside_larger_counts=first.is_numeric and _is_among_counts(table, group),
    )


def _is_summed_up(table: ProfiledTable, group: Sequence[Profile]) -> bool:
    """Whether another column holds each row's average, perhaps rounded to one decimal."""
    scores = np.array([column.ratings for column in group])
    given = (~np.isnan(scores)).sum(axis=0)
    average = np.nansum(scores, axis=0) / np.where(given > 0, given, np.nan)
    others = (c for c in table.having("says_average", "numbers") if c not in group)
    return any(agrees(column.ratings, average, 0.051) for column in others)


def _mixes_scales(group: Sequence[Profile]) -> bool:
    tops = [c.values.max() for c in group if c.is_numeric and c.size >= LONG_TABLE / 2]
    if not tops:
        return False
    # One column that stops a point short of the rest is just disliked.
    short = min(tops) if np.median(tops) > min(tops) + 1 else np.median(tops)
    return bool(max(tops) >= _ANOTHER_SCALE * short)


def _is_among_counts(table: ProfiledTable, group: Sequence[Profile]) -> bool:
    """In a short table small counts can pass for answers, but not beside larger ones."""
    near = table.columns[max(group[0].index - 1, 0) : group[-1].index + 2]
    counts = (c for c in near if table.has(c, "unknown_header", "could_count") and c.size)
    return len(table.sample.rows) < LONG_TABLE and any(
        not column.is_points and not table.has(column, "label_number") for column in counts
    )


def _is_like_a_persons_name(column: Profile) -> bool:
    is_plain = column.title.istitle() and not any(map(str.isdigit, column.title))
    return is_plain and not column.meaning.concepts and sound_of(column.title)[1] < 0.7


def _are_people(group: Sequence[Profile]) -> bool:
    return are_first_names([column.title for column in group])


def _lists_things(table: ProfiledTable, group: Sequence[Profile]) -> bool:
    """Whether the names down the side are not of people, periods or what people are judged on."""
    name = table.names(column.index for column in group)
    if not name or name.is_numeric or name.says("rater", "date", "aspect", "answer"):
        return False
    if table.has(name, "first_names") or not words("criterion").isdisjoint(tokens(name.title)):
        return False
    labels = name.texts[:LONG_TABLE]
    are_unlike = (
        meaning(text).concepts & _NO_THING
        or fold(text) in words("months")
        or sound_of(text)[0] == "aspect"
        for text in labels
    )
    return (
        name.repeats == 0
        and len(labels) >= _FEWEST_THINGS
        and 3 * sum(map(bool, are_unlike)) < len(labels)
    )


def has_judge_headers(group: Sequence[Profile]) -> bool:
    """As "Judge A", "Reviewer 2" and "J3" are."""
    judges = (
        (c.says("rater") and not c.says("ratings", "quantity", "trials", "positive", "negative"))
        or re.fullmatch(r"(?:j|subject)[ _]?\d+", c.title, re.IGNORECASE)
        for c in group
    )
    return sum(map(bool, judges)) > 0.7 * len(group) and all(c.meaning.length <= 5 for c in group)


def counts_against(column: Profile) -> bool:
    """As "Penalty" does beside "Design"."""
    return column.meaning.length <= 2 and column.says("harm", "negative")


def is_ragged(group: Sequence[Profile]) -> bool:
    """Whether rows are filled from the left and end early, as lists of scores do."""
    filled = np.array([column.cells.filled for column in group])
    if len(group) < 3:
        return False
    return bool(filled[-1].mean() < 0.7 and (filled[1:] & ~filled[:-1]).any(axis=0).mean() < 0.02)


def question_of(column: Profile) -> str:
    """Written above it, before a bracket or a dash, or as the start of a long header."""
    above = column.question if " " in column.question else ""
    start = tokens(column.title)
    return above or grid_question(column.title) or " ".join(start[:4] if len(start) > 5 else ())


def ending_of(column: Profile) -> str:
    """ "liking" in "Jam A - Liking"."""
    parts = tokens(column.title)
    return parts[-1] if 1 < len(parts) <= 5 and parts[-1].isalpha() and len(parts[-1]) > 2 else ""


def pattern_of(column: Profile) -> str:
    """The same for "Jam 1: Rating" and "Jam 2: Rating", and for "Judge A" and "Judge Lee"."""
    if column.says("rater") and column.meaning.length <= 5:
        return "judge"
    numbered = re.subn(r"\d+(?=\D*$)", "#", fold(column.title[:100]))
    return numbered[0] if numbered[1] else ""


def top_of(column: Profile) -> float:
    if not column.is_numeric or column.size < LONG_TABLE / 2:
        return 0
    return next((top for top in (5, 10, 100) if column.mostly_within(-top, top)), 1000)
