"""How the cells of two or more columns bear on each other."""

from collections.abc import Iterable, Sequence

import numpy as np

from bayesrank_gui.core.arrays import Floats
from bayesrank_gui.tables.guess.columns.profiles import MANY_REPEATS, Profile
from bayesrank_gui.tables.vocabulary import meaning, tokens

_NEARLY_ALL, _FEW = 0.9, 0.05


def pair_count(one: Profile, other: Profile) -> tuple[int, int]:
    """How many rows have both cells, and how many different pairs those are."""
    both = (one.codes >= 0) & (other.codes >= 0)
    pairs = one.codes[both] * (other.codes.max(initial=0) + 1) + other.codes[both]
    return int(both.sum()), len(np.unique(pairs))


def is_constant_within(column: Profile, names: Profile) -> bool:
    """Whether rows that repeat a name repeat this cell too."""
    both = (column.codes >= 0) & (names.codes >= 0)
    _, first, name = np.unique(names.codes[both], return_index=True, return_inverse=True)
    cells, repeats = column.codes[both], int(both.sum()) - len(first)
    return repeats >= 3 and bool((cells != cells[first][name]).sum() <= _FEW * repeats)


def meet_once(one: Profile, other: Profile) -> bool:
    """Whether both repeat and yet hardly any pair does, as with entries and their judges."""
    rows, pairs = pair_count(one, other)
    return min(one.repeats, other.repeats) >= MANY_REPEATS and pairs >= _NEARLY_ALL * rows


def agrees(given: Floats, expected: Floats, slack: float) -> bool:
    """In nearly every row that has both, and not because nothing varies."""
    both = ~np.isnan(given) & ~np.isnan(expected)
    if both.sum() < 2 or np.ptp(expected[both]) <= slack:
        return False
    return bool((np.abs(given[both] - expected[both]) <= slack).mean() > _NEARLY_ALL)


def holds_share(columns: Iterable[Profile], part: Floats, total: Floats) -> bool:
    """Whether one of the columns is this ratio, as a fraction or a percentage."""
    share = part / np.where(total > 0, total, np.nan)
    shares = (c for c in columns if c.is_numeric and (c.has_percent_signs or c.has_decimals))
    return any(agrees(c.ratings / whole, share, 0.0051) for c in shares for whole in (1, 100))


def holds_total(columns: Iterable[Profile], parts: Sequence[Floats]) -> bool:
    """Whether one of the columns is their sum. A site's own total may lag by a little."""
    total = np.log1p(np.nansum(np.abs(parts), axis=0))
    return any(agrees(np.log1p(np.abs(c.counts)), total, 0.002) for c in columns if c.is_counts)


def qualifier(column: Profile) -> frozenset[str]:
    """The words that say which of several like columns it is: "critic" in "critic_count"."""
    general = {"rating", "ratings", "score", "review", "quantity", "average", "percent", "rate"}
    general |= {"positive", "negative", "answer", "trials"}
    return frozenset(
        word
        for word in tokens(column.title)
        if (said := meaning(word)).unknown or said.concepts - general
    )
