"""How strongly a column's header and values speak for each role, roughly in log odds."""

from math import inf

import numpy as np

from bayesrank_gui.tables.cells.cell import Unit
from bayesrank_gui.tables.guess.profiles import Profile

IMPOSSIBLE = -inf
_MOST_FROM_HEADER = 3.0
_UNRELATED = {"id": -4.0, "date": -4.0, "other": -4.0, "rank": -4.0, "spread": -5.0}
_NOT_A_COUNT = {**_UNRELATED, "average": -3.0, "percent": -4.0}
_COUNT = {
    **_NOT_A_COUNT,
    **{"ratings": 3.0, "quantity": 2.5, "total": 2.0, "rater": 0.5, "comment": 0.5},
    **{"positive": -4.0, "negative": -4.0, "name": -1.0},
}
_WEIGHTS: dict[str, dict[str, float]] = {
    "count": {**_COUNT, "trials": -2.0},
    "trials": {**_COUNT, "trials": 2.5, "rater": 2.0},
    "positive": {**_NOT_A_COUNT, "positive": 3.0, "negative": -5.0},
    "negative": {**_NOT_A_COUNT, "negative": 3.0, "positive": -5.0},
    "average": {
        **_UNRELATED,
        **{"rating": 2.5, "average": 2.0, "ratings": 1.0, "quantity": -4.0, "percent": -2.0},
        **{"positive": -1.0, "negative": -2.0, "trials": -2.0, "group": -3.0},
    },
    "percent": {
        **_UNRELATED,
        **{"percent": 1.0, "positive": 2.0, "negative": 1.0, "rating": 1.0, "quantity": -3.0},
    },
    "rating": {
        **_UNRELATED,
        **{"rating": 2.5, "ratings": 0.5, "positive": 1.0, "average": -6.0, "quantity": -5.0},
        **{"group": -3.0, "trials": -3.0, "rater": 0.5, "negative": 1.0},
    },
    "name": {
        **{"name": 2.0, "id": -0.5, "rater": -3.0, "group": -1.5, "date": -5.0, "comment": -4.0},
        **{"other": -2.0, "rating": -1.5, "ratings": -1.5},
    },
}


def from_header(column: Profile, role: str) -> float:
    """Unknown words dilute known ones: "Reviews" says more than "Hero product reviews"."""
    weights = [_WEIGHTS[role].get(concept, 0.0) for concept in column.meaning.concepts]
    support = min(sum(weight for weight in weights if weight > 0), _MOST_FROM_HEADER)
    diluted = max(support - 0.8 * column.meaning.unknown, support / 3)
    against = sum(weight for weight in weights if weight < 0)
    if support >= 2.5 and column.says("date"):  # "Passed first time" and "Reviews this year".
        against += 3
    # In a long header, such as "% positive in the last 12 months", a stray word proves little.
    return diluted + against * (0.4 if column.meaning.length > 4 else 1)


def _from_header_alone(column: Profile, role: str) -> float:
    """For a column that is still empty or all errors, whose cells can then be marked."""
    header = from_header(column, role)
    return header - 3 if header >= 2 and column.size <= 1 and not column.is_numeric else IMPOSSIBLE


def as_count(column: Profile, role: str = "count") -> float:
    """`role` is "count", "trials" (a count of yes/no outcomes), "positive" or "negative"."""
    if not column.is_counts:
        return _from_header_alone(column, role)
    header = from_header(column, role)
    if role in ("positive", "negative") and header <= 0:
        header -= 2.5 * column.says("ratings", "quantity", "total", "trials", "rating")
    elif header <= 0 and column.says("rating"):
        header -= 2
    counted = role in ("count", "trials") and column.share(column.numbers.have(Unit.RATINGS)) > 0.5
    label = (1 if header >= 2 else 4) * column.is_label_number
    return 0.5 + max(header, 3 * counted or IMPOSSIBLE) - label - 1.5 * column.has_fractions


def as_average(column: Profile) -> float:
    if not column.mostly_within(-10, 100) or column.has_percent_signs or column.is_label_number:
        return _from_header_alone(column, "average")
    header = from_header(column, "average")
    if column.has_stars:
        return max(header, 2.5) + 1.5
    if not column.has_fractions:
        header -= 3 * (column.says("ratings") and not column.says("average", "rating"))
        return header - (0.25 if column.mostly_within(0, 5) else 0.9)
    if column.mostly_within(0, 1):
        return header - 1.5
    return header + (1.5 if column.mostly_within(0, 5) else 1 if column.mostly_within(0, 10) else 0)


def as_percent(column: Profile) -> float:
    if not column.mostly_within(0, 100) or column.has_stars:
        return _from_header_alone(column, "percent")
    header = from_header(column, "percent")
    if column.has_percent_signs:
        return header + 2
    if column.says("percent") or (column.mostly_within(0, 1) and column.has_fractions):
        return header + 1.5
    return header - 0.5 if np.median(column.values) > 50 else IMPOSSIBLE


def as_rating(column: Profile) -> float:
    """As one person's rating in each row."""
    header = from_header(column, "rating")
    if column.is_label_number and header < 2:
        return IMPOSSIBLE
    if column.answer_scale:
        return header + (1 if column.answer_scale.size == 2 else 2)
    if column.is_discrete and set(column.values) <= {0, 1}:
        return header + 0.5
    if column.is_discrete:
        counts_votes = column.says("positive", "negative") or (
            column.says("ratings") and 0 in column.values
        )
        is_tally = counts_votes and column.meaning.length <= 3 and not column.says("rating")
        return header + 1.5 + 2 * column.has_stars - 3 * is_tally
    if column.mostly_within(0, 100):
        return header - (0 if column.says("rater") else 1.5)
    if not column.is_numeric and not column.is_dates and 2 <= len(column.answer_uses) <= 11:
        return header - 0.75
    return IMPOSSIBLE


def as_name(column: Profile) -> float:
    """Leaves out how often the names repeat, which counts differently for each shape."""
    if not column.size or column.is_dates:
        return IMPOSSIBLE
    header = from_header(column, "name") - 0.02 * min(column.index, 15)
    if column.is_numeric and column.share(column.numbers.have(Unit.NONE)) > 0.5:
        if not column.is_counts:
            return IMPOSSIBLE
        is_code = (
            column.says("id")
            or column.is_label_number
            or (column.says("name") and not column.is_discrete)
        )
        return header - (1.5 if is_code else 3 + 1.5 * column.is_discrete)
    wordy = np.mean([len(text) for text in column.texts]) > 100
    links = column.share(np.array(["://" in text or "@" in text for text in column.texts])) > 0.5
    return (
        header
        - 2.0 * bool(wordy)
        - 2.0 * links
        - 3.0 * bool(column.answer_scale and column.uniqueness < 1)
    )
